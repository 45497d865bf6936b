// The light's kernel compiled for vector lanes, and the moves between lanes and memory.
#if defined(CELLRAY_CPU_LANE_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef CELLRAY_CPU_LANE_KERNEL
#undef CELLRAY_CPU_LANE_KERNEL
#else
#define CELLRAY_CPU_LANE_KERNEL
#endif

#include <hwy/cache_control.h>

#include <cstring>

#include "bake/baked.hpp"
#include "cpu/lanes.hpp"
#include "cpu/line_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace cellray::lanes::HWY_NAMESPACE {

#include "kernel/light.glsl"

FN Uint laneNumbers() { return {hn::Iota(Tag<uint>(), 0), hn::Iota(Tag<uint>(), kHalf)}; }
FN Uint load(const uint* words) {
    return {hn::LoadU(Tag<uint>(), words), hn::LoadU(Tag<uint>(), words + kHalf)};
}

FN void prefetch(const uint* words) {
    for (int i = 0; i < kLanes; i += 16) hwy::Prefetch(words + i);
}

/// Stores the chosen lanes next to each other. It may write a word for every lane.
FN void storePacked(Bool chosen, Uint value, uint* words) {
    hn::StoreU(hn::Compress(value.low, chosen.low), Tag<uint>(), words);
    hn::StoreU(hn::Compress(value.high, chosen.high), Tag<uint>(), words + countOf(chosen.low));
}

/// A struct of lanes is its plain twin with a vector for each word.
template <class T>
using Words = std::array<Uint, sizeof(T) / sizeof(Uint)>;

template <class To, class From>
FN To sameBits(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
    return to;
}

FN void append(Bool chosen, const Line& line, LineChunk& chunk) {
    static_assert(kLanes <= LineChunk::kSpare);
    const auto words = sameBits<Words<Line>>(line);
    for (int i = 0; i < LineChunk::kWords; ++i) storePacked(chosen, words[i], &chunk.words[i][chunk.count]);
    chunk.count += countOf(chosen);
}

FN Line linesAt(const LineChunk& chunk, int first) {
    Words<Line> words;
    for (int i = 0; i < LineChunk::kWords; ++i) words[i] = load(&chunk.words[i][first]);
    return sameBits<Line>(words);
}

/// Members stand for the shader's buffers and uniforms. It holds code only for the features in `FeatureMask`.
template <uint FeatureMask = ~0U>
struct Kernel {
    FN explicit Kernel(const Baked& scene) : arena(sameBits<Arena>(scene.arena)), baked(scene) {}

    Arena arena;
    const Baked& baked;

    FN bool uses(uint feature) const { return (arena.features & feature & FeatureMask) != 0; }
    FN Uint paintTexel(Uint index) const { return gather(baked.paint.values.data(), index); }
    FN Uint shapeTexel(Uint index) const { return gather(baked.shapeCells.values.data(), index); }
    FN Uint coverTexel(Uint index) const { return gather(baked.covers.values.data(), index); }
    FN Uint blockTexel(Uint index) const { return gather(baked.blocks.values.data(), index); }
    FN Uint entryAt(Uint index) const { return gather(baked.entries.values.data(), index); }
    FN Uint4 pieceRow(Uint index) const { return rowsOf(baked.pieces.values.data(), index); }
    FN Uint4 substanceRow(Uint index) const { return rowsOf(baked.substances.values.data(), index); }
    FN Uint4 sourceRow(Uint index) const { return rowsOf(baked.sources.values.data(), index); }
    FN Uint4 spectrumRow(Uint index) const { return rowsOf(baked.spectra.values.data(), index); }

#include "kernel/tracing.glsl"

private:
    struct Columns {
        Uint::Half x, y, z, w;
    };

    FN static Uint gather(const uint* words, Uint index) {
        return {hn::GatherIndex(Tag<uint>(), words, Int(index).low),
                hn::GatherIndex(Tag<uint>(), words, Int(index).high)};
    }

    /// Neighbouring rays mostly want the same row. Where they do not, whole rows are cheaper than gathers.
    FN static Uint4 rowsOf(const void* table, Uint index) {
        const auto* words = static_cast<const uint*>(table);
        const uint first = hn::GetLane(index.low);
        if (anyOf(index != first)) {
            const auto indices = sameBits<std::array<uint, kLanes>>(index);
            const Columns low = transposed(words, indices.data());
            const Columns high = transposed(words, indices.data() + kHalf);
            return {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}, {low.w, high.w}};
        }
        std::array<uint, 4> row;
        std::memcpy(row.data(), words + std::size_t{4} * first, sizeof(row));
        return {row[0], row[1], row[2], row[3]};
    }

#if HWY_TARGET == HWY_SCALAR
    FN static Columns transposed(const uint* words, const uint* index) {
        const uint* row = words + std::size_t{4} * *index;
        const Tag<uint> tag;
        return {hn::Set(tag, row[0]), hn::Set(tag, row[1]), hn::Set(tag, row[2]), hn::Set(tag, row[3])};
    }
#else
    /// The rows of every fourth lane, side by side.
    template <class D>
    FN static hn::Vec<D> joined(D tag, const uint* words, const uint* indices) {
        if constexpr (hn::MaxLanes(D()) == 4) {
            return hn::LoadU(tag, words + std::size_t{4} * *indices);
        } else {
            const hn::Half<D> half;
            return hn::Combine(tag, joined(half, words, indices + hn::MaxLanes(half)),
                               joined(half, words, indices));
        }
    }

    FN static Columns transposed(const uint* words, const uint* indices) {
        const Tag<uint> tag;
        const auto a = joined(tag, words, indices);
        const auto b = joined(tag, words, indices + 1);
        const auto c = joined(tag, words, indices + 2);
        const auto d = joined(tag, words, indices + 3);
        const auto frontAc = hn::InterleaveLower(tag, a, c);
        const auto frontBd = hn::InterleaveLower(tag, b, d);
        const auto backAc = hn::InterleaveUpper(tag, a, c);
        const auto backBd = hn::InterleaveUpper(tag, b, d);
        return {hn::InterleaveLower(tag, frontAc, frontBd), hn::InterleaveUpper(tag, frontAc, frontBd),
                hn::InterleaveLower(tag, backAc, backBd), hn::InterleaveUpper(tag, backAc, backBd)};
    }
#endif
};

}  // namespace cellray::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
