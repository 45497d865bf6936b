#pragma once

#include <span>

#include "bake/baked.hpp"

namespace cellray {

/// Shares out the rays, and fills in the sources, their spectra and the picture's channels. After the lights
/// comes a source for each of `glows`, which are indices of emitters.
void bakeSources(const Scene& scene, std::span<const std::uint32_t> glows, Baked& baked);

/// The light of one of the emitter's particles, at the emitter.
Light makeParticleLight(const Emitter& emitter);

/// In 2^-32 of a turn.
std::uint32_t turnsOf(double degrees);

}  // namespace cellray
