#include "scene/edge_queries.hpp"

namespace cellray {
namespace {

Vec2 transpose(Vec2 point) { return {point.y, point.x}; }

bool crossesTopOrBottom(const Edge& edge, const Box& box) {
    bool crosses = false;
    for (const double y : {box.low.y, box.high.y})
        visitCrossings(edge, y, [&](double x) { crosses = crosses || (x >= box.low.x && x <= box.high.x); });
    return crosses;
}

}  // namespace

bool intersectsBox(const Edge& edge, const Box& box) {
    if (box.contains({edge.from, edge.from})) return true;
    if (!box.meets(Box::around({&edge, 1}))) return false;
    return crossesTopOrBottom(edge, box) ||
           crossesTopOrBottom(
               {edge.kind, transpose(edge.from), transpose(edge.control), transpose(edge.to), edge.weight},
               {transpose(box.low), transpose(box.high)});
}

bool containsPoint(std::span<const Edge> edges, Vec2 point) {
    bool inside = false;
    for (const Edge& edge : edges) visitCrossings(edge, point.y, [&](double x) { inside ^= x > point.x; });
    return inside;
}

Box computeTightBox(std::span<const Edge> edges) {
    Box box;
    for (const Edge& edge : edges) {
        box.addPoint(edge.from);
        box.addPoint(edge.to);
        for (int axis = 0; axis < 2; ++axis) {
            // With s = t / (1 - t), the coordinate's derivative is proportional to a + b s + c s².
            const double a = edge.weight * (edge.control[axis] - edge.from[axis]);
            const double b = edge.to[axis] - edge.from[axis];
            const double c = edge.weight * (edge.to[axis] - edge.control[axis]);
            if (a * c >= 0) continue;
            const double s = (std::copysign(std::sqrt(b * b - 4 * a * c), c) - b) / (2 * c);
            box.addPoint(pointOn(edge, s / (1 + s)));
        }
    }
    return box;
}

}  // namespace cellray
