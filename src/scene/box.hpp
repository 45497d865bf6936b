#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <span>

#include "scene/outline.hpp"

namespace cellray {

/// An upright rectangle by its corners. It starts out holding nothing.
struct Box {
    Vec2 low{HUGE_VAL};
    Vec2 high{-HUGE_VAL};

    /// Holds the edges, loosely round curves.
    static Box around(std::span<const Edge> edges) {
        Box box;
        for (const Edge& edge : edges) {
            box.add({min(edge.from, min(edge.control, edge.to)), max(edge.from, max(edge.control, edge.to))});
        }
        return box;
    }

    void add(const Box& other) { *this = {min(low, other.low), max(high, other.high)}; }
    void addPoint(Vec2 point) { add({point, point}); }

    [[nodiscard]] Vec2 size() const { return high - low; }
    [[nodiscard]] double extent() const { return distance(low, high); }
    [[nodiscard]] bool contains(const Box& other) const {
        return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y;
    }
    [[nodiscard]] bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
};

}  // namespace cellray
