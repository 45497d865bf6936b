// Tracing on one thread, in the widest vector lanes that the CPU has.
#pragma once

#include <span>

#include "bake/baked.hpp"
#include "cpu/line_list.hpp"

namespace cellray {

struct RayJob {
    const Baked& baked;
    std::uint32_t firstRay;
    std::uint32_t rays;
    const kernel::Ray* resumed;            ///< If not null, these rays in place of new ones.
    int legs;                              ///< The most for each ray.
    std::vector<kernel::Ray>& unfinished;  ///< Takes the rays that need more.
};

void traceToPoints(const RayJob& job, std::vector<kernel::PathPoint>& points);
void traceToSums(const RayJob& job, const kernel::DetectorUniforms& uniforms, std::span<std::uint64_t> sums);
void traceToLines(const RayJob& job, const kernel::Canvas& canvas, LineLists& lines);

/// Tracing alone. Returns the number of legs.
std::uint64_t traceToNothing(const RayJob& job);

}  // namespace cellray
