#pragma once

#include <cellray/scene.hpp>
#include <cmath>
#include <random>

#include "scene/outline.hpp"
#include "support/plane.hpp"

namespace cellray {

inline Shape makePolygon(const std::vector<Vec2>& points, const std::string& material = "mirror") {
    Polygon polygon;
    for (const Vec2 point : points) polygon.corners.push_back({point});
    return {polygon, material};
}

/// Rotates, scales and translates a scene that lies within 9 of (0, 0), and puts a world of side 20 around it.
/// Seed 0 only translates, by a round number.
class RandomTransform {
public:
    explicit RandomTransform(unsigned seed) {
        if (seed == 0) return;
        std::mt19937 random(seed);
        const auto draw = [&] { return 0x1p-32 * static_cast<double>(random()); };
        degrees_ = seed % 8 == 1 ? 45 * std::ceil(seed / 8.0) : 360 * draw();
        scale_ = std::pow(10, 6 * draw() - 3);
        origin_ = (Vec2{draw(), draw()} - 0.5) * (seed % 2 == 0 ? 1e5 : 10) * scale_;
        center_ = origin_ + (Vec2{draw(), draw()} + 9.5) * scale_;
    }

    [[nodiscard]] double getScale() const { return scale_; }

    [[nodiscard]] Vec2 applyToVector(Vec2 vector) const {
        const Vec2 axis = directionOf(degrees_);
        return (axis * vector.x + perpendicular(axis) * vector.y) * scale_;
    }

    [[nodiscard]] Vec2 applyToPoint(Vec2 point) const { return center_ + applyToVector(point); }

    [[nodiscard]] Scene apply(Scene scene) const {
        scene.world.bounds = {origin_, Vec2(20 * scale_)};
        scene.gravity = applyToVector(scene.gravity);
        scene.decay /= scale_;
        for (auto& [name, material] : scene.materials) material.focalLength *= scale_;
        for (Shape& shape : scene.shapes) std::visit([&](auto& geometry) { move(geometry); }, shape.geometry);
        for (Detector& detector : scene.detectors) movePoints(detector.from, detector.to);
        for (Light& light : scene.lights) {
            movePoints(light.position);
            light.angle += degrees_;
            light.width *= scale_;
        }
        for (Emitter& emitter : scene.emitters) {
            movePoints(emitter.position);
            emitter.angle += degrees_;
            emitter.speed *= scale_;
            emitter.radius *= scale_;
        }
        return scene;
    }

private:
    void movePoints(auto&... points) const { ((points = applyToPoint(points)), ...); }
    void move(Segment& segment) const { movePoints(segment.from, segment.to); }
    void move(Arc& arc) const { movePoints(arc.from, arc.through, arc.to); }
    void move(Parabola& parabola) const { movePoints(parabola.from, parabola.vertex, parabola.to); }
    void move(Circle& circle) const { circle = {applyToPoint(circle.center), circle.radius * scale_}; }
    void move(Lens& lens) const {
        lens = {applyToPoint(lens.center),
                lens.angle + degrees_,
                lens.diameter * scale_,
                lens.thickness * scale_,
                {lens.radii[0] * scale_, lens.radii[1] * scale_}};
    }
    void move(Polygon& polygon) const {
        for (Corner& corner : polygon.corners) {
            movePoints(corner.at);
            if (corner.through) movePoints(*corner.through);
        }
    }

    double degrees_ = 0;
    double scale_ = 1;
    Vec2 origin_{0};
    Vec2 center_{10};
};

}  // namespace cellray
