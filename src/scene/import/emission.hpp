// The rays that Ray Optics Simulation emits. A light's power is the sum over whole rays, so it depends on the
// ray density.
#pragma once

#include <cellray/scene.hpp>

namespace cellray::ray_optics {

struct EmissionSettings {
    double density = 0.1;
    double lengthScale = 1;
    /// A ray's power is at most 1. If true, a brighter light gets a higher density; otherwise it is clamped.
    bool raisesDensity = false;
};

struct BeamParameters {
    Segment line;
    double brightness = 0;
    double spread = 0;  ///< In degrees.
    bool lambertian = false;
    bool random = false;
};

/// Each returns a light with its `power` and `rays` set. One that emits no ray there has power 0.
Light makePointSource(Vec2 position, double brightness, const EmissionSettings& settings);
Light makeAngleSource(Vec2 position, double firstAngle, double spread, double brightness,
                      const EmissionSettings& settings);
Light makeBeam(const BeamParameters& beam, const EmissionSettings& settings);

/// In degrees from +x toward +y.
double computeAngle(Vec2 direction);

}  // namespace cellray::ray_optics
