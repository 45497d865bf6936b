// One particle at a time, against closed forms.
#include <cmath>
#include <numbers>

#include "particles/support.hpp"

namespace cellray::test {
namespace {

Particle oneAt(const Scene& scene, double time) { return particlesAt(scene, time).at(0); }

TEST(Flight, FollowsTheClosedFormAtAnyDrag) {
    for (const double drag : {0.0, 1e-12, 1e-6, 1e-3, 0.5, 0.77, 3.0, 1e3, 1e7}) {
        const double time = 1.3;
        const Particle found =
            oneAt(sceneWith({.position = {1, 8}, .angle = -60, .speed = 9, .drag = drag}), time);
        const double coasting = drag > 0 ? -std::expm1(-drag * time) / drag : time;
        const double falling = drag > 1e-7 ? (time - coasting) / drag : time * time / 2;
        const Vec2 start{4.5, -4.5 * std::numbers::sqrt3};
        const double kept = std::exp(-drag * time);
        SCOPED_TRACE(drag);
        EXPECT_CLOSE(placeOf(found), 1 + start.x * coasting, 8 + start.y * coasting + kGravity * falling, 1e-5);
        EXPECT_CLOSE(velocityOf(found), start.x * kept, start.y * kept + kGravity * coasting, 1e-5);
    }
}

TEST(Flight, KeepsItsPaceOverAThousandBouncesAtAnySpeed) {
    for (const double speed : {1e-6, 1.0, 1e4, 1e12}) {
        Scene scene = sceneWith({.position = {1, 5}, .speed = speed}, {{Segment{{9, -1}, {9, 11}}}}, true);
        scene.gravity = {0, 0};
        EXPECT_CLOSE(placeOf(oneAt(scene, 9003 / speed)), 4, 5, 5e-3) << " at " << speed;
    }
}

TEST(Flight, AnElasticBallKeepsItsEnergyForHours) {
    const Scene scene = sceneWith({.position = {3, 4}, .angle = 20, .speed = 3, .radius = 0.2},
                                  {{Segment{{0, 7}, {10, 9.3}}}, {Circle{{6, 5}, 1}}}, true);
    EXPECT_NEAR(energyOf(oneAt(scene, 20'000)), 4.5 - 4 * kGravity, 1e-3);
}

TEST(Flight, EndsAtAnOpenEdgeAndMayBeginBeyondOne) {
    const Scene scene = sceneWith({.position = {5, -4.905}});
    EXPECT_CLOSE(placeOf(oneAt(scene, 1.5)), 5, 4.905 * 1.25, 1e-4);
    EXPECT_TRUE(particlesAt(scene, 1.75).empty());
    EXPECT_TRUE(particlesAt(sceneWith({.position = {5, 11}}), 0.1).empty());
}

TEST(Bounce, OffACircleFromEitherSide) {
    Scene scene = sceneWith({.position = {1, 4.1}, .speed = 1, .radius = 0.5}, {{Circle{{5, 5}, 1}, "glass"}});
    scene.gravity = {0, 0};
    // It meets the circle with the normal (-0.8, -0.6).
    EXPECT_CLOSE(placeOf(oneAt(scene, 4.8)), 3.8 - 2 * 0.28, 4.1 - 2 * 0.96, 1e-4);
    scene.shapes = {{Circle{{5, 5}, 2}}};
    scene.emitters[0].position = {5, 4.1};
    EXPECT_CLOSE(placeOf(oneAt(scene, 2.2)), 6.2 - 0.28, 4.1 + 0.96, 1e-4);
}

TEST(Bounce, OffGlassThatOtherGlassCovers) {
    const Shape cover{Circle{{5, 5}, 4}, "glass"};
    for (const char* material : {"water", "glass"}) {
        const Shape core{Circle{{5, 5}, 0.5}, material};
        for (const std::vector<Shape>& shapes : {std::vector{core, cover}, std::vector{cover, core}}) {
            Scene scene = sceneWith({.position = {5, 5}, .angle = 90, .speed = 1}, shapes);
            scene.gravity = {0, 0};
            Scene empty = scene;
            empty.emitters.clear();
            cpu().load(empty);
            EXPECT_CLOSE(placeOf(oneAt(scene, 0.8)), 5, 5.2, 1e-4) << " in " << material;
        }
    }
}

TEST(Bounce, OffAParabolaThroughItsFocus) {
    for (const double x : {2.2, 3.5, 4.9, 5.0, 7.7}) {
        Scene scene =
            sceneWith({.position = {x, 1}, .angle = 90, .speed = 1}, {{Parabola{{1, 5}, {5, 9}, {9, 5}}}});
        scene.gravity = {0, 0};
        // As far as to the directrix, at y = 10.
        EXPECT_CLOSE(placeOf(oneAt(scene, 9)), 5, 8, 1e-4) << " from " << x;
    }
}

TEST(Bounce, OffANearlyFlatArcAsOffItsChord) {
    const Emitter ball{.position = {2, 3}, .speed = 1, .radius = 0.1, .restitution = 0.7};
    const Particle flat = oneAt(sceneWith(ball, {{Segment{{0, 8}, {10, 8}}}}), 6.5);
    for (const double bulge : {1e-7, -1e-7}) {
        const Scene scene = sceneWith(ball, {{Arc{{0, 8}, {5, 8 + bulge}, {10, 8}}}});
        EXPECT_CLOSE(placeOf(oneAt(scene, 6.5)), flat.x, flat.y, 1e-4);
    }
}

TEST(Bounce, ThatBarelyGrazesAWallStillMeetsTheFloor) {
    const Scene scene = sceneWith({.position = {10, 5}, .speed = 1e-6}, {}, true);
    EXPECT_CLOSE(placeOf(oneAt(scene, 2 * std::sqrt(10 / kGravity))), 10, 5, 1e-3);
}

TEST(Sliding, DoesNotTripOnTheJointsOfAFloor) {
    for (const double radius : {0.0, 0.03, 0.4}) {
        const Emitter ball{.position = {1, 8 - radius}, .speed = 2, .radius = radius};
        Scene painted = sceneWith(ball);
        paint(painted, 0.1, [](Vec2 at) { return at.y > 8; });
        Scene jointed = sceneWith(ball);
        for (int i = 0; i < 40; ++i) jointed.shapes.push_back({Segment{{i / 4.0, 8}, {(i + 1) / 4.0, 8}}});
        for (const Scene& scene : {painted, jointed}) {
            EXPECT_CLOSE(placeOf(oneAt(scene, 4)), 9, 8 - radius, 2e-4) << " at radius " << radius;
        }
    }
}

TEST(Sliding, GoesOffAnEdge) {
    for (const double radius : {0.0, 0.2}) {
        const Scene scene =
            sceneWith({.position = {1, 4 - radius}, .speed = 3, .radius = radius, .restitution = 0},
                      {{Segment{{0, 4}, {4, 4}}}});
        EXPECT_CLOSE(placeOf(oneAt(scene, 2)), 7, 4 - radius + kGravity / 2, 0.01);
    }
}

TEST(Sliding, SwingsInABowlWithThePeriodOfAPendulum) {
    for (const double radius : {0.0, 0.5}) {
        // From the level of the centre, the period is 4 K(1/2) sqrt(length / g).
        const double length = 3 - radius;
        const double period = 4 * 1.8540746773 * std::sqrt(length / kGravity);
        const Scene scene = sceneWith({.position = {5.0001 - length, 5}, .radius = radius, .restitution = 0},
                                      {{Circle{{5, 5}, 3}}});
        const Particle found = oneAt(scene, 3.25 * period);
        EXPECT_CLOSE(placeOf(found), 5, 5 + length, 0.02);
        EXPECT_NEAR(found.vx, std::sqrt(2 * kGravity * length), 2e-3);
    }
}

TEST(Sliding, LeavesADomeWhereTheCosineIsTwoThirds) {
    const Scene scene =
        sceneWith({.position = {5, 2.9}, .speed = 0.1, .radius = 0.1, .restitution = 0}, {{Circle{{5, 6}, 3}}});
    Particle last;
    for (int step = 0; !particlesAt(scene, step * 0.05).empty(); ++step) last = oneAt(scene, step * 0.05);
    // From there on it keeps its speed across.
    EXPECT_NEAR(last.vx, std::sqrt(2 * kGravity * 3.1 / 3) * 2 / 3, 3e-3);
}

TEST(Sliding, KeepsItsEnergyWhileItCreepsOverAHump) {
    const Scene scene =
        sceneWith({.position = {4.95, 6 - std::sqrt(1 - 0.05 * 0.05)}, .speed = 0.17, .restitution = 0},
                  {{Circle{{5, 6}, 1}}});
    const double first = energyOf(oneAt(scene, 0.01));
    for (int step = 1; step < 60; ++step) EXPECT_NEAR(energyOf(oneAt(scene, step * 0.02)), first, 5e-4);
}

TEST(Rest, ComesInGroovesAndBowls) {
    const Shape groove{Polygon{{{{1, 1}}, {{9, 1}}, {{9, 5}}, {{5, 9}}, {{1, 5}}}}};
    const Shape wedge{Polygon{{{{4.5, 1}}, {{5.5, 1}}, {{5, 9}}}}};
    const Shape dish{Parabola{{1, 2}, {5, 9}, {9, 2}}};
    const Shape bowl{Circle{{5, 5}, 4}};
    for (const double radius : {0.0, 0.1}) {
        for (const double restitution : {0.0, 0.5, 0.95}) {
            for (const auto& [shape, drag, lift] : {std::tuple{groove, 0.0, std::numbers::sqrt2},
                                                    {wedge, 0.0, std::sqrt(257.0)},
                                                    {dish, 0.4, 1},
                                                    {bowl, 0.4, 1}}) {
                const Emitter ball{
                    .position = {4.8, 3}, .radius = radius, .drag = drag, .restitution = restitution};
                // So long that only bounded work can get there.
                const Particle found = oneAt(sceneWith(ball, {shape}), 1e9);
                SCOPED_TRACE(testing::Message() << radius << " " << restitution << " " << lift);
                EXPECT_CLOSE(placeOf(found), 5, 9 - radius * lift, 1e-3);
                EXPECT_EQ(velocityOf(found), Vec2(0, 0));
            }
        }
    }
}

TEST(Walls, AParticleBornOnOneStartsOnTheSideItHeadsInto) {
    for (const double radius : {0.0, 0.2}) {
        const Emitter ball{.position = {3, 8}, .angle = -60, .speed = 6, .radius = radius};
        Scene painted = sceneWith(ball);
        paint(painted, 0.1, [](Vec2 at) { return at.y > 8; });
        for (const Scene& scene : {painted, sceneWith(ball, {{Segment{{0, 8}, {10, 8}}}})}) {
            EXPECT_CLOSE(placeOf(oneAt(scene, 1)), 6, 8 - 3 * std::numbers::sqrt3 + kGravity / 2, 1e-3);
        }
    }
}

TEST(Walls, AParticleBornInOneStaysThere) {
    Scene scene = sceneWith({.position = {5, 9}, .speed = 4, .radius = 0.1});
    paint(scene, 1, [](Vec2 at) { return at.y > 8; });
    EXPECT_EQ(oneAt(scene, 100), (Particle{.x = 5, .y = 9}));
}

TEST(Walls, ABallTooLargeForItsCageStops) {
    const Scene scene = sceneWith({.position = {5.1, 5}, .angle = 70, .speed = 300, .radius = 2},
                                  {{Polygon{{{{4, 4}}, {{6.5, 5}}, {{4, 6}}}}}});
    EXPECT_EQ(velocityOf(oneAt(scene, 1e9)), Vec2(0, 0));
}

TEST(Walls, ABallThatJustFitsAShaftFallsDownIt) {
    Scene scene = sceneWith({.position = {4.5, 1}, .speed = 2, .radius = 0.5});
    paint(scene, 1, [](Vec2 at) { return at.x != 4.5; });
    EXPECT_CLOSE(placeOf(oneAt(scene, 1)), 4.5, 1 + kGravity / 2, 1e-3);
}

}  // namespace
}  // namespace cellray::test
