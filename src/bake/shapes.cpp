#include "bake/shapes.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <utility>

#include "bake/pieces.hpp"
#include "bake/skips.hpp"
#include "scene/box.hpp"

namespace cellray {
namespace {

using kernel::uint;

constexpr double kMostEntries = 12e6;
constexpr double kMostCells = 2048.0 * 2048.0;
constexpr int kFewestAlongSide = 64;
constexpr double kMostFilling = 0.2;        // Entries for each cell. A step costs far less than a piece.
constexpr double kMostCrowding = 6;         // Pieces in the cell of a typical piece.
constexpr std::size_t kMostTouched = 4096;  // Past this, finding their stripes costs more than it saves.

double crowdingOf(std::span<const kernel::Piece> pieces, const CellLayout& layout) {
    std::vector<uint> counts(layout.cells());
    const double scale = layout.cellsPerUnit() / 2;
    double squares = 0;
    for (const kernel::Piece& piece : pieces) {
        const double x = (piece.ax + piece.bx) * scale;
        const double y = (piece.ay + piece.by) * scale;
        if (x < 0 || y < 0 || x >= layout.columns || y >= layout.rows) continue;
        squares += 2 * counts[static_cast<std::size_t>(y) * layout.columns + static_cast<std::size_t>(x)]++ + 1;
    }
    return squares / static_cast<double>(pieces.size());
}

/// Fine enough that lists are short, and coarse enough that they fit.
CellLayout chooseLayout(const kernel::Arena& arena, std::span<const kernel::Piece> pieces) {
    const auto count = static_cast<double>(pieces.size());
    double length = 0;
    for (const kernel::Piece& piece : pieces) length += 1.3 * piece.chord;
    const auto entriesIn = [&](const CellLayout& layout) { return count + length * layout.cellsPerUnit(); };
    CellLayout layout(arena, 13);
    while (layout.shift > 0) {
        const CellLayout finer(arena, layout.shift - 1);
        const auto cells = static_cast<double>(layout.cells());
        if (entriesIn(finer) > count + kMostEntries || static_cast<double>(finer.cells()) > kMostCells) break;
        if (std::max(layout.columns, layout.rows) >= kFewestAlongSide &&
            entriesIn(layout) < kMostFilling * cells && crowdingOf(pieces, layout) <= kMostCrowding) {
            break;
        }
        layout = finer;
    }
    return layout;
}

uint featuresOf(std::span<const kernel::Piece> pieces) {
    uint features = 0;
    for (const kernel::Piece& piece : pieces) {
        features |= kernel::kUsesShapes | (piece.xx + piece.yy > 0 ? kernel::kUsesCurves : 0) |
                    (piece.kind == kernel::kGlass ? kernel::kUsesGlassShapes : kernel::kUsesOutlines);
    }
    return features;
}

}  // namespace

void ShapeBaker::update(const Scene& scene, const std::vector<uint>& materials, Baked& baked) {
    const std::vector<Shape>& shapes = scene.shapes;
    std::vector<kernel::uvec2> kinds;
    kinds.reserve(materials.size());
    for (const uint material : materials) {
        const kernel::Substance& substance = baked.substances.values[material];
        kinds.emplace_back(material, substance.kind | (substance.bandTo != 0 ? kernel::kFiltered : 0));
    }
    const bool isAlike = std::exchange(grid_, std::nullopt) == baked.grid && kinds == materials_ &&
                         hasParticles_ != scene.emitters.empty();
    hasParticles_ = !scene.emitters.empty();
    materials_ = std::move(kinds);
    std::vector<ShapeSpan> touched;
    if (!isAlike || !recut(shapes, baked, touched)) {
        cutAll(shapes, baked);
        index(nullptr, baked);
    } else if (!touched.empty()) {
        index(&touched, baked);
    }
    grid_ = baked.grid;
    baked.arena.features |= features_;
    baked.arena.pieces = edges_.size();
    if (edges_.empty()) return;
    const bool hasStack = std::ranges::any_of(stripes_, &Stripe::hasStack);
    if (hasStack) baked.arena.features |= kernel::kUsesStacks;
    const bool areFew = !hasStack && edges_.size() <= kernel::kFewPieces;
    baked.arena.features |= areFew ? kernel::kUsesFewPieces : kernel::kUsesLists;
}

void ShapeBaker::cutAll(const std::vector<Shape>& shapes, Baked& baked) {
    shapes_ = shapes;
    edges_.clear();
    spans_.clear();
    for (const Shape& shape : shapes) {
        const auto first = static_cast<uint>(edges_.size());
        appendGridEdges(shape.geometry, baked.grid, edges_);
        spans_.push_back({first, static_cast<uint>(edges_.size()) - first});
    }
    baked.pieces.resize(edges_.size());
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, shapes.size(), 1024), [&](const auto& some) {
        for (std::size_t shape = some.begin(); shape < some.end(); ++shape) makePieces(shape, baked);
    });
    baked.pieces.markChanged();
}

