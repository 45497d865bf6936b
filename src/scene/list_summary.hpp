#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

namespace cellray {

/// Joins formatItem(item) for the first few items, and appends the count of the others.
std::string summarizeList(const auto& items, const auto& formatItem) {
    constexpr std::size_t kMaxItemCount = 6;
    std::vector<std::string> parts;
    for (auto item = items.begin(); item != items.end() && parts.size() < kMaxItemCount; ++item)
        parts.push_back(formatItem(*item));
    if (items.size() > kMaxItemCount) parts.push_back(fmt::format("{} more", items.size() - kMaxItemCount));
    return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace cellray
