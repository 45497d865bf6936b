#include "cpu/trace.hpp"

#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/trace.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lane_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace cellray::lanes::HWY_NAMESPACE {

template <class T>
using Plain = std::array<std::array<uint, kLanes>, sizeof(T) / sizeof(Uint)>;

/// Appends the chosen lanes of a struct as its plain twin.
template <class Twin, class T>
void appendLanes(Bool chosen, const T& value, std::vector<Twin>& twins) {
    const auto words = sameBits<Plain<T>>(value);
    std::array<uint, kLanes> lanes{};
    storePacked(chosen, laneNumbers(), lanes.data());
    for (const uint lane : std::span(lanes).first(countOf(chosen))) {
        std::array<uint, words.size()> twin;
        for (std::size_t i = 0; i < twin.size(); ++i) twin[i] = words[i][lane];
        twins.push_back(sameBits<Twin>(twin));
    }
}

/// A job's rays, a vector at a time. Lanes take new rays as theirs finish.
class Packet {
public:
    Packet(const RayJob& job, float reach) : job_(job), reach_(reach), kernel_(job.baked) {}

    /// False when the job is done. Otherwise `ended` tells which lanes of `leg` are new.
    bool advance() {
        const int busy = next_ == 0 ? 0 : countOf(kernel_.isBusy(ray));
        if (busy == 0 || (busy <= kLanes / 2 && next_ < job_.rays)) {
            if (!refill()) return false;
        }
        if ((job_.baked.arena.features & ~kCellFeatures) == 0) {
            advanceWith<kCellFeatures>();
        } else {
            advanceWith<~0U>();
        }
        return true;
    }

    Ray ray;
    Leg leg;
    Bool ended = false;

private:
    /// All that a scene without shapes can use. Its kernel is small, and keeps more in registers.
    static constexpr uint kCellFeatures = kUsesPaint | kUsesBlocks | kUsesGlass | kUsesDiffuse | kUsesSpectra;

    template <uint FeatureMask>
    HWY_NOINLINE void advanceWith() {
        int budget = std::numeric_limits<int>::max();
        Kernel<FeatureMask> kernel(job_.baked);  // A local that no store can alias.
        ended = kernel.advance(ray, reach_, leg, budget);
    }

    HWY_NOINLINE bool refill() {
        const bool isFirst = next_ == 0;
        const Bool idle = isFirst ? Bool(true) : !kernel_.isBusy(ray);
        if (!isFirst && anyOf(idle && ray.phase != kEnded))
            appendLanes(idle && ray.phase != kEnded, ray, job_.unfinished);
        if (next_ >= job_.rays) return false;

        // Idle lanes past the job's end get its last ray again, but ended.
        auto places = sameBits<std::array<uint, kLanes>>(pick(idle, 1U, 0U));
        for (uint& place : places) place = std::exchange(next_, next_ + place);
        const Uint place = load(places.data());
        Ray fresh = raysAt(min(place, job_.rays - 1));
        setIf(place >= job_.rays, fresh.phase, kEnded);
        if (!anyOf(!idle)) {
            ray = fresh;
            return true;
        }
        auto words = sameBits<Words<Ray>>(ray);
        const auto freshWords = sameBits<Words<Ray>>(fresh);
        for (std::size_t i = 0; i < words.size(); ++i) setIf(idle, words[i], freshWords[i]);
        ray = sameBits<Ray>(words);
        return true;
    }

    FN Ray raysAt(Uint place) {
        Ray rays;
        if (job_.resumed == nullptr) {
            int budget = 0;
            kernel_.startRay(rays, job_.firstRay + place, job_.legs, budget);
            return rays;
        }
        Plain<Ray> words;
        const auto places = sameBits<std::array<uint, kLanes>>(place);
        for (int lane = 0; lane < kLanes; ++lane) {
            const auto twin = sameBits<std::array<uint, words.size()>>(job_.resumed[places[lane]]);
            for (std::size_t i = 0; i < twin.size(); ++i) words[i][lane] = twin[i];
        }
        rays = sameBits<Ray>(words);
        rays.legsLeft = job_.legs;
        return rays;
    }

