#pragma once

#include <cellray/tracer.hpp>
#include <cmath>

#include "bake/baked.hpp"

namespace cellray {

static_assert(static_cast<kernel::uint>(Event::fade) == kernel::kFade);

/// Converts a point that was traced on `grid` to world units.
inline Vertex makeVertex(const kernel::PathPoint& point, const Grid& grid) {
    const Vec2 position = grid.toOutputPosition({point.x, point.y});
    // Adding 0 turns -0 into 0: devices may differ in the sign of a zero.
    return {.ray = point.ray,
            .light = point.source,
            .vertex = point.number,
            .event = static_cast<Event>(point.event),
            .x = position.x,
            .y = position.y,
            .dx = point.dx + 0.0F,
            .dy = point.dy + 0.0F,
            .intensity = point.intensity,
            .wavelength = point.wavelength > 0 ? point.wavelength : 0,
            .normalX = point.normalX + 0.0F,
            .normalY = point.normalY + 0.0F,
            .index = point.index,
            .indexBeyond = point.indexBeyond,
            .dispersedAt = point.dispersedAt == kernel::kFar ? HUGE_VAL : point.dispersedAt * grid.unit + 0.0};
}

}  // namespace cellray
