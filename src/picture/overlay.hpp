#pragma once

#include <cellray/picture.hpp>
#include <vector>

#include "picture/canvas.hpp"

namespace cellray {

/// A scene's geometry, sorted out once for a region of a frame and then drawn part by part, from any threads.
class Overlay {
public:
    /// Parts of this many rows draw fastest.
    static constexpr int kBandRows = 64;

    /// Keeps a reference to the scene.
    Overlay(const Scene& scene, const Frame& frame, const Region& region, Theme theme);

    /// The surface must be clear, and lie in the region.
    void draw(const Surface& surface) const;

    /// Makes `layer` the whole region. With `stale`, it already is, but for the rows that those boxes reach.
    void drawBands(Image& layer, const std::vector<Box>* stale = nullptr) const;

    /// Takes in a change to one of the scene's shapes. Adds where it was seen, and is now, to `stale`.
    void renew(std::size_t shape, std::vector<Box>& stale);

private:
    struct Figure {
        Box box;
        const Shape* shape = nullptr;  ///< None if it is out of sight.
        const Material* material = nullptr;
        std::vector<Edge> edges;  ///< None for a speck.
    };

    [[nodiscard]] Figure figureOf(const Shape& shape, std::vector<Edge>& edges) const;
    void drawShapes(Canvas& canvas, const Surface& surface) const;
    [[nodiscard]] Box sightOf(const Region& region) const;

    const Scene& scene_;
    Frame frame_;
    Region region_;
    Theme theme_;
    double lineWidth_;
    std::vector<Figure> figures_;  ///< One for each shape.
};

}  // namespace cellray
