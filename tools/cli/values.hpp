// The values of options, as people type them. Each function throws InputError with the cause.
#pragma once

#include <cellray/export.hpp>
#include <cstdint>
#include <string_view>

namespace cellray::cli {

double parseNumber(std::string_view text, double least, double most);

/// A whole number, which may be written as 1e6.
std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most);

/// As in ExportOptions.
struct ImageSize {
    int width = 0;
    std::optional<int> height;
};

/// "1920x1080", or "1920" for the longer side.
ImageSize parseSize(std::string_view text, int longestSide);

/// "X,Y,WIDTH,HEIGHT".
Rect parseRect(std::string_view text);

/// "A:B" as A and B, or "A" as A and A + 1.
std::pair<std::uint64_t, std::uint64_t> parseRange(std::string_view text, std::uint64_t most);

}  // namespace cellray::cli
