#include "bake/blocks.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "bake/skips.hpp"
#include "bake/stripe.hpp"

namespace cellray {
namespace {

using namespace kernel;

// Below this, a second look-up costs more than it saves.
constexpr std::size_t kCachedBytes = std::size_t{8} << 20;
constexpr std::size_t kMostBlocks = std::size_t{512} * 512;
constexpr int kBlockShift = 3;  // A block is 8 of the finest cells wide, or 16 in the largest worlds.
constexpr std::uint8_t kMixed = 255;

/// The paint of the block that starts at that grid unit, if it is all alike and lists no pieces.
std::uint8_t kindOf(const Baked& baked, int x, int y) {
    const Arena& arena = baked.arena;
    const auto fills = [&](uint texel, int shift) {
        return ((texel & kLongestSkip) << shift) >= (1U << arena.blockShift);
    };
    if ((arena.features & kUsesLists) != 0) {
        const uint shapes = baked.shapeCells.values[shapeCellOf(arena, {x, y})];
        if (shapes >= kListed || !fills(shapes, arena.shapeShift)) return kMixed;
    }
    if ((arena.features & kUsesPaint) == 0) return kVacuum;
    const uint paint = baked.paint.values[paintCellOf(arena, {x, y})];
    return fills(paint, arena.paintShift) ? paint >> kPaintShift : kMixed;
}

/// Returns false, and writes nothing, if rays would mostly have to look at the cells as well.
bool writeBlocks(const CellLayout& layout, Baked& baked) {
    std::vector<std::uint8_t> kinds(layout.cells());
    tbb::parallel_for(0, layout.rows, [&](int y) {
        for (int x = 0; x < layout.columns; ++x)
            kinds[std::size_t{1} * y * layout.columns + x] =
                kindOf(baked, x << layout.shift, y << layout.shift);
    });
    if (2 * std::ranges::count(kinds, kMixed) > std::ssize(kinds)) return false;
    baked.blocks.resize(kinds.size());
    writeSkips(kinds, layout.columns, {0, 0, layout.columns, layout.rows}, baked.blocks.values);
    for (uint& texel : baked.blocks.values) texel = texel >> kPaintShift == kMixed ? 0 : texel;
    baked.blocks.markChanged();
    return true;
}

}  // namespace

void BlockBaker::update(Baked& baked) {
    Arena& arena = baked.arena;
    const bool painted = (arena.features & kUsesPaint) != 0;
    const bool shaped = (arena.features & kUsesLists) != 0;
    const std::size_t bytes = (painted ? std::span(baked.paint.values).size_bytes() : 0) +
                              (shaped ? std::span(baked.shapeCells.values).size_bytes() : 0);
    if (bytes <= kCachedBytes) return;
    const int finest =
        painted && (!shaped || arena.paintShift < arena.shapeShift) ? arena.paintShift : arena.shapeShift;
    CellLayout layout(arena, finest + kBlockShift);
    if (layout.cells() > kMostBlocks) layout = CellLayout(arena, layout.shift + 1);
    arena.blockShift = layout.shift;
    arena.blockColumns = layout.columns;

    const decltype(madeFrom_) sources{painted ? baked.paint.version : 0, shaped ? baked.shapeCells.version : 0,
                                      static_cast<uint>(arena.columns), static_cast<uint>(arena.rows),
                                      static_cast<uint>(arena.paintShift)};
    if (std::exchange(madeFrom_, sources) != sources) pays_ = writeBlocks(layout, baked);
    if (pays_) arena.features |= kUsesBlocks;
}

}  // namespace cellray
