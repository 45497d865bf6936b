#pragma once

#include "engine/engine.hpp"

namespace cellray {

/// Does the work of Tracer::measure, for light up to the optical path length `reach`, in grid units.
std::vector<std::vector<double>> measureDetectors(Engine& engine, float reach, const Progress& progress);

}  // namespace cellray
