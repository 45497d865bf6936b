// A second tracer, to catch what the kernel gets wrong on both back ends alike. It works in double precision,
// tests every surface, and uses nothing of cellray's but the scene model.
#pragma once

#include <cellray/tracer.hpp>
#include <complex>
#include <optional>
#include <vector>

namespace cellray {

class BruteForce {
public:
    using Point = std::complex<double>;

    /// The next event of a ray. Its direction after `scatter` is the surface's normal.
    struct Step {
        Event event = Event::escape;
        Point place;
        Point direction;
        double arrives = 1;  ///< The share of the intensity that gets there,
        double keeps = 1;    ///< and the share of that which leaves.
    };

    /// `scene` must outlive this.
    explicit BruteForce(const Scene& scene);

    /// The ray goes through the splitters that are nearer than `passes`, if they let any through, and is turned
    /// by the next. Gives nothing where the rules leave the result open, as with two outlines in one place.
    [[nodiscard]] std::optional<Step> step(Point from, Point direction, double wavelength,
                                           double filterWavelength, double passes) const;

    /// Nothing in an opaque cell.
    [[nodiscard]] std::optional<double> indexAt(Point place, double wavelength) const;

private:
    /// In a frame of its own, part of the conic y = bend x^2 + round y^2: a line, a circle or a parabola.
    struct Curve {
        Point origin;
        Point xAxis;
        double bend = 0;
        double round = 0;
        Point end;  ///< In that frame, with x and y positive. The other end is its mirror image.
    };
    struct Body {
        std::vector<Curve> curves;
        const Material* material = nullptr;
    };
    struct Hit {
        double distance = 0;
        Point normal;
        const Material* outline = nullptr;  ///< None for the faces of glass, cells and the world.
        Point middle;
    };

    static Curve line(Point from, Point to);
    static Curve arc(Point from, Point through, Point to);
    static std::vector<Curve> curvesOf(const Geometry& geometry);
    static void intersect(const Body& body, Point from, Point direction, std::vector<Hit>& hits);
    [[nodiscard]] const Material* paintAt(Point place) const;
    [[nodiscard]] const Material* materialAt(Point place) const;

    const Scene& scene_;
    std::vector<Body> bodies_;
    Body faces_;
    double size_;
};

}  // namespace cellray
