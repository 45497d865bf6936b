#include "scene/color.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include "scene/field_error.hpp"

namespace cellray {

std::optional<std::uint32_t> parseHexColor(std::string_view text) {
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    const char* end = text.data() + text.size();
    std::uint32_t rgb = 0;
    return std::from_chars(text.data() + 1, end, rgb, 16).ptr == end ? std::optional(rgb) : std::nullopt;
}

Color decodeSrgb(std::uint32_t rgb) {
    const auto decode = [](Color encoded) { return glm::convertSRGBToLinear(encoded); };
    // The division makes 0xff exactly 1, which glm misses by a rounding error.
    return decode(Color(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0) / decode(Color(1));
}

void checkColor(Color color, ranges::Range range) {
    for (const double component : {color.r, color.g, color.b}) {
        if (component > range.most) {
            throw FieldError({}, fmt::format(R"(a linear RGB component must be <= {:.10g}, got {}; write an )"
                                             R"(8-bit sRGB colour as "#rrggbb")",
                                             range.most, component));
        }
        range.check(component);
    }
}

Color computeSpriteColor(const Emitter& emitter) {
    return emitter.color / std::max({emitter.color.r, emitter.color.g, emitter.color.b, 1.0});
}

std::size_t clampDisplayColors(Scene& scene) {
    std::size_t replacedCount = 0;
    const auto replace = [&](auto& color, const auto& clamped) {
        if (color != clamped) ++replacedCount;
        color = clamped;
    };
    for (Label& label : scene.labels) replace(label.color, glm::min(label.color, 1.0));
    for (Emitter& emitter : scene.emitters) {
        if (emitter.light == 0) replace(emitter.color, computeSpriteColor(emitter));
    }
    for (Track& track : scene.animation) {
        if (!track.target.starts_with("labels[") || !track.target.ends_with(".color")) continue;
        for (Keyframe& key : track.keys) {
            std::vector<double> clamped = key.value;
            for (double& component : clamped) component = std::min(component, 1.0);
            replace(key.value, clamped);
        }
    }
    return replacedCount;
}

}  // namespace cellray
