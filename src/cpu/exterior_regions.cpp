#include "cpu/exterior_regions.hpp"

#include <algorithm>
#include <numbers>

namespace cellray {
namespace {

/// Not a round number, so that no surface is likely to lie along a region's border.
constexpr double kFirstScale = std::numbers::pi;
constexpr double kChainScale = 4;
/// A shape is small below this fraction of its region's side, and its own region is 8 times as wide.
constexpr double kSmallFraction = 1.0 / 1024;
/// Each takes time for every ray that passes its parent. Further small shapes stay in the parent.
constexpr std::size_t kMaxRegionCount = 128;

Box makeSquare(Vec2 center, double side) { return {center - side / 2, center + side / 2}; }

/// The part of a child in which its parent, of that side, needs no shapes.
Box getInterior(const Box& child, double parentSide) {
    const double margin = 2 * kMaxHandoverDelay * 0x1p-20 * parentSide;
    return {child.low + margin, child.high - margin};
}

}  // namespace

void ExteriorRegions::update(const Scene& scene, const Baked& world) {
    const Grid& grid = world.grid;
    regions_ = {{&world, {grid.origin, grid.toWorld(grid.size)}}};
    outermost_ = kWorld;
    shapeBounds_.clear();
    Box allShapes;
    for (const Shape& shape : scene.shapes)
        allShapes.add(shapeBounds_.emplace_back(Box::around(edgesOf(shape.geometry))));

    // A shape on the world's edge counts as outside: the kernel would take it for a surface that the light lies
    // on.
    double side = grid.longerSide() * grid.unit * kFirstScale;
    while (!getInterior(regions_[outermost_].bounds, side).contains(allShapes)) {
        const std::size_t inner = outermost_;
        outermost_ = addRegion(makeSquare(grid.toWorld(grid.size / 2.0), side), ExteriorRegion::kNone);
        regions_[inner].parent = outermost_;
        regions_[outermost_].children = {inner};
        side *= kChainScale;
    }
    for (std::size_t index = 1; index <= outermost_; ++index) bakeRegion(index, scene);
    while (bakers_.size() >= regions_.size()) bakers_.pop_back();
}

std::size_t ExteriorRegions::addRegion(const Box& bounds, std::size_t parent) {
    const std::size_t index = regions_.size();
    if (bakers_.size() < index) bakers_.emplace_back();
    regions_.push_back({&bakers_[index - 1].baked(), bounds, parent});
    if (parent != ExteriorRegion::kNone) regions_[parent].children.push_back(index);
    return index;
}

void ExteriorRegions::bakeRegion(std::size_t index, const Scene& scene) {
    const Box bounds = regions_[index].bounds;
    const double side = bounds.size().x;
    const std::size_t firstNewChild = regions_[index].children.size();
    // Below this, doubles could not place a region finely enough.
    const bool canRefine = side * kSmallFraction > 1e-9 * std::max(length(bounds.low), length(bounds.high));
    Scene part{.world = {{bounds.low, bounds.size()}}, .materials = scene.materials, .seed = scene.seed};
    for (std::size_t shape = 0; shape < scene.shapes.size(); ++shape) {
        const Box& box = shapeBounds_[shape];
        if (!box.meets(bounds)) continue;
        const auto hides = [&](std::size_t child) {
            return getInterior(regions_[child].bounds, side).contains(box);
        };
        if (std::ranges::any_of(regions_[index].children, hides)) continue;
        if (canRefine && box.extent() < side * kSmallFraction && regions_.size() < kMaxRegionCount) {
            addRegion(makeSquare((box.low + box.high) / 2.0, 8 * kSmallFraction * side), index);
        } else {
            part.shapes.push_back(scene.shapes[shape]);
        }
    }
    bakers_[index - 1].update(part, 0);
    for (std::size_t i = firstNewChild; i < regions_[index].children.size(); ++i)
        bakeRegion(regions_[index].children[i], scene);
}

}  // namespace cellray
