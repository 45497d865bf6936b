#include "bake/stripe.hpp"

#include <algorithm>
#include <numeric>

#include "bake/footprint.hpp"

namespace cellray {
namespace {

using kernel::kBuried, kernel::kLeastStack, kernel::kMarginSkins, kernel::uint;

/// Takes shapes from last to first, so that glass under other glass is known at no cost.
class Indexer {
public:
    Indexer(int top, int bottom, const CellLayout& layout, bool keepsBuried, const Baked& baked)
        : layout_(layout),
          keepsBuried_(keepsBuried),
          baked_(baked),
          top_(top),
          footprint_(top, bottom, layout.cellsPerUnit(),
                     kMarginSkins * baked.grid.skin() * layout.cellsPerUnit()),
          cells_(static_cast<std::size_t>(bottom - top) * layout.columns),
          latest_(cells_.size(), kNone),
          skipCovered_(cells_.size() + 1) {
        std::ranges::iota(skipCovered_, 0);
    }

    void addShape(std::span<const Edge> edges, uint firstPiece) {
        const kernel::Piece& piece = baked_.pieces.values[firstPiece];
        const bool isGlass = piece.kind == kernel::kGlass;
        shapeStart_ = static_cast<uint>(touches_.size());
        crossings_.clear();
        for (uint i = 0; i < edges.size(); ++i) addPiece(edges[i], firstPiece + i, isGlass);
        if (isGlass) fill(piece.material);
    }

    Stripe finish() && {
        // Glass that lies straight on a cover of the same glass has no face to find.
        std::vector<std::uint8_t> glassShapes(cells_.size());
        for (auto touch = touches_.rbegin(); touch != touches_.rend(); ++touch) {
            const kernel::Piece& piece = baked_.pieces.values[touch->entry & kernel::kPieceMask];
            const bool isGlass = piece.kind == kernel::kGlass;
            Stripe::Cell& cell = cells_[touch->cell];
            if (isGlass && piece.material == cell.cover && glassShapes[touch->cell] == 0)
                touch->entry |= kBuried;
            const bool isBuried = (touch->entry & kBuried) != 0;
            if (isBuried && !keepsBuried_) {
                touch->cell = kNone;
                continue;
            }
            const bool isNewShape = isGlass && !isBuried && (touch->entry & kernel::kLastOfShape) != 0;
            if (isNewShape && glassShapes[touch->cell] < kLeastStack) ++glassShapes[touch->cell];
            if (cell.list++ == 0) touch->entry |= kernel::kLastInCell;
        }

        // `list` has counted the cell's entries. If they are several it becomes their end, and then their
        // start.
        uint total = 0;
        for (Stripe::Cell& cell : cells_) {
            if (cell.list > 1) cell.list = kernel::kListed + (total += cell.list);
        }
        std::vector<uint> entries(total);
        for (auto touch = touches_.rbegin(); touch != touches_.rend(); ++touch) {
            if (touch->cell == kNone) continue;
            uint& list = cells_[touch->cell].list;
            (list == 1 ? list : entries[--list - kernel::kListed]) = touch->entry;
        }
        return {std::move(cells_), std::move(entries), std::ranges::count(glassShapes, kLeastStack) != 0};
    }

private:
    static constexpr uint kNone = 0xFFFFFFFF;

    struct Touch {
        uint cell;
        uint entry;
    };
    using Crossing = std::pair<int, double>;  // Row in the stripe, and x.

    [[nodiscard]] bool touchesShape(uint cell) const {
        return latest_[cell] != kNone && latest_[cell] >= shapeStart_;
    }
    [[nodiscard]] int columnAt(double x) const {
        return static_cast<int>(std::clamp<double>(x, 0, layout_.columns));
    }

