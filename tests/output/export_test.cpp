#include <gmock/gmock.h>
#include <stb_image.h>
#include <tbb/task_arena.h>

#include <cellray/cellray.hpp>
#include <cstring>
#include <random>

#include "output/png.hpp"
#include "output/sandbox.hpp"
#include "picture/tone.hpp"

namespace cellray {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// As stb_image reads it: not premultiplied.
Image decode(const std::string& png) {
    Image image;
    stbi_uc* bytes =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()),
                              &image.width, &image.height, nullptr, 4);
    if (bytes == nullptr) throw std::runtime_error(stbi_failure_reason());
    const auto* pixels = reinterpret_cast<const Pixel*>(bytes);
    image.pixels.assign(pixels, pixels + static_cast<std::size_t>(image.width) * image.height);
    stbi_image_free(bytes);
    return image;
}

int gapOf(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// The mean difference in levels of 255, once blocks of 8 by 8 pixels are averaged.
double blurredGap(const Image& a, const Image& b) {
    std::vector<glm::dvec3> blocks(static_cast<std::size_t>(a.width / 8 + 1) * (a.height / 8 + 1));
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            const Pixel p = a.at(x, y);
            const Pixel q = b.at(x, y);
            blocks[y / 8 * (a.width / 8 + 1) + x / 8] += glm::dvec3(p.r - q.r, p.g - q.g, p.b - q.b);
        }
    }
    double sum = 0;
    for (const glm::dvec3 block : blocks) sum += std::abs(block.r) + std::abs(block.g) + std::abs(block.b);
    return sum / (3.0 * a.width * a.height);
}

class Export : public testing::Test {
protected:
    Scene scene = parseScene(R"({"cellray": 1, "rays": 20000, "bounces": 3, "decay": 0.05,
        "cells": {"size": 1, "legend": {"#": "absorber"}, "rows": ["", "..........###", "..........#.#", "..........###"]},
        "shapes": [{"type": "circle", "center": [8, 5], "radius": 1.5, "material": "water"},
                   {"type": "arc", "from": [13, 5], "through": [15, 6], "to": [14, 8], "material": "mirror"},
                   {"type": "parabola", "from": [1, 7], "vertex": [3, 8], "to": [5, 7], "material": "absorber"}],
        "lights": [{"type": "point", "position": [2, 4], "color": [1, 0.6, 0.3]}]})")
                      .scene;
    ExportOptions options{.width = 320};
    Tracer tracer{{.backend = Backend::cpu}};
    test::Sandbox box;

    std::vector<std::string> save(const std::string& name, const Progress& progress = {}) {
        return exportScene(scene, box / name, options, tracer, progress);
    }
    Image pngOfScene() {
        save("a.png");
        return decode(box.read("a.png"));
    }
    Image svgOfScene() {
        save("a.svg");
        const test::Outcome drawn = box.run("rsvg-convert a.svg");
        EXPECT_EQ(drawn.status, 0) << drawn.error;
        return decode(drawn.out);
    }
    void moveTheLight() { scene.animation = {{"lights[0].position", {{0, {2, 4}}, {1, {5, 2}}}}}; }
};

TEST(Png, NoiseSurvivesAndTheBytesIgnoreTheCores) {
    std::mt19937 random(1);
    Image image{701, 300, std::vector<Pixel>(std::size_t{701} * 300)};
    for (Pixel& pixel : image.pixels)
        pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random() | 0xff000000));
    const auto encode = [&] {
        std::string png = pngHeader(image.width, image.height, false);
        PngEncoder encoder(false, [&](std::string_view bytes) { png += bytes; });
        encoder.add(image);
        encoder.finish();
        return png;
    };
    EXPECT_TRUE(decode(encode()) == image);
    EXPECT_TRUE(tbb::task_arena(1).execute(encode) == encode());
}

