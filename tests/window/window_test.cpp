// With the panels hidden, the 80 by 60 world of these scenes fills the screen at ten pixels to a cell.
#include <stb_image.h>

#include <algorithm>

#include "window/desktop.hpp"

namespace cellray {
namespace {
namespace fs = std::filesystem;

using testing::HasSubstr;

const std::string kLesson = R"({"cellray": 1, "world": {"size": [80, 60]}, "rays": 30000,
  "cells": {"size": 1, "legend": {"#": "mirror"}, "rows": ["#"]},
  "shapes": [{"type": "circle", "center": [60, 20], "radius": 8, "material": "water"}],
  "lights": [{"type": "point", "position": [10, 30]}]})";

Pixels pixelsOf(const fs::path& file) {
    int width = 0;
    int height = 0;
    unsigned char* loaded = stbi_load(file.c_str(), &width, &height, nullptr, 3);
    if (loaded == nullptr) return {};
    Pixels pixels(loaded, loaded + std::ptrdiff_t{3} * width * height);
    stbi_image_free(loaded);
    return pixels;
}

class Window : public Desktop {
protected:
    void open(const std::string& text = kLesson, const Words& more = {}) {
        Words words{CELLRAY_PROGRAM, folder.put("lesson.json", text)};
        words.insert(words.end(), more.begin(), more.end());
        launch(words);
        hands("key Tab key Escape");
    }

    void drag(const std::string& from, const std::string& to) const {
        hands("mousemove " + from + " mousedown 1 mousemove " + to + " mouseup 1");
    }

    Scene saved() {
        EXPECT_TRUE(becomesUnsaved(true));
        hands("key ctrl+s");
        return sceneOnceQuit();
    }

    /// Keys are obeyed in order, so all before this have been.
    Scene sceneOnceQuit(const std::string& name = "lesson.json") {
        hands("key ctrl+q");
        EXPECT_EQ(program->exitStatus(), 0) << program->output();
        return readScene(folder.path / name).scene;
    }

    [[nodiscard]] Pixels rendered(const std::string& scene, const std::string& time = "0") const {
        Process render(command({CELLRAY_PROGRAM, "render", scene, "-o", "render.png", "--size", "800x600",
                                "--backend", "cpu", "--time", time}),
                       folder.path / "render.log");
        EXPECT_EQ(render.exitStatus(), 0) << render.output();
        return pixelsOf(folder.path / "render.png");
    }

    /// Apart from the light's marker and the faint frame round the world.
    [[nodiscard]] bool comesToShow(const Pixels& picture) const {
        return eventually([&] {
            const Pixels shown = screen();
            int differing = 0;
            for (std::size_t i = 0; i < picture.size(); ++i)
                differing += std::abs(shown.at(i) - picture[i]) > 1 ? 1 : 0;
            return !picture.empty() && differing < 1500;
        });
    }
};

TEST_F(Window, PaintsDragsUndoesSavesAndTakesScreenshots) {
    open();
    hands("key b key bracketleft mousemove 405 305 click 1");
    drag("205 505", "705 505");
    drag("305 105", "305 405");
    hands("key ctrl+z key v");
    drag("600 200", "500 150");
    drag("100 300", "150 400");
    hands("key ctrl+z key ctrl+z key ctrl+shift+z key Escape key F12 key F12");
    const Scene scene = saved();

    EXPECT_EQ(scene.cells.grid.at(30 * 80 + 40), 1);
    EXPECT_EQ(std::count(&scene.cells.grid.at(50 * 80 + 20), &scene.cells.grid.at(50 * 80 + 71), 1), 51);
    EXPECT_EQ(std::ranges::count(scene.cells.grid, 1), 1 + 1 + 51);
    EXPECT_EQ(std::get<Circle>(scene.shapes.at(0).geometry).center, Vec2(50, 15));
    EXPECT_EQ(scene.lights.at(0).position, Vec2(10, 30));
    const Pixels picture = rendered("lesson.json");
    ASSERT_EQ(picture.size(), kWidth * kHeight * 3);
    EXPECT_TRUE(pixelsOf(folder.path / "lesson-001.png") == picture);
    EXPECT_TRUE(pixelsOf(folder.path / "lesson-002.png") == picture);
    EXPECT_TRUE(fs::is_empty(folder.path / "state/cellray"));
}

