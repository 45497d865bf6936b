// The same bits on both back ends, however the work is cut up and whatever was loaded before.
#include <glad/gl.h>
#include <gtest/gtest-spi.h>
#include <hwy/targets.h>

#include <cellray/verify.hpp>

#include "gl/context.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

/// Adds one of everything. Each set of features takes seconds to compile, so most tests share this one.
Scene withEveryFeature(Scene scene) {
    const Scene extras = sceneOf(R"("materials": {"x-split": {"type": "splitter", "band": [400, 600]},
            "x-thin": {"type": "ideal_lens", "focal_length": 2}},
        "cells": {"size": 1, "legend": {"#": "diffuse"}, "rows": ["#"]})");
    scene.materials.insert(extras.materials.begin(), extras.materials.end());
    const auto [origin, size] = scene.world.bounds;
    if (scene.cells.grid.empty()) {
        scene.cells = extras.cells;
        scene.cells.size = size.x / 32;
    }
    for (const char* material : {"glass", "x-split"})
        scene.shapes.push_back({Circle{origin + size * 0.1, size.x / 30}, material});
    scene.shapes.push_back({Segment{origin + size * 0.2, origin + size * 0.25}, "x-thin"});
    scene.lights.push_back({.position = origin + size * 0.3, .rays = 5, .emission = Spectrum{}});
    return scene;
}

testing::AssertionResult agree(Tracer& first, Tracer& second, const Frame& frame) {
    const Comparison comparison = compare(first, second, frame);
    if (const auto& difference = comparison.difference) {
        return testing::AssertionFailure()
               << difference->place << ": " << difference->first << " against " << difference->second;
    }
    return testing::AssertionResult(comparison.vertices > 0);
}

testing::AssertionResult agreeOn(const Scene& scene, Tracer& tracer, Drawing drawing = Drawing::automatic,
                                 double time = 0) {
    tracer.load(scene, time);
    Tracer fresh = cpuTracer(scene, drawing, time);
    return agree(tracer, fresh, frameOf(scene.view.value_or(scene.world.bounds), 150));
}