bool ShapeBaker::recut(const std::vector<Shape>& shapes, Baked& baked, std::vector<ShapeSpan>& touched) {
    std::vector<Edge> edges;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        if (shapes[shape].geometry == shapes_[shape].geometry) continue;
        edges.clear();
        appendGridEdges(shapes[shape].geometry, baked.grid, edges);
        if (edges.size() != spans_[shape].pieces || touched.size() >= kMostTouched) return false;
        shapes_[shape] = shapes[shape];
        std::ranges::copy(edges, edges_.begin() + spans_[shape].firstPiece);
        touched.push_back(spans_[shape]);
        makePieces(shape, baked);
        touched.push_back(spans_[shape]);
    }
    if (!touched.empty()) {
        baked.pieces.markChanged(touched.front().firstPiece, touched.back().firstPiece + touched.back().pieces);
    }
    return true;
}

void ShapeBaker::makePieces(std::size_t shape, Baked& baked) {
    ShapeSpan& span = spans_[shape];
    if (span.pieces == 0) return;
    for (uint i = span.firstPiece; i < span.firstPiece + span.pieces; ++i) {
        kernel::Piece& piece = baked.pieces.values[i] = pieceOf(edges_[i]);
        piece.material = materials_[shape].x;
        piece.kind = materials_[shape].y;
    }
    const Box box = Box::around(std::span(edges_).subspan(span.firstPiece, span.pieces));
    span.top = tame(box.low.y);
    span.bottom = tame(box.high.y);
}

void ShapeBaker::index(const std::vector<ShapeSpan>* touched, Baked& baked) {
    features_ = featuresOf(baked.pieces.values);
    if (edges_.empty()) return;
    const CellLayout layout = chooseLayout(baked.arena, baked.pieces.values);
    if (std::exchange(layout_, layout) != layout) touched = nullptr;
    baked.arena.shapeShift = layout.shift;
    baked.arena.shapeColumns = layout.columns;
    stripes_.resize((layout.rows - 1) / layout.stripeRows() + 1);
    std::vector<int> changed;
    for (int stripe = 0; stripe < std::ssize(stripes_); ++stripe) {
        const auto meets = [&](const ShapeSpan& shape) { return Stripe::meets(shape, stripe, layout); };
        if (touched == nullptr || std::ranges::any_of(*touched, meets)) changed.push_back(stripe);
    }
    if (changed.empty()) return;
    tbb::parallel_for_each(changed, [&](int stripe) {
        stripes_[stripe] = indexStripe(stripe, layout, spans_, edges_, hasParticles_, baked);
    });

    const auto fits = [&](int i) {
        return firstEntries_[i] + stripes_[i].entries.size() <= firstEntries_[i + 1];
    };
    if (touched != nullptr && std::ranges::all_of(changed, fits))
        return joinStripes(changed.front(), changed.back() + 1, baked);
    firstEntries_.assign(1, 0);
    for (const Stripe& stripe : stripes_)
        firstEntries_.push_back(firstEntries_.back() + stripe.entries.size() * 9 / 8 + 16);
    listed_.resize(layout.cells());
    baked.shapeCells.resize(layout.cells());
    baked.covers.resize((features_ & kernel::kUsesGlassShapes) != 0 ? layout.cells() : 0);
    baked.entries.resize(firstEntries_.back());
    joinStripes(0, static_cast<int>(stripes_.size()), baked);
}

void ShapeBaker::joinStripes(int first, int end, Baked& baked) {
    const int rows = layout_.stripeRows();
    const auto cellOf = [&](int row) { return static_cast<std::size_t>(row) * layout_.columns; };
    const bool hasCovers = !baked.covers.values.empty();
    tbb::parallel_for(first, end, [&](int i) {
        const Stripe& stripe = stripes_[i];
        std::ranges::transform(stripe.cells, &listed_[cellOf(i * rows)],
                               [](Stripe::Cell cell) { return cell.list >> 31U; });
        if (hasCovers)
            std::ranges::transform(stripe.cells, &baked.covers.values[cellOf(i * rows)], &Stripe::Cell::cover);
        std::ranges::copy(stripe.entries, baked.entries.values.begin() + firstEntries_[i]);
    });
    const CellBox changed{0, first * rows, layout_.columns, std::min(end * rows, layout_.rows)};
    baked.entries.markChanged(firstEntries_[first], firstEntries_[end]);
    baked.covers.markChanged(hasCovers ? cellOf(changed.top) : 0, hasCovers ? cellOf(changed.bottom) : 0);

    const CellBox written = writeSkips(listed_, layout_.columns, changed, baked.shapeCells.values);
    tbb::parallel_for(written.top, written.bottom, [&](int row) {
        const uint firstEntry = firstEntries_[row / rows];
        const std::span cells = std::span(stripes_[row / rows].cells).subspan(cellOf(row % rows), cellOf(1));
        uint* const texels = &baked.shapeCells.values[cellOf(row)];
        std::ranges::transform(
            cells, std::span(texels, cells.size()), texels, [&](Stripe::Cell cell, uint skips) {
                return cell.list < kernel::kListed ? skips
                                                   : cell.list + (cell.list < kernel::kAlone ? firstEntry : 0);
            });
    });
    baked.shapeCells.markChanged(cellOf(written.top), cellOf(written.bottom));
}

}  // namespace cellray
