#include "cpu/survey.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "cpu/kernel.hpp"

namespace cellray {
namespace {

using namespace kernel;

/// A ray that goes on for long is taken to go on alike up to the bounce limit.
Work workOf(Ray ray, const Baked& baked, const Canvas& canvas) {
    constexpr int kMostLegs = 1024;
    Kernel kernel(baked);
    int budget = 100'000;
    Work work;
    ray.legsLeft = kMostLegs;
    while (kernel.isBusy(ray) && budget > 0) {
        Leg leg{};
        Line line{};
        if (kernel.advance(ray, canvas.reach, leg, budget) &&
            clipLine(canvas, leg, shareAcross(canvas, leg.direction) == 0, 1, line)) {
            const ivec2 wide = wideColumnsOf(canvas, line);
            const auto visible = static_cast<float>(transposedOf(line) != 0 ? canvas.height : canvas.width);
            work =
                work + Work{0, abs(min(line.end, visible) - min(line.start, visible)), 1.0 * (wide.y - wide.x)};
        }
    }
    const double rest = ray.phase == kEnded ? 1 : (baked.arena.bounces + 1.0) / (ray.events + 1.0);
    work.legs = std::max(kMostLegs - ray.legsLeft, 1);
    return work * rest;
}

/// Of that many evenly spread rays.
Work meanWork(RayRange rays, std::uint64_t samples, const Baked& baked, const ExteriorTracer& exterior,
              const Canvas& canvas) {
    samples = std::min(samples, rays.count);
    // Light that every sample missed may still be there: allow for half a ray across the picture.
    const double missed = samples < rays.count ? canvas.width / 2.0 : 0;
    std::vector<Work> works(samples);
    tbb::parallel_for(tbb::blocked_range<std::uint64_t>(0, samples, 32), [&](const auto& some) {
        for (std::uint64_t i = some.begin(); i < some.end(); ++i)
            works[i] =
                workOf(exterior.startRay(rays.first + (2 * i + 1) * rays.count / (2 * samples)), baked, canvas);
    });
    const Work total = std::accumulate(works.begin(), works.end(), Work{0, missed, missed});
    return total * (1 / std::max(static_cast<double>(samples), 1.0));
}

}  // namespace

Survey surveyRays(const Baked& baked, const ExteriorTracer& exterior, const Canvas& canvas) {
    if (baked.lighting.rays == 0) return {};
    const std::vector<Source>& sources = baked.sources.values;
    const auto brightest = std::ranges::max_element(
        sources, {}, [](const Source& source) { return source.channel0 + source.channel1 + source.channel2; });
    const std::uint64_t end = brightest + 1 == sources.end() ? baked.lighting.rays : brightest[1].firstRay;
    const RayRange its{brightest->firstRay, end - brightest->firstRay};
    // One at a time, a ray costs several times what it will in the picture.
    const std::uint64_t samples = std::clamp<std::uint64_t>(baked.lighting.rays / 32, 63, 255) | 1U;
    return {meanWork({0, baked.lighting.rays}, samples, baked, exterior, canvas),
            meanWork(its, 7, baked, exterior, canvas) * static_cast<double>(its.count)};
}

}  // namespace cellray
