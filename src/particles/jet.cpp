#include "particles/jet.hpp"

#include <algorithm>
#include <cellray/error.hpp>
#include <cmath>
#include <glm/geometric.hpp>

#include "bake/sources.hpp"
#include "picture/tone.hpp"
#include "scene/color.hpp"

namespace cellray {
namespace {

/// Of speeds, sizes and drag in the kernel's units. Beyond it, products would overflow.
constexpr double kMostAmount = 1e9;
constexpr double kUsualLifetime = 5;

float amount(double value) { return tame(std::min(value, kMostAmount)); }

/// About the time of a fall across the world, unless that makes the speed too great for the kernel.
double timeUnitOf(const Emitter& emitter, const Setting& setting) {
    const double world = setting.grid.longerSide() * setting.grid.unit;
    const double falls = std::sqrt(length(setting.gravity) / world);
    const double crossings = emitter.speed / world;
    const double pace = falls > 0 ? std::max(falls, crossings * 0x1p-16) : crossings;
    return pace > 0 ? std::ldexp(1.0, -std::clamp(std::ilogb(pace), -40, 72)) : 1;
}

std::uint32_t slotsOf(const Emitter& emitter) {
    if (!emitter.rate || !emitter.lifetime) return static_cast<std::uint32_t>(emitter.count.value_or(1));
    // Rounding can keep one more alive.
    const double most = std::ceil(*emitter.rate * *emitter.lifetime) + 1;
    return static_cast<std::uint32_t>(emitter.count ? std::min(most, static_cast<double>(*emitter.count))
                                                    : most);
}

/// That of a particle that has fallen to the lowest corner of the world, if drag lets it.
double topSpeedOf(const Emitter& emitter, const Setting& setting) {
    const Vec2 first = (setting.grid.origin - emitter.position) * setting.gravity;
    const Vec2 gained = max(first, first + setting.grid.size * setting.grid.unit * setting.gravity);
    const double free = std::sqrt(emitter.speed * emitter.speed + 2 * std::max(gained.x + gained.y, 0.0));
    return emitter.drag > 0 ? std::min(free, std::max(emitter.speed, length(setting.gravity) / emitter.drag))
                            : free;
}

}  // namespace

Jet::Jet(const Emitter& emitter, const Setting& setting, std::uint32_t index, std::uint32_t firstSlot,
         double began)
    : emitter_(emitter),
      began_(began),
      timeUnit_(timeUnitOf(emitter, setting)),
      speedUnit_(setting.grid.unit / timeUnit_) {
    const std::uint32_t slots = slotsOf(emitter);
    const kernel::vec2 period = kernelTime(birthOf(1));
    const double halfSpread = emitter.spread / 720 * 0x1p32;
    const Vec2 position = setting.grid.fromWorld(emitter.position);
    const Vec2 gravity = setting.gravity * timeUnit_ / speedUnit_;
    const glm::vec3 color = toSrgb(computeSpriteColor(emitter));
    const double rampEnd = emitter.colorBy == Coloring::speed
                               ? topSpeedOf(emitter, setting) / speedUnit_
                               : emitter.lifetime.value_or(kUsualLifetime) / timeUnit_;
    // A point is easy to see alone, and fine in a crowd.
    const double leastSize = (emitter.radius > 0 ? 1e-3 : 3e-3) * std::pow(std::max(slots, 1U), -0.17);
    stream_ = {.firstSlot = firstSlot,
               .slots = slots,
               .periodHigh = period.x,
               .periodLow = period.y,
               .seed = kernel::scramble(kernel::scramble(setting.seed) + index),
               .angle = turnsOf(emitter.angle),
               .fanAngle = tame(emitter.rate ? halfSpread : halfSpread / std::max(slots, 1U)),
               .x = tame(position.x),
               .y = tame(position.y),
               .speed = amount(emitter.speed / speedUnit_),
               .radius = amount(emitter.radius / setting.grid.unit),
               .gravityX = tame(gravity.x),
               .gravityY = tame(gravity.y),
               .drag = amount(emitter.drag * timeUnit_),
               .restitution = tame(emitter.restitution),
               .red = color.r,
               .green = color.g,
               .blue = color.b,
               .coloring = static_cast<kernel::uint>(emitter.colorBy),
               .trail = amount(emitter.trail / timeUnit_),
               .perRamp = rampEnd > 0 ? amount(1 / rampEnd) : 0,
               .leastSize = tame(leastSize),
               .glows = emitter.light > 0 ? 1U : 0U};
}

double Jet::birthOf(std::uint64_t particle) const {
    return emitter_.rate ? static_cast<double>(particle) / *emitter_.rate : 0;
}

Living Jet::livingAt(double time) const {
    const double clock = time - began_;
    if (clock < 0) return {};
    if (!emitter_.rate) return {0, emitter_.lifetime && clock >= *emitter_.lifetime ? 0 : count()};

    // Times are typed in decimals, so 0.1 + 0.2 has to count as 0.3.
    const auto bornBy = [&](double moment) {
        const double born = std::max(std::floor((moment + clock * 0x1p-51) * *emitter_.rate) + 1, 0.0);
        if (!isEndless()) return static_cast<std::uint64_t>(std::min(born, static_cast<double>(count())));
        if (born > 0x1p48)
            throw InputError("time: an emitter would have made more than 2.8e14 particles by then");
        return static_cast<std::uint64_t>(born);
    };
    const std::uint64_t end = bornBy(clock);
    const std::uint64_t dead = emitter_.lifetime ? bornBy(clock - *emitter_.lifetime) : 0;
    return {std::max(dead, end - std::min<std::uint64_t>(end, slots())), end};
}

kernel::Stream Jet::streamAt(double time, double moment) const {
    kernel::Stream stream = stream_;
    const Living living = livingAt(time);
    if (living.first == living.end) return stream;
    const std::uint64_t newest = living.end - 1;
    const double seconds = moment - began_ - birthOf(newest);
    const kernel::vec2 age = kernelTime(moment < time ? seconds : std::max(seconds, 0.0));
    stream.newestSlot = slotOf(newest) - stream.firstSlot;
    stream.living = static_cast<kernel::uint>(living.end - living.first);
    stream.newest = static_cast<kernel::uint>(newest);
    stream.ageHigh = age.x;
    stream.ageLow = age.y;
    return stream;
}

kernel::vec2 Jet::kernelTime(double seconds) const {
    const auto rounded = [](double part) { return std::abs(part) < 1e-30 ? 0 : static_cast<float>(part); };
    const double time = std::clamp(seconds / timeUnit_, -1e25, 1e25);
    const float high = rounded(time);
    return {high, rounded(time - high)};
}

}  // namespace cellray
