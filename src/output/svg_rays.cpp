// SVG has neither additive blending in linear light nor a tone curve. So where the picture has opacity A and a
// ray brings the share s of the light, the ray gets opacity 1 - (1 - A)^s: all rays there then make A together.
#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <map>

#include "output/svg_document.hpp"
#include "picture/tone.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

double total(Color light) { return light.r + light.g + light.b; }

/// A straight part of a path, cut to the frame, in its pixels.
struct Stretch {
    Vec2 from{};
    Vec2 to{};
    Color power{};      ///< At `from`.
    double fading = 0;  ///< The power at `to` is exp(-fading) of that.
    double lot = 0;     ///< 0 to 1, spread evenly over neighbouring stretches.
};

struct Stop {
    double at = 0;  ///< 0 to 1 along a stretch.
    Tint tint{};
};

/// The shares of the way from `from` to `to` between which the line is in the box (Liang and Barsky).
std::pair<double, double> partInside(Vec2 from, Vec2 to, Vec2 low, Vec2 high) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double run = to[axis] - from[axis];
        if (run == 0 && (from[axis] < low[axis] || from[axis] > high[axis])) return {1, 0};
        if (run == 0) continue;
        enter = std::max(enter, ((run > 0 ? low : high)[axis] - from[axis]) / run);
        leave = std::min(leave, ((run > 0 ? high : low)[axis] - from[axis]) / run);
    }
    return {enter, leave};
}

bool looksSame(Tint a, Tint b) {
    const glm::vec4 gap = abs(a - b);
    return std::max({gap.r, gap.g, gap.b}) < 0.06f && gap.a <= 0.08f * std::max(a.a, b.a) + 0.001f;
}

/// Drops the stops that a blend of their neighbours can stand for.
std::vector<Stop> simplified(const std::vector<Stop>& stops) {
    std::vector<Stop> kept{stops.front()};
    for (std::size_t anchor = 0, end = 2; end < stops.size(); ++end) {
        const auto fits = [&](const Stop& stop) {
            const double share = (stop.at - stops[anchor].at) / (stops[end].at - stops[anchor].at);
            return looksSame(stop.tint, mix(stops[anchor].tint, stops[end].tint, static_cast<float>(share)));
        };
        if (std::ranges::all_of(std::span(stops).subspan(anchor + 1, end - anchor - 1), fits)) continue;
        anchor = end - 1;
        kept.push_back(stops[anchor]);
    }
    if (kept.size() > 1 || !looksSame(stops.front().tint, stops.back().tint)) kept.push_back(stops.back());
    return kept;
}

/// Renderers blend in 8 bits, where very faint strokes add up to nothing. So of those a share is drawn, by lot,
/// as much stronger. False if this one is left out.
bool makeVisible(std::vector<Stop>& stops, float leastOpacity, double lot) {
    const auto opacity = [](const Stop& stop) { return stop.tint.a; };
    const float share = std::min(opacity(std::ranges::max(stops, {}, opacity)) / leastOpacity, 1.0f);
    if (lot >= share) return false;
    for (Stop& stop : stops) stop.tint.a /= share;
    return true;
}

class RayPainter {
public:
    RayPainter(SvgDocument& svg, const RayLighting& lighting)
        : svg_(svg), lighting_(lighting), width_(lineWidthOf(svg.frame()) * (lighting.thinned ? 1.2 : 0.8)) {
        width_ = std::max(width_, 1.25);
    }

    [[nodiscard]] double width() const { return width_; }

    /// Rays that share a stretch, as those of a laser do, are drawn as one.
    void add(const Stretch& stretch) {
        const auto [place, isNew] =
            places_.try_emplace({stretch.from.x, stretch.from.y, stretch.to.x, stretch.to.y}, waiting_.size());
        if (isNew) {
            waiting_.push_back(stretch);
        } else {
            waiting_[place->second].power += stretch.power;
        }
        if (waiting_.size() == kMostWaiting) flush();
    }

    void flush() {
        for (const Stretch& stretch : waiting_) draw(stretch);
        waiting_.clear();
        places_.clear();
    }

private:
    static constexpr std::size_t kMostWaiting = 1 << 16;

    /// The median of three places along the stretch, so that a ray that merely crosses it does not count.
    [[nodiscard]] Color lightAround(const Stretch& stretch, double at) const {
        const Fluence& fluence = lighting_.fluence;
        const double step = std::min(0.25, 4 * width_ / distance(stretch.from, stretch.to));
        const double middle = std::clamp(at, 1.5 * step, 1 - 1.5 * step);
        std::array<Color, 3> samples{};
        for (int i = 0; i < 3; ++i) {
            const Vec2 pixel = mix(stretch.from, stretch.to, middle + (i - 1) * step) *
                               (svg_.frame().pixel / lighting_.frame.pixel);
            const float* light = fluence.at(std::clamp(static_cast<int>(pixel.x), 0, fluence.width - 1),
                                            std::clamp(static_cast<int>(pixel.y), 0, fluence.height - 1));
            samples.at(i) = {light[0], light[1], light[2]};
        }
        std::ranges::sort(samples, {}, total);
        return samples[1];
    }

    [[nodiscard]] Tint tintAt(const Stretch& stretch, double at) const {
        const Color own = stretch.power * (std::exp(-stretch.fading * at) / (width_ * svg_.frame().pixel));
        Color all = lightAround(stretch, at);
        // Where a ray is alone, its own light is known better than pixels can tell it.
        if (total(all) < total(own) * (lighting_.thinned ? 0.25 : 2))
            all = own * (lighting_.thinned ? 0.25 : 1);
        const glm::vec3 light(all * lighting_.exposure);
        Pixel pixel;
        developRow(std::array{light.r, light.g, light.b}.data(), 1, lighting_.theme, {&pixel, 1});
        if (pixel.a == 0 || total(own) <= 0) return {};
        const double opacity = 1 - std::pow(1 - std::min(pixel.a / 255.0, 0.99), total(own) / total(all));
        return {glm::vec3(pixel.r, pixel.g, pixel.b) / static_cast<float>(pixel.a), opacity};
    }

