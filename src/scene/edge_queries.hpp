// Tests on the true curves of edges, where their control points are too loose a bound.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "scene/box.hpp"

namespace cellray {

/// Calls visit(x) for each point where the edge crosses the horizontal line at `y`. An end on the line counts
/// as above it, so a closed outline always has an even number of crossings.
void visitCrossings(const Edge& edge, double y, const auto& visit) {
    // With s = t / (1 - t), the height is in proportion to a + 2 b s + c s².
    const double a = edge.from.y - y;
    const double b = (edge.control.y - y) * edge.weight;
    const double c = edge.to.y - y;
    const double root = std::sqrt(std::max(0.0, b * b - a * c));
    const auto at = [&](double numerator, double denominator) {
        const double sum = numerator + denominator;
        visit(sum > 0 ? pointOn(edge, numerator / sum).x : (a == 0 ? edge.from : edge.to).x);
    };
    if ((a > 0) != (c > 0)) {
        const double along = a > 0 ? b : -b;
        along < 0 ? at(std::abs(a), root - along) : at(root + along, std::abs(c));
    } else if ((a > 0) != (b > 0) && root > 0) {
        at(std::abs(a), root + std::abs(b));
        at(root + std::abs(b), std::abs(c));
    }
}

/// Whether any point of the edge is in the box.
bool intersectsBox(const Edge& edge, const Box& box);

/// Whether the closed outline contains the point, by the even-odd rule.
bool containsPoint(std::span<const Edge> edges, Vec2 point);

/// The smallest box that contains the edges.
Box computeTightBox(std::span<const Edge> edges);

}  // namespace cellray
