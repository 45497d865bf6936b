// A cheap render ranks each candidate time, and only the brightest few are metered at full quality.
#include "output/animation_exposure.hpp"

#include <algorithm>
#include <cmath>

#include "output/metering_times.hpp"
#include "scene/emitters.hpp"
#include "support/progress.hpp"

namespace cellray {
namespace {

constexpr std::size_t kMaxFullRenderCount = 3;
constexpr int kDraftSide = 320;
constexpr double kDraftRayCount = 4096;
/// Times whose draft exposures are within this ratio are taken to show the same image.
constexpr double kMinExposureRatio = 1.05;

/// Removes the work that does not affect the light at any metered time.
void prepareForMetering(Scene& scene) {
    scene.lightSpeed.reset();  // Light in flight is metered when all of it has arrived.
    for (Emitter& emitter : scene.emitters) {
        if (emitter.light == 0) emitter.count = 0;  // Erasing it would change the seeds of later emitters.
        if (emitter.lifetime) emitter.lifetime = std::min(*emitter.lifetime, 2 * kMaxMeteredParticleTime);
    }
}

Scene makeDraftScene(Scene scene) {
    const auto limitRays = [](std::uint64_t& rayCount, double lightCount) {
        rayCount = std::min(rayCount,
                            static_cast<std::uint64_t>(std::ceil(kDraftRayCount / std::max(lightCount, 1.0))));
    };
    limitRays(scene.rays, 1);
    for (Light& light : scene.lights) {
        if (light.rays) limitRays(*light.rays, static_cast<double>(scene.lights.size()));
    }
    double particleCount = 0;
    for (const Emitter& emitter : scene.emitters) particleCount += mostLiveParticles(emitter);
    for (Emitter& emitter : scene.emitters) limitRays(emitter.rays, particleCount);
    return scene;
}

Frame makeDraftFrame(const Frame& frame) {
    return frameOf({frame.origin, Vec2(frame.width, frame.height) * frame.pixel},
                   std::min(kDraftSide, std::max(frame.width, frame.height)));
}

/// Returns infinity if the frame has no light.
double meterFrame(const Scene& scene, double time, const Frame& frame, Tracer& tracer,
                  const Progress& progress) {
    const auto emitsLight = [](const Emitter& emitter) { return emitter.light > 0; };
    if (time > kMaxMeteredParticleTime && std::ranges::any_of(scene.emitters, emitsLight)) {
        Scene frozen = scene;
        animate(frozen, time);
        frozen.animation.clear();
        tracer.load(frozen, kMaxMeteredParticleTime);
    } else {
        tracer.load(scene, time);
    }
    const Fluence fluence = tracer.render(frame, progress);
    return std::ranges::any_of(fluence.rgb, [](float value) { return value > 0; }) ? automaticExposure(fluence)
                                                                                   : HUGE_VAL;
}

Progress getStepProgress(const Progress& progress, std::size_t index, std::size_t stepCount) {
    const double fraction = 1 / static_cast<double>(stepCount);
    return partOf(progress, static_cast<double>(index) * fraction, static_cast<double>(index + 1) * fraction);
}

/// Returns at most kMaxFullRenderCount of `times`, in increasing order so that particles are simulated once.
std::vector<double> selectBrightestTimes(const Scene& scene, const std::vector<double>& times,
                                         const std::function<Frame(double)>& getFrame, Tracer& tracer,
                                         const Progress& progress) {
    if (times.size() <= kMaxFullRenderCount) return times;
    const Scene draft = makeDraftScene(scene);
    std::vector<std::pair<double, double>> ranking;  // Exposure and time.
    ranking.reserve(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Frame frame = makeDraftFrame(getFrame(times[i]));
        ranking.emplace_back(
            meterFrame(draft, times[i], frame, tracer, getStepProgress(progress, i, times.size())), times[i]);
    }
    std::ranges::sort(ranking);
    std::vector<double> selected;
    double minExposure = 0;
    for (const auto& [exposure, time] : ranking) {
        if (exposure < minExposure || selected.size() == kMaxFullRenderCount) continue;
        selected.push_back(time);
        minExposure = exposure * kMinExposureRatio;
    }
    std::ranges::sort(selected);
    return selected;
}

}  // namespace

double computeAnimationExposure(Scene scene, const std::function<Frame(double)>& getFrame, Tracer& tracer,
                                const Progress& progress) {
    prepareForMetering(scene);
    const std::vector<double> times =
        selectBrightestTimes(scene, listMeteringTimes(scene), getFrame, tracer, partOf(progress, 0, 0.5));
    double exposure = HUGE_VAL;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Progress step = getStepProgress(partOf(progress, 0.5, 1), i, times.size());
        exposure = std::min(exposure, meterFrame(scene, times[i], getFrame(times[i]), tracer, step));
    }
    return std::isfinite(exposure) ? exposure : 1;
}

}  // namespace cellray
