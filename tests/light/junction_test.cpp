// Coincident outlines, flush joints and free ends, at seeded rotations, translations and scales.
#include <cellray/scene_file.hpp>
#include <cmath>
#include <glm/geometric.hpp>

#include "light/random_transform.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

constexpr int kTransformCount = 24;

Light makeLaser(Vec2 target, double degrees, double distance = 2) {
    return {.position = target - directionOf(degrees) * distance, .angle = degrees, .spread = 0, .rays = 1};
}

/// Lasers into `target` from all of the angles between `first` and `last`.
std::vector<Light> makeLasers(Vec2 target, int first, int last, int step, double distance = 2) {
    std::vector<Light> lights;
    for (int degrees = first; degrees <= last; degrees += step)
        lights.push_back(makeLaser(target, degrees, distance));
    return lights;
}

/// `tolerance` is relative to the world's side, for positions. Tries both ways of finding shapes.
void expectSamePaths(const Scene& actual, const Scene& expected, double tolerance = 3e-5) {
    const std::vector<Path> expectedPaths = pathsOf(expected);
    for (const Scene& scene : {actual, withManyPieces(actual)}) {
        const std::vector<Path> paths = pathsOf(scene);
        ASSERT_EQ(paths.size(), expectedPaths.size());
        for (std::size_t ray = 0; ray < paths.size(); ++ray) {
            ASSERT_EQ(eventsOf(paths[ray]), eventsOf(expectedPaths[ray])) << "ray " << ray << " of\n"
                                                                          << formatScene(scene);
            for (std::size_t i = 0; i < paths[ray].size(); ++i) {
                const Vertex& vertex = paths[ray][i];
                const Vertex& other = expectedPaths[ray][i];
                // A lateral error moves a grazing hit further.
                const double cosine =
                    i == 0 ? 1 : std::abs(dot(headingOf(paths[ray][i - 1]), {other.normalX, other.normalY}));
                ASSERT_TRUE(
                    isNear(placeOf(vertex), placeOf(other), tolerance * scene.world.bounds.size.x / cosine) &&
                    isNear(headingOf(vertex), headingOf(other), 1e-3))
                    << "ray " << ray << ", vertex " << i << " of\n"
                    << formatScene(scene);
            }
        }
    }
}

void expectEquivalentShapes(Scene scene, const std::vector<Shape>& actual, const std::vector<Shape>& expected) {
    for (int seed = 0; seed < kTransformCount && !testing::Test::HasFailure(); ++seed) {
        const RandomTransform transform(seed);
        scene.shapes = actual;
        const Scene actualScene = transform.apply(scene);
        scene.shapes = expected;
        expectSamePaths(actualScene, transform.apply(scene));
    }
}

void expectReading(const Scene& scene, double expected, double tolerance = 1e-4) {
    for (int seed = 0; seed < kTransformCount; ++seed) {
        const Scene moved = RandomTransform(seed).apply(scene);
        for (const Scene& either : {moved, withManyPieces(moved)})
            ASSERT_NEAR(cpuTracer(either).measure()[0][0], expected, tolerance) << formatScene(either);
    }
}

Scene makeBeamScene() {
    return {.lights = {{.type = LightType::beam, .position = {0, -2}, .angle = 90, .spread = 0, .width = 1}},
            .detectors = {{"back", {-8, -3}, {8, -3}}},
            .rays = 2000};
}

TEST(Coincident, TheLaterOpaqueOutlineWins) {
    const std::vector<std::pair<Geometry, Geometry>> pairs{
        {Segment{{-4, -1}, {4, 1}}, Segment{{2, 0.5}, {-2, -0.5}}},
        {Circle{{0, 4}, 5}, Arc{{-3, 0}, {0, -1}, {3, 0}}},
        {Arc{{-4, -1}, {0, 1}, {4, -1}}, Arc{{3, 0}, {0, 1}, {-3, 0}}},
        {Parabola{{-4, -1}, {0, 1}, {4, -1}}, Parabola{{-2, 0.5}, {0, 1}, {2, 0.5}}}};
    for (const auto& [wall, patch] : pairs) {
        Scene scene = makeBeamScene();
        scene.shapes = {{wall, "absorber"}, {patch, "mirror"}};
        expectReading(scene, 1);
        std::swap(scene.shapes[0], scene.shapes[1]);
        expectReading(scene, 0);
    }
}

