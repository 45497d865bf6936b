// The rules of the scene format, each against a closed form.
#include <cmath>
#include <glm/geometric.hpp>

#include "cpu/kernel.hpp"
#include "engine/engine.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

/// Glass from the top of the world to the bottom.
Shape slab(double left, double right, const std::string& material) {
    return {Polygon{{{{left, -1}}, {{right, -1}}, {{right, 10}}, {{left, 10}}}}, material};
}

Shape wall(double x, const std::string& material) { return {Segment{{x, -1}, {x, 10}}, material}; }

/// The indices of the media that a ray crosses upright faces into. Also checks Snell's invariant.
std::vector<float> mediaOf(const Path& path) {
    std::vector<float> indices;
    for (const Vertex& vertex : std::span(path).first(path.size() - 1)) {
        EXPECT_NEAR(vertex.index * vertex.dy, path[0].index * path[0].dy, 1e-6);
        indices.push_back(vertex.index);
    }
    return indices;
}

using testing::ElementsAre;

TEST(Mirrors, TurnARayByTwiceTheirSlope) {
    for (int slope = 1; slope < 180; slope += 4) {
        const Vec2 along{std::cos(slope * kDegree), std::sin(slope * kDegree)};
        const Path path = shoot({.shapes = {{Segment{Vec2{8, 4} - along, Vec2{8, 4} + along}}}}, {1, 4}, 0);
        ASSERT_EQ(eventsOf(path), "emit reflect escape");
        EXPECT_TRUE(isNear(placeOf(path[1]), {8, 4}));
        EXPECT_TRUE(
            isNear(headingOf(path[1]), {std::cos(2 * slope * kDegree), std::sin(2 * slope * kDegree)}, 1e-6));
    }
}

TEST(Mirrors, ABoxUnfoldsToAStraightLine) {
    const Path path = shoot({.world = {.edges = "mirror"}, .bounces = 1000}, {3, 2}, 31);
    ASSERT_EQ(path.size(), 1002);
    EXPECT_EQ(path.back().event, Event::limit);
    const Vec2 unfolded = Vec2{3, 2} + headingOf(path[0]) * lengthOf(path);
    EXPECT_TRUE(isNear(placeOf(path.back()),
                       {std::abs(std::remainder(unfolded.x, 32)), std::abs(std::remainder(unfolded.y, 18))},
                       2e-3));
}

TEST(Mirrors, ARayIntoASquareCornerComesStraightBack) {
    for (
        const char* corner :
        {R"("world": {"size": [4, 4], "edges": "mirror"})",
         R"("cells": {"size": 2, "legend": {"#": "mirror"}, "rows": ["", "..#", ".#"]})",
         R"("shapes": [{"type": "polygon", "points": [[0, 0], [4, 0], [4, 4], [0, 4]], "material": "mirror"}])"}) {
        const Path path = shoot(sceneOf(corner), {1, 1}, 45);
        ASSERT_THAT(eventsOf(path), testing::StartsWith("emit reflect reflect")) << corner;
        EXPECT_TRUE(isNear(placeOf(path[2]), {4, 4}));
        EXPECT_TRUE(isNear(headingOf(path[2]), -headingOf(path[0]), 1e-6));
    }
}

TEST(Rays, DecayFadeAndMeetTheBounceLimit) {
    Scene scene{.world = {.edges = "grey"}, .materials = {{"grey", {.reflectance = 0.5}}}, .decay = 0.1};
    const Path path = shoot(scene, {6, 4}, 0);
    EXPECT_EQ(eventsOf(path), "emit reflect reflect reflect reflect reflect fade");
    EXPECT_NEAR(path[2].intensity, 0.25 * std::exp(-2.6), 1e-7);
    scene.bounces = 1;
    EXPECT_EQ(eventsOf(shoot(scene, {6, 4}, 0)), "emit reflect limit");
    scene.bounces = 0;
    EXPECT_NEAR(shoot(scene, {6, 4}, 0).at(1).intensity, std::exp(-1), 1e-6);
}

