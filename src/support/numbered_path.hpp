#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cellray {

/// A path whose file name has a placeholder for a number, as in "frame%04d.png".
class NumberedPath {
public:
    /// The placeholder is `%0Nd`; in a name without that, `%d`; in a name without either, `%Nd`. All other text
    /// is literal, such as "%20d" in "my%20drawing-%04d.png". Returns none if no single placeholder results.
    static std::optional<NumberedPath> parse(const std::filesystem::path& pattern);

    [[nodiscard]] std::filesystem::path getPath(std::uint64_t number) const;

    /// Returns the existing paths among those of the numbers `first` to `end - 1`, possibly with repeats.
    [[nodiscard]] std::vector<std::filesystem::path> findExisting(std::uint64_t first, std::uint64_t end) const;

private:
    std::filesystem::path directory_;
    std::string prefix_;
    std::string suffix_;
    int digitCount_ = 1;
};

}  // namespace cellray
