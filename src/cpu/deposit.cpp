#include "cpu/deposit.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/deposit.cpp"
#include <hwy/foreach_target.h>

#include "cpu/lane_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace cellray::lanes::HWY_NAMESPACE {

/// Works out deposits a vector of lines at a time, and adds them in long runs, so that their cache misses
/// overlap.
template <uint method>
class Depositor {
public:
    Depositor(const kernel::Canvas& canvas, const BinBand& band, uint* bins, Carries& carried)
        : canvas_(sameBits<Canvas>(canvas)), band_(band), bins_(bins), carried_(carried) {}

    HWY_NOINLINE void depositAll(const LineList& lines, bool wide) {
        const uint bit = bitOfBand(canvas_, band_.start, wide);
        const auto chunks = lines.chunks();
        for (std::size_t i = 0; i < chunks.size(); ++i) {
            const LineChunk* chunk = chunks[i].get();
            const LineChunk& next = *chunks[std::min(i + 1, chunks.size() - 1)];
            const LineChunk& afterNext = *chunks[std::min(i + 2, chunks.size() - 1)];
            for (int first = 0; first < chunk->count; first += kLanes) {
                // A chunk's columns are too short for the CPU to foresee.
                prefetch(&afterNext.bands[first]);
                if (anyOf((load(&next.bands[first]) & bit) != 0U)) {
                    for (const LineChunk::Column& column : next.words) prefetch(&column[first]);
                }
                const Bool here =
                    Int(laneNumbers()) < chunk->count - first && (load(&chunk->bands[first]) & bit) != 0U;
                if (!anyOf(here)) continue;
                if (wide) {
                    crossWideStrips(here, linesAt(*chunk, first));
                } else {
                    append(here, linesAt(*chunk, first), queue_);
                    if (queue_.count >= LineChunk::kFull) walkQueue();
                }
            }
        }
        walkQueue();
        add();
    }

private:
    static constexpr int kRun = 1024;

    FN void crossWideStrips(Bool chosen, const Line& line) {
        const Canvas canvas = canvas_;
        const BinBand band = band_;
        const Int2 wide = wideColumnsOf(canvas, line);
        const Grain grain = grainOf(line);
#pragma GCC unroll 4
        for (int strip = 0; strip < 4; ++strip) {
            const int column = band.start + (strip << canvas.wideLevel);
            list(chosen && wide.x <= column && wide.y > column, wideStroke(canvas, line, column, band.rows),
                 grain);
        }
        if (pending_ >= kRun) add();
    }

    HWY_NOINLINE void walkQueue() {
        const Canvas canvas = canvas_;
        const int rows = band_.rows;
        for (int first = 0; first < queue_.count; first += kLanes) {
            const Line line = linesAt(queue_, first);
            const Grain grain = grainOf(line);
            Walk walk = walkOf(canvas, line, band_.start);
            setIf(Int(laneNumbers()) >= queue_.count - first, walk.endColumn, 0);
            for (Bool more = hasMore(walk); anyOf(more); more = hasMore(walk)) {
                list(more, nextStroke(line, walk, rows, method), grain);
                if (pending_ >= kRun) add();
            }
        }
        queue_.count = 0;
    }

    FN void list(Bool chosen, const Stroke& stroke, const Grain& grain) {
        const int corners = cornersOf(method);
        int pending = pending_;
#pragma GCC unroll 4
        for (int corner = 0; corner < corners; ++corner) {
            const Deposit deposit = depositOf(stroke, grain, method, corner);
            const Bool counts = chosen && deposit.amount != 0U;
            storePacked(counts, Uint(deposit.bin), &places_[pending]);
            storePacked(counts, deposit.amount, &amounts_[pending]);
            pending += countOf(counts);
        }
        pending_ = pending;
    }

    HWY_NOINLINE void add() {
        uint* const bins = bins_;
        const int pending = std::exchange(pending_, 0);
#pragma GCC unroll 4
        for (int i = 0; i < pending; ++i) {
            const uint place = places_[i];
            const uint amount = amounts_[i];
            const uint before = bins[place];
            bins[place] = before + amount;
            if (HWY_UNLIKELY(carries(before, amount))) countCarry(place);
        }
    }

    HWY_NOINLINE void countCarry(uint place) { ++carried_[place]; }

    LineChunk queue_;  // Few lines end in any one band, so they are gathered until they fill the lanes.
    std::array<uint, kRun + 17 * kLanes> places_{};
    std::array<uint, kRun + 17 * kLanes> amounts_{};
    int pending_ = 0;
    Canvas canvas_;
    BinBand band_;
    uint* bins_;
    Carries& carried_;
};

void depositList(const kernel::Canvas& canvas, const BinBand& band, const LineList& lines, bool wide,
                 uint* bins, Carries& carried) {
    if (lines.chunks().empty()) return;
    switch (canvas.method) {
        case kPlainLines: return Depositor<kPlainLines>(canvas, band, bins, carried).depositAll(lines, wide);
        case kBilinearStrips:
            return Depositor<kBilinearStrips>(canvas, band, bins, carried).depositAll(lines, wide);
        case kDitheredStrips:
            return Depositor<kDitheredStrips>(canvas, band, bins, carried).depositAll(lines, wide);
        default: return Depositor<kSampledStrips>(canvas, band, bins, carried).depositAll(lines, wide);
    }
}

}  // namespace cellray::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cellray {
namespace lanes {
HWY_EXPORT(depositList);
}

void depositLines(const kernel::Canvas& canvas, const BinBand& band, const LineList& lines, bool wide,
                  std::uint32_t* bins, Carries& carried) {
    using namespace lanes;
    HWY_DYNAMIC_DISPATCH(depositList)(canvas, band, lines, wide, bins, carried);
}

}  // namespace cellray
#endif
