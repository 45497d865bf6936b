// Pictures of light: against closed forms, and strips against plain lines.
#include <fmt/core.h>

#include <cellray/scene_file.hpp>
#include <cellray/verify.hpp>
#include <cmath>
#include <glm/geometric.hpp>
#include <set>

#include "cpu/survey.hpp"
#include "engine/engine.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

Fluence draw(Scene scene, Drawing drawing, int longerSide = 256, double time = 0) {
    if (drawing == Drawing::sampledStrips) scene.rays *= 5;  // It is meant for the highest counts.
    return cpuTracer(scene, drawing, time).render(frameOf(scene.view.value_or(scene.world.bounds), longerSide));
}

/// The integral of fluence over the whole of a picture of the default world.
Color totalOf(const Fluence& fluence) { return meanOf(fluence) * (16.0 * 9); }

Scene room() {
    return sceneOf(R"("world": {"edges": "silver"}, "rays": 12000, "bounces": 3,
        "materials": {"silver": {"type": "mirror", "reflectance": 0.8}, "tinted": {"type": "glass", "abbe": 20}},
        "shapes": [{"type": "circle", "center": [10, 5], "radius": 2.5, "material": "tinted"}],
        "lights": [{"type": "point", "position": [4.1, 3.3], "color": [1, 0.6, 0.2]}])");
}

class Drawn : public testing::TestWithParam<Drawing> {};

