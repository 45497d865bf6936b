// Frame names, GIF timing and transparency, and MP4 padding.
#include <numeric>

#include "files/support.hpp"
#include "picture/tone.hpp"
#include "support/numbered_path.hpp"

namespace cellray {
namespace {

using testing::ElementsAre;

struct Gif {
    std::vector<Image> frames;
    std::vector<int> delays;  ///< In milliseconds.
};

class Animation : public test::ExportFixture {
protected:
    Gif exportGif() {
        exportAs("a.gif");
        Gif gif;
        std::istringstream durations(box.run("ffprobe -v error -min_delay 0 -show_entries packet=duration "
                                             "-of csv=p=0 a.gif")
                                         .out);
        EXPECT_EQ(
            box.run("ffmpeg -v error -y -i a.gif -vsync passthrough -start_number 0 decoded%d.png").status, 0);
        for (int duration = 0; durations >> duration;) {
            gif.frames.push_back(
                test::decodeImage(box.read("decoded" + std::to_string(gif.delays.size()) + ".png")));
            gif.delays.push_back(10 * duration);
        }
        return gif;
    }
};

/// Returns the largest difference of any channel, with `actual` composited over the theme's background.
int computeMaxDifference(const Image& actual, const Image& expected, Theme theme) {
    int difference = 0;
    for (std::size_t index = 0; index < expected.pixels.size(); ++index) {
        const Pixel a = actual.pixels.at(index).a == 0 ? groundOf(theme) : actual.pixels[index];
        const Pixel b = expected.pixels[index];
        difference = std::max({difference, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    }
    return difference;
}

TEST(NumberedPath, OtherPercentSignsAreLiteral) {
    for (const auto& [pattern, expected] : {std::pair{"my%20figure-%04d.png", "my%20figure-0007.png"},
                                            {"my%20drawing-%04d.png", "my%20drawing-0007.png"},
                                            {"%d-my%20drawing.png", "7-my%20drawing.png"},
                                            {"50%done-%02d.png", "50%done-07.png"},
                                            {"x%d/a%3d.png", "x%d/a007.png"},
                                            {"a%0d.png", "a7.png"}}) {
        EXPECT_EQ(NumberedPath::parse(pattern).value().getPath(7), expected);
    }
    for (const char* pattern : {"a.png", "%d-%d.png", "%04d-%04d.png", "%d/a.png"})
        EXPECT_FALSE(NumberedPath::parse(pattern)) << pattern;
}

TEST_F(Animation, AGifPlaysInRealTimeAtAnyRate) {
    options.width = 16;
    for (const std::uint32_t fps : {10, 30, 45, 50, 51, 60, 100, 240}) {
        options.frames = {0, fps, static_cast<double>(fps)};
        const std::vector<int> delays = exportGif().delays;
        EXPECT_THAT(delays, testing::Each(testing::Ge(20))) << fps;
        EXPECT_NEAR(std::reduce(delays.begin(), delays.end()), 1000, 10) << fps;
    }
}

TEST_F(Animation, AResampledGifShowsTheRequestedTimes) {
    options.frames = {60, 66, 120};
    EXPECT_THAT(exportAs("fast.gif"), ElementsAre(testing::HasSubstr("at 50 fps")));
    options.frames = {25, 27, 50};
    EXPECT_THAT(exportAs("slow.gif"), ElementsAre());
    EXPECT_TRUE(box.read("fast.gif") == box.read("slow.gif"));
}

TEST_F(Animation, AGifWithoutFramesIsAStill) {
    options.time = 0.5;
    const Gif gif = exportGif();
    ASSERT_EQ(gif.frames.size(), 1);
    EXPECT_LE(computeMaxDifference(gif.frames[0], renderImage(scene, options, tracer), Theme::dark), 24);
}

TEST_F(Animation, ATransparentGifKeepsFaintRays) {
    options.frames = {0, 3, 2};
    for (const Theme theme : {Theme::dark, Theme::print}) {
        options.style = {.theme = theme};
        exportAs("%d.png");
        options.style.transparent = true;
        const Gif gif = exportGif();
        ASSERT_EQ(gif.frames.size(), 3);
        for (int frame = 0; frame < 3; ++frame) {
            const Image expected = test::decodeImage(box.read(std::to_string(frame) + ".png"));
            EXPECT_LE(computeMaxDifference(gif.frames[frame], expected, theme), 24) << frame;
            EXPECT_GT(std::ranges::count(gif.frames[frame].pixels, 0, &Pixel::a), 1000) << frame;
        }
    }
}

TEST_F(Animation, ATransparentGifIsOpaqueWhereverThereIsLight) {
    scene = {.lights = {{.position = {1, 7.25}, .spread = 0}, {.position = {8, 6}, .angle = -90, .spread = 0}},
             .rays = 2};
    options.style.transparent = true;
    const Image expected = renderImage(scene, options, tracer);
    const auto isVisible = [](Pixel pixel) { return pixel.a != 0; };
    EXPECT_TRUE(std::ranges::equal(exportGif().frames.at(0).pixels, expected.pixels, {}, isVisible, isVisible));
}

TEST_F(Animation, AFullyLitGifFrameDoesNotShowThroughTheNext) {
    scene = {.lights = {{.position = {8, 4}}},
             .animation = {{"lights[0].spread", {{0, {360}}, {1, {10}}}}},
             .rays = 5000,
             .exposure = 20};
    options.style.transparent = true;
    options.frames = {0, 2, 1};
    const Gif gif = exportGif();
    ASSERT_EQ(gif.frames.size(), 2);
    EXPECT_LE(std::ranges::count(gif.frames[0].pixels, 0, &Pixel::a), 1);
    EXPECT_EQ(gif.frames[1].at(10, 10).a, 0);
}

TEST_F(Animation, AnOddSizedMp4RepeatsItsLastRowAndColumn) {
    scene = {};
    for (const int width : {32, 33}) {
        options = {.width = width, .height = 19, .style = {.theme = Theme::print}, .frames = FrameRange{0, 1}};
        exportAs("a.mp4");
        const Image frame = test::decodeImage(box.run("ffmpeg -v error -i a.mp4 -c:v png -f image2pipe -").out);
        EXPECT_THAT(std::pair(frame.width, frame.height), testing::Pair(width + width % 2, 20));
        EXPECT_GE(std::ranges::min(frame.pixels, {}, &Pixel::g).g, 250);
    }
}

}  // namespace
}  // namespace cellray