TEST_F(Export, APngHoldsThePictureAndItsScene) {
    options.view = scene.view = Rect{{1, 1}, {6, 8}};
    const Image read = pngOfScene();
    EXPECT_EQ(read.width, 240);
    EXPECT_TRUE(read == renderImage(scene, options, tracer));
    EXPECT_TRUE(readScene(box / "a.png").scene == scene);
    // Unlike stb_image, this checks the CRCs and the Adler sum.
    EXPECT_EQ(box.run("pngfix a.png").status, 0);
}

TEST_F(Export, ATransparentPictureOnItsGroundIsTheOpaqueOne) {
    for (const Theme theme : {Theme::dark, Theme::print}) {
        options.style = {.theme = theme};
        const Image opaque = pngOfScene();
        options.style.transparent = true;
        const Image clear = pngOfScene();
        EXPECT_EQ(clear.at(230, 50).a, 0);  // Inside the ring of cells.
        int worst = 0;
        for (std::size_t i = 0; i < clear.pixels.size(); ++i) {
            const Pixel p = clear.pixels[i];
            worst = std::max(worst,
                             gapOf(over(scaled({p.r, p.g, p.b, 255}, p.a), groundOf(theme)), opaque.pixels[i]));
        }
        EXPECT_LE(worst, 2);
    }
}

TEST_F(Export, ATiledPictureMatchesAnUntiledOne) {
    scene.rays = 600;
    scene.lights.push_back({.position = {5, 1}, .emission = Color{0, 0.5, 1}});
    scene.labels = {{"seam", {7, 5}, 2}};
    options = {.width = 4600, .height = 4000, .view = Rect{{6, 3}, {4, 3}}, .exposure = 0.3};
    const Image tiled = renderImage(scene, options, tracer);
    const Frame frame = frameOf(scene, options);
    Region seams;
    tracer.renderTiles(frame, [&](const Tile& tile) { seams = {tile.x - 200, tile.y - 200, 400, 400}; });
    ASSERT_TRUE(seams.x > 0 && seams.y > 0) << "the picture must be large enough for four tiles to meet";

    const Frame part{frame.origin + Vec2(seams.x, seams.y) * frame.pixel, frame.pixel, 400, 400};
    const Image light = developLight(tracer.render(part), 0.3, Theme::dark);
    Image geometry;
    drawOverlay(scene, frame, seams, Theme::dark, geometry);
    int worst = 0;
    for (int y = 0; y < 400; ++y) {
        for (int x = 0; x < 400; ++x) {
            worst = std::max(
                worst, gapOf(over(geometry.at(x, y), light.at(x, y)), tiled.at(seams.x + x, seams.y + y)));
        }
    }
    EXPECT_LE(worst, 5);
    EXPECT_GT(blurredGap(light, {400, 400, std::vector<Pixel>(light.pixels.size())}), 2);
}

TEST_F(Export, ALaserOnAPosterLooksAsOnAScreenFromEndToEnd) {
    scene = {.lights = {{.position = {8.001, 0}, .angle = 90, .spread = 0}}, .rays = 10, .exposure = 0.003};
    options = {.width = 41, .height = 9000, .view = Rect{{7.99, 0}, {0.02, 9}}};
    const Image poster = pngOfScene();
    EXPECT_EQ(poster.at(21, 100).r,
              developLight({1, 1, {1, 1, 1}}, 0.003 / 0.005, Theme::dark).pixels[0].r);  // Five pixels wide.
    for (int y = 10; y < 8990; ++y) {
        for (int x = 0; x < 41; ++x) {
            ASSERT_NEAR(poster.at(x, y).r, std::abs(x - 21) <= 2 ? poster.at(21, 100).r : 0, 2)
                << x << ", " << y;
        }
    }
}

TEST_F(Export, APfmIsTheFluenceFromTheBottomUp) {
    save("a.pfm");
    const Fluence fluence = tracer.render(frameOf(scene, options));
    std::string wanted = "PF\n320 180\n-1.0\n";
    for (int y = 179; y >= 0; --y)
        wanted.append(reinterpret_cast<const char*>(fluence.at(0, y)), sizeof(float) * 3 * 320);
    EXPECT_TRUE(box.read("a.pfm") == wanted);
}