TEST_P(Drawn, APointLightFallsOffAsOneOverItsDistance) {
    for (const auto& [side, decay] : {std::pair{192, 0.0}, {333, 0.3}}) {
        const Vec2 light{7.3, 4.2};
        const Scene scene{.lights = {{.position = light, .power = 2}}, .rays = 200'000, .decay = decay};
        const Frame frame = frameOf(scene.world.bounds, side);
        const Fluence fluence = draw(scene, GetParam(), side);
        double squares = 0;
        double worst = 0;
        int count = 0;
        for (int y = 3; y < frame.height - 3; y += 3) {
            for (int x = 3; x < frame.width - 3; x += 3) {
                const double r = distance(frame.origin + Vec2{x + 0.5, y + 0.5} * frame.pixel, light);
                if (r < 1) continue;
                const double error = fluence.at(x, y)[1] * std::numbers::pi * r * std::exp(decay * r) - 1;
                squares += error * error;
                worst = std::max(worst, std::abs(error));
                ++count;
            }
        }
        // Sampling is chosen only at seven times this many rays to a pixel.
        const double noise = GetParam() == Drawing::sampledStrips ? 2 : 1;
        EXPECT_LT(std::sqrt(squares / count), 0.012 * noise) << side;
        EXPECT_LT(worst, GetParam() >= Drawing::ditheredStrips ? 0.15 * noise : 0.07) << side;
    }
}

TEST_P(Drawn, ABeamIsAsBrightAtEveryAngle) {
    for (const double angle : {0.0, 7.0, 30.0, 43.0, 45.0, 47.0, 90.0, 135.0, 180.0, 200.0, 268.0, 315.0}) {
        const Vec2 start = Vec2{8, 4.5} - 3.0 * Vec2{std::cos(angle * kDegree), std::sin(angle * kDegree)};
        const Scene scene{.lights = {{LightType::beam, start, angle, 0, 2}}, .rays = 4000, .decay = 0.2};
        EXPECT_NEAR(meanOf(draw(scene, GetParam()), 124, 68, 8, 8).r / (0.5 * std::exp(-0.6)), 1, 0.015)
            << angle;
    }
}

TEST_P(Drawn, AllLightInAClosedRoomIsLostToDecay) {
    // What is lost at a place is its fluence times the decay.
    for (const double decay : {0.1, 1.0, 5.0}) {
        Scene scene = room();
        scene.world.edges = "mirror";
        scene.rays = 2000;
        scene.bounces = 1000;
        scene.decay = decay;
        const Color lost = totalOf(draw(scene, GetParam())) * decay;
        EXPECT_LT(distance(lost, Color{1, 0.6, 0.2}), 0.012) << decay;
    }
}

TEST_P(Drawn, WhiteLightSumsToWhiteAndBlackBodiesRunFromRedToBlue) {
    const auto colorOf = [&](const Emission& emission) {
        const Scene scene{
            .lights =
                {{.type = LightType::beam, .position = {2, 4}, .spread = 0, .width = 2, .emission = emission}},
            .rays = 5000};
        return totalOf(draw(scene, GetParam(), 64)) / 14.0;
    };
    EXPECT_LT(distance(colorOf(Spectrum{}), Color{1}), 0.015);
    // Planck's curve at these temperatures, through the CIE 1931 observer into sRGB, at a luminance of 1.
    EXPECT_LT(distance(colorOf(Spectrum{2856}), Color{1.845, 0.826, 0.233}), 0.04);
    EXPECT_LT(distance(colorOf(Spectrum{10'000}), Color{0.872, 0.995, 1.429}), 0.04);
}

TEST_P(Drawn, LightInFlightIsSlowerInGlass) {
    const Scene scene =
        sceneOf(R"("light_speed": 2, "rays": 3000, "lights": [{"type": "beam", "position": [1, 4], "width": 2}],
        "shapes": [{"type": "polygon", "points": [[4, 0], [15, 0], [15, 9], [4, 9]], "material": "glass"}])");
    for (const auto& [time, length] : {std::pair{0.0, 0.0}, {1.0, 2.0}, {4.5, 7.0}, {100.0, 15.0}}) {
        EXPECT_NEAR(totalOf(draw(scene, GetParam(), 256, time)).g, length, 0.02) << time;
    }
}

TEST_P(Drawn, SumsDoNotOverflowWhereAllRaysMeet) {
    const Scene scene{.lights = {{.position = {1, 4.01}, .spread = 0}}, .rays = 300'000};
    EXPECT_NEAR(totalOf(draw(scene, GetParam(), 64)).g, 15, 0.01);
}

TEST_P(Drawn, AFaintLightShowsBesideAStrongOne) {
    const Scene scene = sceneOf(R"("lights": [{"type": "beam", "position": [1, 2], "width": 1, "rays": 100},
        {"type": "beam", "position": [1, 7], "width": 1, "power": 1e-4, "rays": 10000}])");
    EXPECT_NEAR(meanOf(draw(scene, GetParam()), 100, 108, 32, 8).g, 1e-4, 2e-6);
}

std::string nameOfRun(const testing::TestParamInfo<Drawing>& run) {
    return std::array{"Lines", "Strips", "DitheredStrips", "SampledStrips"}.at(run.index);
}

INSTANTIATE_TEST_SUITE_P(Every, Drawn, testing::ValuesIn(kDrawings), nameOfRun);

void expectLikeLines(const Scene& scene, double most = 0.03) {
    const Fluence lines = draw(scene, Drawing::lines);
    for (const Drawing drawing : std::span(kDrawings).subspan(1)) {
        const Fluence strips = draw(scene, drawing);
        EXPECT_LT(differenceOf(strips, lines, 16), most) << formatScene(scene);
        EXPECT_LT(distance(meanOf(strips), meanOf(lines)), most / 3 * length(meanOf(lines)))
            << formatScene(scene);
    }
}

TEST(Strips, MatchLinesAtAnyDecayAndTint) {
    for (const auto& [decay, absorption] :
         {std::pair{0.0, 0.0}, {0.002, 0.0}, {0.05, 0.01}, {0.5, 0.0}, {3.0, 0.0}, {0.0, 0.1}, {0.1, 2.0}}) {
        Scene scene = room();
        scene.decay = decay;
        scene.materials["tinted"].absorption = absorption;
        expectLikeLines(scene);
    }
}

TEST(Strips, MatchLinesForOneToFiveColoursAndSpectra) {
    Scene scene = room();
    for (const Emission& emission :
         {Emission{Color{0, 0.3, 1}}, {Wavelength{520}}, {Color{1, 0, 1}}, {Color{1}}, {Spectrum{4000}}}) {
        const auto count = static_cast<double>(scene.lights.size());
        scene.lights.push_back({.position = {2.9 * count, 8 - 1.3 * count}, .emission = emission});
        expectLikeLines(scene);
    }
}

TEST(Strips, MatchLinesInZoomedAndWidenedViews) {
    for (const Rect view : {Rect{{3, 2}, {3, 2}}, {{11, 4}, {2, 4}}, {{-8, -5}, {32, 20}}, {{14, 7}, {4, 4}}}) {
        Scene scene = room();
        scene.view = view;
        scene.decay = 0.1;
        expectLikeLines(scene);
    }
}

int widestStripOf(Tracer& tracer, const Frame& frame) {
    const Baked& baked = tracer.engine().baked();
    const Survey survey = surveyRays(baked, ExteriorTracer(baked), canvasOf(baked, frame));
    return 1 << planTiles(baked, frame, survey, tracer.engine().options().drawing)[0].canvas.topLevel;
}

TEST(Strips, WidenWithTheWork) {
    Scene scene = room();
    const Frame frame = frameOf(scene.world.bounds, 1920);
    for (const auto& [rays, width] : {std::pair{1000, 1}, {10'000, 8}, {1'000'000, 64}, {100'000'000, 128}}) {
        scene.rays = rays;
        Tracer tracer = cpuTracer(scene);
        EXPECT_EQ(widestStripOf(tracer, frame), width) << rays;
    }
}

TEST(Strips, NarrowOnesAloneMatchLines) {
    Scene scene = room();
    scene.rays = 3000;
    scene.decay = 0.2;
    const Frame frame = frameOf(scene.world.bounds, 500);
    Tracer tracer = cpuTracer(scene);
    ASSERT_EQ(widestStripOf(tracer, frame), 8);
    EXPECT_LT(differenceOf(tracer.render(frame), cpuTracer(scene, Drawing::lines).render(frame), 16), 0.02);
}

TEST(Strips, TheWidestMatchLines) {
    for (const Rect view : {Rect{{0, 0}, {16, 9}}, {{3, 2}, {5, 3}}, {{-1, -1}, {18, 11}}}) {
        for (const double decay : {0.0, 0.15}) {
            Scene scene = room();
            scene.decay = decay;
            scene.rays = 40'000;
            const Frame frame = frameOf(view, 1100);
            Tracer tracer = cpuTracer(scene, Drawing::sampledStrips);
            ASSERT_TRUE(view.size.x != 16 || widestStripOf(tracer, frame) == 128);
            const Fluence strips = tracer.render(frame);
            const Fluence lines = cpuTracer(scene, Drawing::lines).render(frame);
            EXPECT_LT(differenceOf(strips, lines, 32), 0.02) << view.size.x << " " << decay;
            EXPECT_NEAR(meanOf(strips).r / meanOf(lines).r, 1, 0.005) << view.size.x << " " << decay;
        }
    }
}

TEST_P(Drawn, LightIsRightUpToAMirrorOnThePicturesFarSide) {
    for (const double decay : {0.0, 0.05, 1.0}) {
        Scene scene = sceneOf(R"("world": {"edges": "mirror"}, "rays": 20000, "bounces": 1,
            "lights": [{"type": "beam", "position": [14, 4.5], "width": 2}])");
        scene.decay = decay;
        const Fluence fluence = draw(scene, GetParam(), 160);
        for (const int x : {132, 148, 156}) {
            const double toWall = 16 - (x + 2) / 10.0;
            const double back = std::exp(-decay * (2 + toWall));
            const double expected = (back + (toWall < 2 ? std::exp(-decay * (2 - toWall)) : 0)) / 2;
            EXPECT_NEAR(meanOf(fluence, x, 41, 4, 8).g / expected, 1, 0.02) << x << " " << decay;
        }
    }
}

TEST(Lines, HoldTheLightOfThePathsInRandomScenes) {
    for (int seed = 0; seed < 40; ++seed) {
        Scene scene = randomScene(seed);
        scene.materials["smoke"].absorption = scene.decay = 0;
        scene.rays = 100;
        Tracer tracer = cpuTracer(scene, Drawing::lines);
        const auto [origin, size] = scene.world.bounds;
        const Path all = tracer.paths();
        Color expected{0};
        bool isInside = true;
        double optical = 0;
        for (std::size_t i = 1; i < all.size(); ++i) {
            const Vertex& from = all[i - 1];
            if (all[i].vertex == 0) {
                optical = 0;
                continue;
            }
            isInside &= distance(placeOf(from), clamp(placeOf(from), origin, origin + size)) < 1e-4 * size.x;
            const double span = distance(placeOf(from), placeOf(all[i]));
            const double undispersed = std::clamp((all[i].dispersedAt - optical) / from.index, 0.0, span);
            optical += span * from.index;
            expected += (tracer.rayColor(from) * undispersed + tracer.rayColor(all[i]) * (span - undispersed)) *
                        double{from.intensity};
        }
        if (!isInside) continue;  // What a ray does before it enters the world is not drawn.
        const Frame frame = frameOf({origin - size * 0.1, size * 1.2}, 128);
        const Color drawn =
            meanOf(tracer.render(frame)) * (frame.width * frame.height * frame.pixel * frame.pixel);
        EXPECT_LE(distance(drawn, expected), 2e-3 * length(expected)) << seed;
    }
}

TEST(Resolve, GathersOfOneStageAllReadTheSameTables) {
    for (const int level : {0, kernel::kNarrow, kernel::kWide, kernel::kWidest}) {
        for (const float decay : {0.0F, 1e-4F, 1e-3F, 1e-2F}) {
            const ResolvePlan plan = planResolve(
                {.topLevel = level, .decay = decay, .pixel = 1, .wideLevel = std::max(level, kernel::kWide)});
            for (const auto [first, count] : plan.stages) {
                std::set<std::pair<bool, bool>> reads;
                for (const kernel::Gather& gather : std::span(plan.gathers).subspan(first, count))
                    reads.emplace(gather.firstTap < gather.firstSheetTap, gather.firstSheetTap < gather.endTap);
                EXPECT_THAT(reads, testing::ElementsAre(testing::Ne(std::pair(false, false)))) << level;
            }
        }
    }
}

TEST(Tiles, EachFitsAStorageBufferWhereverTheWorldLies) {
    const Scene scene{.lights = {{.position = {3, 3}, .emission = Spectrum{}}}, .decay = 3};
    Tracer tracer = cpuTracer(scene);
    const Baked& baked = tracer.engine().baked();
    for (const Drawing drawing : kDrawings) {
        for (int side = 2000; side < limits::kPictureSide; side += 333) {
            const Survey survey{.typical = {1, 1000, 900}};
            for (const TilePlan& tile : planTiles(baked, {{0, 0}, 0.05, side, 300}, survey, drawing)) {
                for (const BinBand& band : tile.bands)
                    ASSERT_LE(band.bins * tile.canvas.channels * sizeof(std::uint32_t), 128U << 20U) << side;
            }
        }
    }
}

TEST(Tiles, JoinWithoutASeam) {
    const Scene scene = sceneOf(R"("rays": 40000, "decay": 0.5, "lights": [
        {"type": "beam", "position": [7, 1.5], "angle": 80, "width": 14, "spectrum": "white"}])");
    const Frame frame{{0, 3}, 16.0 / limits::kPictureSide, limits::kPictureSide, 32};
    Tracer tracer = cpuTracer(scene, Drawing::strips);
    std::vector<Tile> tiles;
    tracer.renderTiles(frame, [&](const Tile& tile) { tiles.push_back(tile); });
    ASSERT_GT(tiles.size(), 1);
    const Fluence across =
        tracer.render({frame.origin + Vec2{tiles[1].x - 128, 0} * frame.pixel, frame.pixel, 256, 32});
    for (int x = -8; x < 8; ++x) {
        const Color tiled = meanOf(tiles[x < 0 ? 0 : 1].fluence, x < 0 ? tiles[1].x + x : x, 0, 1, 32);
        EXPECT_LT(distance(tiled, meanOf(across, 128 + x, 0, 1, 32)), 0.01 * length(tiled)) << x;
    }
}

}  // namespace
}  // namespace cellray
