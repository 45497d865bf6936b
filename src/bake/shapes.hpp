#pragma once

#include "bake/stripe.hpp"

namespace cellray {

/// Keeps the pieces and the shape texture in step with the shapes. When some only move, it redoes only the
/// stripes that they touch, with the same result as from scratch.
class ShapeBaker {
public:
    /// `materials` numbers each shape's substance, which is already baked.
    void update(const Scene& scene, const std::vector<std::uint32_t>& materials, Baked& baked);

private:
    void cutAll(const std::vector<Shape>& shapes, Baked& baked);
    /// Adds where the changed shapes were and are to `touched`. False if their pieces do not fit in place.
    bool recut(const std::vector<Shape>& shapes, Baked& baked, std::vector<ShapeSpan>& touched);
    void makePieces(std::size_t shape, Baked& baked);
    void index(const std::vector<ShapeSpan>* touched, Baked& baked);
    /// Takes in the stripes from `first` up to `end`, which are all that have changed.
    void joinStripes(int first, int end, Baked& baked);

    // What the tables were made from; `grid_` is none while they are out of step.
    std::optional<Grid> grid_;
    std::vector<Shape> shapes_;
    std::vector<kernel::uvec2> materials_;  ///< Each shape's number and kind.
    bool hasParticles_ = false;

    std::vector<ShapeSpan> spans_;
    std::vector<Edge> edges_;  ///< One for each piece.
    CellLayout layout_;
    std::vector<Stripe> stripes_;
    std::vector<std::uint32_t> firstEntries_;  ///< Of each stripe, and their end. Each has some room to grow.
    std::vector<std::uint8_t> listed_;
    std::uint32_t features_ = 0;
};

}  // namespace cellray
