// Which times of an animation the automatic exposure examines.
#pragma once

#include <cellray/scene.hpp>
#include <vector>

namespace cellray {

/// Metering simulates particles for at most this many seconds, so its cost does not grow with `lifetime`.
inline constexpr double kMaxMeteredParticleTime = 60;

/// Returns the times at which the scene may be brightest, in increasing order. Their count is bounded.
/// `scene` must be valid.
std::vector<double> listMeteringTimes(const Scene& scene);

}  // namespace cellray
