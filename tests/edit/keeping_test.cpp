#include "edit/numbers.hpp"
#include "edit/pace.hpp"
#include "edit/recovery.hpp"
#include "edit/saving.hpp"
#include "output/sandbox.hpp"
#include "scene/support.hpp"

namespace cellray::edit {
namespace {
namespace fs = std::filesystem;

using test::contentsOf;

TEST(Saving, KeepsACopyOfAllThatItWouldLose) {
    const ScratchFolder folder;
    const std::string commented = "{\"cellray\": 1} // lesson 3\n";
    const fs::path file = folder.put("a.json", commented);
    EXPECT_EQ(lossInReplacing(file, {}), Loss::comments);
    EXPECT_EQ(save({.decay = 1}, file), folder.path / "a.json.bak");
    EXPECT_EQ(save({.decay = 2}, file), std::nullopt);

    folder.put("a.json", "{half typed");
    EXPECT_EQ(lossInReplacing(file, {}), Loss::otherContents);
    save({.decay = 3}, file);
    EXPECT_EQ(contentsOf(folder.path / "a.json.bak"), commented);
    EXPECT_EQ(contentsOf(folder.path / "a.json.2.bak"), "{half typed");
    EXPECT_EQ(readScene(file).scene.decay, 3);
}

TEST(Saving, NumberedFilesNeverTakeAnEarlierOnesPlace) {
    const ScratchFolder folder;
    folder.put("shot-001.png", "first");
    EXPECT_EQ(claimNumberedFile(folder.path / "shot", ".png"), folder.path / "shot-002.png");
    EXPECT_EQ(claimNumberedFile(folder.path / "shot", ".png"), folder.path / "shot-003.png");
    EXPECT_EQ(contentsOf(folder.path / "shot-001.png"), "first");
    EXPECT_THROW(claimNumberedFile(folder.path / "missing/shot", ".png"), RunError);
}

TEST(FileWatch, ReportsAChangeOnceItHasSettled) {
    const ScratchFolder folder;
    FileWatch watch(folder.put("a.json", "one"));
    EXPECT_FALSE(watch.settledChange());
    fs::remove(folder.path / "a.json");
    EXPECT_FALSE(watch.settledChange() || watch.settledChange())
        << "editors remove a file before they write it";
    folder.put("a.json", "three");
    EXPECT_TRUE(watch.hasNews());
    EXPECT_FALSE(watch.settledChange());
    EXPECT_TRUE(watch.settledChange());
    EXPECT_FALSE(watch.settledChange() || watch.hasNews());
}

TEST(Recovery, OffersOnlyWorkThatNobodyHolds) {
    const ScratchFolder folder;
    auto running = Recovery::start(folder.path / "state");
    running->keep({.decay = 0.5}, "/lessons/a.json");
    EXPECT_EQ(Recovery::findAbandoned(folder.path / "state"), nullptr);

    running.reset();
    auto found = Recovery::findAbandoned(folder.path / "state");
    ASSERT_NE(found, nullptr);
    EXPECT_EQ(readScene(found->sceneFile()).scene.decay, 0.5);
    EXPECT_EQ(found->originalFile(), "/lessons/a.json");
    found->discard();
    EXPECT_TRUE(fs::is_empty(folder.path / "state"));
}

TEST(Numbers, AreReadAsPeopleTypeThem) {
    for (const auto& [text, value] : {std::pair{"1e5", 1e5},
                                      {" 2.5M", 2.5e6},
                                      {"30k", 3e4},
                                      {"100,000", 1e5},
                                      {"1,250,000", 1.25e6},
                                      {"1 000", 1e3},
                                      {"1,33", 1.33},
                                      {"0,125", 0.125},
                                      {"+4", 4.0},
                                      {"-45°", -45.0}}) {
        EXPECT_EQ(parseNumber(text, "°"), value) << text;
    }
    EXPECT_EQ(parseNumber("3000 K", " K"), 3000);
    for (const char* text : {"", "many", "1,333", "nan", "1e999", "3 4x"})
        EXPECT_FALSE(parseNumber(text)) << text;
}

TEST(Pace, SettlesOnTheBestQualityThatFits) {
    for (const double raysInTime : {4e3, 2e4, 3e6}) {
        const auto share = [&](Quality quality) { return quality.rays / raysInTime; };
        Pace pace;
        for (int frame = 0; frame < 60; ++frame) pace.learn(1e9, share(pace.moving(1e9)));
        const Quality settled = pace.moving(1e9);
        EXPECT_LE(share(settled), 1);
        EXPECT_GE(share(settled), 0.7);
        for (int frame = 0; frame < 20; ++frame) pace.learn(1e9, share(settled));
        EXPECT_EQ(pace.moving(1e9), settled);
    }
}

TEST(Pace, GivesUpSomeSpeedBeforeItGoesBelowAFewThousandRays) {
    for (const auto& [raysInTime, expected] : {std::pair{1500.0, 2500.0}, std::pair{200.0, 313.0}}) {
        Pace pace;
        for (int frame = 0; frame < 60; ++frame) pace.learn(1e9, pace.moving(1e9).rays / raysInTime);
        EXPECT_EQ(pace.moving(1e9).rays, expected);
    }
}

TEST(Pace, RefinesToTheWholeSceneInLittleMoreThanItsOwnTime) {
    double work = 0;
    for (Quality quality{2000, 0.5}; quality != Quality{5e6, 1}; work += quality.rays) {
        quality = Pace::refined(quality, 5e6);
    }
    EXPECT_LT(work, 1.4 * 5e6);
}

TEST(Pace, ThinsAllLightsAlikeButKeepsSingleRays) {
    Scene scene{.lights = {{}, {.rays = 50'000}, {.rays = 3}}, .rays = 150'000};
    limitRays(scene, 2000);
    EXPECT_EQ(scene.rays, 1500);
    EXPECT_EQ(scene.lights[1].rays, 500);
    EXPECT_EQ(scene.lights[2].rays, 3);
}

}  // namespace
}  // namespace cellray::edit
