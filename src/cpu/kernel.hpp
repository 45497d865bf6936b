// The kernel compiled as C++: members stand for the shader's buffers and uniforms.
#pragma once

#include <cstring>
#include <limits>

#include "bake/baked.hpp"

namespace cellray::kernel {

/// Unlike a shader, a CPU thread may loop for as long as it likes.
inline constexpr int kWholeBudget = std::numeric_limits<int>::max();

/// For looking ahead, one ray at a time. Glowing particles count as being at their emitters.
struct Kernel {
    explicit Kernel(const Baked& baked)
        : arena(baked.arena),
          paint_(baked.paint.values.data()),
          shapeCells_(baked.shapeCells.values.data()),
          covers_(baked.covers.values.data()),
          blocks_(baked.blocks.values.data()),
          entries_(baked.entries.values.data()),
          pieces_(baked.pieces.values.data()),
          substances_(baked.substances.values.data()),
          sources_((baked.standIns.empty() ? baked.sources.values : baked.standIns).data()),
          spectra_(baked.spectra.values.data()) {}

    Arena arena;

    FN bool uses(uint feature) const { return (arena.features & feature) != 0; }
    FN uint paintTexel(uint index) const { return paint_[index]; }
    FN uint shapeTexel(uint index) const { return shapeCells_[index]; }
    FN uint coverTexel(uint index) const { return covers_[index]; }
    FN uint blockTexel(uint index) const { return blocks_[index]; }
    FN uint entryAt(uint index) const { return entries_[index]; }
    FN uvec4 pieceRow(uint index) const { return rowOf(pieces_, index); }
    FN uvec4 substanceRow(uint index) const { return rowOf(substances_, index); }
    FN uvec4 sourceRow(uint index) const { return rowOf(sources_, index); }
    FN uvec4 spectrumRow(uint index) const { return rowOf(spectra_, index); }

#include "kernel/tracing.glsl"

private:
    FN static uvec4 rowOf(const void* table, std::size_t index) {
        const auto word = [row = static_cast<const std::byte*>(table) + index * sizeof(uvec4)](std::size_t i) {
            uint value = 0;
            std::memcpy(&value, row + i * sizeof(uint), sizeof(uint));
            return value;
        };
        return {word(0), word(1), word(2), word(3)};
    }

    const uint* paint_;
    const uint* shapeCells_;
    const uint* covers_;
    const uint* blocks_;
    const uint* entries_;
    const Piece* pieces_;
    const Substance* substances_;
    const Source* sources_;
    const vec4* spectra_;
};

}  // namespace cellray::kernel
