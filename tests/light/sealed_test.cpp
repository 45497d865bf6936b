// Rooms of lossless walls, with something outside that ends any ray that gets there.
#include <fmt/core.h>

#include <cellray/scene_file.hpp>
#include <cmath>
#include <glm/geometric.hpp>
#include <random>

#include "light/support.hpp"

namespace cellray {
namespace {

constexpr Vec2 kMiddle{8, 4.5};

Vec2 polar(double radius, double degrees) {
    return radius * Vec2{std::cos(degrees * kDegree), std::sin(degrees * kDegree)};
}

/// Shines all round, and at each target with a laser and with fans about as narrow as rounding.
void light(Scene& scene, Vec2 from, const std::vector<Vec2>& targets) {
    scene.lights.push_back({.position = from, .rays = 48});
    for (const Vec2 target : targets) {
        for (const double spread : {1e-5, 2e-4, 5e-3}) {
            scene.lights.push_back(
                {.position = from, .angle = degreesOf(target - from), .spread = spread, .rays = 9});
        }
    }
}

void expectNoLeak(const Scene& scene) {
    std::optional<Vertex> leak;
    cpuTracer(scene).trace([&](std::span<const Vertex> vertices) {
        for (const Vertex& vertex : vertices) {
            if (vertex.event >= Event::absorb && vertex.event != Event::limit && !leak) leak = vertex;
        }
    });
    ASSERT_FALSE(leak) << "ray " << leak->ray << " ends in " << nameOf(leak->event) << " at vertex "
                       << leak->vertex << " of\n"
                       << formatScene(scene);
}

/// Walls are made of "wall", and are tried both as mirrors and as matte.
void expectSealed(Scene scene, std::uint32_t bounces = 60) {
    scene.bounces = bounces;
    for (const MaterialType type : {MaterialType::mirror, MaterialType::diffuse}) {
        scene.materials["wall"] = {.type = type, .albedo = 1};
        expectNoLeak(scene);
        expectNoLeak(withManyPieces(scene));
    }
}

Shape polygon(const std::vector<Vec2>& points, const std::string& material = "wall") {
    Polygon made;
    for (const Vec2 point : points) made.corners.push_back({point});
    return {made, material};
}

class Sealed : public testing::Test {
protected:
    double between(double least, double most) {
        return least + (most - least) * 0x1p-32 * static_cast<double>(random_());
    }

