#include <gtest/gtest.h>

#include <cellray/cellray.hpp>
#include <cmath>

namespace cellray {
namespace {

Image drawGlass(const Geometry& geometry, const Frame& frame) {
    Image layer;
    drawOverlay({.shapes = {{geometry, "glass"}}}, frame, Theme::dark, layer);
    return layer;
}

Pixel getFillColor() { return drawGlass(Circle{{0, 0}, 50}, {{0, 0}, 1, 4, 4}).at(0, 0); }

/// Counts the pixels over 3 from the outline that are wrong. getDepth(x, y) is positive inside, in pixels.
int countWrongPixels(const Image& image, const auto& getDepth) {
    const Pixel fillColor = getFillColor();
    int wrongCount = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double depth = getDepth(x + 0.5, y + 0.5);
            if (std::abs(depth) > 3 && image.at(x, y) != (depth > 0 ? fillColor : Pixel{})) ++wrongCount;
        }
    }
    return wrongCount;
}

TEST(GlassFill, IsCorrectAtAnySizeAndZoom) {
    for (const double size : {1e3, 1e6, 1e9, 1e12}) {
        for (const double pixel : {1e-3, 1e-6, 1e-9, 1e-13}) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", pixel " << pixel);
            const Frame frame{Vec2(-50 * pixel), pixel, 100, 100};
            const Image triangle =
                drawGlass(Polygon{{{{-size, -size}}, {{size, size}}, {{-size, size}}}}, frame);
            EXPECT_EQ(countWrongPixels(triangle, [](double x, double y) { return y - x; }), 0);
            EXPECT_GT(triangle.at(70, 70).a, getFillColor().a) << "the outline is drawn";
            const Image rim = drawGlass(Circle{{size, 0}, size}, frame);
            EXPECT_EQ(countWrongPixels(rim, [](double x, double /*y*/) { return x - 50; }), 0);
            const Image interior = drawGlass(Circle{{0, 0}, size}, frame);
            EXPECT_EQ(countWrongPixels(interior, [](double /*x*/, double /*y*/) { return 100; }), 0);
        }
    }
}

/// A comb whose `toothCount` teeth span x from `left` to `right`, joined to a block that ends at x = 50.
Polygon makeComb(int toothCount, double left, double right) {
    Polygon comb;
    for (int i = 0; i <= 2 * toothCount; ++i)
        comb.corners.push_back({{std::lerp(left, right, 0.5 * i / toothCount), i % 2 == 0 ? 80 : -10}});
    comb.corners.insert(comb.corners.end(), {{{right, -20}}, {{50, -20}}, {{50, 90}}, {{left, 90}}});
    return comb;
}

TEST(GlassFill, SurvivesAnOutlineLongerThanTheRasterizerHolds) {
    const Frame frame{{0, 0}, 1, 100, 64};
    const Image teethOutside = drawGlass(makeComb(40'000, -2000, -1000), frame);
    EXPECT_EQ(countWrongPixels(teethOutside, [](double x, double /*y*/) { return 50 - x; }), 0);
    const Image teethInside = drawGlass(makeComb(40'000, 0, 10), frame);
    EXPECT_EQ(countWrongPixels(teethInside, [](double x, double /*y*/) { return x < 14 ? 0 : 50 - x; }), 0);
}

}  // namespace
}  // namespace cellray