/// Makes the kinds of edit that a user does, and compares with a fresh tracer after each.
void expectEditsToLoad(Tracer& tracer) {
    Scene scene = withEveryFeature(sceneOf(R"("world": {"edges": "mirror"}, "rays": 300, "bounces": 16,
        "cells": {"size": 0.1, "legend": {"#": "diffuse", "g": "glass"}, "rows": ["#g"]},
        "materials": {"body": {"type": "glass"}},
        "shapes": [{"type": "circle", "center": [9, 4], "radius": 2, "material": "body"}],
        "detectors": [{"name": "d", "from": [12, 1], "to": [12, 8], "bins": 4}],
        "lights": [{"type": "point", "position": [4, 4]}])"));
    const auto resize = [&](int columns, int rows) {
        scene.cells.columns = columns;
        scene.cells.rows = rows;
        scene.cells.grid.resize(std::size_t{1} * columns * rows);
    };
    const auto paint = [&](int first, int count, int what) {
        std::fill_n(&scene.cells.grid.at(first), count, what);
    };
    const std::vector<std::function<void()>> edits{
        [] {},
        [&] { resize(160, 90); },
        [&] { paint(160 * 30 + 20, 50, 1); },
        [&] { paint(160 * 80 + 100, 300, 2), tracer.load(scene), paint(160 * 10, 90, 1); },
        [&] { paint(160 * 30 + 30, 20, 0); },
        [&] { scene.cells.legend[1].material = "mirror"; },
        [&] { std::get<Circle>(scene.shapes[0].geometry).center.x = 7; },
        [&] { scene.materials["body"].index = 2; },
        [&] { scene.materials["body"].type = MaterialType::mirror; },
        [&] { scene.materials["x-thin"].focalLength = -1; },
        [&] { std::swap(scene.shapes[0], scene.shapes[1]); },
        [&] { scene.cells.size = 0.05; },
        [&] { resize(90, 160); },
        [&] {
            scene.world.bounds = {{-1, -1}, {20, 12}};
        },
        [&] {
            scene.lights.insert(scene.lights.end(), 40, {.position = {3, 7}, .emission = Spectrum{3000}});
        },
        [&] { scene.detectors[0].bins = 9; },
        [&] { scene.cells.size = 0.01, resize(1900, 1150); },  // Large enough for blocks.
        [&] { paint(1900 * 600, 1900 * 19 + 400, 1); },
        [&] { paint(1900 * 600 + 100, 1900 * 18, 0); },
        [&] { std::get<Circle>(scene.shapes[1].geometry).center.y = 3; },
        [&] { scene = withManyPieces(scene); },
        [&] { std::get<Circle>(scene.shapes[1].geometry).center.y = 5; },
        [&] {
            std::get<Circle>(scene.shapes[1].geometry) = {{9, 8}, 0.1};
        },
        [&] {
            std::get<Circle>(scene.shapes[1].geometry) = {{9, 30}, 22};  // Outgrows its rows' lists.
        },
        [&] {
            scene.emitters = {{.position = {9, 8.5}}};
        },
        [&] { scene.shapes.resize(4); },
        [&] { tracer.load({}); },
        [&] { resize(2, 1); }};
    for (std::size_t i = 0; i < edits.size(); ++i) {
        edits[i]();
        ASSERT_TRUE(agreeOn(scene, tracer)) << "edit " << i;
    }
}

TEST(Cpu, LoadsEditsAsAFreshTracerWould) {
    Tracer tracer({.backend = Backend::cpu});
    expectEditsToLoad(tracer);
}

TEST(Cpu, BitsIgnoreThreadsAndBatches) {
    for (const Drawing drawing : kDrawings) {
        for (int seed = 0; seed < 6; ++seed) {
            Tracer tracer({.backend = Backend::cpu,
                           .threads = 1 + seed % 2,
                           .batchRays = 1U + 37 * seed,
                           .drawing = drawing});
            EXPECT_TRUE(agreeOn(randomScene(seed), tracer, drawing)) << "seed " << seed;
        }
    }
}

TEST(Cpu, BitsIgnoreTheInstructionSet) {
    for (int seed = 0; seed < 12; ++seed) {
        const Scene scene = randomScene(seed);
        const auto results = [&](std::int64_t targets) {
            hwy::SetSupportedTargetsForTest(targets);
            Tracer tracer = cpuTracer(scene, kDrawings.at(seed % kDrawings.size()));
            auto all =
                std::tuple{tracer.paths(), tracer.measure(), tracer.render(frameOf(scene.world.bounds, 150))};
            hwy::SetSupportedTargetsForTest(0);
            return all;
        };
        // Each bit is an instruction set, and the lowest is the best.
        const std::int64_t supported = hwy::SupportedTargets();
        const auto best = results(supported);
        for (std::int64_t fewer = supported & (supported - 1); fewer != 0; fewer &= fewer - 1) {
            EXPECT_TRUE(results(fewer) == best) << "seed " << seed << ", " << hwy::TargetName(fewer & -fewer);
        }
    }
}

class Gpu : public testing::Test {
protected:
    Gpu() {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(
            [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void*) {
                if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
                    ADD_FAILURE() << message;
            },
            nullptr);
    }

    static Tracer gpu(Drawing drawing = Drawing::automatic, std::uint32_t batchRays = 0) {
        return Tracer({.useCurrentContext = true, .batchRays = batchRays, .drawing = drawing});
    }

private:
    gl::HeadlessContext context_;
};

TEST_F(Gpu, ErrorsFailATest) { EXPECT_NONFATAL_FAILURE(glEnable(0), ""); }

TEST_F(Gpu, MatchesTheCpuOnRandomScenes) {
    for (const Drawing drawing : kDrawings) {
        Tracer tracer = gpu(drawing, drawing == Drawing::strips ? 333 : 0);
        for (int seed = 0; seed < 10; ++seed) {
            Scene scene = withEveryFeature(randomScene(100 * static_cast<int>(drawing) + seed));
            const auto [origin, size] = scene.world.bounds;
            if (seed % 3 == 1) scene.view = Rect{origin + size * 0.3, size * 0.4};
            if (seed % 2 == 0) scene = withManyPieces(scene);
            if (seed % 4 == 1) scene.lightSpeed = size.x;
            EXPECT_TRUE(agreeOn(scene, tracer, drawing, 1)) << "seed " << seed;
        }
    }
}

TEST_F(Gpu, MatchesTheCpuOverSeveralBandsOfEachWidth) {
    const Scene scene = withEveryFeature({.world = {.edges = "mirror"},
                                          .lights = {{.position = {11, 7}}},
                                          .rays = 3000,
                                          .bounces = 3,
                                          .decay = 0.1});
    for (const Drawing drawing : {Drawing::ditheredStrips, Drawing::sampledStrips}) {
        Tracer tracer = gpu(drawing);
        tracer.load(scene);
        Tracer cpu = cpuTracer(scene, drawing);
        EXPECT_TRUE(agree(tracer, cpu, frameOf(scene.world.bounds, 1100)));
    }
}

TEST_F(Gpu, MatchesTheCpuOverAThousandChaoticBounces) {
    Tracer tracer = gpu();
    EXPECT_TRUE(agreeOn(sceneOf(R"("world": {"edges": "mirror"}, "rays": 150, "bounces": 1000,
        "shapes": [{"type": "circle", "center": [5, 4], "radius": 2, "material": "mirror"},
                   {"type": "circle", "center": [11, 5], "radius": 1.5, "material": "mirror"}],
        "lights": [{"type": "point", "position": [8, 2]}])"),
                        tracer));
}

// llvmpipe ends a shader's loops after 65,535 passes, and says nothing.
TEST_F(Gpu, MatchesTheCpuPastTheDriversLoopLimit) {
    Tracer tracer = gpu();
    Scene crowded = sceneOf(
        R"("rays": 9, "bounces": 2, "lights": [{"type": "point", "position": [7, 5], "spread": 0.02}])");
    crowded.shapes.assign(70'000, {Segment{{9, 5}, {9, 5.0001}}, "absorber"});
    crowded.shapes.insert(crowded.shapes.begin(), {Circle{{9, 5}, 1e-3}, "water"});
    EXPECT_TRUE(agreeOn(withEveryFeature(crowded), tracer));

    crowded.shapes.clear();
    for (int i = 0; i < 5000; ++i) crowded.shapes.push_back({Circle{{9, 5}, 1 - 1e-7 * i}, "glass"});
    EXPECT_TRUE(agreeOn(crowded, tracer));

    Scene endless = withEveryFeature(sceneOf(R"("world": {"edges": "mirror"}, "rays": 2, "bounces": 10000,
        "lights": [{"type": "beam", "position": [7, 7], "width": 1}])"));
    EXPECT_TRUE(agreeOn(endless, tracer));
}

TEST_F(Gpu, MatchesTheCpuWhereSumsCarry) {
    const Scene scene = withEveryFeature({.lights = {{.position = {1, 7}, .spread = 0}},
                                          .detectors = {{"d", {9, 0}, {9, 9}}},
                                          .rays = 20'000,
                                          .bounces = 1});
    for (const Drawing drawing : {Drawing::lines, Drawing::sampledStrips}) {
        Tracer tracer = gpu(drawing);
        EXPECT_TRUE(agreeOn(scene, tracer, drawing));
    }
}

TEST_F(Gpu, LoadsEditsAsAFreshTracerWould) {
    Tracer tracer = gpu();
    expectEditsToLoad(tracer);
}

}  // namespace
}  // namespace cellray
