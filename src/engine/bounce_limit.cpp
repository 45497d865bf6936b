#include "engine/bounce_limit.hpp"

#include <algorithm>
#include <cmath>

#include "bake/sources.hpp"
#include "cpu/trace.hpp"
#include "scene/emitters.hpp"

namespace cellray {
namespace {

constexpr std::uint32_t kMinLimit = 16;
constexpr std::uint32_t kPilotBounces = 16'384;
constexpr std::uint32_t kMaxExteriorPilotBounces = 256;
constexpr std::size_t kPilotRayCount = 1024;
constexpr std::size_t kMinSurvivorCount = 16;
constexpr std::size_t kSegmentsPerStage = 32'768;
constexpr double kNegligibleIntensity = 5e-4;
// These bound the work of rays that outlast the pilot: those that decay slowly, and those that never do.
constexpr double kMaxSlowSegments = 5e9;
constexpr double kMaxTrappedSegments = 1e7;
constexpr double kMaxTrappedSegmentsPerRay = 1024;
constexpr int kTimeSampleCount = 16;

/// Keeps at most `count` evenly spaced items.
template <class T>
void subsample(std::vector<T>& items, std::size_t count) {
    if (items.size() <= count) return;
    for (std::size_t i = 0; i < count; ++i) items[i] = items[(2 * i + 1) * items.size() / (2 * count)];
    items.resize(count);
}

std::vector<double> getSampleTimes(const Scene& scene) {
    std::vector<double> times{0};
    for (const Track& track : scene.animation) {
        for (const Keyframe& key : track.keys) times.push_back(std::max(key.time, 0.0));
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    const double end = times.back();
    subsample(times, kTimeSampleCount);
    for (int i = 1; i <= kTimeSampleCount && end > 0; ++i) times.push_back(end * i / kTimeSampleCount);
    return times;
}

/// At least 1, and independent of the time.
std::uint64_t countRays(const Scene& scene) {
    std::uint64_t count = 0;
    for (const Light& light : scene.lights) count += light.rays.value_or(0);
    if (std::ranges::any_of(scene.lights, [](const Light& light) { return !light.rays; })) count += scene.rays;
    for (const Emitter& emitter : scene.emitters) {
        if (emitter.light > 0) count += emitter.rays * static_cast<std::uint64_t>(mostLiveParticles(emitter));
    }
    return std::max<std::uint64_t>(count, 1);
}

/// The lights of the whole animation, all of equal power, since a weak one may be all that a detector sees.
Scene makePilotScene(const Scene& scene, std::uint64_t rayCount) {
    Scene pilot{
        .rays = std::min<std::uint64_t>(rayCount, kPilotRayCount), .decay = HUGE_VAL, .seed = scene.seed};
    Scene moment{.lights = scene.lights,
                 .labels = scene.labels,
                 .animation = scene.animation,
                 .decay = scene.decay,
                 .view = scene.view};
    for (const double time : getSampleTimes(scene)) {
        animate(moment, time);
        std::vector<Light> lights = moment.lights;
        for (const Emitter& emitter : scene.emitters) lights.push_back(makeParticleLight(emitter));
        std::erase_if(lights, [](const Light& light) { return light.power == 0; });
        subsample(lights, kPilotRayCount);
        pilot.lights.insert(pilot.lights.end(), lights.begin(), lights.end());
        pilot.decay = std::min(pilot.decay, moment.decay);
    }
    subsample(pilot.lights, kPilotRayCount);
    for (Light& light : pilot.lights) {
        light.power = 1;
        light.rays.reset();
    }
    return pilot;
}

/// Whether no ray in the world can ever end. It spares the commonest trapping scenes the pilot pass.
bool isLossless(const Baked& baked) {
    const auto& materials = baked.substances.values;
    const auto keepsAll = [](const kernel::Substance& material) {
        return material.kind != kernel::kAbsorber && material.keeps == 1 && material.absorption == 0;
    };
    return baked.arena.decay == 0 && materials[baked.arena.edgeMaterial].kind != kernel::kGlass &&
           std::ranges::all_of(materials, keepsAll);
}

/// Starts the rays, of which those that circle outside the world are followed only as far as `baked` allows.
std::vector<kernel::Ray> startPilotRays(const Baked& baked, const ExteriorTracer& exterior,
                                        PilotResult& result) {
    std::vector<kernel::Ray> rays;
    for (std::uint32_t number = 0; number < baked.lighting.rays; ++number) {
        const kernel::Ray ray = exterior.startRay(number);
        const bool isCutOff = ray.phase == kernel::kEnded && ray.events == baked.arena.bounces;
        if (isCutOff) {
            result.trappedFraction += 1 / static_cast<double>(baked.lighting.rays);
        } else {
            result.longestPath = std::max(result.longestPath, ray.events);
        }
        if (ray.phase != kernel::kEnded) rays.push_back(ray);
    }
    return rays;
}

/// Follows ever fewer survivors for ever more segments.
PilotResult runPilot(Baker& baker, const ExteriorTracer& exterior) {
    const Baked& baked = baker.baked();
    PilotResult result;
    baker.setBounceLimit(kMaxExteriorPilotBounces);
    std::vector<kernel::Ray> rays = startPilotRays(baked, exterior, result);
    if (rays.empty()) return result;
    if (isLossless(baked) && baked.outsideLights.empty()) return {.trappedFraction = 1};
    baker.setBounceLimit(limits::kBounces);
    double survival = static_cast<double>(rays.size()) / static_cast<double>(baked.lighting.rays);
    for (std::uint32_t done = 0, limit = kMinLimit; limit <= kPilotBounces && !rays.empty(); limit *= 2) {
        const std::uint32_t segmentCount = limit + 1 - std::exchange(done, limit + 1);
        subsample(rays, std::max(kSegmentsPerStage / segmentCount, kMinSurvivorCount));
        std::vector<kernel::Ray> survivors;
        traceToNothing({baked, 0, static_cast<std::uint32_t>(rays.size()), rays.data(),
                        static_cast<int>(segmentCount), survivors});
        // Their order depends on the CPU's vector width.
        std::ranges::sort(survivors, {}, &kernel::Ray::number);
        if (survivors.size() < rays.size()) result.longestPath = std::max(result.longestPath, limit);
        survival *= static_cast<double>(survivors.size()) / static_cast<double>(rays.size());
        rays = std::move(survivors);
    }
    for (const kernel::Ray& ray : rays) {
        // The loss so far, extrapolated. Rounding in a lossless path gives far more than the most bounces
        // allowed.
        const double needed =
            ray.events * std::log(kNegligibleIntensity) / std::log(std::min<double>(ray.intensity, 1 - 1e-9));
        const bool decays = needed <= limits::kBounces;
        (decays ? result.slowFraction : result.trappedFraction) += survival / static_cast<double>(rays.size());
        if (decays) result.slowBounces = std::max(result.slowBounces, static_cast<std::uint32_t>(needed));
    }
    return result;
}

BounceLimit chooseLimit(PilotResult pilot, double rayCount) {
    const auto slowBounces = static_cast<double>(pilot.slowBounces);
    if (slowBounces * pilot.slowFraction * rayCount > kMaxSlowSegments) {
        pilot.trappedFraction += pilot.slowFraction;
        pilot.slowBounces = 0;
    }
    // Rays that end by themselves cost no more under a high limit, and those that the pilot missed may need it.
    if (pilot.trappedFraction == 0) return {std::max(kPilotBounces, pilot.slowBounces), 0};
    const double needed =
        std::max(pilot.longestPath > kMinLimit ? 4 * pilot.longestPath : kMinLimit, pilot.slowBounces);
    const double affordable =
        std::max(kMaxTrappedSegmentsPerRay, kMaxTrappedSegments / rayCount) / pilot.trappedFraction;
    return {static_cast<std::uint32_t>(std::min(needed, affordable)), pilot.trappedFraction};
}

}  // namespace

bool BounceLimitEstimator::update(const Scene& scene, Baker& baker, ExteriorTracer& exterior) {
    const Baked& baked = baker.baked();
    const auto materials = std::as_bytes(std::span(baked.substances.values));
    const bool hasPaint = (baked.arena.features & kernel::kUsesPaint) != 0;
    const std::uint64_t rayCount = countRays(scene);
    Inputs inputs{makePilotScene(scene, rayCount),
                  baked.grid,
                  {baked.pieces.version, hasPaint ? baked.paint.version : 0, baked.arena.edgeMaterial},
                  {materials.begin(), materials.end()}};
    const bool isStale = inputs != inputs_;
    if (isStale) {
        baker.updateLights(inputs.pilot);
        exterior.update(scene);
        pilot_ = runPilot(baker, exterior);
        inputs_ = std::move(inputs);
    }
    limit_ = chooseLimit(pilot_, static_cast<double>(rayCount));
    return isStale;
}

}  // namespace cellray
