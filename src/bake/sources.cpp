#include "bake/sources.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <span>

#include "bake/spectra.hpp"
#include "scene/outline.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

using kernel::uint;

constexpr std::ptrdiff_t kMaxLightsWithoutOffsets = 16;
constexpr double kMinRelativePower = 1e-27;  // Its reciprocal times a detector's unit still fits in a float.

/// Lights with no count of their own share the scene's by power, but each gets at least a tenth of an equal
/// share.
std::vector<std::uint64_t> shareRays(const Scene& scene) {
    std::vector<std::size_t> sharers;
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
        if (!scene.lights[i].rays) sharers.push_back(i);
    }
    const std::uint64_t minCount = (scene.rays - 1) / std::max<std::uint64_t>(10 * sharers.size(), 1) + 1;
    std::vector<std::uint64_t> counts;
    counts.reserve(scene.lights.size());
    for (const Light& light : scene.lights) counts.push_back(light.rays.value_or(minCount));
    const bool allDark =
        std::ranges::all_of(sharers, [&](std::size_t i) { return scene.lights[i].power == 0; });
    const auto powerOf = [&](std::size_t i) { return allDark ? 1 : scene.lights[i].power; };

    // Take lights from the strongest down, for as long as the weakest of them earns the minimum.
    std::ranges::sort(sharers, {}, [&](std::size_t i) { return std::pair{-powerOf(i), i}; });
    double rays = static_cast<double>(scene.rays) - static_cast<double>(sharers.size() * minCount);
    const auto minRays = static_cast<double>(minCount);
    double power = 0;
    std::size_t earners = 0;
    for (const std::size_t i : sharers) {
        if ((rays + minRays) * powerOf(i) < minRays * (power + powerOf(i))) break;
        rays += minRays;
        power += powerOf(i);
        ++earners;
    }
    double powerSoFar = 0;
    std::uint64_t given = 0;
    for (const std::size_t i : std::span(sharers).first(earners)) {
        powerSoFar += powerOf(i);
        const auto upTo = static_cast<std::uint64_t>(std::llround(rays * (powerSoFar / power)));
        counts[i] = std::max(upTo, given + minCount) - given;
        given += counts[i];
    }
    return counts;
}

/// Shifts a light's rays by up to half of their spacing, so that many lights do not all sample the same angles.
void applySamplingOffset(Light& light, std::uint64_t rayCount, uint sequenceIndex) {
    if (sequenceIndex == 0) return;
    const double shift =
        (glm::fract(0.5 + sequenceIndex * std::numbers::phi) - 0.5) / static_cast<double>(rayCount);
    if (light.type == LightType::beam && light.width > 0) {
        light.position += perpendicular(directionOf(light.angle)) * (light.width * shift);
    } else {
        light.angle += light.spread * shift;
    }
}

bool reachesOutside(const kernel::Source& source, const Grid& grid) {
    const Vec2 fromCenter =
        abs(Vec2(source.x, source.y) - grid.size / 2.0) + abs(Vec2(source.acrossX, source.acrossY)) / 2.0;
    return glm::any(greaterThan(fromCenter, grid.size / 2.0 + grid.skin()));
}

kernel::Source placeSource(const Light& light, std::uint64_t firstRay, std::uint64_t rays, const Grid& grid) {
    const std::uint64_t stride = rays > 1 ? (0 - rays) / rays + 1 : 0;  // 2^64 / rays
    const Vec2 position = grid.fromWorld(light.position);
    const double width = light.type == LightType::beam ? light.width / grid.unit : 0;
    const Vec2 across = perpendicular(directionOf(light.angle)) * width;
    const auto* wavelength = std::get_if<Wavelength>(&light.emission);
    const bool isColor = std::holds_alternative<Color>(light.emission);
    return {.firstRay = static_cast<uint>(firstRay),
            .strideHigh = static_cast<uint>(stride >> 32U),
            .strideLow = static_cast<uint>(stride),
            .spectrum = kernel::kNoSpectrum,
            .x = tame(position.x),
            .y = tame(position.y),
            .acrossX = tame(across.x),
            .acrossY = tame(across.y),
            .angle = turnsOf(light.angle),
            .halfSpread = turnsOf(light.spread / 2),
            .wavelength = wavelength != nullptr ? tame(wavelength->nanometres)
                          : isColor             ? -kernel::kYellow
                                                : kernel::kYellow};
}

