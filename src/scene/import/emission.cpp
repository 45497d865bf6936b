#include "scene/import/emission.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <ranges>

#include "scene/ranges.hpp"
#include "support/plane.hpp"

namespace cellray::ray_optics {
namespace {

/// Rays in a full turn at density 1.
constexpr double kRaysPerTurn = 500;
/// A fan has no ray within this many degrees of its last edge.
constexpr double kFanEndTolerance = glm::degrees(1e-5);

struct Sampling {
    double density = 0;
    double raysPerTurn = 1;
    double fanRayCount = 1;  ///< At each position on a beam.
    double rayPower = 0;

    [[nodiscard]] double getAngleStep() const { return 360 / raysPerTurn; }
};

/// `beamSpread` is 0 for a point source, whose rays each get the whole brightness.
Sampling chooseSampling(double brightness, double beamSpread, const EmissionSettings& settings) {
    // Each increment of the density adds one ray to a full turn.
    const auto makeSampling = [&](std::uint32_t incrementCount) {
        Sampling sampling{settings.density + incrementCount / kRaysPerTurn,
                          std::max(1.0, std::floor(settings.density * kRaysPerTurn) + incrementCount)};
        sampling.fanRayCount = 1 + 2 * std::floor(beamSpread / 2 / sampling.getAngleStep());
        if (brightness > 0) sampling.rayPower = brightness / (sampling.density * sampling.fanRayCount);
        return sampling;
    };
    const std::uint32_t maxIncrementCount = settings.raisesDensity ? limits::kRays : 0;
    const auto incrementCounts = std::views::iota(0U, maxIncrementCount);
    const auto firstUnclamped = std::ranges::partition_point(
        incrementCounts, [&](std::uint32_t count) { return makeSampling(count).rayPower > 1; });
    Sampling sampling = makeSampling(static_cast<std::uint32_t>(firstUnclamped - incrementCounts.begin()));
    sampling.rayPower = std::min(sampling.rayPower, 1.0);
    return sampling;
}

void setRays(Light& light, double rayCount, double rayPower) {
    light.rays = static_cast<std::uint64_t>(std::clamp(rayCount, 1.0, ranges::kRays.most));
    light.power = rayCount * rayPower;
}

/// The mean of the cosine over the directions of a beam's rays.
double computeMeanCosine(const BeamParameters& beam, const Sampling& sampling) {
    const double halfSpread = glm::radians(beam.spread / 2);
    if (beam.random && halfSpread > 0) return std::sin(halfSpread) / halfSpread;
    if (sampling.fanRayCount == 1) return 1;
    const double halfStep = glm::radians(sampling.getAngleStep() / 2);
    return std::sin(sampling.fanRayCount * halfStep) / (sampling.fanRayCount * std::sin(halfStep));
}

}  // namespace

double computeAngle(Vec2 direction) { return glm::degrees(std::atan2(direction.y, direction.x)); }

Light makePointSource(Vec2 position, double brightness, const EmissionSettings& settings) {
    const Sampling sampling = chooseSampling(brightness, 0, settings);
    const double step = sampling.getAngleStep();
    // One ray points along +y. Ours start half a step after angle - 180.
    Light light{.position = position, .angle = std::remainder(270 - step / 2, step)};
    setRays(light, sampling.raysPerTurn, sampling.rayPower);
    return light;
}

Light makeAngleSource(Vec2 position, double firstAngle, double spread, double brightness,
                      const EmissionSettings& settings) {
    const Sampling sampling = chooseSampling(brightness, 0, settings);
    const double step = sampling.getAngleStep();
    const double rayCount = std::max(0.0, std::ceil((spread - kFanEndTolerance) / step));
    // The first ray is on the fan's edge, while ours are in the middles of equal intervals. The intervals are
    // stretched, by under half a step in all, if they would not reach the other edge.
    const double coveredSpread = std::min(std::max(rayCount * step, spread + step / 2), 360.0);
    Light light{
        .position = position, .angle = firstAngle + (coveredSpread - step) / 2, .spread = coveredSpread};
    setRays(light, rayCount, sampling.rayPower);
    return light;
}

Light makeBeam(const BeamParameters& beam, const EmissionSettings& settings) {
    const Sampling sampling = chooseSampling(beam.brightness * settings.lengthScale, beam.spread, settings);
    const auto [from, to] = beam.line;
    Light light{.type = LightType::beam,
                .position = (from + to) / 2.0,
                .angle = computeAngle(perpendicular(from - to)),
                .spread = beam.spread,
                .width = distance(from, to)};
    const double stepCount = light.width * sampling.density / settings.lengthScale;
    const double positionCount = std::round(stepCount);
    if (!beam.random && beam.spread == 0 && positionCount > stepCount) {
        // Rays are a fixed step apart from p1, so the last one's interval reaches past p2.
        const double scale = positionCount / stepCount;
        light.position = from + (to - from) * (scale / 2);
        light.width *= scale;
    }
    const double rayCount =
        beam.random ? std::ceil(stepCount * sampling.fanRayCount) : positionCount * sampling.fanRayCount;
    const double meanCosine = beam.lambertian ? std::max(0.0, computeMeanCosine(beam, sampling)) : 1;
    setRays(light, rayCount, sampling.rayPower * meanCosine);
    return light;
}

}  // namespace cellray::ray_optics
