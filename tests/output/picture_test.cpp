#include <gtest/gtest.h>

#include <cellray/cellray.hpp>
#include <cmath>
#include <numbers>

#include "picture/live_overlay.hpp"

namespace cellray {
namespace {

constexpr Frame kFrame{{0, 0}, 0.05, 320, 180};

Image overlayOf(const Scene& scene, const Frame& frame = kFrame) {
    Image layer;
    drawOverlay(scene, frame, Theme::dark, layer);
    return layer;
}

/// In pixels that are fully covered.
double coverageOf(const Image& layer) {
    double sum = 0;
    for (const Pixel pixel : layer.pixels) sum += pixel.a / 255.0;
    return sum;
}

Pixel develop(float r, float g, float b, Theme theme = Theme::dark) {
    return developLight({1, 1, {r, g, b}}, 1, theme).at(0, 0);
}

TEST(Tone, FaintLightIsPlainSrgb) {
    EXPECT_EQ(develop(0, 0, 0), Pixel{});
    EXPECT_EQ(develop(0.001f, 0, 0).r, 3);   // 12.92 * 0.001 * 255
    EXPECT_EQ(develop(0.01f, 0, 0).r, 25);   // 1.055 * 0.01^(1 / 2.4) - 0.055, times 255
    EXPECT_EQ(develop(0.18f, 0, 0).r, 109);  // The same of 0.18 / 1.18
}

TEST(Tone, BrightColoursRiseSteadilyToWhite) {
    Pixel before{};
    for (int stops = -10; stops < 120; ++stops) {
        const Pixel pixel = develop(std::ldexp(1.0f, stops), 0, 0);
        EXPECT_TRUE(pixel.r >= before.r && pixel.g >= before.g && pixel.r >= pixel.g) << stops;
        before = pixel;
    }
    EXPECT_EQ(before, (Pixel{255, 255, 255, 255}));
}

TEST(Tone, TakesAnyFloat) {
    EXPECT_EQ(develop(-1, NAN, 0), Pixel{});
    EXPECT_EQ(develop(INFINITY, 0, 0), (Pixel{255, 255, 255, 255}));
}

TEST(Tone, PrintsWhiteAsBlackAndKeepsHues) {
    EXPECT_EQ(develop(1e4, 1e4, 1e4, Theme::print), (Pixel{0, 0, 0, 255}));
    const Pixel red = develop(0.5, 0, 0, Theme::print);
    EXPECT_GT(red.r, 80);
    EXPECT_EQ(red.g, 0);
}

TEST(Overlay, ALineHasTheSameWeightAtEveryAngle) {
    for (int degrees = 0; degrees < 180; degrees += 15) {
        const Vec2 half =
            4.0 * Vec2(std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180));
        const Scene scene{.shapes = {{Segment{Vec2(8, 4.5) - half, Vec2(8, 4.5) + half}, "absorber"}}};
        EXPECT_NEAR(coverageOf(overlayOf(scene)), 160 * 1.7, 4) << degrees;
    }
}

TEST(Overlay, LaterGlassTakesThePlaceOfEarlier) {
    const Shape drop{Circle{{8, 4.5}, 1}, "water"};
    const Image nested = overlayOf({.shapes = {{Circle{{8, 4.5}, 3}, "diamond"}, drop}});
    EXPECT_EQ(nested.at(160, 90), overlayOf({.shapes = {drop}}).at(160, 90));
    EXPECT_NE(nested.at(160, 90), nested.at(200, 90));
}

TEST(Overlay, ACircleIsExactAtExtremeZoom) {
    const Vec2 rim = Vec2(8, 4) + 3.0 * Vec2(0.6, 0.8);
    const Image layer = overlayOf({.shapes = {{Circle{{8, 4}, 3}, "glass"}}}, {rim - 50.5e-9, 1e-9, 101, 101});
    EXPECT_GT(layer.at(50, 50).a, 80);
    EXPECT_EQ(layer.at(52, 52).a, 0);
    EXPECT_EQ(layer.at(48, 48), layer.at(0, 0));
    EXPECT_GT(layer.at(0, 0).a, 0);
}

TEST(Overlay, AVeryLongOutlineIsStillDrawn) {
    Polygon zigzag;
    for (int i = 0; i < 20'000; ++i) zigzag.corners.push_back({{i % 2 * 16, i * 1e-4}});
    EXPECT_GT(overlayOf({.shapes = {{zigzag, "glass"}}}).at(160, 20).a, 200);
}

TEST(Overlay, CellsOfOneMaterialJoin) {
    const Image layer =
        overlayOf({.cells = {2, {{"a", "mirror"}, {"b", "mirror"}, {"c", "diffuse"}}, 3, 1, {1, 2, 3}}});
    EXPECT_EQ(layer.at(39, 20), layer.at(20, 20));
    EXPECT_EQ(layer.at(40, 20), layer.at(20, 20));
    EXPECT_GT(layer.at(79, 20).r, 150);
    EXPECT_EQ(layer.at(20, 40), Pixel{});
}

TEST(Overlay, CellsKeepTheirAreaAtAnyZoom) {
    Scene scene{.cells = {0.04, {{"#", "absorber"}}, 200, 200, std::vector<std::uint8_t>(40'000)}};
    for (std::size_t i = 0; i < scene.cells.grid.size(); i += 7) scene.cells.grid[i] = 1;
    for (const double pixel : {0.31, 0.05, 0.03, 0.0123}) {
        const int side = static_cast<int>(9 / pixel);
        const double area = coverageOf(overlayOf(scene, {{-0.37, -0.11}, pixel, side, side})) * pixel * pixel;
        EXPECT_NEAR(area, 64.0 / 7, 0.05) << pixel;
    }
}

TEST(Overlay, ALabelSitsOnItsBaselineAndTurns) {
    Scene scene{.labels = {{"I", {8, 4.5}, 4}}};
    const Pixel white{255, 255, 255, 255};
    const Image upright = overlayOf(scene);
    EXPECT_EQ(upright.at(172, 88), white);
    EXPECT_EQ(upright.at(172, 91), Pixel{});
    scene.labels[0].angle = 90;
    EXPECT_EQ(overlayOf(scene).at(210, 102), white);
}

TEST(Overlay, ALabelIsAlignedByItsMiddleOrItsEnd) {
    // The stem of an I is in the middle of its advance, which is 0.295 of the font's size.
    const Pixel white{255, 255, 255, 255};
    Scene scene{.labels = {{.text = "I", .position = {8, 4.5}, .size = 4, .align = Alignment::center}}};
    EXPECT_EQ(overlayOf(scene).at(160, 80), white);
    scene.labels[0].align = Alignment::right;
    EXPECT_EQ(overlayOf(scene).at(148, 80), white);
}

TEST(Overlay, ALiveOneMatchesAFreshOneAfterEachEdit) {
    LiveOverlay live;
    for (int seed = 0; seed < 20; ++seed) {
        Scene scene = randomScene(seed);
        const auto [origin, size] = scene.world.bounds;
        const Frame frame = frameOf(scene.world.bounds, 300, 300);
        const auto expectFresh = [&] {
            live.update(scene, frame);
            EXPECT_TRUE(live.layer().pixels == overlayOf(scene, frame).pixels) << seed;
        };
        expectFresh();
        for (Shape& shape : scene.shapes) {
            for (const double down : {0.05 * seed, 5.0, 0.5}) {
                shape = {Circle{origin + size * Vec2{0.5, down}, size.x / 20},
                         seed % 2 == 0 ? "glass" : "mirror"};
                expectFresh();
            }
        }
        EXPECT_FALSE(live.update(scene, frame));
    }
}

TEST(Overlay, ATileMatchesTheWhole) {
    for (int seed = 0; seed < 20; ++seed) {
        Scene scene = randomScene(seed);
        const Rect& world = scene.world.bounds;
        scene.labels.push_back({"λ\nseam", world.origin + world.size / 3.0, world.size.y / 4, 20});
        const Frame frame = frameOf(world, 200, 150);
        const Image whole = overlayOf(scene, frame);
        Image tile;
        drawOverlay(scene, frame, {71, 33, 90, 80}, Theme::dark, tile);
        int worst = 0;
        for (int y = 0; y < tile.height; ++y) {
            for (int x = 0; x < tile.width; ++x)
                worst = std::max(worst, std::abs(tile.at(x, y).a - whole.at(x + 71, y + 33).a));
        }
        EXPECT_LE(worst, 4) << seed;  // The rasterizer rounds to 1/256 of a pixel where it cuts a line.
    }
}

}  // namespace
}  // namespace cellray
