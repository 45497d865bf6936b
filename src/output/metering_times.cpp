#include "output/metering_times.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scene/animation.hpp"
#include "scene/emitters.hpp"

namespace cellray {
namespace {

constexpr int kGridIntervalCount = 16;
constexpr std::size_t kMaxEventCount = 48;
/// In seconds, for particles with no lifetime.
constexpr double kDefaultFlightTime = 2;

/// Maps the time of a key or of an emitter's peak to the power that its light has then; 0 if that is unknown.
using Events = std::map<double, double>;

void addEvent(Events& events, double time, double power) {
    double& maxPower = events[std::max(time, 0.0)];
    maxPower = std::max(maxPower, power);
}

/// Returns the power of the track's light per unit of a key's largest value, or 0 if the track does not scale
/// it.
double getPowerScale(const Scene& scene, const Track& track) {
    const auto index = parseTargetIndex(track.target, "lights");
    if (!index) return 0;
    if (track.target.ends_with(".color")) return scene.lights[*index].power;
    return track.target.ends_with(".power") ? 1 : 0;
}

/// Returns the time of the last key.
double addKeyEvents(const Scene& scene, const Track& track, Events& events) {
    const double powerScale = getPowerScale(scene, track);
    for (std::size_t i = 0; i < track.keys.size(); ++i) {
        const Keyframe& key = track.keys[i];
        // The first of two keys at one time has its value only just before that time.
        const bool precedesJump = i + 1 < track.keys.size() && track.keys[i + 1].time == key.time;
        addEvent(events, precedesJump ? std::nextafter(key.time, -HUGE_VAL) : key.time,
                 powerScale * std::ranges::max(key.value));
        // A light can pass through the view, or an aperture, between two keys.
        if (i > 0 && powerScale == 0) addEvent(events, (track.keys[i - 1].time + key.time) / 2, 0);
    }
    return track.keys.back().time;
}

/// Adds the time when the most particles are alive, and returns the time when the last one expires.
double addEmitterEvent(const Emitter& emitter, Events& events) {
    const double liveCount = mostLiveParticles(emitter);
    const double peakTime = emitter.rate ? liveCount / *emitter.rate : 0;
    // Midway between two births, unless the first particle would have expired.
    const double lastBirthTime = emitter.rate ? (liveCount - 1) / *emitter.rate : 0;
    const double time = (lastBirthTime + std::min(peakTime, emitter.lifetime.value_or(peakTime))) / 2;
    addEvent(events, std::min(time, kMaxMeteredParticleTime), emitter.light * liveCount);
    return std::min(peakTime + emitter.lifetime.value_or(kDefaultFlightTime), kMaxMeteredParticleTime);
}

/// Splits the events into at most kMaxEventCount consecutive groups, and adds the most powerful of each.
void addStrongestEvents(const Events& events, std::set<double>& times) {
    const std::vector<std::pair<double, double>> list(events.begin(), events.end());
    const std::size_t groupCount = std::min(list.size(), kMaxEventCount);
    for (std::size_t group = 0; group < groupCount; ++group) {
        const auto first = list.begin() + group * list.size() / groupCount;
        const auto last = list.begin() + (group + 1) * list.size() / groupCount;
        times.insert(std::ranges::max_element(first, last, {}, &std::pair<double, double>::second)->first);
    }
}

}  // namespace

std::vector<double> listMeteringTimes(const Scene& scene) {
    Events events;
    double keyEndTime = 0;
    for (const Track& track : scene.animation) {
        if (!parseTargetIndex(track.target, "labels"))
            keyEndTime = std::max(keyEndTime, addKeyEvents(scene, track, events));
    }
    double particleEndTime = 0;
    for (const Emitter& emitter : scene.emitters) {
        if (emitter.light > 0) particleEndTime = std::max(particleEndTime, addEmitterEvent(emitter, events));
    }
    std::set<double> times;
    addStrongestEvents(events, times);
    for (int i = 0; i <= kGridIntervalCount; ++i) {
        const double fraction = static_cast<double>(i) / kGridIntervalCount;
        times.insert(keyEndTime * fraction);
        // Denser at the start, because particles can leave the world long before they expire.
        times.insert(particleEndTime * fraction * fraction * fraction);
    }
    return {times.begin(), times.end()};
}

}  // namespace cellray
