#include "picture/looks.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "picture/tone.hpp"
#include "scene/detector_bins.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

Tint tint(std::uint32_t rgb, float opacity) {
    return {glm::vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0f, opacity};
}

/// Denser glass is a deeper blue.
Look glassLook(double index, bool dark) {
    const auto density = static_cast<float>(std::clamp((index - 1) / 0.9, 0.0, 1.0));
    const Tint thin = tint(dark ? 0x3c6e78 : 0x96e6e6, kGlassOpacity);
    const Tint dense = tint(dark ? 0x5a96ff : 0x0a50e6, kGlassOpacity);
    return {dark ? tint(0xa0d2ff, 0.55f) : tint(0x28649b, 0.85f), glm::mix(thin, dense, density), 0.8};
}

}  // namespace

Look lookOf(const Material& material, Theme theme) {
    const bool dark = theme == Theme::dark;
    const auto either = [&](std::uint32_t onBlack, std::uint32_t onWhite, float opacity) {
        return tint(dark ? onBlack : onWhite, opacity);
    };
    if (material.band) return {either(0xc88cf0, 0x8232b4, 0.85f), {}, 1.3};
    switch (material.type) {
        case MaterialType::glass: return glassLook(material.index, dark);
        case MaterialType::absorber: return {either(0x585a60, 0x101012, 1), either(0x131416, 0x3c3c40, 1), 1.7};
        case MaterialType::diffuse:
            return {either(0xc8aa82, 0x96703c, 0.85f), either(0x2d261d, 0xeee2cd, 1), 1.5};
        case MaterialType::splitter:
            return {either(0x78dcd2, 0x148c82, 0.6f), either(0x78dcd2, 0x148c82, 0.15f), 1.1};
        case MaterialType::idealLens: return {either(0xa0d2ff, 0x28649b, 0.85f), {}, 1.1};
        case MaterialType::mirror:
        case MaterialType::idealMirror: break;
    }
    return {either(0xd2dcea, 0x505c70, 0.85f), either(0x262c36, 0xd7dde6, 1), 1.2};
}

Look detectorLook(Theme theme) { return {tint(theme == Theme::dark ? 0x6edc8c : 0x14873c, 0.8f), {}, 1}; }

Tint tintOf(const Label& label, Theme theme) {
    glm::vec3 color = toSrgb(label.color);
    if (theme == Theme::print) {
        const Pixel ink = inkFor(toPixel({color, 1}));
        color = glm::vec3(ink.r, ink.g, ink.b) / 255.0f;
    }
    return {color, 1};
}

double lineWidthOf(const Frame& frame) { return std::max(1.0, std::max(frame.width, frame.height) / 1100.0); }

double strokeWidth(const Look& look, double lineWidth, double extent) {
    return std::min(look.weight * lineWidth, extent / 4);
}

void appendFocusMarks(const Material& material, double unit, std::vector<Edge>& edges) {
    if (material.type != MaterialType::idealLens && material.type != MaterialType::idealMirror) return;
    if (edges.size() != 1) return;
    const Edge line = edges.front();
    const double span = distance(line.from, line.to);
    const Vec2 along = (line.to - line.from) * (std::min(6 * unit, span / 8) / span);
    for (const auto& [end, inward] : {std::pair{line.from, along}, std::pair{line.to, -along}}) {
        const Vec2 back = end + (material.focalLength > 0 ? inward : -inward);
        appendEdges(Segment{back + perpendicular(along) * 0.7, end}, edges);
        appendEdges(Segment{end, back - perpendicular(along) * 0.7}, edges);
    }
}

std::vector<Edge> detectorEdges(const Detector& detector, double unit) {
    std::vector<Edge> edges = edgesOf(Segment{detector.from, detector.to});
    if (edges.empty()) return edges;
    const Vec2 span = detector.to - detector.from;
    const Vec2 across = normalize(perpendicular(span)) * std::min(unit, length(span) / 16);
    constexpr std::uint32_t kMostTicks = 1000;
    const bool roomy = detector.bins <= kMostTicks && length(span) > 8 * unit * computeLengthInBins(detector);
    const std::uint32_t gaps = roomy ? std::max(detector.bins, 1U) : 1;
    for (std::uint32_t i = 0; i <= gaps; ++i) {
        const Vec2 at = i == gaps ? detector.to : computeBinStart(detector, i);
        const Vec2 reach = across * (i == 0 || i == gaps ? 4.0 : 2.0);
        appendEdges(Segment{at - reach, at + reach}, edges);
    }
    return edges;
}

std::vector<Edge> wallEdges(const World& world) {
    const Vec2 low = world.bounds.origin;
    const Vec2 high = low + world.bounds.size;
    return edgesOf(Polygon{{{low}, {{high.x, low.y}}, {high}, {{low.x, high.y}}}});
}

}  // namespace cellray