TEST(Coincident, ALaterSplitterActsOnAWall) {
    Scene scene = makeBeamScene();
    scene.materials["half"] = {.type = MaterialType::splitter, .reflectance = 0.5};
    scene.shapes = {{Segment{{-4, 0}, {4, 0}}, "absorber"}, {Segment{{-2, 0}, {2, 0}}, "half"}};
    expectReading(scene, 0.5, 0.04);
}

TEST(Coincident, ADiscThatTouchesTheBackOfAMirrorDoesNotShow) {
    Scene scene = makeBeamScene();
    scene.lights[0].width = 0.02;
    scene.shapes = {{Segment{{-4, 0}, {4, 0}}, "mirror"}, {Circle{{0, 2}, 2}, "absorber"}};
    expectReading(scene, 1);
}

TEST(Coincident, IdealLensesAllAct) {
    Scene scene{.lights = makeLasers({0.7, 0}, 20, 160, 20)};
    for (const auto& [name, length] : {std::pair{"f12", 12.0}, {"f6", 6.0}, {"f4", 4.0}})
        scene.materials[name] = {.type = MaterialType::idealLens, .focalLength = length};
    scene.materials["curved"] = {.type = MaterialType::idealMirror, .focalLength = 6};
    const Segment line{{-2, 0}, {2, 0}};
    const Segment longer{{3, 0}, {-3, 0}};
    expectEquivalentShapes(scene, {{line, "f12"}, {longer, "f6"}}, {{line, "f4"}});
    expectEquivalentShapes(scene, {{line, "f12"}, {line, "f12"}, {line, "f12"}}, {{line, "f4"}});
    expectEquivalentShapes(scene, {{line, "f12"}, {longer, "mirror"}}, {{line, "curved"}});
    expectEquivalentShapes(scene, {{longer, "mirror"}, {line, "f12"}}, {{line, "curved"}});
}

TEST(Coincident, AnIdealLensOnAMirrorWallActsTwice) {
    Scene scene = sceneOf(R"("world": {"edges": "mirror"}, "bounces": 3,
        "materials": {"lens": {"type": "ideal_lens", "focal_length": 16}},
        "shapes": [{"type": "segment", "from": [16, 2], "to": [16, 7], "material": "lens"}])");
    const Path path = shoot(scene, {1, 5.5}, 0);
    ASSERT_EQ(eventsOf(path), "emit refract reflect refract limit");
    EXPECT_NEAR(xWhere(path[3], 4.5), 8, 1e-3);
}

TEST(Joints, OnlyOneOfTwoAbuttingLensesActs) {
    Scene scene{.materials = {{"lens", {.type = MaterialType::idealLens, .focalLength = 4}}},
                .shapes = {{Segment{{-2, 0}, {0, 0}}, "lens"}, {Segment{{0, 0}, {2, 0}}, "lens"}},
                .lights = {makeLaser({0, 0}, 90)}};
    for (int seed = 0; seed < kTransformCount; ++seed) {
        const Path path = pathsOf(RandomTransform(seed).apply(scene))[0];
        ASSERT_EQ(eventsOf(path), "emit refract escape") << seed;
        EXPECT_NEAR(dot(headingOf(path[0]), headingOf(path[1])), 4 / std::sqrt(17), 1e-4) << seed;
    }
}

TEST(Joints, FlushBricksAreOneSurface) {
    for (const char* material : {"mirror", "glass"}) {
        Scene scene{.lights = makeLasers({0, 0}, 2, 178, 4), .bounces = 2};
        if (material == std::string("glass")) scene.lights.append_range(makeLasers({0, 0}, 186, 354, 7, 0.5));
        const Shape whole = makePolygon({{-4, 0}, {4, 0}, {4, 1.3}, {-4, 1.3}}, material);
        for (const double slant : {0.0, 2.0}) {
            const Shape left = makePolygon({{-4, 0}, {0, 0}, {slant, 1.3}, {-4, 1.3}}, material);
            const Shape right = makePolygon({{0, 0}, {4, 0}, {4, 1.3}, {slant, 1.3}}, material);
            const Shape overlapping = makePolygon({{-4, 0}, {3, 0}, {3, 1.3}, {-4, 1.3}}, material);
            expectEquivalentShapes(scene, {left, right}, {whole});
            expectEquivalentShapes(scene, {right, overlapping}, {whole});
        }
    }
}

