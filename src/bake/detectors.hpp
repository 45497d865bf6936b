#pragma once

#include "bake/baked.hpp"

namespace cellray {

/// Fills in the sensors. Of the detectors that share an end, the first owns it.
void bakeDetectors(const Scene& scene, Baked& baked);

}  // namespace cellray
