#include "bake/baker.hpp"

#include <algorithm>
#include <cmath>

#include "bake/sources.hpp"
#include "bake/substances.hpp"
#include "scene/detector_bins.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

using kernel::uint;

constexpr double kFewestUnits = 2048;

/// Painted cells get whole-number borders. With none, a unit is a power of two, and scaling rounds nothing.
Grid gridOf(const Scene& scene) {
    const Rect& world = scene.world.bounds;
    const double longer = std::max(world.size.x, world.size.y);
    const bool painted = !scene.cells.grid.empty();
    Grid grid{world.origin, painted ? std::min(scene.cells.size, longer) : std::ldexp(1.0, std::ilogb(longer))};
    for (; longer / grid.unit < kFewestUnits; grid.unit /= 2) ++grid.paintShift;
    grid.size = world.size / grid.unit;
    for (int axis = 0; axis < 2; ++axis) {
        // 0.1 x 30 is not quite 3, and must not leave a sliver of a cell.
        const double whole = std::round(grid.size[axis]);
        if (whole > 0 && std::abs(grid.size[axis] - whole) < grid.skin()) grid.size[axis] = whole;
    }
    return grid;
}

void bakeSensors(const Scene& scene, Baked& baked) {
    baked.sensors.values.clear();
    uint firstBin = 0;
    for (const Detector& detector : scene.detectors) {
        const Vec2 from = baked.grid.fromWorld(detector.from);
        const Vec2 span = baked.grid.fromWorld(detector.to) - from;
        const double size = std::max(length(span), 1e-12);
        baked.sensors.values.push_back({tame(from.x), tame(from.y), tame(span.x / size), tame(span.y / size),
                                        tame(size), tame(computeLengthInBins(detector) / size), firstBin,
                                        detector.bins});
        firstBin += detector.bins;
    }
    baked.sensors.markChanged();
}

}  // namespace

void Baker::update(const Scene& scene, double time) {
    const Grid& grid = baked_.grid = gridOf(scene);
    kernel::Arena& arena = baked_.arena;
    arena.width = tame(grid.size.x);
    arena.height = tame(grid.size.y);
    arena.skin = tame(grid.skin());
    arena.decay = tame(scene.decay * grid.unit);
    arena.columns = std::max(static_cast<int>(std::ceil(arena.width)), 1);
    arena.rows = std::max(static_cast<int>(std::ceil(arena.height)), 1);
    arena.paintShift = grid.paintShift;
    arena.bounces = scene.bounces;
    arena.seed = kernel::scramble(scene.seed);
    arena.features = 0;
    baked_.reach = scene.lightSpeed ? tame(*scene.lightSpeed * time / grid.unit) : kernel::kFar;

    shapes_.update(scene, bakeSubstances(scene, baked_), baked_);
    paint_.update(scene.cells, baked_);
    blocks_.update(baked_);
    bakeSources(scene, {}, baked_);
    baked_.standIns.clear();
    bakeSensors(scene, baked_);
}

std::span<kernel::Source> Baker::addGlows(const Scene& scene, std::span<const uint> emitters) {
    bakeSources(scene, emitters, baked_);
    baked_.standIns = baked_.sources.values;
    return baked_.sources.values;
}

}  // namespace cellray
