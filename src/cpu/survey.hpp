#pragma once

#include "cpu/exterior.hpp"
#include "plan/tile_plan.hpp"

namespace cellray {

/// Traces a few evenly spread rays, for a bounded time, to see how much there is to draw on a canvas.
Survey surveyRays(const Baked& baked, const ExteriorTracer& exterior, const kernel::Canvas& canvas);

}  // namespace cellray
