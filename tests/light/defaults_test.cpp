// Readings and images that must be right with no option given.
#include <cellray/scene_file.hpp>
#include <cmath>

#include "light/random_transform.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

double sumReadings(const std::vector<std::vector<double>>& readings) {
    double sum = 0;
    for (const std::vector<double>& bins : readings) sum += bins.at(0);
    return sum;
}

Scene makeLightGuide(double thickness) {
    return {.shapes = {makePolygon({{2, 4.5 - thickness / 2},
                                    {14, 4.5 - thickness / 2},
                                    {14, 4.5 + thickness / 2},
                                    {2, 4.5 + thickness / 2}},
                                   "glass")},
            .lights = {{.position = {2 - thickness / 20, 4.5}, .spread = 90}},
            .detectors = {{"exit", {14.01, 0}, {14.01, 9}}},
            .rays = 200};
}

TEST(AutomaticBounces, ALightGuideDeliversAllOfItsLight) {
    for (const double thickness : {0.2, 0.004}) {
        Tracer tracer = cpuTracer(makeLightGuide(thickness));
        EXPECT_NEAR(tracer.measure()[0][0], 1, 1e-6) << thickness;
        EXPECT_THAT(tracer.getNotes(), testing::IsEmpty());
    }
}

TEST(AutomaticBounces, AGuideThatThePilotMissesIsNotTruncated) {
    Scene scene = makeLightGuide(0.02);
    scene.lights.insert(scene.lights.begin(), 3000, {.position = {1, 1}, .angle = 180, .spread = 0, .rays = 1});
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 1, 1e-6);
}

TEST(AutomaticBounces, AGuideBesideTrappedLightIsNotTruncated) {
    Scene scene = makeLightGuide(0.1);
    scene.shapes.push_back({Circle{{8, 2}, 1}});
    scene.lights.push_back({.position = {8.2, 2}});
    Tracer tracer = cpuTracer(scene);
    EXPECT_NEAR(tracer.measure()[0][0], 1, 1e-6);
    EXPECT_NEAR(tracer.getBounceLimit().trappedFraction, 0.5, 0.05);
}

TEST(AutomaticBounces, ALossyCavitySumsItsWholeSeries) {
    const Scene scene = sceneOf(R"("world": {"edges": "silver"}, "rays": 1,
        "materials": {"silver": {"type": "mirror", "reflectance": 0.995}},
        "lights": [{"type": "point", "position": [1, 4], "spread": 0}],
        "detectors": [{"name": "middle", "from": [8, 0], "to": [8, 9]}])");
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 1 / (1 - 0.995), 0.02);
}

TEST(AutomaticBounces, LightThatOutlastsThePilotButDecaysIsNotTruncated) {
    const Scene scene{.world = {.edges = "mirror"},
                      .lights = {{.position = {1, 4}, .spread = 0, .rays = 1}},
                      .detectors = {{"middle", {8, 0}, {8, 9}}},
                      .decay = 1e-5};
    Tracer tracer = cpuTracer(scene);
    EXPECT_NEAR(tracer.measure()[0][0], 1 / 16e-5, 1e-3 / 16e-5);
    EXPECT_THAT(tracer.getNotes(), testing::IsEmpty());
}

TEST(AutomaticBounces, LightTrappedOutsideTheWorldIsLimitedToo) {
    const Scene scene{
        .shapes = {{Circle{{-5, 4.5}, 2}, "glass"}}, .lights = {{.position = {-3.3, 4.5}}}, .rays = 100};
    const BounceLimit limit = cpuTracer(scene).getBounceLimit();
    EXPECT_EQ(limit.count, 16);
    EXPECT_NEAR(limit.trappedFraction, 1 - std::asin(2 / 1.5 / 1.7) / (90 * kDegree), 0.03);
}

TEST(AutomaticBounces, TrappedLightGetsSixteenAndANote) {
    Scene scene{.world = {.edges = "mirror"}, .lights = {{.position = {3, 2}}}, .rays = 100};
    for (int i = 0; i < 2; ++i) {
        const Tracer tracer = cpuTracer(scene);
        EXPECT_EQ(tracer.getBounceLimit().count, 16);
        EXPECT_THAT(tracer.getNotes(), testing::ElementsAre(testing::HasSubstr("16 bounces")));
        scene.world.edges.reset();
        scene.shapes = {{Circle{{4, 3}, 2}}};
    }
    scene.bounces = 5;
    EXPECT_EQ(cpuTracer(scene).getBounceLimit().count, 5);
    EXPECT_THAT(cpuTracer(scene).getNotes(), testing::IsEmpty());
}