TEST_F(Window, RefinesToWhatRenderGivesOnTheGpuAndSurvivesResizing) {
    open(kLesson, {"--backend", "gpu"});
    hands(
        "search --name cellray windowsize 1 1 sleep 0.1 windowsize 300 700 sleep 0.1 windowunmap sleep 0.1 "
        "windowmap windowsize 800 600");
    EXPECT_TRUE(comesToShow(rendered("lesson.json")));
}

TEST_F(Window, RunsOnTheCpuWithOnlyOpenGl33) {
    launch({"MESA_GL_VERSION_OVERRIDE=3.3", CELLRAY_PROGRAM, folder.put("lesson.json", kLesson)});
    hands("key Tab key Escape");
    EXPECT_TRUE(comesToShow(rendered("lesson.json")));
}

TEST_F(Window, NamesRenderWhereThereIsNoDisplay) {
    Process process(command({"env", "-u", "DISPLAY", CELLRAY_PROGRAM}), folder.path / "log");
    EXPECT_EQ(process.exitStatus(), 1);
    EXPECT_THAT(process.output(), HasSubstr("cellray render"));
}

TEST_F(Window, TheStartScenesLightFollowsThePointerWithoutBeingAnEdit) {
    launch({CELLRAY_PROGRAM});
    hands("key Tab mousemove 400 300 key F12");
    const Scene shot = sceneOnceQuit("playground-001.png");
    EXPECT_EQ(shot.lights.at(0).position, shot.world.bounds.size / 2.0);
    EXPECT_NE(shot.lights.at(0).position, bundledScene("playground").lights.at(0).position);
}

TEST_F(Window, BuildsWithEveryKindOfGesture) {
    open();
    hands("key l mousemove 200 100 keydown shift click 5 click 5 keyup shift click 1 key m");
    hands("mousemove 600 200 click 1");
    drag("680 200", "650 200");
    hands("key ctrl+d key Right key t");
    drag("100 500", "200 400");
    hands("mousemove 0 0 click 4");
    const Scene scene = saved();
    EXPECT_EQ(scene.lights.at(0).position, Vec2(20, 10));
    EXPECT_EQ(scene.lights.at(0).angle, 10);
    EXPECT_EQ(scene.cells.legend.at(0).material, "glass");
    EXPECT_EQ(scene.shapes.at(0).geometry, Geometry(Circle{{60, 20}, 5}));
    EXPECT_EQ(scene.shapes.at(1).geometry, Geometry(Circle{{62.1, 22}, 5}));
    EXPECT_EQ(scene.emitters.at(0).angle, -45);
    EXPECT_LT(scene.view.value_or(scene.world.bounds).size.x, 80);
}

TEST_F(Window, SlidersCanBeDraggedAndTyped) {
    open();
    hands("key Tab mousemove 750 110 click 1 type 2.5k");
    hands("key Return");
    drag("700 162", "400 162");
    drag("640 214", "790 214");
    const Scene scene = saved();
    EXPECT_EQ(scene.rays, 2500);
    EXPECT_EQ(scene.bounces, 0);
    EXPECT_EQ(findMaterial(scene, "water").index, 2.5);
}

TEST_F(Window, ShowsParticlesAndLightInFlightAsRenderDoes) {
    open(R"({"cellray": 1, "world": {"size": [80, 60], "edges": "mirror"}, "rays": 5000, "light_speed": 10,
        "lights": [{"type": "point", "position": [20, 30]}],
        "emitters": [{"position": [60, 30], "spread": 360, "speed": 9, "count": 60, "radius": 1}]})",
         {"--time", "1.5"});
    EXPECT_TRUE(comesToShow(rendered("lesson.json", "1.5")));
}

TEST_F(Window, AsksBeforeItDropsCommentsOrChanges) {
    const std::string commented = "// Shadows\n" + kLesson;
    open(commented);
    hands("key m key ctrl+q key Escape key ctrl+s key Escape key F12");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder.path / "lesson-001.png"); }));
    EXPECT_EQ(contentsOf(folder.path / "lesson.json"), commented);
    hands("key ctrl+s key Return");
    EXPECT_EQ(sceneOnceQuit().cells.legend.at(0).material, "glass");
    EXPECT_EQ(contentsOf(folder.path / "lesson.json.bak"), commented);
}

