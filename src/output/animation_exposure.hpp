#pragma once

#include <cellray/tracer.hpp>
#include <functional>

namespace cellray {

/// Returns the automatic exposure of the brightest time of `scene`, or 1 if no time has light.
/// getFrame(time) returns the frame to meter at that time. `scene` must be valid.
double computeAnimationExposure(Scene scene, const std::function<Frame(double)>& getFrame, Tracer& tracer,
                                const Progress& progress);

}  // namespace cellray