TEST_F(Export, AnSvgLooksLikeThePng) {
    for (const int rays : {20'000, 40}) {
        for (const Theme theme : {Theme::dark, Theme::print}) {
            scene.rays = rays;
            options.style.theme = theme;
            const Image png = pngOfScene();
            const Image blank{png.width, png.height, std::vector(png.pixels.size(), groundOf(theme))};
            EXPECT_LT(blurredGap(svgOfScene(), png), 0.2 * blurredGap(blank, png)) << rays;
        }
    }
}

TEST_F(Export, ANarrowBeamIsAsBrightInAnSvg) {
    scene = {.lights = {{.type = LightType::beam, .position = {1, 4}, .spread = 0, .width = 0.2}}};
    const int inPng = pngOfScene().at(160, 80).g;
    EXPECT_NEAR(svgOfScene().at(160, 80).g, inPng, 0.1 * inPng);
}

TEST_F(Export, AnSvgHasTheSameCurvesAndCells) {
    scene.lights.clear();
    options.width = 960;
    const Image png = pngOfScene();
    const Image blank{png.width, png.height, std::vector<Pixel>(png.pixels.size())};
    EXPECT_LT(blurredGap(svgOfScene(), png), 0.12 * blurredGap(blank, png));
    EXPECT_THAT(box.read("a.svg"), HasSubstr("M570 300A90 90 0 0 1 480 390"));
}

TEST_F(Export, AnSvgSaysWhenItHasFewerRays) {
    EXPECT_THAT(save("a.svg"), ElementsAre(HasSubstr("20000 rays")));
    EXPECT_THAT(box.read("a.svg"), Not(HasSubstr("arrow")));
    scene.rays = 4000;
    options.allRays = options.arrows = true;
    EXPECT_THAT(save("a.svg"), ElementsAre());
    EXPECT_THAT(box.read("a.svg"), HasSubstr("arrow"));
}

TEST_F(Export, LightInFlightStopsShortInAnSvg) {
    scene = {.lights = {{.position = {1, 4}, .spread = 0}}, .rays = 1000, .lightSpeed = 2};
    options.time = 3;
    save("a.svg");
    EXPECT_EQ(box.run("grep -o '<path d=\"[^\"]*' a.svg").out, "<path d=\"M20 80L140 80\n");
}

TEST_F(Export, NamesStayText) {
    scene.rays = 1;
    scene.labels = {{"</text><script>&\x01\xff", {1, 1}}};
    scene.detectors = {{"=1+\"<a>\",x", {1, 1}, {1, 2}}, {"plain", {1, 1}, {1, 2}, 2}};
    EXPECT_EQ(svgOfScene().width, 320);
    EXPECT_THAT(box.read("a.svg"), Not(HasSubstr("<script")));
    std::string csv;
    writeReadingsCsv(scene, {{0.5}, {0, 1e-9}}, [&](std::string_view bytes) { csv += bytes; });
    EXPECT_EQ(csv, "detector,bin,power\n\"'=1+\"\"<a>\"\",x\",0,0.5\nplain,0,0\nplain,1,1e-09\n");
}

TEST_F(Export, CsvReadsBackToTheSameFloats) {
    scene.rays = 2000;
    tracer.load(scene);
    std::stringstream csv;
    writePathsCsv(tracer, [&](std::string_view bytes) { csv << bytes; });
    std::string row;
    std::getline(csv, row);
    for (const Vertex& wanted : tracer.paths()) {
        ASSERT_TRUE(std::getline(csv, row));
        Vertex read = wanted;
        std::array<char, 9> event{};
        float x = 0;
        float y = 0;
        // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): every value is compared below.
        const int fields =
            std::sscanf(row.c_str(), "%u,%u,%u,%8[a-z],%f,%f,%f,%f,%f,%f", &read.ray, &read.light, &read.vertex,
                        event.data(), &x, &y, &read.dx, &read.dy, &read.intensity, &read.wavelength);
        // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
        ASSERT_EQ(fields, 9);
        read.x = x;
        read.y = y;
        ASSERT_TRUE(read == wanted && event.data() == nameOf(wanted.event) && row.back() == ',') << row;
    }
    EXPECT_FALSE(std::getline(csv, row));
}

TEST_F(Export, AnyRangeGivesTheFramesOfALongerRun) {
    moveTheLight();
    options.frames = {0, 4, 4};
    save("all%02d.png");
    options.frames = {2, 3, 4};
    save("part%d.png");
    EXPECT_THAT(box.files(), ElementsAre("all00.png", "all01.png", "all02.png", "all03.png", "part2.png"));
    EXPECT_TRUE(box.read("part2.png") == box.read("all02.png"));
    EXPECT_GT(blurredGap(decode(box.read("all00.png")), decode(box.read("all03.png"))), 3);
}

TEST_F(Export, ExposureHoldsWhileALightFades) {
    scene.animation = {{"lights[0].power", {{0, {1}}, {1, {0.25}}}}};
    options.frames = {0, 2, 1};
    save("%d.png");
    const int bright = decode(box.read("0.png")).at(100, 30).r;
    EXPECT_LT(decode(box.read("1.png")).at(100, 30).r, 0.7 * bright);
}

TEST_F(Export, ResumingKeepsOnlyFramesOfTheSameRequest) {
    options.frames = {0, 2};
    save("%d.png");
    options.frames = {0, 3};
    options.resume = true;
    std::filesystem::resize_file(box / "1.png", box.read("1.png").size() - 20);
    EXPECT_THAT(save("%d.png"), ElementsAre("kept 1 finished frame"));
    EXPECT_THAT(save("%d.png"), ElementsAre("kept 3 finished frames"));
    scene.decay = 0;
    EXPECT_THAT(save("%d.png"), ElementsAre());
    options.style.stops = 1;
    EXPECT_THAT(save("%d.png"), ElementsAre());
}

TEST_F(Export, VideosHoldTheFrames) {
    moveTheLight();
    options = {.width = 161, .height = 91, .frames = FrameRange{1, 4, 25}};
    save("%d.png");
    for (const auto& [extension, stream] :
         {std::pair{"mp4", "h264,162,92,3\n"}, {"webm", "vp9,161,91,3\n"}, {"gif", "gif,161,91,3\n"}}) {
        save(std::string("-y; $(a) %d.") + extension);
        box.run(std::string("mv ./-y* film.") + extension);
        const std::string input = std::string(" -v error -i film.") + extension;
        EXPECT_EQ(box.run("ffprobe -count_frames -show_entries stream=codec_name,width,height,nb_read_frames "
                          "-of csv=p=0" +
                          input)
                      .out,
                  stream);
        const Image first = decode(box.run("ffmpeg" + input + " -frames:v 1 -c:v png -f image2pipe -").out);
        EXPECT_LT(blurredGap(decode(box.read("1.png")), first), 3) << extension;
    }
}

TEST_F(Export, CancellingLeavesTheEarlierFile) {
    for (const std::string name : {"a.png", "a.svg", "a.pfm", "a.mp4"}) {
        if (name == "a.mp4") options.frames = {0, 4};
        box.write(name, "earlier");
        const auto cancel = [](double done) {
            if (done > 0.5) throw std::logic_error("cancelled");
        };
        EXPECT_THROW(save(name, cancel), std::logic_error) << name;
        EXPECT_EQ(box.read(name), "earlier");
    }
    EXPECT_EQ(box.files().size(), 4);
}

TEST_F(Export, AnUnwritablePathIsFoundBeforeTheWork) {
    const auto neverCalled = [](double done) { EXPECT_EQ(done, 0); };
    for (const char* name : {"no/a.png", "no/a.svg", "no/a.pfm"})
        EXPECT_THROW(save(name, neverCalled), RunError);
    options.frames = {0, 4};
    for (const char* name : {"no/%d.png", "no/a.gif"}) EXPECT_THROW(save(name, neverCalled), RunError);
}

}  // namespace
}  // namespace cellray
