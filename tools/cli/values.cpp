#include "cli/values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <vector>

#include "scene/field_error.hpp"
#include "scene/ranges.hpp"

namespace cellray::cli {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

[[noreturn]] void refuse(std::string_view text, std::string_view wanted) {
    throw InputError(fmt::format("{} is not {}", quote(text), wanted));
}

}  // namespace

double parseNumber(std::string_view text, double least, double most) {
    std::string_view digits = text.substr(0, text.find_last_not_of(" \r") + 1);
    digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of(" +")));
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || end != digits.data() + digits.size())
        refuse(text, "a number such as 20, 0.5 or 1e6");
    if (!(number >= least && number <= most)) refuse(text, fmt::format("from {:.10g} to {:.10g}", least, most));
    return number;
}

std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most) {
    const double number = parseNumber(text, static_cast<double>(least), static_cast<double>(most));
    if (number != std::floor(number)) refuse(text, "a whole number");
    return static_cast<std::uint64_t>(number);
}

ImageSize parseSize(std::string_view text, int longestSide) {
    const auto sides = split(text, "xX");
    if (sides.size() > 2) refuse(text, "a size such as 1920x1080, or 1920 for the longer side");
    ImageSize size{static_cast<int>(parseCount(sides[0], 1, longestSide))};
    if (sides.size() == 2) size.height = static_cast<int>(parseCount(sides[1], 1, longestSide));
    return size;
}

Rect parseRect(std::string_view text) {
    const auto parts = split(text, ",");
    if (parts.size() != 4) refuse(text, "four numbers X,Y,WIDTH,HEIGHT, such as 0,0,16,9");
    const auto number = [&](std::size_t i, ranges::Range range) {
        return parseNumber(parts[i], range.least, range.most);
    };
    return {{number(0, ranges::kSigned), number(1, ranges::kSigned)},
            {number(2, ranges::kPositive), number(3, ranges::kPositive)}};
}

std::pair<std::uint64_t, std::uint64_t> parseRange(std::string_view text, std::uint64_t most) {
    const auto ends = split(text, ":");
    const std::uint64_t first = parseCount(ends[0], 0, most - 1);
    const std::uint64_t end = ends.size() == 1 ? first + 1 : parseCount(ends[1], 0, most);
    if (ends.size() > 2 || end <= first) refuse(text, "a range A:B, which runs from A to B - 1");
    return {first, end};
}

}  // namespace cellray::cli
