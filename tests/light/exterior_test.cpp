// Rays that start outside the world.
#include <cellray/scene_file.hpp>
#include <cellray/verify.hpp>
#include <cmath>

#include "light/random_transform.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

Scene makeScreenScene(double distance) {
    return {.lights = {{.type = LightType::beam, .position = {-distance, 4.5}, .spread = 0, .width = 2}},
            .detectors = {{"screen", {8, 0}, {8, 9}}},
            .rays = 200};
}

TEST(Exterior, AWallAtAnyDistanceCastsItsShadow) {
    for (const double distance : {0.0, 1.0, 17.13, 24.0, 1e3, 1e6}) {
        Scene scene = makeScreenScene(2 * distance + 1);
        scene.shapes = {{Segment{{-distance, 4.5}, {-distance, 4.5 + std::max(distance, 9.0)}}, "absorber"}};
        EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 0.5, 0.01 + 1e-7 * distance) << distance;
    }
    Scene scene = makeScreenScene(1e12);
    scene.shapes = {{Segment{{-5e11, -1e11}, {-5e11, 1e11}}, "absorber"}};
    EXPECT_EQ(cpuTracer(scene).measure()[0][0], 0);
}

TEST(Exterior, SmallShapesActAtAnyDistance) {
    for (const double distance : {1e2, 1e6, 1e9}) {
        Scene scene = makeScreenScene(distance);
        scene.materials["smoke"] = {.type = MaterialType::glass, .absorption = 0.2};
        const double middle = -distance / 2;
        scene.shapes = {{Segment{{1 - distance, 4.5}, {1 - distance, 9}}, "absorber"},
                        makePolygon({{middle, 0}, {middle + 3, 0}, {middle + 3, 9}, {middle, 9}}, "smoke")};
        EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 0.5 * std::exp(-0.6), 1e-3) << distance;
    }
    Scene scene = makeScreenScene(1e5);
    scene.materials["lens"] = {.type = MaterialType::idealLens, .focalLength = 5};
    scene.shapes = {{Segment{{5 - 1e5, 2.5}, {5 - 1e5, 6.5}}, "lens"}};
    scene.lights = {{.position = {-1e5, 4.5}, .spread = 20}};
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 1, 1e-6);
}

TEST(Exterior, ARayIsRefractedOnItsWayIn) {
    for (const double distance : {4.0, 100.0, 1e9}) {
        const Scene scene{
            .shapes = {makePolygon({{-1e10, 4}, {1e10, 4}, {1e10, 1e10}, {-1e10, 1e10}}, "water")}};
        const Path path = shoot(scene, Vec2{-2, 4} - distance, 45);
        ASSERT_EQ(eventsOf(path), "emit refract escape") << distance;
        EXPECT_TRUE(isNear(placeOf(path[1]), {-2, 4}));
        EXPECT_TRUE(isNear(placeOf(path[2]), {-2 + 5 * std::tan(std::asin(std::sqrt(0.5) / 1.333)), 9}, 2e-4));
        EXPECT_FLOAT_EQ(path[2].index, 1.333F);
    }
}

TEST(Exterior, AMirrorFurtherOutSendsARayIn) {
    const Scene scene{.shapes = {{Segment{{-300, -50}, {-300, 50}}}, {Segment{{4, 0}, {4, 9}}, "absorber"}},
                      .decay = 1e-3};
    const Path path = shoot(scene, {-1, 4}, 180);
    ASSERT_EQ(eventsOf(path), "emit reflect absorb");
    EXPECT_TRUE(isNear(placeOf(path[2]), {4, 4}, 1e-3));
    EXPECT_NEAR(path[2].intensity, std::exp(-0.603), 1e-5);
    EXPECT_EQ(eventsOf(shoot(scene, {-1, 4}, 175 - 90)), "emit escape");
}

TEST(Exterior, ADetectorOnTheWorldsEdgeCountsIncomingLight) {
    for (const double distance : {1.0, 1e6}) {
        Scene scene = makeScreenScene(distance);
        scene.detectors = {{"edge", {0, 0}, {0, 9}}};
        EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 1, 1e-6) << distance;
    }
}

TEST(Exterior, BouncesOutsideCountTowardTheLimit) {
    const Scene scene{.shapes = {{Segment{{-9, 0}, {-9, 9}}}, {Segment{{4, 0}, {4, 9}}}}, .bounces = 1};
    EXPECT_EQ(eventsOf(shoot(scene, {-1, 4}, 180)), "emit reflect limit");
}

TEST(Exterior, ADistantLightHitsItsTarget) {
    for (const double distance : {1e3, 1e6, 1e9, 1e12}) {
        for (const double angle : {0.0, 31.7, 200.0}) {
            const Vec2 across = perpendicular(directionOf(angle));
            const Scene scene{
                .lights = {{.position = Vec2{8, 4.5} - directionOf(angle) * (distance - 9),
                            .angle = angle,
                            .spread = 2 / (distance - 9) / kDegree,
                            .rays = 1000}},
                .detectors = {{"target", Vec2{8, 4.5} + across * 0.2, Vec2{8, 4.5} + across * 0.7}}};
            EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 0.25, 2e-3) << distance << ", " << angle;
        }
    }
}

TEST(Exterior, GivesTheReadingsOfAWorldThatHoldsEverything) {
    int litCount = 0;
    for (int seed = 0; seed < 30; ++seed) {
        const Vec2 outward = directionOf(seed * 37.0);
        const Vec2 center = Vec2{8, 4.5} + outward * (12.0 + seed * seed / 8.0);
        Scene scene{
            .shapes = {{Circle{center, 2}, "glass"}, {Circle{center + outward * 5.0 + 0.6, 0.3}, "absorber"}},
            .lights = {{.position = center + outward * 9.0,
                        .angle = seed * 37.0 + 180,
                        .spread = 40,
                        .emission = Spectrum{}}},
            .detectors = {{"a", {5, 2}, {11, 7}}},
            .rays = 4000};
        scene.materials["glass"] = {.type = MaterialType::glass, .index = 1.1, .abbe = 20, .absorption = 0.1};
        const double reading = cpuTracer(scene).measure()[0][0];
        scene.world.bounds = {{-150, -150}, {300, 300}};
        EXPECT_NEAR(reading, cpuTracer(scene).measure()[0][0], 6e-4) << seed;
        litCount += static_cast<int>(reading > 0.01);
    }
    EXPECT_GT(litCount, 20);
}

TEST(Exterior, GpuGivesTheSameBits) {
    Scene scene = makeScreenScene(100);
    scene.shapes = {{Circle{{-3, 4}, 5}, "glass"}, {Circle{{-50, 5}, 0.2}, "diffuse"}};
    scene.lights.insert(scene.lights.begin(), {.position = {12, 3}});
    scene.lights.push_back({.position = {12, 5}});
    Tracer cpu = cpuTracer(scene);
    Tracer gpu;
    gpu.load(scene);
    const Comparison result = compare(gpu, cpu, frameOf(scene.world.bounds, 100));
    EXPECT_FALSE(result.difference);
    EXPECT_GT(result.vertices, 500);
}

}  // namespace
}  // namespace cellray
