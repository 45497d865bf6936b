#pragma once

#include "plan/tile_plan.hpp"
#include "support/pages.hpp"

namespace cellray {

/// Runs the resolve on one channel of one band at a time. Each thread has its own.
class Resolver {
public:
    /// Writes the last stage's sheet to `out`, and leaves the bins all zero.
    void resolve(const ResolvePlan& plan, int vectors, int rows, std::uint32_t* bins, float* out);

    /// The part of a vector outside which it is zero, in floats.
    struct Extent {
        int from = 0;
        int to = 0;
    };

private:
    std::array<Pages<float>, 2> sheets_;
    std::array<std::vector<Extent>, 2> sheetExtents_;
    std::vector<Extent> binExtents_;
};

}  // namespace cellray