TEST(AutomaticBounces, AreTheSameAtAllTimesAndFollowEdits) {
    Scene scene{.shapes = {{Circle{{8, 4}, 2}}}, .lights = {{.position = {1, 4}}}, .rays = 100};
    Tracer tracer = cpuTracer(scene);
    EXPECT_GT(tracer.getBounceLimit().count, 16);
    scene.animation = {{"lights[0].position", {{0, {1, 4}}, {1, {8, 4}}}}};
    for (const double time : {0.0, 1.0}) {
        tracer.load(scene, time);
        EXPECT_EQ(tracer.getBounceLimit().count, 16) << time;
        EXPECT_EQ(tracer.paths(), cpuTracer(scene, Drawing::automatic, time).paths());
    }
    scene.shapes[0].geometry = Circle{{8, 8}, 1};
    tracer.load(scene);
    EXPECT_GT(tracer.getBounceLimit().count, 16);
}

TEST(Sampling, AWeakLightBesideAStrongOneReadsItsShare) {
    for (const double power : {1e5, 1e12}) {
        const Scene scene{.lights = {{.position = {1, 1}, .angle = 90, .spread = 0, .power = power},
                                     {.position = {10, 4.5}, .power = 1e-3}},
                          .detectors = {{"weak", {14, 4}, {14, 5}}, {"strong", {0, 5}, {2, 5}}},
                          .rays = 40'000};
        const auto readings = cpuTracer(scene).measure();
        EXPECT_NEAR(readings[0][0] / 1e-3, std::atan(0.125) / std::numbers::pi, 1 / 2000.0) << power;
        EXPECT_NEAR(readings[1][0] / power, 1, 1e-6);
    }
}

TEST(Sampling, ManyLightsUseDifferentAnglesPositionsAndWavelengths) {
    Scene scene{.materials = {{"longPass", {.type = MaterialType::absorber, .band = Band{380, 680}}}},
                .detectors = {{"screen", {14, 4}, {14, 5}}},
                .rays = 3000};
    scene.lights.assign(3000, {.position = {2, 4.5}});
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 3000 * std::atan(0.5 / 12) / std::numbers::pi, 2);
    scene.lights.assign(
        3000, {.type = LightType::beam, .position = {2, 4.5}, .spread = 0, .width = 4, .emission = Spectrum{}});
    scene.shapes = {{Segment{{8, 0}, {8, 9}}, "longPass"}};
    EXPECT_NEAR(cpuTracer(scene).measure()[0][0], 3000 / 16.0, 6);
}

TEST(Detectors, ASharedEndCountsOnce) {
    for (int seed = 0; seed < 100; ++seed) {
        for (const Vec2 end : {Vec2{0, 3}, Vec2{2, 2}, Vec2{2, -1}}) {
            Scene scene{.lights = {{.position = {-3, 0}, .spread = 0, .rays = 1}},
                        .detectors = {{"a", {0, -3}, {0, 0}}, {"b", {0, 0}, end}}};
            if (seed % 2 == 1) std::swap(scene.detectors[1].from, scene.detectors[1].to);
            ASSERT_NEAR(sumReadings(cpuTracer(RandomTransform(seed).apply(scene)).measure()), 1, 1e-6) << seed;
        }
    }
}

TEST(Detectors, CountOnlyLightThatHasArrivedIfAsked) {
    const Scene scene{.shapes = {makePolygon({{4, 0}, {8, 0}, {8, 9}, {4, 9}}, "glass")},
                      .lights = {{.position = {2, 4.5}, .spread = 0, .rays = 1}},
                      .detectors = {{"screen", {14, 4}, {14, 5}}},
                      .lightSpeed = 2};
    EXPECT_EQ(cpuTracer(scene, Drawing::automatic, 6.99).measureArrived()[0][0], 0);
    EXPECT_EQ(cpuTracer(scene, Drawing::automatic, 7.01).measureArrived()[0][0], 1);
    EXPECT_EQ(cpuTracer(scene).measure()[0][0], 1);
}