    /// The corners of a room that holds kMiddle.
    std::vector<Vec2> star(int corners) {
        std::vector<Vec2> points(corners);
        const double turn = between(0, 360);
        for (int i = 0; i < corners; ++i)
            points[i] = kMiddle + polar(between(0.5, 4.4), turn + 360.0 * i / corners);
        return points;
    }

private:
    std::mt19937 random_{5};
};

TEST_F(Sealed, PolygonsWithSharpAndBluntCorners) {
    for (int i = 0; i < 20; ++i) {
        const std::vector<Vec2> points = star(3 + i % 20);
        Scene scene{.shapes = {polygon(points)}};
        light(scene, kMiddle, points);
        expectSealed(scene);
    }
}

TEST_F(Sealed, Wedges) {
    for (const double angle : {0.01, 0.1, 1.0, 10.0, 45.0, 60.0, 90.0, 120.0, 179.0, 179.99}) {
        for (const double turn : {0.0, 45.0, angle / 2, between(0, 360)}) {
            Scene scene{
                .shapes = {polygon({kMiddle, kMiddle + polar(4, turn - angle / 2), kMiddle + polar(4.2, turn),
                                    kMiddle + polar(4, turn + angle / 2)})}};
            light(scene, kMiddle + polar(3, turn + angle / 7), {kMiddle});
            expectSealed(scene, angle < 5 ? 400 : 60);
        }
    }
}

TEST_F(Sealed, SeparateSegmentsThatEndOnOrCrossEachOther) {
    for (int i = 0; i < 20; ++i) {
        const std::vector<Vec2> points = star(3 + i % 2);
        Scene scene;
        Vec2 from = points.back();
        for (const Vec2 to : points) {
            const Vec2 start = i % 3 == 0 ? from + (from - to) * 0.1 : from;
            scene.shapes.push_back({Segment{start, to + (to - from) * 0.3}, "wall"});
            from = to;
        }
        light(scene, kMiddle, points);
        expectSealed(scene);
    }
}

TEST_F(Sealed, CurvedWallsDownToNearlyFlat) {
    for (const double bulge : {0.2, 0.02, 1e-3, 1e-5, 1e-7, 1e-9, 1e-12}) {
        for (int i = 0; i < 4; ++i) {
            std::vector<Vec2> points(4);
            const double turn = i == 0 ? 45 : between(0, 90);
            for (int corner = 0; corner < 4; ++corner) points[corner] = kMiddle + polar(3, turn + 90 * corner);
            Scene scene;
            for (int side = 0; side < 4; ++side) {
                const Vec2 from = points[side];
                const Vec2 to = points[(side + 1) % 4];
                const Vec2 apex = glm::mix((from + to) / 2.0, kMiddle, between(-2, 2) * bulge);
                scene.shapes.push_back(
                    {side % 2 == 0 ? Geometry{Arc{from, apex, to}} : Parabola{from, apex, to}, "wall"});
            }
            light(scene, kMiddle + Vec2{0.1, 0.2}, points);
            expectSealed(scene);
        }
    }
}

TEST_F(Sealed, CuspsBetweenTouchingCircles) {
    for (int i = 0; i < 4; ++i) {
        Scene scene;
        std::vector<Vec2> cusps;
        const double turn = i == 0 ? 0 : between(0, 90);
        for (int k = 0; k < 4; ++k) {
            scene.shapes.push_back(
                {Circle{kMiddle + polar(2 * std::numbers::sqrt2, turn + 45 + 90 * k), 2}, "wall"});
            cusps.push_back(kMiddle + polar(2, turn + 90 * k));
        }
        light(scene, kMiddle + Vec2{0.01, 0.02}, cusps);
        light(scene, kMiddle, cusps);
        expectSealed(scene, 300);
    }
}

TEST_F(Sealed, RaysThatGrazeTheWalls) {
    for (const double gap : {1e-2, 1e-3, 1e-4, 4e-5}) {
        const double turn = between(0, 360);
        const auto at = [&](double x, double y) { return kMiddle + polar(x, turn) + polar(y, turn + 90); };
        for (const Shape& room :
             {Shape{Circle{kMiddle, 3}, "wall"}, polygon({at(3, 3), at(-3, 3), at(-3, -3), at(3, -3)})}) {
            Scene scene{.shapes = {room}};
            for (const double spread : {1e-3, 1e-2, 1.0}) {
                scene.lights.push_back(
                    {.position = at(0, 3 - gap), .angle = turn, .spread = spread, .rays = 10});
            }
            expectSealed(scene, 500);
        }
    }
}

TEST_F(Sealed, AScreenStopsRaysThatGrazeAnOutlineBeforeBehindOrThroughIt) {
    for (int i = 0; i < 120; ++i) {
        const double turn = between(0, 360);
        const auto at = [&](double x, double y) { return kMiddle + polar(x, turn) + polar(y, turn + 90); };
        const double start = std::array{0.1, -3.1, -1.0}.at(i % 3);
        Scene scene{.materials = {{"half", {.type = MaterialType::splitter, .reflectance = 0.5}},
                                  {"thin", {.type = MaterialType::idealLens, .focalLength = 1e6}}},
                    .shapes = {{Segment{at(0, -12), at(0, 12)}, "absorber"}}};
        const std::array<Shape, 5> grazed{
            {{Segment{at(start, 0), at(start + 3, 0)}, "mirror"},
             {Segment{at(start, 0), at(start + 3, 0)}, "half"},
             {Segment{at(start, 0), at(start + 3, 0)}, "thin"},
             {Arc{at(start, 0), at(start + 2, 0.02), at(start + 3, 0.045)}, "diffuse"},
             {Arc{at(start, 0.045), at(start + 1, 0.02), at(start + 3, 0)}, "diffuse"}}};
        scene.shapes.push_back(grazed.at(i % 5));
        for (const double side : {-1e-3, -2e-5, 2e-5, 1e-3}) {
            const double angle = degreesOf(at(0, 0) - at(-4, side));
            scene.lights.push_back({.type = LightType::beam,
                                    .position = at(-4, side),
                                    .angle = angle,
                                    .spread = 0,
                                    .width = 6e-5,
                                    .rays = 40});
        }
        for (const Scene& either : {scene, withManyPieces(scene)}) {
            for (const Vertex& vertex : cpuTracer(either).paths())
                ASSERT_LT(dot(placeOf(vertex) - kMiddle, polar(1, turn)), i % 3 == 2 ? 1.1e-3 : 1e-4)
                    << formatScene(either);
        }
    }
}

TEST_F(Sealed, ALampOnTheRimOfARoundRoom) {
    for (const double turn : {0.0, 20.0, 90.0, 211.0}) {
        Scene scene{.shapes = {{Circle{kMiddle, 4}, "wall"}}};
        scene.lights = {{.position = kMiddle - polar(4, turn), .angle = turn, .spread = 180, .rays = 20'000}};
        expectSealed(scene, 3);
    }
}

TEST_F(Sealed, RaysThatRunAlongASlantedWall) {
    for (int i = 0; i < 12; ++i) {
        const double turn = between(0, 360);
        const auto at = [&](double x, double y) { return kMiddle + polar(x, turn) + polar(y, turn + 90); };
        Scene scene{.shapes = {polygon({at(3, 3), at(-3, 3), at(-3, -3), at(3, -3)})}};
        for (const double gap : {1.7e-5, 2.5e-5, 5e-5})
            scene.lights.push_back({.position = at(0, 3 - gap), .angle = turn, .spread = 4e-5, .rays = 6});
        expectSealed(scene, 2000);
    }
}

TEST_F(Sealed, CellsThatTouchOnlyDiagonally) {
    for (const double size : {1.0, 0.7, 0.1}) {
        Scene scene = sceneOf(R"("cells": {"size": 1, "legend": {"#": "mirror"},
            "rows": ["...#", "..#.#", ".#...#", "#.....#", ".#...#", "..#.#", "...#"]})");
        scene.cells.size = size;
        scene.cells.legend[0].material = "wall";
        std::vector<Vec2> corners(36);
        for (int i = 0; i < 36; ++i) corners[i] = Vec2{1 + i % 6, 1 + i / 6} * size;
        for (const Vec2 from : {Vec2{3.5, 3.5}, Vec2{3, 3}, Vec2{3.3, 2.9}}) light(scene, from * size, corners);
        expectSealed(scene, 30);
    }
}

TEST_F(Sealed, OutlinesThatEndOnCellsOrTheWorldsEdge) {
    for (int i = 0; i < 24; ++i) {
        Scene scene =
            sceneOf(R"("shapes": [{"type": "segment", "from": [15, 0], "to": [15, 9], "material": "absorber"}],
            "cells": {"size": 1, "legend": {"#": "mirror"}, "rows": ["......####", "......####"]})");
        scene.world.edges = scene.cells.legend[0].material = "wall";
        // On a cell's face, on the joint of two, on an outer corner; on the edge, or in the world's corner.
        const Vec2 top{std::array{between(6, 10), 8.0, 6.0, 10.0}.at(i % 4), 2};
        const Vec2 bottom{std::array{between(1, 14), top.x, 0.0}.at(i % 3), 9};
        scene.shapes.push_back(
            {Arc{top, (top + bottom) / 2.0 + Vec2{i % 24 < 12 ? 0 : 0.3, 0}, bottom}, "wall"});
        light(scene, {0.5, 3}, {top, bottom});
        expectSealed(scene);
    }
}

TEST_F(Sealed, WallsWithGlassOnAndAcrossThem) {
    for (int i = 0; i < 12; ++i) {
        const std::vector<Vec2> points = star(3 + i % 4);
        Scene scene{.shapes = {polygon(points, "water"),
                               polygon(points),
                               {Circle{points[0], 1}, "diamond"},
                               polygon({points[1], points[2], kMiddle + Vec2{0.1, 0}}, "glass")}};
        scene.materials["half"] = {.type = MaterialType::splitter, .reflectance = 0.5};
        scene.materials["thin"] = {.type = MaterialType::idealLens, .focalLength = 2};
        scene.shapes.push_back(
            {Segment{points[0], i % 2 == 0 ? points[1] : kMiddle + Vec2{0, 0.2}}, i % 4 < 2 ? "half" : "thin"});
        light(scene, kMiddle, points);
        expectSealed(scene);
    }
}

TEST_F(Sealed, AtAnyScaleAndPlace) {
    for (const double scale : {1e-6, 1.0, 1e6}) {
        for (const double room : {1.0, 0.01}) {
            const Vec2 origin = Vec2{-3000.3, 700.7} * scale;
            std::vector<Vec2> points = star(7);
            for (Vec2& point : points) point = origin + (kMiddle + (point - kMiddle) * room) * scale;
            Scene scene{.world = {{origin, Vec2{16, 9} * scale}}, .shapes = {polygon(points)}};
            light(scene, origin + kMiddle * scale, points);
            expectSealed(scene);
        }
    }
}

TEST_F(Sealed, ForLongRuns) {
    Scene scene{.shapes = {{Circle{kMiddle, 4}, "wall"},
                           {Circle{{7, 4}, 1}, "glass"},
                           polygon({{9, 5}, {10, 5}, {9, 6}})}};
    scene.lights = {{.position = {10, 3}, .rays = 16}};
    expectSealed(scene, 50'000);
}

TEST_F(Sealed, NoRayLeavesAStackOfGlassStillInIt) {
    for (const double jitter : {1e-5, 1e-4, 1e-3}) {
        Scene scene{.world = {.edges = "mirror"}, .lights = {{.position = {2, 4}, .spread = 50}}, .rays = 1500};
        for (int i = 0; i < 60; ++i) {
            const Vec2 middle = kMiddle + Vec2{between(-jitter, jitter), between(-jitter, jitter)};
            scene.shapes.push_back(
                {Circle{middle, 2 + between(-jitter, jitter)}, i % 20 == 0 ? "water" : "glass"});
        }
        int wrong = 0;
        for (const Vertex& vertex : cpuTracer(scene).paths())
            wrong += static_cast<int>(distance(placeOf(vertex), kMiddle) > 2.1 && vertex.index != 1);
        EXPECT_EQ(wrong, 0) << jitter;
    }
}

}  // namespace
}  // namespace cellray
