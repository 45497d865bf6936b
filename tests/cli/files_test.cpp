// The command line's handling of input and output files, and its choice of back end.
#include "cli/program.hpp"

namespace cellray::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class ProgramFiles : public Program {
protected:
    ProgramFiles() {
        box.write(
            "map.json",
            R"({"cellray": 1, "cells": {"size": 1, "legend": {"#000000": "mirror"}, "image": "map2.png"}})");
        box.write("moving.json", R"({"cellray": 1, "rays": 9, "lights": [{"type": "point", "position": [1, 4]}],
            "shapes": [{"type": "circle", "center": [8, 5], "radius": 2, "material": "water"}],
            "emitters": [{"position": [3, 3], "speed": 1}], "detectors": [{"name": "d", "from": [4, 0], "to": [4, 8]}],
            "animation": [{"target": "lights[0].power", "keys": [{"time": 0, "value": 1}, {"time": 1, "value": 0.2}]}]})");
        expectSuccess("cellray render s.json --backend cpu --size 4 --stops -100 --no-geometry -o map2.png");
    }

    std::string expectSuccess(const std::string& script) {
        const Outcome outcome = run("set -e\n" + script);
        EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.out << outcome.error;
        return outcome.out;
    }
};

TEST_F(ProgramFiles, RejectsEveryOutputThatIsAnInput) {
    expectSuccess(R"(cp map2.png shot1.png; cp s.json failing-7.json; mkdir sub
        ln shot1.png hard03.png; ln -s shot1.png soft2.png; ln -s map.json link.svg; ln map2.png link.gif
        cellray verify s.json --size 8 --report r.json)");
    const std::string checksums = "find . -type f | sort | xargs cksum";
    const std::string expected = expectSuccess(checksums);
    for (const std::string arguments :
         {"render shot1.png -o shot%d.png --frames 0:3",
          "render shot1.png -o shot%d.png --frames 0:4e9 --resume",
          "render shot1.png -o sub/../hard%02d.png --frames 0:4",
          "render shot1.png -o $PWD/soft%d.png --frames 2:3", "render soft2.png -o shot1.png",
          "render map.json -o map%d.png --frames 0:3", "render map.json -o link.svg",
          "render map.json -o link.gif --frames 0:2", "trace map.json -o link.gif",
          "measure map.json -o link.svg", "simulate map.json -o sub/../map.json", "import map.json >>map2.png",
          "verify s.json --against r.json --report ./r.json", "verify --random 1 --against r.json -o r.json",
          "verify s.json map.json --random 1 -o map2.png", "verify failing-7.json --random 10"}) {
        expectFailure("cellray " + arguments, 2, "is an input");
    }
    expectFailure("cellray verify --random 1 -o new.json --report ./new.json", 2, "both name");
    EXPECT_EQ(expectSuccess(checksums), expected);
}

TEST_F(ProgramFiles, AcceptsFramesWhoseRangeExcludesTheInput) {
    expectSuccess(
        "cellray render map2.png -o map%d.png --frames 0:2; cellray render map2.png -o map%02d.png --frames "
        "2:3");
    EXPECT_THAT(box.files(), testing::IsSupersetOf({"map0.png", "map1.png", "map02.png"}));
}

TEST_F(ProgramFiles, ImportKeepsTheImageReferenceInAFileAndWritesRowsToAStream) {
    EXPECT_THAT(expectSuccess("mkdir sub; cellray import map.json -o sub/b.json; cat sub/b.json"),
                HasSubstr(R"("image": "../map2.png")"));
    EXPECT_THAT(expectSuccess("cellray import sub/b.json"), HasSubstr("\"####\""));
    EXPECT_THAT(expectSuccess("cellray import sub/b.json -o /dev/stdout"), HasSubstr("\"####\""));
}

TEST_F(ProgramFiles, RenderRestoresEachSettingOfAPngUnlessItIsOverridden) {
    const std::string all = "--size 40x31 --time 0.5 --stops 1.5 --print --transparent --no-geometry";
    expectSuccess("cellray render moving.json -o a.png " + all);
    for (const auto& [overrides, equivalent] : std::initializer_list<std::pair<std::string, std::string>>{
             {"", all},
             {"--size 32 --stops 0", "--size 32 --time 0.5 --print --transparent --no-geometry"},
             {"--time 0 --dark", "--size 40x31 --stops 1.5 --transparent --no-geometry"},
             {"--opaque --geometry", "--size 40x31 --time 0.5 --stops 1.5 --print"}}) {
        expectSuccess("cellray render a.png -o b.png " + overrides);
        expectSuccess("cellray render moving.json -o c.png " + equivalent);
        EXPECT_TRUE(box.read("b.png") == box.read("c.png")) << overrides;
    }
    expectSuccess("cellray render a.png -o a.mp4 --frames 0:1");
}

TEST_F(ProgramFiles, RenderRestoresAFramesRateAndExposure) {
    expectSuccess(R"(cellray render moving.json -o a%d.png --size 40 --frames 3:4 --fps 4
        cellray render a3.png -o b%d.png --frames 3:4; cmp a3.png b3.png
        cellray render a3.png -o still.png --no-scene
        decode() { ffmpeg -v error -i $1 -f rawvideo -; }
        cmp <(decode a3.png) <(decode still.png))");
    expectFailure("cellray import still.png", 2, "carries no scene");
}

TEST_F(ProgramFiles, TablesUseTheTimeOfAPng) {
    expectSuccess("cellray render moving.json -o a.png --size 8 --time 0.5");
    for (const std::string command : {"cellray measure ", "cellray simulate "}) {
        EXPECT_EQ(expectSuccess(command + "a.png"), expectSuccess(command + "moving.json --time 0.5"));
        EXPECT_EQ(expectSuccess(command + "a.png --time 0"), expectSuccess(command + "moving.json"));
        EXPECT_NE(expectSuccess(command + "a.png"), expectSuccess(command + "moving.json"));
    }
}

TEST_F(ProgramFiles, TheManualsCommandJoinsFramesOfOddSize) {
    EXPECT_EQ(
        expectSuccess("cellray render s.json -o frame%04d.png --size 33x19 --frames 0:2\n"
                      "bash <(sed -n '/^ffmpeg /,/joined.mp4/p' '" CELLRAY_SOURCE_DIR "/docs/export.md')\n"
                      "ffprobe -v error -show_entries stream=width,height,nb_frames -of csv=p=0 joined.mp4"),
        "32,18,2\n");
}

TEST_F(ProgramFiles, ASoftwareDriverRunsTheShadersOnlyOnRequest) {
    const std::string information = expectSuccess("cellray info");
    if (!information.contains("llvmpipe")) GTEST_SKIP() << "needs a software OpenGL driver";
    EXPECT_THAT(information, ContainsRegex("back end +cpu"));
    EXPECT_THAT(expectSuccess(faulty("disguise") + "cellray info"), ContainsRegex("back end +gpu"));
    // This fault fails any run that dispatches a shader.
    for (const std::string command : {"render moving.json -o a.png --size 8", "trace moving.json",
                                      "measure moving.json", "simulate moving.json --time 1"}) {
        expectSuccess(faulty("reset") + "cellray " + command);
        expectFailure(faulty("reset") + "cellray " + command + " --backend gpu", 1, "context was lost");
    }
    expectFailure(faulty("reset") + "cellray verify s.json --size 8", 1, "context was lost");
}

}  // namespace
}  // namespace cellray::test