    const RayJob& job_;
    float reach_;
    Kernel<> kernel_;
    uint next_ = 0;
};

void toPoints(const RayJob& job, std::vector<kernel::PathPoint>& points) {
    for (Packet packet(job, kFar); packet.advance();) {
        const Bool isEvent = packet.ended && packet.leg.event != kNoEvent;
        const Bool isFirst = isEvent && packet.leg.number == 0U;
        if (anyOf(isFirst)) appendLanes(isFirst, emissionOf(packet.ray, packet.leg), points);
        appendLanes(isEvent, endOf(packet.ray, packet.leg), points);
    }
}

void toSums(const RayJob& job, const kernel::DetectorUniforms& plainUniforms, std::span<std::uint64_t> sums) {
    const auto uniforms = sameBits<DetectorUniforms>(plainUniforms);
    for (Packet packet(job, uniforms.reach); packet.advance();) {
        const Passage passage = passageOf(packet.ray, packet.leg, uniforms);
        for (const kernel::Sensor& sensor : job.baked.sensors.values) {
            const Deposit reading = readingOf(sameBits<Sensor>(sensor), passage, job.baked.arena.skin);
            const Bool counts = packet.ended && reading.amount != 0U;
            if (!anyOf(counts)) continue;
            std::array<uint, kLanes> bins{};
            std::array<uint, kLanes> amounts{};
            storePacked(counts, Uint(reading.bin), bins.data());
            storePacked(counts, reading.amount, amounts.data());
            for (int i = 0; i < countOf(counts); ++i) sums[bins[i]] += amounts[i];
        }
    }
}

void toLines(const RayJob& job, const kernel::Canvas& plainCanvas, LineLists& lists) {
    const auto canvas = sameBits<Canvas>(plainCanvas);
    for (Packet packet(job, canvas.reach); packet.advance();) {
        for (int which = 0; which < linesPerLeg(canvas); ++which) {
            Line line;
            Bool left = packet.ended && lineOf(canvas, packet.ray, packet.leg, which, line);
            if (!anyOf(left)) continue;
            const Uint bands = bandsOf(canvas, line);
            for (uint list = 0; anyOf(left); ++list) {
                const Bool chosen = left && (line.kind & 7U) == list;
                if (!anyOf(chosen)) continue;
                LineChunk& chunk = lists.at(list).chunkWithRoom();
                storePacked(chosen, bands, &chunk.bands[chunk.count]);
                append(chosen, line, chunk);
                left = left && !chosen;
            }
        }
    }
}

std::uint64_t toNothing(const RayJob& job) {
    std::uint64_t legs = 0;
    for (Packet packet(job, kFar); packet.advance();) legs += countOf(packet.ended);
    return legs;
}

}  // namespace cellray::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellray {
namespace lanes {
HWY_EXPORT(toPoints);
HWY_EXPORT(toSums);
HWY_EXPORT(toLines);
HWY_EXPORT(toNothing);
}  // namespace lanes

using namespace lanes;

void traceToPoints(const RayJob& job, std::vector<kernel::PathPoint>& points) {
    HWY_DYNAMIC_DISPATCH(toPoints)(job, points);
}

void traceToSums(const RayJob& job, const kernel::DetectorUniforms& uniforms, std::span<std::uint64_t> sums) {
    HWY_DYNAMIC_DISPATCH(toSums)(job, uniforms, sums);
}

void traceToLines(const RayJob& job, const kernel::Canvas& canvas, LineLists& lines) {
    HWY_DYNAMIC_DISPATCH(toLines)(job, canvas, lines);
}

std::uint64_t traceToNothing(const RayJob& job) { return HWY_DYNAMIC_DISPATCH(toNothing)(job); }

}  // namespace cellray
#endif