TEST(Glass, ReflectsTotallyJustPastTheCriticalAngle) {
    const Scene scene{.shapes = {slab(2, 8, "glass")}, .bounces = 1};
    const double critical = std::asin(1 / 1.5) / kDegree;
    EXPECT_EQ(shoot(scene, {7, 2}, critical - 0.001).at(1).event, Event::refract);
    EXPECT_EQ(shoot(scene, {7, 2}, critical + 0.001).at(1).event, Event::tir);
}

TEST(Glass, TouchingNestedAndOverlappingRefractOnceAFace) {
    const auto through = [](const std::vector<Shape>& shapes) {
        return mediaOf(shoot({.shapes = shapes}, {1, 1}, 20));
    };
    EXPECT_THAT(through({slab(2, 4.1, "glass"), slab(4.1, 6, "water")}), ElementsAre(1, 1.5, 1.333F, 1));
    EXPECT_THAT(through({slab(2, 4.1, "glass"), slab(4.1, 6, "glass")}), ElementsAre(1, 1.5, 1));
    EXPECT_THAT(through({slab(2, 8, "water"), slab(4, 6, "glass")}), ElementsAre(1, 1.333F, 1.5, 1.333F, 1));
    EXPECT_THAT(through({slab(4, 6, "glass"), slab(2, 8, "water")}), ElementsAre(1, 1.333F, 1));
    EXPECT_THAT(through({slab(2, 6, "glass"), slab(2, 6, "water")}), ElementsAre(1, 1.333F, 1));
    EXPECT_THAT(through({slab(2, 4, "glass"), slab(4.0001, 6, "glass")}), ElementsAre(1, 1.5, 1, 1.5, 1));
    const Path overlapped = shoot({.shapes = {slab(4, 8, "water"), slab(2, 6, "glass")}}, {1, 1}, 20);
    EXPECT_THAT(mediaOf(overlapped), ElementsAre(1, 1.5, 1.333F, 1));
    EXPECT_NEAR(overlapped.at(2).x, 6, 1e-5);
}

TEST(Glass, ARayReadsTheListOfAStackOnlyAFewTimes) {
    constexpr int kShapes = 3000;
    for (const int order : {1, -1, 1237}) {
        Scene scene{.lights = {{.position = {2, 4}, .spread = 0, .rays = 1}}};
        for (int i = 0; i < kShapes; ++i)
            scene.shapes.push_back({Circle{{8, 4.5}, 2 + 1e-7 * (i * order % kShapes)}, "glass"});
        Tracer tracer = cpuTracer(scene);
        kernel::Kernel kernel(tracer.engine().baked());
        kernel::Ray ray{};
        kernel::Leg leg{};
        int passesLeft = 200 * kShapes;
        kernel.startRay(ray, 0, 10, passesLeft);
        while (kernel.isBusy(ray) && passesLeft > 0) kernel.advance(ray, kernel::kFar, leg, passesLeft);
        EXPECT_GT(passesLeft, 0) << order;
        EXPECT_EQ(ray.events, 2) << order;
    }
}

