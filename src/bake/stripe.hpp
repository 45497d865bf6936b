// A few rows of the shape texture: which pieces come near each cell, and which glass covers it.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "bake/baked.hpp"
#include "scene/outline.hpp"

namespace cellray {

/// The shape texture's cells.
struct CellLayout {
    CellLayout() = default;
    CellLayout(const kernel::Arena& arena, int cellShift)
        : shift(cellShift),
          columns(((arena.columns - 1) >> shift) + 1),
          rows(((arena.rows - 1) >> shift) + 1) {}

    [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(columns) * rows; }
    [[nodiscard]] double cellsPerUnit() const { return std::ldexp(1.0, -shift); }
    [[nodiscard]] int stripeRows() const { return std::max(4, (rows + 63) / 64); }
    bool operator==(const CellLayout&) const = default;

    int shift = 0;
    int columns = 0;
    int rows = 0;
};

/// A shape's pieces, and the rows of grid units that they lie between.
struct ShapeSpan {
    std::uint32_t firstPiece = 0;
    std::uint32_t pieces = 0;
    float top = 0;
    float bottom = 0;
};

struct Stripe {
    struct Cell {
        std::uint32_t list = 0;  ///< As in the texture, but counted from this stripe's entries; 0 for none.
        std::uint32_t cover = kernel::kVacuum;
    };

    /// Whether the shape can matter to stripe `number`.
    static bool meets(const ShapeSpan& shape, int number, const CellLayout& layout) {
        const int rows = layout.stripeRows();
        return shape.bottom >= static_cast<float>((number * rows - 1) * (1 << layout.shift)) &&
               shape.top <= static_cast<float>((number * rows + rows + 1) * (1 << layout.shift));
    }

    std::vector<Cell> cells;
    std::vector<std::uint32_t> entries;
    bool hasStack = false;  ///< Of glass shapes with faces in one cell.
};

/// `edges[i]` is what `baked.pieces.values[i]` was made from. Buried glass is listed only if asked for.
Stripe indexStripe(int number, const CellLayout& layout, std::span<const ShapeSpan> shapes,
                   std::span<const Edge> edges, bool keepsBuried, const Baked& baked);

}  // namespace cellray
