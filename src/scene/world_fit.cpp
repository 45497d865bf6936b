#include "scene/world_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cellray/error.hpp>
#include <cmath>

#include "scene/edge_queries.hpp"
#include "scene/list_summary.hpp"

namespace cellray {
namespace {

/// Precision is a fraction of the world's size, so objects that work from outside it are left out beyond this
/// multiple of the extent of the others.
constexpr double kMaxDistanceFactor = 100;

Box toBox(const Rect& rect) { return {rect.origin, rect.origin + rect.size}; }
Box inflate(const Box& box, double margin) { return {box.low - margin, box.high + margin}; }
double getLongerSide(Vec2 size) { return std::max(size.x, size.y); }

/// Adds 4% of `extent` to each side, and rounds outward to one significant digit of that margin.
Rect addMargin(const Box& box, double extent) {
    const double margin = 0.04 * extent;
    const double step = std::pow(10, std::floor(std::log10(margin)));
    const Vec2 low = floor((box.low - margin) / step) * step;
    return {low, ceil((box.high + margin) / step) * step - low};
}

struct ObjectId {
    const char* list;
    std::size_t index;
};

/// Calls visit(id, edges, isOutside) for each shape and detector that has a size.
void visitOutlines(const Scene& scene, const auto& visit) {
    const Rect& bounds = scene.world.bounds;
    // An outline that touches the world's edge is not outside, however it rounds.
    const Box world = inflate(toBox(bounds), 1e-9 * getLongerSide(bounds.size));
    std::vector<Edge> edges;
    const auto visitGeometry = [&](ObjectId id, const Geometry& geometry, const auto& isFilled) {
        edges.clear();
        appendEdges(geometry, edges);
        if (edges.empty()) return;
        const bool overlaps =
            std::ranges::any_of(edges, [&](const Edge& edge) { return intersectsBox(edge, world); }) ||
            (isFilled() && containsPoint(edges, bounds.origin));
        visit(id, edges, !overlaps);
    };
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        visitGeometry({"shapes", i}, shape.geometry,
                      [&] { return findMaterial(scene, shape.material).type == MaterialType::glass; });
    }
    for (std::size_t i = 0; i < scene.detectors.size(); ++i) {
        visitGeometry({"detectors", i}, Segment{scene.detectors[i].from, scene.detectors[i].to},
                      [] { return false; });
    }
}

std::vector<ObjectId> findOutsideObjects(const Scene& scene) {
    std::vector<ObjectId> ids;
    visitOutlines(scene, [&](ObjectId id, std::span<const Edge> /*edges*/, bool isOutside) {
        if (isOutside) ids.push_back(id);
    });
    return ids;
}

struct Contents {
    Box required;               ///< Of what has no effect outside the world.
    std::vector<Box> optional;  ///< Of each other object.
    bool usesOldWorld = false;  ///< A shape, detector or cell is in the world as it is.
};

Contents collectContents(const Scene& scene) {
    Contents contents;
    const auto addOptional = [&](Vec2 center, Vec2 halfSpan = {}) {
        contents.optional.push_back({center - abs(halfSpan), center + abs(halfSpan)});
    };
    visitOutlines(scene, [&](ObjectId /*id*/, std::span<const Edge> edges, bool isOutside) {
        if (isOutside) return contents.required.add(computeTightBox(edges));
        contents.optional.push_back(computeTightBox(edges));
        contents.usesOldWorld = true;
    });
    for (const Emitter& emitter : scene.emitters)
        contents.required.add(inflate({emitter.position, emitter.position}, emitter.radius));
    if (const Cells& cells = scene.cells; !cells.grid.empty()) {
        addOptional(scene.world.bounds.origin + Vec2(cells.columns, cells.rows) * cells.size);
        contents.usesOldWorld = true;
    }
    for (const Light& light : scene.lights) {
        const double width = light.type == LightType::beam ? light.width : 0;
        addOptional(light.position, directionOf(light.angle + 90) * (width / 2));
    }
    for (const Label& label : scene.labels) addOptional(label.position, Vec2(label.size));
    for (const Track& track : scene.animation) {
        if (!track.target.ends_with(".position")) continue;
        for (const Keyframe& key : track.keys) addOptional({key.value[0], key.value[1]});
    }
    return contents;
}

Rect computeBounds(const Scene& scene, const Contents& contents, double distanceFactor) {
    const Rect& oldBounds = scene.world.bounds;
    const Box oldWorld = toBox(oldBounds);
    Box core = contents.required;
    if (contents.usesOldWorld) core.add(oldWorld);
    const Box vicinity =
        inflate(core, distanceFactor * std::max(getLongerSide(core.size()), getLongerSide(oldBounds.size)));
    Box objects = contents.required;
    for (const Box& box : contents.optional) {
        if (vicinity.contains(box)) objects.add(box);
    }
    if (vicinity.contains(oldWorld)) {
        const Vec2 size = max(objects.high, oldWorld.high) - min(objects.low, oldWorld.low);
        Box world = toBox(addMargin(objects, getLongerSide(size)));
        world.add(oldWorld);
        for (int axis = 0; axis < 2; ++axis) {
            // Moving the origin would change the cells, which then no longer match their image.
            if (!scene.cells.grid.empty() && objects.low[axis] > oldWorld.low[axis])
                world.low[axis] = oldWorld.low[axis];
        }
        return {world.low, world.size()};
    }
    // An empty old world far from the objects sets only the minimum size. So does the limit on origin / size.
    const Vec2 center = (objects.low + objects.high) / 2.0;
    const Vec2 minSize = max(oldBounds.size, 2e-9 * getLongerSide(abs(center)));
    objects.add({center - minSize / 2.0, center + minSize / 2.0});
    return addMargin(objects, getLongerSide(objects.size()));
}

/// Inserts empty cells to the left of and above the grid.
void padCells(Cells& cells, int columnCount, int rowCount) {
    const std::size_t stride = cells.columns + columnCount;
    std::vector<std::uint8_t> grid(stride * (cells.rows + rowCount));
    for (std::size_t row = 0; row < static_cast<std::size_t>(cells.rows); ++row)
        std::copy_n(&cells.grid[row * cells.columns], cells.columns,
                    &grid[(row + rowCount) * stride + columnCount]);
    cells.grid = std::move(grid);
    cells.columns += columnCount;
    cells.rows += rowCount;
}

/// Returns false, and changes nothing, if the scene would exceed the limits.
bool trySetBounds(Scene& scene, Rect bounds) {
    Cells cells = scene.cells;
    if (!cells.grid.empty()) {
        // Cells are laid from the origin, so it moves by whole cells.
        const Vec2 oldOrigin = scene.world.bounds.origin;
        const Vec2 padding = ceil((oldOrigin - bounds.origin) / cells.size);
        if (getLongerSide(padding + Vec2(cells.columns, cells.rows)) > limits::kCellsSide) return false;
        const Vec2 origin = oldOrigin - padding * cells.size;
        bounds = {origin, bounds.origin + bounds.size - origin};
        padCells(cells, static_cast<int>(padding.x), static_cast<int>(padding.y));
    }
    std::swap(scene.cells, cells);
    std::swap(scene.world.bounds, bounds);
    try {
        validate(scene);
        return true;
    } catch (const InputError&) {
        scene.cells = std::move(cells);
        scene.world.bounds = bounds;
        return false;
    }
}

}  // namespace

Rect addMargin(const Box& box) { return addMargin(box, getLongerSide(box.size())); }

std::optional<std::string> describeOutsideObjects(const Scene& scene) {
    const std::vector<ObjectId> ids = findOutsideObjects(scene);
    if (ids.empty()) return std::nullopt;
    const auto& [origin, size] = scene.world.bounds;
    return fmt::format(
        "these objects lie wholly outside the world (origin [{}, {}], size [{}, {}]), so only rays that start "
        "outside it can reach them: {}",
        origin.x, origin.y, size.x, size.y,
        summarizeList(ids, [](ObjectId id) { return fmt::format("{}[{}]", id.list, id.index); }));
}

bool fitWorld(Scene& scene) {
    if (findOutsideObjects(scene).empty()) return true;
    validate(scene);
    const Contents contents = collectContents(scene);
    return trySetBounds(scene, computeBounds(scene, contents, kMaxDistanceFactor)) ||
           trySetBounds(scene, computeBounds(scene, contents, 0));
}

}  // namespace cellray
