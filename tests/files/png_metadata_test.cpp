// The scene and settings that a PNG carries.
#include "scene/png_metadata.hpp"

#include "files/support.hpp"
#include "output/png.hpp"
#include "scene/png_chunk.hpp"
#include "scene/zlib_stream.hpp"

namespace cellray {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class PngMetadata : public test::ExportFixture {
protected:
    void expectReproducible(const std::string& name) {
        const SceneFile file = readScene(box / name);
        exportScene(file.scene, box / "again.png", makeExportOptions(file), tracer);
        EXPECT_TRUE(test::decodeImage(box.read("again.png")) == test::decodeImage(box.read(name))) << name;
        EXPECT_EQ(readScene(box / "again.png").imageSettings, file.imageSettings);
    }
};

TEST_F(PngMetadata, AStillReopensWithTheSamePixels) {
    options = {.width = 70, .height = 91, .view = Rect{{1, 1}, {9, 5}}, .time = 1.0 / 3};
    options.style = {.theme = Theme::print, .geometry = false, .transparent = true, .stops = -0.7};
    exportAs("a.png");
    EXPECT_EQ(readScene(box / "a.png").imageSettings, (ImageSettings{70, 91, 1.0 / 3, options.style}));
    expectReproducible("a.png");
}

TEST_F(PngMetadata, AFrameReopensWithTheExposureOfItsAnimation) {
    scene.animation.push_back({"view.size", {{0, {16, 9}}, {1, {7, 9}}}});
    options.frames = {3, 4, 4};
    exportAs("%d.png");
    expectReproducible("3.png");
    const SceneFile file = readScene(box / "3.png");
    ExportOptions restored = makeExportOptions(file);
    EXPECT_TRUE(renderImage(file.scene, restored, tracer) == test::decodeImage(box.read("3.png")));
    restored.animationFps.reset();
    EXPECT_FALSE(renderImage(file.scene, restored, tracer) == test::decodeImage(box.read("3.png")));
}

TEST_F(PngMetadata, ReadsTheSceneAndSettingsOfVersion012) {
    const SceneFile file = readScene(CELLRAY_SOURCE_DIR "/tests/files/written-by-0.1.2.png");
    EXPECT_EQ(file.scene.rays, 12);
    EXPECT_EQ(file.scene.cells.columns, 13);
    EXPECT_EQ(file.scene.lights.at(0).position, Vec2(9.5, 5.5));
    EXPECT_EQ(file.imageSettings, (ImageSettings{48, 40, 1.5, {Theme::print, false, true, -0.75}}));
}

TEST_F(PngMetadata, ALargeSceneIsCompressedOutsideAnyTextChunk) {
    scene.cells = {.size = 0.01, .legend = {{"#", "mirror"}}, .columns = 1100, .rows = 1100};
    scene.cells.grid.resize(1100 * 1100);
    scene.cells.grid[5000] = 1;
    exportAs("a.png");
    EXPECT_LT(box.read("a.png").size(), 30'000);
    EXPECT_EQ(findPngChunk(box.read("a.png"), "iTXt"), std::nullopt);
    EXPECT_TRUE(readScene(box / "a.png").scene == scene);
    EXPECT_EQ(box.run("pngfix a.png").status, 0);
}

TEST_F(PngMetadata, WithoutItsSceneAPngKeepsItsPixelsAndCanResume) {
    options.frames = {0, 2};
    exportAs("with%d.png");
    options.embedScene = false;
    options.resume = true;
    EXPECT_THAT(exportAs("%d.png"), ElementsAre());
    EXPECT_THAT([&] { readScene(box / "1.png"); }, ThrowsMessage<InputError>(HasSubstr("carries no scene")));
    EXPECT_TRUE(test::decodeImage(box.read("1.png")) == test::decodeImage(box.read("with1.png")));
    EXPECT_THAT(exportAs("%d.png"), ElementsAre("kept 2 finished frames"));
    scene.decay = 0.1;
    EXPECT_THAT(exportAs("%d.png"), ElementsAre());
}

TEST_F(PngMetadata, RejectsSettingsThatAreOutOfRange) {
    for (const ImageSettings& settings :
         {ImageSettings{0, 1}, ImageSettings{1, 20000}, ImageSettings{1, 1, -1},
          ImageSettings{1, 1, 0, {.stops = 101}}, ImageSettings{1, 1, 0, {}, 0}}) {
        const std::string png =
            pngHeader(1, 1, false, formatSettingsChunk(settings) + formatSceneChunk(formatScene({})));
        EXPECT_THAT([&] { parseScene(png); }, ThrowsMessage<InputError>(HasSubstr("cellray settings")));
    }
}

TEST(ZlibStream, InflationIsBounded) {
    const std::string text(100'000, ' ');
    const std::string stream = compressZlib(text);
    EXPECT_EQ(decompressZlib(stream, text.size()), text);
    EXPECT_THAT([&] { decompressZlib(stream, text.size() - 1); },
                ThrowsMessage<InputError>(HasSubstr("limit of 99999 bytes")));
    EXPECT_THROW(decompressZlib(stream.substr(0, 20), text.size()), InputError);
    EXPECT_THROW(decompressZlib("", text.size()), InputError);
}

}  // namespace
}  // namespace cellray