TEST_F(Window, ReloadsAChangedFileAndOutlivesABadOne) {
    open();
    const fs::path other = folder.put("other.json", R"({"cellray": 1, "world": {"size": [80, 60]}, "rays": 500,
        "lights": [{"type": "point", "position": [5, 30], "spread": 40}]})");
    folder.put("lesson.json", contentsOf(other));
    const Pixels picture = rendered("other.json");
    folder.put("bad.json", "{");
    hands("key ctrl+o type bad.json");
    hands("key Return key Return");
    EXPECT_TRUE(comesToShow(picture));
    EXPECT_EQ(title(), "lesson.json - cellray\n");
}

TEST_F(Window, AFailedSaveKeepsTheWork) {
    open();
    hands("key m key ctrl+shift+s type missing/copy");
    hands("key Return key Return type copy");
    hands("key Return");
    EXPECT_EQ(sceneOnceQuit("copy.json").cells.legend.at(0).material, "glass");
    EXPECT_EQ(contentsOf(folder.path / "lesson.json"), kLesson);
}

TEST_F(Window, OffersTheWorkOfAKilledProcess) {
    open();
    hands("key m");
    ASSERT_TRUE(becomesUnsaved(true));
    program->stop(SIGKILL);
    launch({CELLRAY_PROGRAM});
    hands("key Return");
    EXPECT_EQ(saved().cells.legend.at(0).material, "glass");
}

TEST_F(Window, ReopensAPngWithItsSettingsAndNeverExportsOverIt) {
    folder.put("lesson.json", R"({"light_speed": 10, )" + kLesson.substr(1));
    Process render(command({CELLRAY_PROGRAM, "render", "lesson.json", "-o", "shot.png", "--size", "800x600",
                            "--time", "4", "--stops", "-1.5", "--no-geometry"}),
                   folder.path / "render.log");
    ASSERT_EQ(render.exitStatus(), 0) << render.output();
    fs::create_hard_link(folder.path / "shot.png", folder.path / "original");
    launch({CELLRAY_PROGRAM, "shot.png"});
    hands("key Tab key Escape");
    EXPECT_TRUE(comesToShow(pixelsOf(folder.path / "shot.png")));

    hands("key ctrl+e key Return key Return");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder.path / "shot-export.png"); }));
    EXPECT_TRUE(pixelsOf(folder.path / "shot-export.png") == pixelsOf(folder.path / "shot.png"));

    hands("key ctrl+e key Return type shot");
    hands("key Return key Return");
    // The window quits only once the export has ended and its error message is closed.
    ASSERT_TRUE(eventually([&] {
        hands("key Escape key ctrl+q");
        return !title().ends_with(" - cellray\n");
    }));
    EXPECT_EQ(program->exitStatus(), 0);
    EXPECT_TRUE(fs::equivalent(folder.path / "shot.png", folder.path / "original"));
}

TEST_F(Window, SavingKeepsTheImageReferenceOfTheCells) {
    Process render(command({CELLRAY_PROGRAM, "render", folder.put("dark.json", R"({"cellray": 1})"), "-o",
                            "map.png", "--size", "4"}),
                   folder.path / "render.log");
    ASSERT_EQ(render.exitStatus(), 0) << render.output();
    open(R"({"cellray": 1, "cells": {"size": 1, "legend": {"#000000": "mirror"}, "image": "map.png"}})");
    hands("key m");
    EXPECT_EQ(saved().cells.legend.at(0).material, "glass");
    EXPECT_THAT(contentsOf(folder.path / "lesson.json"), HasSubstr(R"("image": "map.png")"));
}

TEST_F(Window, ExportsThroughItsDialog) {
    open();
    hands("key ctrl+e key Return type poster");
    hands("key Return");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder.path / "poster.png"); }));
    EXPECT_EQ(pixelsOf(folder.path / "poster.png").size(), 1920 * 1440 * 3);
}

}  // namespace
}  // namespace cellray
