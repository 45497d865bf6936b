// The particles of the scene that a Tracer holds. Tracer::load puts them where they are at its time. It goes
// on from their kept states when it can, which gives the same bits as one jump from time 0.
#pragma once

#include <cellray/picture.hpp>
#include <cellray/tracer.hpp>
#include <cstdint>
#include <vector>

namespace cellray {

struct Particle {
    /// From 0 across the emitters, in their order. Endless streams come after all others, and take turns.
    std::uint64_t number = 0;
    std::uint32_t emitter = 0;
    double x = 0, y = 0;  ///< The world's origin plus a float.
    float vx = 0, vy = 0;
    bool operator==(const Particle&) const = default;
};

/// The live ones, in order of number.
std::vector<Particle> particlesOf(Tracer& tracer);

/// Moves the particles alone to another time, and leaves their light where the last load put it. It checks
/// and bakes nothing, and may come between the steps of a picture. An earlier time starts again from 0.
void moveParticles(Tracer& tracer, double time, const Progress& progress = {});

/// Tracer::load for a scene that is edited while it runs: the particles carry on from where they are, in the
/// changed world. An emitter that is new, or one without a rate that is aimed anew, starts at `time`.
/// Tracer::load, or an earlier time, forgets all this and starts again from 0.
void loadEdited(Tracer& tracer, const Scene& scene, double time);

/// The way that a particle from the middle of `emitter` would go through the tracer's scene, as a line
/// through its contacts. The emitter need not be in the scene. The work is bounded, so the line may end early.
std::vector<Vec2> predictPath(Tracer& tracer, const Emitter& emitter, double seconds);

/// The sprites in one tile of a frame, on a clear ground. Blend them as the layer of drawOverlay.
Image drawParticles(Tracer& tracer, const Frame& frame, const Region& tile, Theme theme = Theme::dark);

}  // namespace cellray
