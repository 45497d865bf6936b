// The shapes outside the world, baked into square regions that floats can resolve.
//
// The world lies in a chain of regions, each four times as wide as the one before, and the last holds all
// shapes. A shape that is small for its region gets a region of its own inside that. Each region has all of the
// shapes that reach into it, except those deep inside one of its children.
#pragma once

#include <deque>

#include "bake/baker.hpp"
#include "scene/box.hpp"

namespace cellray {

/// In epsilons of the parent: how far a ray may get into a child before it changes region.
inline constexpr double kMaxHandoverDelay = 64;

struct ExteriorRegion {
    static constexpr std::size_t kNone = -1;

    const Baked* baked = nullptr;
    Box bounds;
    std::size_t parent = kNone;
    std::vector<std::size_t> children;
};

class ExteriorRegions {
public:
    static constexpr std::size_t kWorld = 0;

    /// With no shapes outside, the world is the only region.
    void update(const Scene& scene, const Baked& world);

    [[nodiscard]] const ExteriorRegion& getRegion(std::size_t index) const { return regions_[index]; }
    [[nodiscard]] std::size_t getOutermost() const { return outermost_; }

private:
    std::size_t addRegion(const Box& bounds, std::size_t parent);
    /// Bakes the region and its new children.
    void bakeRegion(std::size_t index, const Scene& scene);

    std::vector<ExteriorRegion> regions_;
    std::deque<Baker> bakers_;  ///< For the regions after the world.
    std::vector<Box> shapeBounds_;
    std::size_t outermost_ = kWorld;
};

}  // namespace cellray
