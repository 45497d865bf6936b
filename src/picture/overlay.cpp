#include "picture/overlay.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cellray/error.hpp>

#include "picture/cells.hpp"
#include "picture/lettering.hpp"

namespace cellray {
namespace {

/// A shape whose box has a shorter diagonal than this, in pixels, is drawn as a dot.
constexpr double kSpeck = 3;
/// The furthest that a line or its marks reach from a shape, in line widths.
constexpr double kReach = 8;

}  // namespace

Overlay::Overlay(const Scene& scene, const Frame& frame, const Region& region, Theme theme)
    : scene_(scene),
      frame_(frame),
      region_(region),
      theme_(theme),
      lineWidth_(lineWidthOf(frame)),
      figures_(scene.shapes.size()) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, figures_.size(), 1024), [&](const auto& range) {
        std::vector<Edge> edges;
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            figures_[i] = figureOf(scene.shapes[i], edges);
        }
    });
}

Box Overlay::sightOf(const Region& region) const { return worldBox(frame_, region, kReach * lineWidth_); }

Overlay::Figure Overlay::figureOf(const Shape& shape, std::vector<Edge>& edges) const {
    edges.clear();
    try {
        appendEdges(shape.geometry, edges);
    } catch (const InputError&) {
        return {};  // A shape passes through impossible forms while it is dragged.
    }
    if (edges.empty()) return {};
    Figure figure{Box::around(edges), &shape};
    if (!figure.box.meets(sightOf(region_))) return {};
    figure.material = &findMaterial(scene_, shape.material);
    if (figure.box.extent() >= kSpeck * frame_.pixel) {
        appendFocusMarks(*figure.material, lineWidth_ * frame_.pixel, edges);
        figure.edges = edges;
    }
    return figure;
}

void Overlay::drawShapes(Canvas& canvas, const Surface& surface) const {
    const Box sight = sightOf(surface.region);
    std::vector<const Figure*> seen;
    for (const Figure& figure : figures_) {
        if (figure.shape == nullptr || !figure.box.meets(sight)) continue;
        seen.push_back(&figure);
        if (figure.material->type == MaterialType::glass && isClosed(figure.shape->geometry)) {
            canvas.replaceInside(figure.edges, lookOf(*figure.material, theme_).body);
        }
    }
    drawCells(scene_, frame_, theme_, surface);
    for (const Figure* figure : seen) {
        const Look look = lookOf(*figure->material, theme_);
        const double extent = figure->box.extent() / frame_.pixel;
        const double width = strokeWidth(look, lineWidth_, extent);
        if (figure->edges.empty()) {
            const double outline = isClosed(figure->shape->geometry) ? 2.2 * extent : extent;
            canvas.dot((figure->box.low + figure->box.high) / 2.0, std::max(0.2, width * outline), look.line);
        } else {
            canvas.stroke(figure->edges, width, look.line);
        }
    }
}

void Overlay::draw(const Surface& surface) const {
    Canvas canvas(frame_, surface);
    drawShapes(canvas, surface);
    if (scene_.world.edges) {
        const Look look = lookOf(findMaterial(scene_, *scene_.world.edges), theme_);
        canvas.stroke(wallEdges(scene_.world), look.weight * lineWidth_, look.line);
    }
    for (const Detector& detector : scene_.detectors) {
        const Look look = detectorLook(theme_);
        canvas.stroke(detectorEdges(detector, lineWidth_ * frame_.pixel), look.weight * lineWidth_, look.line);
    }
    for (const Label& label : scene_.labels) {
        if (label.size < frame_.pixel) continue;
        canvas.fillLetters(letterEdges(label, sightOf(surface.region)), tintOf(label, theme_));
    }
}

void Overlay::drawBands(Image& layer, const std::vector<Box>* stale) const {
    const auto stride = static_cast<std::size_t>(region_.width);
    layer.width = region_.width;
    layer.height = region_.height;
    layer.pixels.resize(stride * region_.height);
    if (layer.pixels.empty()) return;
    tbb::parallel_for(0, region_.height, kBandRows, [&](int top) {
        const int rows = std::min(kBandRows, region_.height - top);
        const Surface band{
            {region_.x, region_.y + top, region_.width, rows}, &layer.pixels[top * stride], stride};
        const auto shows = [sight = sightOf(band.region)](const Box& box) { return box.meets(sight); };
        if (stale != nullptr && std::ranges::none_of(*stale, shows)) return;
        std::fill_n(band.pixels, rows * stride, Pixel{});
        draw(band);
    });
}

void Overlay::renew(std::size_t shape, std::vector<Box>& stale) {
    Figure& figure = figures_.at(shape);
    if (figure.shape != nullptr) stale.push_back(figure.box);
    std::vector<Edge> edges;
    figure = figureOf(scene_.shapes[shape], edges);
    if (figure.shape != nullptr) stale.push_back(figure.box);
}

void drawOverlay(const Scene& scene, const Frame& frame, const Region& tile, Theme theme, Image& layer) {
    Overlay(scene, frame, tile, theme).drawBands(layer);
}

void drawOverlay(const Scene& scene, const Frame& frame, Theme theme, Image& layer) {
    drawOverlay(scene, frame, {0, 0, frame.width, frame.height}, theme, layer);
}

}  // namespace cellray
