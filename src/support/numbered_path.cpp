#include "support/numbered_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <regex>

namespace cellray {

namespace fs = std::filesystem;

std::optional<NumberedPath> NumberedPath::parse(const fs::path& pattern) {
    const std::string name = pattern.filename();
    for (const char* syntax : {"%(0[0-9]{1,2})d", "%()d", "%([0-9]{1,2})d"}) {
        const std::regex placeholder(syntax);
        std::smatch match;
        if (!std::regex_search(name, match, placeholder)) continue;
        NumberedPath path;
        path.directory_ = pattern.parent_path();
        path.prefix_ = match.prefix();
        path.suffix_ = match.suffix();
        path.digitCount_ = std::max(std::stoi("0" + match.str(1)), 1);
        if (std::regex_search(path.suffix_, placeholder)) break;
        return path;
    }
    return std::nullopt;
}

fs::path NumberedPath::getPath(std::uint64_t number) const {
    return directory_ / fmt::format("{}{:0{}}{}", prefix_, number, digitCount_, suffix_);
}

std::vector<fs::path> NumberedPath::findExisting(std::uint64_t first, std::uint64_t end) const {
    std::vector<fs::path> paths;
    const auto addIfExists = [&](std::uint64_t number) {
        std::error_code ignored;
        if (fs::exists(getPath(number), ignored)) paths.push_back(getPath(number));
    };
    // The range can hold billions of numbers, so the candidates come from the directory if it can be listed.
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory_ / ".", error)) {
        const std::string name = entry.path().filename();
        if (name.size() <= prefix_.size() + suffix_.size()) continue;
        std::uint64_t number = 0;
        const auto result = std::from_chars(&name[prefix_.size()], &name[name.size() - suffix_.size()], number);
        if (result.ec == std::errc{} && number >= first && number < end) addIfExists(number);
    }
    if (error == std::errc::permission_denied) {
        for (std::uint64_t number = first; number < end; ++number) addIfExists(number);
    }
    return paths;
}

}  // namespace cellray