    void addPiece(const Edge& edge, uint piece, bool isGlass) {
        footprint_.trace(edge);
        const double scale = layout_.cellsPerUnit();
        for (int y = footprint_.top(); y < footprint_.bottom(); ++y) {
            const Footprint::Row& row = footprint_.row(y);
            const auto crossings = std::span(row.crossingAt).first(isGlass ? row.crossings : 0);
            for (const double x : crossings) crossings_.emplace_back(y - top_, x);
            for (int x = columnAt(row.left); x < columnAt(row.right + 1); ++x) {
                const auto cell = static_cast<uint>((y - top_) * layout_.columns + x);
                const bool isBuried = isGlass && cells_[cell].cover != kernel::kVacuum;
                if (isBuried && !keepsBuried_) continue;
                // Takes this piece's own part, as flipsInside counts it, out of the count that fill() adds.
                bool flips = false;
                for (const double crossing : crossings) flips ^= crossing > x + 1;
                for (const bool isEnd : {false, true}) {
                    const Vec2 end = isEnd ? edge.to : edge.from;
                    flips ^= isGlass && tame(end.x) * scale > x + 1 && end.y * scale > y + 0.5;
                }
                if (touchesShape(cell)) touches_[latest_[cell]].entry &= ~kernel::kLastOfShape;
                latest_[cell] = static_cast<uint>(touches_.size());
                touches_.push_back({cell, piece | kernel::kLastOfShape | (flips ? kernel::kFlipsInside : 0) |
                                              (isBuried ? kBuried : 0)});
            }
        }
    }

    uint nextUncovered(uint cell) {
        while (skipCovered_[cell] != cell) cell = skipCovered_[cell] = skipCovered_[skipCovered_[cell]];
        return cell;
    }

    void fill(uint material) {
        std::ranges::sort(crossings_);
        for (Touch& touch : std::span(touches_).subspan(shapeStart_)) {
            if ((touch.entry & kernel::kLastOfShape) == 0) continue;
            const auto [y, x] = std::div(static_cast<int>(touch.cell), layout_.columns);
            // Each row has an even number of crossings, so those before this place tell as much as those after.
            const auto before = std::ranges::upper_bound(crossings_, Crossing{y, x + 1}) - crossings_.begin();
            if (before % 2 != 0) touch.entry ^= kernel::kFlipsInside;
        }
        for (std::size_t i = 0; i + 1 < crossings_.size(); i += 2) {
            const auto rowStart = static_cast<uint>(crossings_[i].first * layout_.columns);
            const uint end = rowStart + columnAt(crossings_[i + 1].second + 0.5);
            for (uint cell = nextUncovered(rowStart + columnAt(crossings_[i].second + 0.5)); cell < end;
                 cell = nextUncovered(cell + 1)) {
                if (touchesShape(cell)) continue;
                cells_[cell].cover = material;
                skipCovered_[cell] = cell + 1;
            }
        }
    }

    CellLayout layout_;
    bool keepsBuried_;
    const Baked& baked_;
    int top_;
    Footprint footprint_;
    std::vector<Stripe::Cell> cells_;
    std::vector<Touch> touches_;
    std::vector<uint> latest_;       // For each cell, its last touch.
    std::vector<uint> skipCovered_;  // Leads from a cell that glass covers toward the next that it does not.
    std::vector<Crossing> crossings_;
    uint shapeStart_ = 0;  // The present shape's first touch.
};

}  // namespace

Stripe indexStripe(int number, const CellLayout& layout, std::span<const ShapeSpan> shapes,
                   std::span<const Edge> edges, bool keepsBuried, const Baked& baked) {
    const int top = number * layout.stripeRows();
    Indexer indexer(top, std::min(top + layout.stripeRows(), layout.rows), layout, keepsBuried, baked);
    for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
        if (shape->pieces == 0 || !Stripe::meets(*shape, number, layout)) continue;
        indexer.addShape(edges.subspan(shape->firstPiece, shape->pieces), shape->firstPiece);
    }
    return std::move(indexer).finish();
}

}  // namespace cellray