    void draw(const Stretch& stretch) {
        const double length = distance(stretch.from, stretch.to);
        const int gaps = static_cast<int>(std::clamp(length / (12 * width_), 1.0, 48.0));
        std::vector<Stop> stops;
        for (int i = 0; i <= gaps; ++i) stops.push_back({1.0 * i / gaps, tintAt(stretch, 1.0 * i / gaps)});
        // A drawing that has all of the scene's rays keeps every one that it can.
        if (!makeVisible(stops, lighting_.thinned ? 0.02f : 0.001f, stretch.lot)) return;
        if (lighting_.arrows && length > 24 * width_) drawArrow(stretch, stops[gaps / 2].tint);
        stops = simplified(stops);
        const std::string path = fmt::format("M{}L{}", svgPoint(stretch.from), svgPoint(stretch.to));
        if (stops.size() == 1) {
            return svg_.add("<path d=\"{}\" stroke=\"{}\" stroke-opacity=\"{}\"/>\n", path,
                            svgColor(stops[0].tint), svgNumber(stops[0].tint.a));
        }
        svg_.add(
            R"(<linearGradient id="g{}" gradientUnits="userSpaceOnUse" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}">)",
            ++gradients_, stretch.from.x, stretch.from.y, stretch.to.x, stretch.to.y);
        for (const Stop& stop : stops) {
            svg_.add(R"(<stop offset="{}" stop-color="{}" stop-opacity="{}"/>)", svgNumber(stop.at),
                     svgColor(stop.tint), svgNumber(stop.tint.a));
        }
        svg_.add("</linearGradient><path d=\"{}\" stroke=\"url(#g{})\"/>\n", path, gradients_);
    }

    void drawArrow(const Stretch& stretch, Tint tint) {
        const Vec2 middle = (stretch.from + stretch.to) / 2.0;
        const Vec2 along = normalize(stretch.to - stretch.from) * (5 * width_);
        const Vec2 across = perpendicular(along) * 0.7;
        svg_.add("<path class=\"arrow\" d=\"M{}L{} {}Z\" fill=\"{}\" fill-opacity=\"{}\"/>\n",
                 svgPoint(middle + along), svgPoint(middle - along + across), svgPoint(middle - along - across),
                 svgColor(tint), svgNumber(tint.a));
    }

    SvgDocument& svg_;
    const RayLighting& lighting_;
    double width_;
    std::vector<Stretch> waiting_;
    std::map<std::array<double, 4>, std::size_t> places_;
    std::uint64_t gradients_ = 0;
};

/// The exponent by which a ray fades from one vertex to the next.
double fadingBetween(const Vertex& start, const Vertex& end, double decay) {
    // After these, the intensity holds the surface's loss as well as the medium's.
    if (end.event == Event::reflect || end.event == Event::scatter) {
        return decay * std::hypot(end.x - start.x, end.y - start.y);
    }
    return std::log(std::max(start.intensity, 1e-30f) / std::max<double>(end.intensity, 1e-30f));
}

}  // namespace

void addRays(SvgDocument& svg, Tracer& tracer, const Scene& scene, double time, const RayLighting& lighting,
             const Progress& progress) {
    RayPainter painter(svg, lighting);
    svg.add("<g id=\"rays\" fill=\"none\" stroke-width=\"{}\">\n", svgNumber(painter.width()));
    const Vec2 margin(painter.width());
    const Vec2 size(svg.frame().width, svg.frame().height);
    Vertex start;
    const double reach = scene.lightSpeed ? *scene.lightSpeed * time : HUGE_VAL;
    double travelled = 0;  // The optical path length up to `start`.
    const auto addSegment = [&](const Vertex& end) {
        const Vec2 from = svg.toPixels({start.x, start.y});
        const Vec2 to = svg.toPixels({end.x, end.y});
        const double optical = distance(from, to) * svg.frame().pixel * start.index;
        if (!(optical > 0)) return;
        const double before = std::exchange(travelled, travelled + optical);
        const double fading = fadingBetween(start, end, scene.decay);
        // The R2 sequence, which has nothing in common with those that choose wavelengths and angles.
        const double lot = glm::fract(0.5 + 0.7548776662466927 * start.ray + 0.5698402909980532 * start.vertex);
        const auto addPart = [&](double first, double last, const Vertex& colorSource) {
            if (first >= last) return;
            painter.add({mix(from, to, first), mix(from, to, last),
                         tracer.rayColor(colorSource) * (start.intensity * std::exp(-fading * first)),
                         fading * (last - first), lot});
        };
        auto [enter, leave] = partInside(from, to, -margin, size + margin);
        leave = std::min(leave, (reach - before) / optical);
        // A ray that passes a filter changes colour between its vertices.
        double change = (end.dispersedAt - before) / optical;
        if (!std::isinf(start.dispersedAt) || (1 - change) * distance(from, to) < 0.5) change = 1;
        addPart(enter, std::min(leave, change), start);
        addPart(std::max(enter, change), leave, end);
    };
    const auto follow = [&](std::span<const Vertex> vertices) {
        for (const Vertex& vertex : vertices) {
            if (vertex.event == Event::emit) {
                travelled = 0;
            } else {
                addSegment(vertex);
            }
            start = vertex;
        }
    };
    tracer.trace(follow, {}, progress);
    painter.flush();
    svg.add("</g>\n");
}

}  // namespace cellray
