// Scenes whose cells come from an image.
#include "edit/brush.hpp"
#include "edit/document.hpp"
#include "edit/recovery.hpp"
#include "edit/saving.hpp"
#include "files/support.hpp"
#include "output/png.hpp"
#include "scene/png_chunk.hpp"
#include "scene/png_metadata.hpp"

namespace cellray {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class CellImageFile : public test::ExportFixture {
protected:
    CellImageFile() {
        constexpr Pixel kBlack{0, 0, 0, 255};
        constexpr Pixel kWhite{255, 255, 255, 255};
        std::string png = pngHeader(3, 2, false);
        PngEncoder encoder(false, [&](std::string_view bytes) { png += bytes; });
        encoder.add({3, 2, {kBlack, kWhite, kBlack, kWhite, kWhite, kBlack}});
        encoder.finish();
        box.write("map1.png", png);
        scene = loadWithImage("map1.png");
    }

    Scene loadWithImage(const std::string& reference) {
        box.write("a.json", R"({"cellray": 1, "rays": 10, "cells": {"size": 1,
            "legend": {"#000000": "mirror", "#FFFFFF": "empty"}, "image": ")" +
                                reference + "\"}}");
        return readScene(box / "a.json").scene;
    }

    /// Returns the saved text, and checks that it reads back to `scene`.
    std::string saveAs(const std::string& name) {
        writeScene(scene, box / name);
        EXPECT_TRUE(readScene(box / name).scene == scene) << name;
        return box.read(name);
    }
};

TEST_F(CellImageFile, SavingKeepsTheReferenceWhileTheGridIsUnchanged) {
    scene.decay = 0.5;
    scene.cells.size = 2;
    scene.cells.legend[0].material = "glass";
    EXPECT_THAT(saveAs("a.json"), AllOf(HasSubstr(R"("image": "map1.png")"),
                                        HasSubstr(R"({"#000000": "glass", "#FFFFFF": "empty"})")));
    scene.materials["empty"] = {};
    EXPECT_THAT(saveAs("a.json"), HasSubstr(R"("#FFFFFF": null)"));
    scene.cells.grid[1] = 1;
    EXPECT_THAT(saveAs("a.json"), AllOf(HasSubstr("\"###\""), Not(HasSubstr("image"))));
}

TEST_F(CellImageFile, TheReferenceResolvesFromAnotherDirectory) {
    fs::create_directories(box / "x/y");
    fs::create_directory_symlink("x/y", box / "link");
    EXPECT_THAT(saveAs("x/b.json"), HasSubstr(R"("image": "../map1.png")"));
    EXPECT_THAT(saveAs("link/b.json"), HasSubstr(R"("image": "../../map1.png")"));
    box.write("x/map1.png", "an unrelated file of the same name");
    EXPECT_THAT(saveAs("x/b.json"), HasSubstr(R"("image": "../map1.png")"));
    scene = loadWithImage(box / "map1.png");
    EXPECT_THAT(saveAs("x/b.json"), HasSubstr((box / "map1.png").string()));
}

TEST_F(CellImageFile, SavingWritesRowsIfTheImageIsMissing) {
    fs::remove(box / "map1.png");
    EXPECT_THAT(saveAs("a.json"), HasSubstr("\"#.#\""));
}

TEST_F(CellImageFile, TheReferenceSurvivesAStrokeThatIsUndoneOrErased) {
    edit::Document document(scene);
    const auto stroke = [&](std::optional<std::string> material) {
        document.change([&](Scene& draft) { edit::paint(draft, {material, 1}, {8.5, 5.5}, {8.5, 5.5}); });
        document.commit();
    };
    const auto getLoss = [&] { return edit::lossInReplacing(box / "a.json", document.scene()); };
    stroke("mirror");
    EXPECT_EQ(getLoss(), edit::Loss::imageReference);
    document.undo();
    EXPECT_EQ(getLoss(), edit::Loss::nothing);
    stroke("mirror");
    stroke(std::nullopt);
    ASSERT_GT(document.scene().cells.columns, 3);
    EXPECT_EQ(edit::save(document.scene(), box / "a.json"), std::nullopt);
    EXPECT_THAT(box.read("a.json"), HasSubstr("map1.png"));
}

TEST_F(CellImageFile, AReloadTakesTheNewReferenceOfEqualCells) {
    edit::Document document(scene);
    fs::copy_file(box / "map1.png", box / "copy.png");
    document.change([&](Scene& draft) { draft = loadWithImage("copy.png"); });
    EXPECT_THAT(formatScene(document.scene(), box / "a.json"), HasSubstr("copy.png"));
}

TEST_F(CellImageFile, AnAutosaveIsSelfContainedAndRestoresTheReference) {
    const auto recovery = edit::Recovery::start(box / "state");
    scene.decay = 0.5;
    recovery->keep(scene, box / "a.json");
    EXPECT_THAT(formatScene(recovery->restoreScene(), box / "a.json"), HasSubstr("map1.png"));
    fs::remove(box / "map1.png");
    EXPECT_TRUE(recovery->restoreScene() == scene);
}

TEST_F(CellImageFile, APngEmbedsTheCellsAndNoPath) {
    scene = loadWithImage(box / "map1.png");
    exportAs("a.png");
    fs::remove(box / "map1.png");
    EXPECT_TRUE(readScene(box / "a.png").scene == scene);
    const std::string png = box.read("a.png");
    EXPECT_THAT(png + readSceneChunk(png).value(),
                AllOf(Not(HasSubstr("map1")), Not(HasSubstr("cellray-test"))));
}

TEST_F(CellImageFile, TheLibraryNeverOverwritesTheImage) {
    const std::string expected = box.read("map1.png");
    EXPECT_THROW(writeScene(scene, box / "map1.png"), InputError);
    EXPECT_THROW(exportAs("map1.png"), InputError);
    options.frames = {0, 3};
    EXPECT_THROW(exportAs("map%d.png"), InputError);
    EXPECT_EQ(box.read("map1.png"), expected);
    EXPECT_THAT(box.files(), testing::ElementsAre("a.json", "map1.png"));
}

TEST_F(CellImageFile, EverySingleBitErrorIsRejected) {
    const std::string original = box.read("map1.png");
    const std::string text = box.read("a.json");
    for (std::size_t bit = 0; bit < 8 * original.size(); ++bit) {
        std::string damaged = original;
        damaged[bit / 8] ^= static_cast<char>(1 << bit % 8);
        box.write("map1.png", damaged);
        EXPECT_THROW(parseScene(text, box / "a.json"), InputError) << "bit " << bit;
    }
}

TEST_F(CellImageFile, AWrongAdler32UnderValidCrcsIsRejected) {
    std::string png = box.read("map1.png");
    const std::size_t lastData = png.rfind("IDAT");
    std::string body = png.substr(lastData, 4 + readBigEndian(png.substr(lastData - 4)));
    body.back() ^= 1;
    box.write("map1.png", png.replace(lastData - 4, body.size() + 8, pngChunk(body)));
    EXPECT_THAT([&] { readScene(box / "a.json"); }, ThrowsMessage<InputError>(HasSubstr("Adler-32")));
}

}  // namespace
}  // namespace cellray