TEST(Glass, AStackOfEqualShapesActsAsItsTopOne) {
    Scene scene{.shapes = std::vector(20'000, slab(2, 6, "glass"))};
    scene.shapes.back().material = "water";
    EXPECT_THAT(mediaOf(shoot(scene, {1, 1}, 20)), ElementsAre(1, 1.333F, 1));
}

TEST(Glass, ShapesComeAfterCellsAndOpaqueThingsWinOverAFace) {
    Scene scene =
        sceneOf(R"("cells": {"size": 3, "legend": {"w": "water", "#": "absorber"}, "rows": [".ww#", ".ww#"]})");
    scene.shapes = {slab(6, 9, "glass")};
    const Path path = shoot(scene, {1, 1}, 20);
    EXPECT_THAT(mediaOf(path), ElementsAre(1, 1.333F, 1.5));
    EXPECT_EQ(path.back().event, Event::absorb);
    EXPECT_EQ(eventsOf(shoot({.shapes = {wall(6, "mirror"), slab(2, 6, "glass")}}, {1, 1}, 20)),
              "emit refract reflect refract escape");
    EXPECT_EQ(eventsOf(shoot({.shapes = {slab(12, 16, "glass")}}, {1, 1}, 20)), "emit refract escape");
}

TEST(Glass, AbsorbsOverItsOwnLengthEvenWithNoEvent) {
    Scene scene{.shapes = {slab(2, 6, "smoke")}, .decay = 0.05};
    scene.materials["smoke"] = {.type = MaterialType::glass, .index = 1, .absorption = 0.5};
    const Path path = shoot(scene, {1, 1}, 0);
    ASSERT_EQ(eventsOf(path), "emit escape");
    EXPECT_NEAR(path[1].intensity, std::exp(-0.05 * 15 - 0.5 * 4), 1e-6);
}

TEST(Lights, OnASurfaceHaveNoEventThere) {
    for (const double angle : {-80.0, -30.0, 0.0, 89.0}) {
        EXPECT_EQ(eventsOf(shoot({.shapes = {wall(5.3, "mirror")}}, {5.3, 4}, angle)), "emit escape");
        const Scene glass{.shapes = {slab(5.3, 17, "glass")}};
        EXPECT_THAT(mediaOf(shoot(glass, {5.3, 4}, angle)), ElementsAre(1.5));
        EXPECT_THAT(mediaOf(shoot(glass, {5.3, 4}, angle + 180)), ElementsAre(1));
        EXPECT_GT(lengthOf(shoot({.world = {.edges = "absorber"}}, {0, 4}, angle)), 4);
    }
    const Scene cell = sceneOf(R"("cells": {"size": 0.3, "legend": {"#": "mirror"}, "rows": ["..#"]})");
    EXPECT_EQ(eventsOf(shoot(cell, {0.9, 0.1}, 10)), "emit escape");
    EXPECT_EQ(eventsOf(shoot(cell, {0.7, 0.1}, 10)), "emit absorb");
}

TEST(Lights, OutsideTheWorldShineInThroughOpenEdgesOnly) {
    const Path path = shoot({.shapes = {wall(4, "absorber")}, .decay = 0.01}, {-96, 4}, 0);
    ASSERT_EQ(eventsOf(path), "emit absorb");
    EXPECT_TRUE(isNear(placeOf(path[0]), {-96, 4}));
    EXPECT_TRUE(isNear(placeOf(path[1]), {4, 4}));
    EXPECT_NEAR(path[1].intensity, std::exp(-1), 1e-6);
    EXPECT_EQ(eventsOf(shoot({}, {-1, 4}, 180)), "emit escape");
    EXPECT_TRUE(isNear(placeOf(shoot({.world = {.edges = "mirror"}}, {-1, 4}, 0).back()), {0, 4}));
}

TEST(Lights, ShareRaysByPowerAndSpaceThemEvenly) {
    const std::vector<Path> paths = pathsOf(sceneOf(R"("rays": 9, "lights": [
        {"type": "point", "position": [2, 4], "angle": 10, "spread": 60, "power": 3},
        {"type": "beam", "position": [2, 4], "angle": 90, "width": 2},
        {"type": "point", "position": [2, 4], "power": 0}])"));
    ASSERT_EQ(paths.size(), 9);
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(degreesOf(headingOf(paths[i][0])), 10 * i - 15, 1e-4);
    EXPECT_TRUE(isNear(placeOf(paths[6][0]), {2.5, 4}));
    EXPECT_TRUE(isNear(placeOf(paths[7][0]), {1.5, 4}));
    EXPECT_EQ(paths[8][0].light, 2);
}

TEST(Lights, PlaceTheLastOfFourBillionRays) {
    Tracer tracer = cpuTracer({.lights = {{.position = {8, 4}, .spread = 100}}, .rays = limits::kRays});
    const Path last = tracer.paths({.first = limits::kRays - 1});
    ASSERT_EQ(eventsOf(last), "emit escape");
    EXPECT_EQ(last[0].ray, limits::kRays - 1);
    EXPECT_NEAR(degreesOf(headingOf(last[0])), 50, 1e-5);
    EXPECT_NEAR(degreesOf(headingOf(tracer.paths({3'000'000'000, 1}).at(0))), 25, 1e-5);
}

TEST(Filters, ActOnTheirBandWithItsEnds) {
    for (const bool outside : {false, true}) {
        const Scene scene{.materials = {{"filter", {.band = Band{500, 600, outside}}}},
                          .shapes = {wall(8, "filter")}};
        for (const double wavelength : {499.9, 500.0, 600.0, 600.1}) {
            const bool acts = (wavelength >= 500 && wavelength <= 600) != outside;
            EXPECT_EQ(eventsOf(shoot(scene, {1, 1}, 0, Wavelength{wavelength})),
                      acts ? "emit reflect escape" : "emit escape");
        }
    }
}

TEST(Detectors, ReadPowerAtAnyRayCount) {
    Scene scene = sceneOf(R"("lights": [{"type": "point", "position": [2, 4], "power": 3}],
        "detectors": [{"name": "screen", "from": [4, 2], "to": [4, 8], "bins": 3}])");
    for (const std::uint64_t rays : {4000, 50'000}) {
        scene.rays = rays;
        const std::vector<double> bins = cpuTracer(scene).measure().at(0);
        for (int bin = 0; bin < 3; ++bin) {
            EXPECT_NEAR(bins.at(bin), 3 * (std::atan(bin) - std::atan(bin - 1)) / (360 * kDegree),
                        3.0 / static_cast<double>(rays));
        }
    }
}

TEST(Detectors, CountEachCrossingEitherWayAndOnceOnASurface) {
    Scene scene =
        sceneOf(R"("decay": 0.1, "rays": 10, "lights": [{"type": "beam", "position": [2, 4], "width": 1}],
        "detectors": [{"name": "before", "from": [4, 0], "to": [4, 9]}, {"name": "on", "from": [7, 9], "to": [7, 0]}])");
    scene.shapes = {wall(7, "mirror")};
    const auto readings = cpuTracer(scene).measure();
    EXPECT_NEAR(readings.at(0).at(0), std::exp(-0.2) + std::exp(-0.8), 1e-5);
    EXPECT_NEAR(readings.at(1).at(0), std::exp(-0.5), 1e-5);
}

TEST(Splitters, TurnTheirShareOfRays) {
    Scene scene = sceneOf(R"("rays": 40000, "lights": [{"type": "beam", "position": [2, 4], "width": 1}],
        "detectors": [{"name": "through", "from": [12, 0], "to": [12, 9]}], "bounces": 100,
        "materials": {"part": {"type": "splitter", "reflectance": 0.3}})");
    scene.shapes = {wall(6, "part")};
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 0.7, 0.01);
    // Stokes's sum over the light that goes back and forth between two plates.
    scene.shapes.push_back(wall(8, "part"));
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 0.7 / 1.3, 0.01);
}

// The first face bends this ray to within 0.3 degrees of the second.
TEST(GlassTip, DoesNotHoldARayThatGrazesItsOtherFace) {
    const Scene scene{.world = {{{0, 0}, {10, 10}}},
                      .shapes = {{Polygon{{{{4, 5}}, {{8, 3}}, {{8, 7}}}}, "glass"}}};
    const Path path = shoot(scene, {1, 5}, 0);
    EXPECT_EQ(path.back().event, Event::escape) << eventsOf(path);
    EXPECT_EQ(path.back().index, 1);
}

}  // namespace
}  // namespace cellray