TEST(Detectors, RotatingOrTranslatingASceneChangesNoReading) {
    Scene scene{.shapes = {{Lens{{-1, 0}, 10, 3, 0.8, {4, -4}}, "glass"},
                           {Parabola{{4, -2}, {5, 0}, {4, 2}}, "mirror"},
                           makePolygon({{1, 1}, {2, 3}, {0, 3}}, "water"),
                           {Segment{{2, -3}, {2, -1}}, "absorber"}},
                .lights = {{.position = {-5, 0.3}, .spread = 70}},
                .detectors = {{"a", {3, -2}, {3, 0}}, {"b", {3, 0}, {3, 3}}, {"c", {-6, -4}, {-6, 4}}},
                .rays = 3000,
                .decay = 0.02};
    const auto expected = cpuTracer(RandomTransform(0).apply(scene)).measure();
    for (int seed = 1; seed < 30; ++seed) {
        const auto readings = cpuTracer(RandomTransform(seed).apply(scene)).measure();
        for (std::size_t i = 0; i < expected.size(); ++i) {
            EXPECT_GT(expected[i][0], 0.01);
            EXPECT_NEAR(readings[i][0], expected[i][0], 1.0 / 3000) << seed;
        }
    }
}

TEST(Filters, TakeAColorChannelByChannel) {
    Scene scene{.materials = {{"red", {.type = MaterialType::absorber, .band = Band{600, 780, true}}}},
                .shapes = {{Segment{{8, 0}, {8, 9}}, "red"}},
                .lights = {{.type = LightType::beam, .position = {1, 4.5}, .spread = 0, .width = 4}},
                .detectors = {{"screen", {10, 0}, {10, 9}}},
                .rays = 4000};
    for (const Color color : {Color{1, 0, 0}, Color{0, 1, 0}, Color{0.5, 1, 0.5}}) {
        scene.lights[0].emission = color;
        Tracer tracer = cpuTracer(scene);
        EXPECT_NEAR(tracer.measure()[0][0], color.r / (color.r + color.g + color.b), 1e-3);
        const Fluence fluence = tracer.render(frameOf(scene.world.bounds, 160));
        EXPECT_LT(distance(meanOf(fluence, 30, 30, 20, 30) * 4.0, color), 0.02);
        EXPECT_LT(distance(meanOf(fluence, 110, 30, 20, 30) * 4.0, Color{color.r, 0, 0}), 0.02);
    }
}

TEST(WhiteLight, IsWhiteUntilItIsDispersed) {
    Scene scene{
        .materials = {{"flint", {.type = MaterialType::glass, .index = 1.6, .abbe = 30}}},
        .shapes = {makePolygon({{6, 1}, {6, 7}, {12, 7}}, "flint")},
        .lights =
            {{.type = LightType::beam, .position = {1, 4.5}, .spread = 0, .width = 2, .emission = Spectrum{}}},
        .rays = 6};
    const auto countWhiteVertices = [&] {
        Tracer tracer = cpuTracer(scene);
        return std::ranges::count_if(tracer.paths(), [&](const Vertex& vertex) {
            return distance(tracer.rayColor(vertex) * 6.0, Color{1}) < 1e-3;
        });
    };
    // Normal incidence and total reflection keep the wavelengths together.
    EXPECT_EQ(countWhiteVertices(), 6 * 5);
    const Color drawn = meanOf(cpuTracer(scene).render(frameOf(scene.world.bounds, 160)), 20, 34, 10, 4);
    EXPECT_LT(distance(drawn / drawn.g, Color{1}), 1e-3);
    scene.lights[0].angle = 5;
    EXPECT_EQ(countWhiteVertices(), 6);
}

TEST(Precision, PositionsAreRelativeToTheWorldsOrigin) {
    const Vec2 origin(5e6);
    const Scene scene{.world = {{origin, {16, 9}}},
                      .shapes = {{Segment{origin + Vec2{6.2, 2.2}, origin + Vec2{10.2, 6.2}}}}};
    EXPECT_TRUE(isNear(placeOf(shoot(scene, origin + Vec2{1.2, 4.3}, 0).at(1)), origin + Vec2{8.3, 4.3}, 1e-5));
}

TEST(Precision, FluenceScalesWithPowerOverTheRangeOfFloats) {
    for (const auto& [side, power] : {std::pair{1e12, 1e-22}, {1.0, 1e-30}, {1e-9, 1e12}}) {
        const Scene scene{.world = {{{0, 0}, Vec2(side)}},
                          .lights = {{.type = LightType::beam,
                                      .position = {0, side / 2},
                                      .spread = 0,
                                      .width = side,
                                      .power = power}},
                          .rays = 2000};
        EXPECT_NEAR(
            meanOf(cpuTracer(scene).render(frameOf(scene.world.bounds, 64)), 8, 8, 48, 48).g * side / power, 1,
            1e-3)
            << side;
    }
}

}  // namespace
}  // namespace cellray