TEST(Joints, ALegUnderASurfaceDoesNotShow) {
    Scene scene{.lights = makeLasers({0, 0}, 2, 178, 4), .bounces = 1};
    for (const Geometry& table : {Geometry{Segment{{-4, 0}, {4, 0}}}, Geometry{Arc{{-3, 1}, {0, 0}, {3, 1}}}}) {
        for (const Vec2 foot : {Vec2{0, 1}, Vec2{1, 1}, Vec2{-1, 0.4}})
            expectEquivalentShapes(scene, {{table}, {Segment{{0, 0}, foot}, "absorber"}}, {{table}});
    }
}

TEST(Joints, ALegInsidePaintedCellsDoesNotShow) {
    Scene scene = sceneOf(R"("cells": {"size": 4, "legend": {"#": "mirror"}, "rows": ["", "####"]})");
    scene.lights = makeLasers({7, 4}, 10, 170, 5);
    Scene withLeg = scene;
    withLeg.shapes = {{Segment{{7, 4}, {7.5, 6}}, "absorber"}};
    expectSamePaths(withLeg, scene);
}

TEST(Joints, AShapeFlushWithPaintedCellsIsOneSurface) {
    for (const std::string material : {"mirror", "glass"}) {
        Scene whole =
            sceneOf(R"("cells": {"size": 4, "legend": {"#": "mirror"}, "rows": ["", "####"]}, "bounces": 1)");
        whole.cells.legend[0].material = material;
        whole.lights = makeLasers({8, 4}, 5, 175, 5);
        Scene covered = whole;
        covered.shapes = {makePolygon({{8, 4}, {16, 4}, {16, 8}, {8, 8}}, material)};
        expectSamePaths(covered, whole);
        covered.cells.grid = {0, 0, 0, 0, 1, 1, 0, 0};
        expectSamePaths(covered, whole);
    }
}

TEST(Joints, ABeamAcrossAGlassJointIsNotDeflected) {
    Scene scene{.bounces = 1};
    for (const double angle : {20.0, 45.0, 70.0, 100.0}) {
        Light& beam = scene.lights.emplace_back(makeLaser({0, 0}, angle));
        beam.type = LightType::beam;
        beam.width = 3e-4;
        beam.rays = 100;
    }
    expectEquivalentShapes(scene,
                           {makePolygon({{-4, 0}, {0, 0}, {0, 1}, {-4, 1}}, "glass"),
                            makePolygon({{0, 0}, {4, 0}, {4, 1}, {0, 1}}, "glass")},
                           {makePolygon({{-4, 0}, {4, 0}, {4, 1}, {-4, 1}}, "glass")});
}

TEST(Joints, SplittingOrDuplicatingShapesChangesNoPath) {
    for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
        const RandomTransform transform(seed);
        const char* material = seed % 2 == 0 ? "mirror" : "glass";
        const Vec2 first = directionOf(seed * 47.0) * 2.0;
        const Vec2 between = directionOf(seed * 47.0 + 50) * 2.0;
        const Vec2 second = directionOf(seed * 47.0 + 40 + seed * 4.1) * 2.0;
        const Vec2 last = directionOf(seed * 47.0 - 20) * 2.0;
        Scene whole{.shapes = {{Circle{{0, 0}, 2}, material}}, .bounces = 2};
        for (const Vec2 joint : {first, second}) {
            const int inward = static_cast<int>(degreesOf(-joint));
            whole.lights.append_range(makeLasers(joint, inward - 75, inward + 75, 25));
        }
        whole.lights.push_back({.position = {4, 1}, .angle = 194, .spread = 50, .rays = 40});
        Scene split = whole;
        const Vec2 through = seed < 5 ? directionOf(seed * 47.0 + 20) * 2.0 : between;
        split.shapes = {{Polygon{{{first, through}, {second}}}, material},
                        {Polygon{{{second, last}, {first}}}, material}};
        expectSamePaths(transform.apply(split), transform.apply(whole));
        Scene doubled = whole;
        doubled.shapes.push_back(whole.shapes[0]);
        expectSamePaths(transform.apply(doubled), transform.apply(whole));
    }
}

TEST(Joints, TangentShapesLeaveNoGap) {
    for (const char* material : {"absorber", "mirror"}) {
        for (const Geometry& other :
             {Geometry{Circle{{0, 1}, 1}}, Geometry{Circle{{0, 0.05}, 0.05}},
              Geometry{Segment{{-1, 0}, {1, 0}}}, Geometry{Segment{{0, 0}, {0.3, 1}}}}) {
            expectReading({.shapes = {{Circle{{0, -1}, 1}, material}, {other, material}},
                           .lights = {{.type = LightType::beam,
                                       .position = {-3, -3e-5},
                                       .spread = 0,
                                       .width = 6e-5,
                                       .rays = 60},
                                      makeLaser({0, -1e-6}, 0)},
                           .detectors = {{"behind", {2, -1e-3}, {2, -1e-5}}},
                           .bounces = 50},
                          0);
        }
        expectReading({.shapes = {{Circle{{0, -1}, 1}, material}, {Circle{{0, 2}, 2}, material}},
                       .lights = {makeLaser({0, 0}, 0, 3)},
                       .detectors = {{"behind", {2.5, -3}, {2.5, 3}}}},
                      0);
    }
}

TEST(FreeEnds, ASlitIsAsWideAsDrawn) {
    constexpr double kHalf = 1e-4;
    const std::vector<std::vector<Shape>> slits{
        {{Segment{{0, -2}, {0, -kHalf}}, "absorber"}, {Segment{{0, kHalf}, {0, 2}}, "absorber"}},
        {{Segment{{-2, -0.2}, {0, -kHalf}}, "absorber"}, {Segment{{0, kHalf}, {2, 0.2}}, "absorber"}},
        {makePolygon({{0, -kHalf}, {-1, -2}, {1, -2}}, "absorber"),
         makePolygon({{0, kHalf}, {-1, 2}, {1, 2}}, "absorber")},
        {{Circle{{0, -1 - kHalf}, 1}, "absorber"}, {Circle{{0, 1 + kHalf}, 1}, "absorber"}}};
    for (const std::vector<Shape>& slit : slits) {
        expectReading(
            {.shapes = slit,
             .lights = {{.type = LightType::beam, .position = {-3, 0}, .spread = 0, .width = 8 * kHalf}},
             .detectors = {{"behind", {3, -1}, {3, 1}}},
             .rays = 2000},
            0.25, 0.008);
    }
}

TEST(FreeEnds, ALaserAimedExactlyAtOneHitsIt) {
    for (const double y : {2.0, 6.0})
        EXPECT_EQ(eventsOf(shoot({.shapes = {{Segment{{8, 2}, {8, 6}}}}}, {1, y}, 0)), "emit reflect escape");
}

TEST(Joints, AThinAirGapBetweenGlassFacesRefractsTwice) {
    const Scene scene{.shapes = {makePolygon({{4, 0}, {8, 0}, {8, 9}, {4, 9}}, "glass"),
                                 makePolygon({{7.9, 0}, {12, 0}, {12, 9}, {8.10012, 9}}, "water")}};
    const Path path = shoot(scene, {1, 4.5}, 0);
    ASSERT_EQ(eventsOf(path), "emit refract refract refract refract escape");
    EXPECT_EQ(path[2].index, 1);
}

TEST(IdealMirrors, ARayLeavesFromItsHit) {
    const Scene scene{.materials = {{"dish", {.type = MaterialType::idealMirror, .focalLength = 2}}},
                      .shapes = {{Segment{{8, 0}, {8, 9}}, "dish"}}};
    EXPECT_TRUE(isNear(placeOf(shoot(scene, {1, 5.5}, 0).at(2)), {0, 1.5}, 3e-6));
}

TEST(Curves, AWhisperingGalleryRayKeepsItsRadius) {
    for (const double radius : {0.02, 0.1, 3.0}) {
        for (int seed = 0; seed < 4; ++seed) {
            const RandomTransform transform(seed);
            const Scene scene = transform.apply({.shapes = {{Circle{{0, 0}, radius}}, {Circle{{0, 0}, radius}}},
                                                 .lights = {makeLaser({0.99 * radius, 0}, 90, 0)},
                                                 .bounces = 1000});
            const Path path = pathsOf(scene)[0];
            ASSERT_EQ(path.size(), 1002);
            const auto& circle = std::get<Circle>(scene.shapes[0].geometry);
            const Vec2 offset = placeOf(path[1000]) - circle.center;
            const double epsilon = 0x1p-20 * scene.world.bounds.size.x;
            EXPECT_NEAR(std::abs(cross(offset, headingOf(path[1000]))), 0.99 * circle.radius, 10 * epsilon)
                << radius;
        }
    }
}

}  // namespace
}  // namespace cellray
