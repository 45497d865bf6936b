// Writing scenes without losing what was there before.
#pragma once

#include <cellray/scene.hpp>
#include <filesystem>
#include <optional>

namespace cellray::edit {

/// What saving over a file would destroy, beyond an older state of a scene.
enum class Loss : std::uint8_t { nothing, comments, imageReference, otherContents };

Loss lossInReplacing(const std::filesystem::path& file, const Scene& replacement);

/// First copies a file that would lose something to a new `.bak`, whose path it returns. Throws RunError.
std::optional<std::filesystem::path> save(const Scene& scene, const std::filesystem::path& file);

/// Makes the empty file "stem-001.png", or the first of that series that does not exist. Throws RunError.
std::filesystem::path claimNumberedFile(const std::filesystem::path& stem, const std::string& extension);

/// Notices when another program writes a file.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::filesystem::path file) : file_(std::move(file)), seen_(stamp()), latest_(seen_) {}

    /// True once for each change, when the file has stayed the same since the call before.
    bool settledChange();
    /// Whether there is a change that settledChange has not yet reported.
    [[nodiscard]] bool hasNews() const;

private:
    using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
    [[nodiscard]] Stamp stamp() const;

    std::filesystem::path file_;
    Stamp seen_;
    Stamp latest_;
};

}  // namespace cellray::edit
