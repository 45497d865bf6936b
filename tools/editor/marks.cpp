#include "editor/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/detector_bins.hpp"
#include "scene/outline.hpp"
#include "support/plane.hpp"

namespace cellray::editor {
namespace {

constexpr ImU32 kFaint = IM_COL32(255, 255, 255, 26);
/// Beyond this, markers would hide the picture.
constexpr std::size_t kMostMarkers = 200;

void drawGrid(const Session& session, const Sketch& sketch) {
    const edit::Snap snap = session.snap();
    const Rect view = session.camera.visible();
    for (int axis = 0; axis < 2; ++axis) {
        for (int line = 0; line <= view.size[axis] / snap.step + 1; ++line) {
            Vec2 from = view.origin;
            Vec2 to = view.origin + view.size;
            from[axis] = to[axis] = snap.point(view.origin)[axis] + line * snap.step;
            sketch.line(from, to, kFaint);
        }
    }
}

void drawOpenEdge(const Rect& world, const Sketch& sketch) {
    const Vec2 low = world.origin - sketch.unit();
    const Vec2 high = world.origin + world.size + sketch.unit();
    sketch.path(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, low}, color::kTrack);
}

void drawSource(Vec2 position, ImU32 color, const Sketch& sketch) {
    sketch.ring(position, 5.5F, color::faded(color::kShade, 130), 3.5F);
    sketch.ring(position, 5.5F, color, 1.5F);
}

void drawSources(const Scene& scene, const Sketch& sketch) {
    if (scene.lights.size() + scene.emitters.size() > kMostMarkers) return;
    for (const Light& light : scene.lights) {
        if (light.type == LightType::beam) sketch.outline(light, color::faded(color::kAccent, 200), 2);
        drawSource(light.position, color::kAccent, sketch);
    }
    for (const Emitter& emitter : scene.emitters) drawSource(emitter.position, color::kCool, sketch);
}

/// The bins stand on the detector, toward the middle of the view.
void drawReading(const Detector& detector, const std::vector<double>& bins, Vec2 middle, const Sketch& sketch) {
    if (detector.from == detector.to || bins.empty()) return;
    const Vec2 along = normalize(detector.to - detector.from);
    const Vec2 up = perpendicular(along) * (cross(along, middle - detector.from) < 0 ? -1.0 : 1.0);
    const double most = std::ranges::max(bins);
    if (bins.size() > 1 && most > 0) {
        const double height = std::min(60 * sketch.unit(), distance(detector.from, detector.to) / 2);
        const std::size_t stride = bins.size() / 1000 + 1;
        std::vector<Vec2> curve{detector.from};
        for (std::size_t bin = 0; bin < bins.size(); bin += stride) {
            const Vec2 center = (computeBinStart(detector, bin) + computeBinStart(detector, bin + 1)) / 2.0;
            curve.push_back(center + up * (height * bins[bin] / most));
        }
        curve.push_back(detector.to);
        sketch.path(curve, color::faded(color::kShade, 120), 3.5F);
        sketch.path(curve, color::kGreen, 1.5F);
    }
    sketch.text(detector.from - along * (6 * sketch.unit()),
                fmt::format("{}  {:.4g}", detector.name, std::accumulate(bins.begin(), bins.end(), 0.0)),
                color::kGreen, up * 0.6 - along);
}

void drawRuler(Vec2 from, Vec2 to, const Sketch& sketch) {
    const double length = distance(from, to);
    const Vec2 along = (to - from) / length;
    const Vec2 across = perpendicular(along) * sketch.unit();
    const double step = std::pow(10.0, std::ceil(std::log10(std::max(5 * sketch.unit(), length / 2000))));
    sketch.line(from, to, color::kText, 1.5F);
    for (int tick = 0; tick * step <= length; ++tick) {
        const Vec2 foot = from + along * (tick * step);
        sketch.line(foot, foot + across * (tick % 10 == 0 ? 11.0 : tick % 5 == 0 ? 8.0 : 5.0), color::kText);
    }
    sketch.text((from + to) / 2.0 - across * 5.0, fmt::format("{:.4g}", length), color::kText, -across);
}

void drawProtractor(Vec2 vertex, Vec2 first, Vec2 second, const Sketch& sketch) {
    const double radius = std::min(length(first), 400 * sketch.unit());
    const double turn = edit::angleOf({dot(first, second), cross(first, second)});
    for (int degree = 0; degree<360; degree += radius> 170 * sketch.unit() ? 1 : 5) {
        const Vec2 spoke = directionOf(edit::angleOf(first) + degree);
        const double tick = (degree % 90 == 0 ? 13 : degree % 10 == 0 ? 8 : 4) * sketch.unit();
        sketch.line(vertex + spoke * (radius - tick), vertex + spoke * radius, color::faded(color::kText, 150));
    }
    sketch.line(vertex, vertex + first, color::kText, 1.5F);
    sketch.line(vertex, vertex + second, color::kText, 1.5F);
    sketch.angle(vertex, first, second, 30, color::kAccent);
    const Vec2 between = directionOf(edit::angleOf(first) + turn / 2);
    sketch.text(vertex + between * (36 * sketch.unit()), degreesText(std::abs(turn)), color::kAccent, between);
}

void drawGauge(const Gauge& gauge, const Sketch& sketch) {
    if (gauge[0] == gauge[1]) return;
    if (gauge.size() == 2) {
        drawRuler(gauge[0], gauge[1], sketch);
    } else {
        drawProtractor(gauge[0], gauge[1] - gauge[0], gauge[2] - gauge[0], sketch);
    }
    for (const Vec2 point : gauge) sketch.dot(point, 3.5F, color::kText);
}

}  // namespace

std::string degreesText(double degrees) { return fmt::format("{:.1f}°", degrees); }

void drawMarks(const Session& session, const Findings& findings, const Sketch& sketch) {
    const Scene& scene = session.shown();
    if (session.snapping) drawGrid(session, sketch);
    if (session.showGeometry) {
        if (!scene.world.edges) drawOpenEdge(scene.world.bounds, sketch);
        drawSources(scene, sketch);
        const Vec2 middle = session.camera.view().origin + session.camera.view().size / 2.0;
        for (std::size_t i = 0; i < std::min({scene.detectors.size(), findings.readings.size(), kMostMarkers});
             ++i) {
            drawReading(scene.detectors[i], findings.readings[i], middle, sketch);
        }
    }
    for (const edit::Extension& extension : findings.extensions) {
        sketch.dashes(extension.from, extension.to, color::faded(color::kPink, 170));
        sketch.dot(extension.to, 3, color::kPink);
    }
    sketch.path(findings.flight, color::faded(color::kCool, 170), 1.5F);
    drawProbe(findings.probePath, session.showConstruction, sketch);
    for (const Gauge& gauge : session.gauges) drawGauge(gauge, sketch);
}

}  // namespace cellray::editor
