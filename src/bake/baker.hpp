#pragma once

#include <span>

#include "bake/baked.hpp"
#include "bake/blocks.hpp"
#include "bake/paint.hpp"
#include "bake/shapes.hpp"

namespace cellray {

/// Turns scenes into the kernel's tables, and keeps from the scene before whatever still holds.
class Baker {
public:
    /// The scene must be valid, and already animated to `time`. Leaves the bounce limit as it is.
    void update(const Scene& scene, double time);

    /// Takes only the scene's lights and its decay.
    void updateLights(const Scene& scene);

    void setBounceLimit(std::uint32_t count) { baked_.arena.bounces = count; }

    /// Adds a light for each live particle of a glowing emitter, given by that emitter's index. Returns all
    /// the sources; the new ones are at their emitters until the simulation moves them.
    std::span<kernel::Source> addGlows(const Scene& scene, std::span<const std::uint32_t> emitters);

    [[nodiscard]] const Baked& baked() const { return baked_; }

private:
    Baked baked_;
    PaintBaker paint_;
    ShapeBaker shapes_;
    BlockBaker blocks_;
};

}  // namespace cellray
