// Colours as scene files write them.
#pragma once

#include <cellray/scene.hpp>
#include <optional>
#include <string_view>

#include "scene/ranges.hpp"

namespace cellray {

/// Returns 0xrrggbb for "#rrggbb" in either letter case, and none for any other text.
std::optional<std::uint32_t> parseHexColor(std::string_view text);

/// Converts 0xrrggbb from sRGB to linear RGB.
Color decodeSrgb(std::uint32_t rgb);

/// Throws FieldError unless every component is in `range`.
void checkColor(Color color, ranges::Range range);

/// The colour of an emitter's sprites. Only the colour of its light may exceed 1, so this keeps the hue.
Color computeSpriteColor(const Emitter& emitter);

/// Replaces each label and sprite colour that has a component above 1 with the colour that it is drawn in.
/// Returns the number of colours replaced.
std::size_t clampDisplayColors(Scene& scene);

}  // namespace cellray
