#include <gtest/gtest.h>

#include <algorithm>
#include <cellray/cellray.hpp>
#include <cmath>

#include "engine/live.hpp"
#include "gl/context.hpp"
#include "output/camera.hpp"
#include "output/metering_times.hpp"

namespace cellray {
namespace {

constexpr int kWidth = 160;

Scene makeLampScene() { return {.lights = {{.position = {5, 4}}}, .rays = 5000}; }

/// A laser that is absorbed after `length`.
Scene makeShortLaserScene(Vec2 position, double length) {
    return {.shapes = {{Segment{position + Vec2(length, -1), position + Vec2(length, 1)}, "absorber"}},
            .lights = {{.position = position, .spread = 0, .power = 1e-5, .rays = 1}}};
}

double computeStillExposure(const Scene& scene, double time) {
    Tracer tracer({.backend = Backend::cpu});
    tracer.load(scene, time);
    return automaticExposure(tracer.render(frameOf(scene.world.bounds, kWidth)));
}

double computeHeldExposure(const Scene& scene, FrameRange frames = {0, 1}) {
    Tracer tracer({.backend = Backend::cpu});
    ExportOptions options{.width = kWidth};
    options.frames = frames;
    Camera camera(scene, options, tracer);
    camera.holdExposure({});
    return camera.exposureFor({});
}

void expectExposedFor(const Scene& scene, double time, double tolerance = 0.05) {
    EXPECT_NEAR(computeHeldExposure(scene) / computeStillExposure(scene, time), 1, tolerance);
}

TEST(Metering, EveryPixelCounts) {
    constexpr int kColumnCount = 500;
    constexpr int kRowCount = 200;
    Fluence fluence{kColumnCount, kRowCount, std::vector<float>(std::size_t{3} * kColumnCount * kRowCount)};
    EXPECT_EQ(automaticExposure(fluence), 1);
    for (std::size_t i = fluence.rgb.size(); i-- > 0; i -= std::min<std::size_t>(i, 2998)) {
        fluence.rgb[i] = 0.003F;
        EXPECT_NEAR(automaticExposure(fluence) * 0.003, 2.5, 0.005) << i;
        fluence.rgb[i] = 0;
    }
}

TEST(Metering, UniformLightGetsTheMiddleToneAtAnyLevel) {
    for (int exponent = -300; exponent <= 300; exponent += 7) {
        const auto level = static_cast<float>(std::pow(10, exponent / 10.0));
        const Fluence fluence{3, 70, std::vector<float>(std::size_t{3} * 3 * 70, level)};
        EXPECT_NEAR(automaticExposure(fluence) * level, 0.25, 0.0005) << level;
    }
}

TEST(Metering, ShortLaserIsVisibleAtAnyPosition) {
    Tracer tracer({.backend = Backend::cpu});
    for (int i = 0; i < 5; ++i) {
        ExportOptions options{.width = 1280};
        options.style.geometry = false;
        const Image image = renderImage(makeShortLaserScene({1 + 2.3 * i, 1 + 1.7 * i}, 0.03), options, tracer);
        EXPECT_GT(std::ranges::max(image.pixels, {}, &Pixel::g).g, 200) << i;
    }
}

TEST(Metering, BackEndsGiveTheSameBits) {
    const gl::HeadlessContext context;
    Tracer gpu({.useCurrentContext = true});
    Tracer cpu({.backend = Backend::cpu});
    for (const Scene& scene : {makeLampScene(), makeShortLaserScene({15.9, 8.9}, 0.05)}) {
        const Frame frame = frameOf(scene.world.bounds, 331);
        gpu.load(scene);
        cpu.load(scene);
        EXPECT_EQ(LivePicture(gpu, frame).take().exposure, automaticExposure(cpu.render(frame)));
    }
}

TEST(AnimationExposure, SuitsAFlashAtAKey) {
    Scene scene = makeLampScene();
    scene.animation = {{"lights[0].power", {{0, {1}}, {1.1, {1}}, {1.2, {100}}, {1.3, {1}}, {8, {1}}}}};
    expectExposedFor(scene, 1.2);
    EXPECT_EQ(computeHeldExposure(scene, {100, 200}), computeHeldExposure(scene, {0, 1}));
}

TEST(AnimationExposure, SuitsAFlashThatEndsInAJump) {
    Scene scene = makeLampScene();
    scene.animation = {{"lights[0].power", {{1.1, {1}}, {1.2, {100}}, {1.2, {1}}, {8, {1}}}}};
    expectExposedFor(scene, 1.1999);
}

TEST(AnimationExposure, SuitsOneFlashAmongManyKeys) {
    for (const bool usesColor : {false, true}) {
        Scene scene = makeLampScene();
        Track track{usesColor ? "lights[0].color" : "lights[0].power"};
        for (int i = 0; i < 1000; ++i)
            track.keys.push_back(
                {i / 10.0, std::vector<double>(usesColor ? 3 : 1, i == 377 ? 100 : 1 + i % 3)});
        scene.animation = {track};
        EXPECT_LT(listMeteringTimes(scene).size(), 100);
        expectExposedFor(scene, 37.7);
    }
}

TEST(AnimationExposure, SuitsALightThatCrossesTheViewBetweenKeys) {
    Scene scene = makeLampScene();
    scene.lights.push_back({.spread = 0, .power = 10, .rays = 1});
    scene.animation = {{"lights[1].position", {{1.1, {1, -50}}, {1.3, {1, 59}}, {8, {1, 59}}}}};
    expectExposedFor(scene, 1.2);
}

TEST(AnimationExposure, SuitsThePeakOfAGlowingStream) {
    Scene scene{.emitters = {{.position = {8, 4}, .count = 20, .rate = 2, .light = 1, .rays = 200}},
                .gravity = {0, 0}};
    expectExposedFor(scene, 10);
    scene.emitters[0].lifetime = 3.2;
    expectExposedFor(scene, 3.1);
}

TEST(AnimationExposure, DoesNotSimulateToTheEndOfALongLifetime) {
    Scene scene{.emitters = {{.position = {8, 4}, .speed = 3, .lifetime = 100, .light = 1}}};
    scene.world.edges = "absorber";
    const double expected = computeHeldExposure(scene);
    scene.emitters[0].lifetime = 1e6;
    EXPECT_LE(listMeteringTimes(scene).back(), kMaxMeteredParticleTime);
    EXPECT_EQ(computeHeldExposure(scene), expected);
}

TEST(AnimationExposure, DoesNotSimulateToALateKey) {
    // Loading this scene at the key's time throws, because the emitter would have made too many particles.
    Scene scene = makeLampScene();
    scene.emitters = {{.position = {8, 4}, .rate = 1000, .lifetime = 0.002, .light = 1e-9, .rays = 1}};
    scene.animation = {{"lights[0].power", {{0, {1}}, {1e12, {100}}}}};
    EXPECT_NEAR(computeStillExposure(scene, 0) / computeHeldExposure(scene), 100, 5);
}

TEST(AnimationExposure, StaticLightIsMeteredOnce) {
    Scene scene = makeLampScene();
    scene.labels = {{"a"}};
    scene.emitters = {{.lifetime = 5}};
    scene.animation = {{"labels[0].angle", {{0, {0}}, {5, {90}}}}};
    EXPECT_EQ(listMeteringTimes(scene), std::vector{0.0});
    EXPECT_EQ(computeHeldExposure(scene), computeStillExposure(scene, 0));
}

}  // namespace
}  // namespace cellray