/// Up to three hues get a channel each, so that a ray draws into one only. More share red, green and blue.
/// Turns `colors` into weights in those channels.
void chooseChannels(std::vector<Color>& colors, bool spectral, Lighting& lighting) {
    std::vector<Color> hues;
    std::vector<Color> weights(colors.size(), Color{0});
    for (std::size_t i = 0; i < colors.size() && !spectral && hues.size() <= 3; ++i) {
        const double strength = largestOf(colors[i]);
        if (strength <= 0) continue;
        const Color hue = colors[i] / strength;
        auto found =
            std::ranges::find_if(hues, [&](Color other) { return largestOf(abs(hue - other)) < 1e-12; });
        if (found == hues.end()) found = hues.insert(found, hue);
        if (hues.size() <= 3) weights[i][static_cast<int>(found - hues.begin())] = strength;
    }
    if (spectral || hues.size() > 3) {
        hues = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        lighting.channelsPerRay = 3;
    } else {
        colors = weights;
    }
    lighting.channels = std::max(static_cast<int>(hues.size()), 1);
    std::ranges::copy(hues, lighting.channelColors.begin());
}

}  // namespace

Light makeParticleLight(const Emitter& emitter) {
    return {.position = emitter.position, .power = emitter.light, .emission = emitter.color};
}

uint turnsOf(double degrees) {
    return static_cast<uint>(std::llround(std::remainder(degrees, 360.0) / 360 * 0x1p32));
}

void bakeSources(const Scene& scene, std::span<const uint> glows, Baked& baked) {
    std::vector<kernel::Source>& sources = baked.sources.values;
    Lighting& lighting = baked.lighting = {};
    sources.clear();
    baked.spectra.values.clear();
    baked.outsideLights.clear();
    baked.arena.features &= ~kernel::kUsesSpectra;

    std::vector<std::uint64_t> counts = shareRays(scene);
    for (const uint emitter : glows) counts.push_back(scene.emitters[emitter].rays);
    const std::size_t lights = scene.lights.size();
    std::vector<double> powers;
    std::vector<Color> colors;
    std::map<std::optional<double>, std::pair<uint, double>> spectra;  // First row and brightness.
    const auto shares = [](const Light& light) { return !light.rays; };
    const bool hasOffsets = std::ranges::count_if(scene.lights, shares) > kMaxLightsWithoutOffsets;
    bool filtersColor = false;
    uint sharerCount = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        Light light = i < lights ? scene.lights[i] : makeParticleLight(scene.emitters[glows[i - lights]]);
        const uint sequenceIndex = hasOffsets && i < lights && shares(light) ? sharerCount++ : 0;
        applySamplingOffset(light, counts[i], sequenceIndex);
        sources.push_back(placeSource(light, lighting.rays, counts[i], baked.grid));
        sources.back().sequenceIndex = sequenceIndex;
        if (i < lights && reachesOutside(sources.back(), baked.grid))
            baked.outsideLights.push_back({static_cast<uint>(i), counts[i], light});
        lighting.rays += counts[i];
        powers.push_back(counts[i] > 0 ? light.power / static_cast<double>(counts[i]) : 0);
        Color color{1};
        if (const auto* spectrum = std::get_if<Spectrum>(&light.emission)) {
            const auto [tabled, isNew] = spectra.try_emplace(spectrum->kelvin, baked.spectra.values.size(), 0);
            if (isNew) tabled->second.second = appendSpectrum(*spectrum, baked.spectra.values);
            sources.back().spectrum = tabled->second.first;
            color *= tabled->second.second;
            baked.arena.features |= kernel::kUsesSpectra;
        } else if (const auto* wavelength = std::get_if<Wavelength>(&light.emission)) {
            color = colorOf(*wavelength);
        } else {
            color = std::get<Color>(light.emission);
            filtersColor = (baked.arena.features & kernel::kUsesFilters) != 0;
        }
        colors.push_back(color * powers.back());
    }

    chooseChannels(colors, !spectra.empty() || filtersColor, lighting);
    double brightest = 1e-200;
    lighting.strongestRay = 1e-200;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        brightest = std::max(brightest, largestOf(colors[i]));
        lighting.strongestRay = std::max(lighting.strongestRay, powers[i]);
    }
    for (Color& color : lighting.channelColors) color *= brightest;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Color weights = colors[i] / brightest;
        const double power = powers[i] / lighting.strongestRay;
        sources[i].power = power < kMinRelativePower ? 0 : static_cast<float>(power);
        sources[i].channel0 = tame(weights[0]);
        sources[i].channel1 = tame(weights[1]);
        sources[i].channel2 = tame(weights[2]);
        lighting.totalWeight += (weights[0] + weights[1] + weights[2]) * static_cast<double>(counts[i]);
    }
    baked.arena.sources = static_cast<uint>(sources.size());
    baked.sources.markChanged();
    baked.spectra.markChanged();
}

}  // namespace cellray
