// Particles at flush joints, at seeded rotations, translations and scales.
#include "light/random_transform.hpp"
#include "particles/support.hpp"

namespace cellray::test {
namespace {

void expectSameMotion(const Emitter& emitter, const std::vector<Shape>& actual,
                      const std::vector<Shape>& expected, double time, Vec2 gravity = {0, kGravity}) {
    for (int seed = 0; seed < 16; ++seed) {
        const RandomTransform transform(seed);
        const auto simulate = [&](const std::vector<Shape>& shapes) {
            return particlesAt(transform.apply({.shapes = shapes, .emitters = {emitter}, .gravity = gravity}),
                               time)
                .at(0);
        };
        const Particle particle = simulate(actual);
        const Particle reference = simulate(expected);
        const std::string context =
            formatScene(transform.apply({.shapes = actual, .emitters = {emitter}, .gravity = gravity}));
        const double tolerance = 2e-3 * transform.getScale();
        ASSERT_LT(distance(placeOf(particle), placeOf(reference)), tolerance) << context;
        ASSERT_LT(distance(velocityOf(particle), velocityOf(reference)), tolerance) << context;
    }
}

const std::vector<Shape> kFloor{{Segment{{-8, 0}, {8, 0}}}};
const std::vector<std::vector<Shape>> kJointedFloors{
    {makePolygon({{-8, 0}, {0, 0}, {0, 1}, {-8, 1}}), makePolygon({{0, 0}, {8, 0}, {8, 1}, {0, 1}})},
    {makePolygon({{-8, 0}, {0, 0}, {1, 1}, {-8, 1}}), makePolygon({{0, 0}, {8, 0}, {8, 1}, {1, 1}})},
    {{Segment{{0, 0}, {0, 1}}}, kFloor[0], {Segment{{0.5, 0}, {-0.5, 1}}}},
    {kFloor[0], {Segment{{0, 0}, {-2, 0.5}}}, {Segment{{0, 0}, {1, 1}}}},
    {kFloor[0], {Circle{{0, 1}, 1}}}};

TEST(ParticleJoints, SlidingOverOneLosesNoSpeed) {
    for (const std::vector<Shape>& floor : kJointedFloors) {
        for (const double radius : {0.0, 0.01, 0.3}) {
            expectSameMotion({.position = {-1, -radius}, .speed = 2, .radius = radius}, floor, kFloor, 2);
            expectSameMotion({.position = {-0.1, -radius}, .speed = 0.1, .radius = radius}, floor, kFloor, 3);
            expectSameMotion({.position = {-1, -radius}, .speed = 2, .radius = radius, .drag = 0.2}, floor,
                             kFloor, 2);
            expectSameMotion({.position = {-0.5, -radius}, .radius = radius}, floor, kFloor, 2, {1, 9});
        }
    }
}

TEST(ParticleJoints, BouncingOnOneIsNotDeflected) {
    for (const std::vector<Shape>& floor : kJointedFloors) {
        for (const double radius : {0.0, 0.3}) {
            for (const double angle : {10.0, 45.0, 90.0, 150.0}) {
                for (const double offset : {-2e-3, -5e-5, 0.0, 5e-5}) {
                    const Vec2 start = Vec2{offset, -radius} - directionOf(angle);
                    expectSameMotion({.position = start, .angle = angle, .speed = 1, .radius = radius}, floor,
                                     kFloor, 3, {0, 0});
                }
            }
        }
    }
}

TEST(ParticleJoints, ADiscFallsThroughAShaftOfItsOwnWidth) {
    for (const double radius : {0.02, 0.25, 1.0}) {
        const std::vector<Shape> shaft{makePolygon({{-radius, -1}, {-3, -1}, {-3, 1}, {-radius, 1}}),
                                       makePolygon({{radius, -1}, {3, -1}, {3, 1}, {radius, 1}})};
        expectSameMotion({.position = {0, -3}, .radius = radius}, shaft, {}, 1.2);
    }
}

TEST(ParticleJoints, AStepStillStopsAParticle) {
    const Scene scene = sceneWith({.position = {4, 8}, .speed = 1},
                                  {{Segment{{0, 8}, {10, 8}}}, {Segment{{5, 7.999}, {5, 9}}}});
    EXPECT_CLOSE(placeOf(particlesAt(scene, 2).at(0)), 4, 8, 1e-3);
}

}  // namespace
}  // namespace cellray::test
