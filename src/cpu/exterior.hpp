// Carries rays from lights outside the world up to its edge, on the host, for either back end.
//
// Floats cannot resolve the world from far away. So a ray's line is kept in doubles, and the scalar kernel
// traces it through the smallest region that it is in.
#pragma once

#include <cellray/tracer.hpp>

#include "cpu/exterior_regions.hpp"

namespace cellray {

class ExteriorTracer {
public:
    /// `world` stays alive, and is what `scene` was baked to.
    explicit ExteriorTracer(const Baked& world) : world_(world) {}

    /// Follows a change of the shapes or the lights.
    void update(const Scene& scene);

    /// Rays below this number must start here. The kernel can start all others.
    [[nodiscard]] std::uint64_t getRayEnd() const { return rayEnd_; }

    /// Returns any ray as it enters the world, or ended if it never does. Appends its vertices outside to
    /// `vertices`, if that is not null. The first is among them only if there is a second.
    [[nodiscard]] kernel::Ray startRay(std::uint32_t number, std::vector<Vertex>* vertices = nullptr) const;

    /// The same for a range, on all cores, without the rays that have ended.
    [[nodiscard]] std::vector<kernel::Ray> startRays(RayRange range,
                                                     std::vector<Vertex>* vertices = nullptr) const;

    /// Gives an `emit` vertex from the kernel its position in full precision.
    void refineEmission(Vertex& vertex) const;

private:
    struct Line {
        Vec2 origin;
        Vec2 direction;
    };
    class Flight;

    /// None for a light that the kernel can start.
    [[nodiscard]] std::optional<Line> computeEmission(std::uint32_t number, std::uint32_t source) const;

    const Baked& world_;
    ExteriorRegions regions_;
    std::vector<OutsideLight> lights_;
    std::uint64_t rayEnd_ = 0;
};

}  // namespace cellray
