#include "cli/program.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace cellray::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, TheGpuGivesTheSameBitsWhenTunedForAGraphicsCard) {
    // The laser's sums carry.
    box.write("s.json", R"({"cellray": 1, "world": {"edges": "diffuse"}, "bounces": 2, "lights": [
        {"type": "point", "position": [1, 2], "spread": 0}, {"type": "point", "position": [9, 5], "color": [1, 0, 0]}]})");
    for (const std::string rays : {"300", "8000", "100000"}) {
        const Outcome outcome = run(faulty("disguise") + "cellray verify s.json --size 400 --rays " + rays);
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
        EXPECT_THAT(outcome.out + outcome.error, HasSubstr("A graphics card"));
    }
}

TEST_F(Program, ListsParticles) {
    box.write("p.json", R"({"cellray": 1, "gravity": [0, 0], "emitters": [{"position": [1, 2], "speed": 4}]})");
    EXPECT_EQ(run("cellray simulate p.json --time 0.75 --step 0.5 --backend cpu").out,
              "particle,t,x,y,vx,vy\n0,0,1,2,4,0\n0,0.5,3,2,4,0\n0,0.75,4,2,4,0\n");
    expectFailure("cellray simulate p.json --time 1 --step 0", 2, "--step");
}

TEST_F(Program, PrintsTables) {
    const Outcome paths = run("cellray trace s.json --rays 0.4e1 --ray 3");
    EXPECT_EQ(paths.out,
              "ray,light,vertex,event,x,y,dx,dy,intensity,wavelength\n"
              "3,0,0,emit,1,4.75,1,0,1,\n3,0,1,escape,16,4.75,1,0,1,\n");
    EXPECT_EQ(paths.error, "");
    EXPECT_EQ(run("cellray measure s.json --backend CPU -o d.csv && cat d.csv").out,
              "detector,bin,power\nd,0,1\n");
}

TEST_F(Program, PositionsKeepTheirPrecisionFarFromTheOrigin) {
    box.write("far.json", R"({"cellray": 1, "world": {"origin": [5e6, 5e6]}, "gravity": [0, 0], "rays": 1,
        "lights": [{"type": "point", "position": [5000001.125, 5000004.125], "spread": 0}],
        "emitters": [{"position": [5000001.125, 5000002], "speed": 0.25}]})");
    EXPECT_THAT(run("cellray trace far.json").out, HasSubstr("emit,5000001.125,5000004.125,"));
    EXPECT_THAT(run("cellray simulate far.json --time 1").out, HasSubstr("0,1,5000001.375,5000002,"));
    EXPECT_THAT(run("cellray render far.json --size 160 -o far.svg && cat far.svg").out,
                HasSubstr("M11.25 41.25L160 41.25"));
}

TEST_F(Program, MeasuresOnlyArrivedLightAtAGivenTime) {
    box.write("slow.json", R"({"cellray": 1, "light_speed": 1, "rays": 1,
        "lights": [{"type": "point", "position": [2, 4.5], "spread": 0}],
        "detectors": [{"name": "d", "from": [14, 4], "to": [14, 5]}]})");
    EXPECT_THAT(run("cellray measure slow.json --time 11").out, HasSubstr("d,0,0\n"));
    EXPECT_THAT(run("cellray measure slow.json --time 13").out, HasSubstr("d,0,1\n"));
    EXPECT_THAT(run("cellray measure slow.json").out, HasSubstr("d,0,1\n"));
}

TEST_F(Program, ReportsTheBounceLimitOfTrappedLight) {
    box.write("room.json", R"({"cellray": 1, "world": {"edges": "mirror"}, "rays": 10,
        "lights": [{"type": "point", "position": [2, 4]}]})");
    for (const std::string command : {"trace", "measure", "render --size 32 -o room.png"})
        EXPECT_THAT(run("cellray " + command + " room.json").error, HasSubstr("16 bounces")) << command;
}

TEST_F(Program, OpensItsOwnPictures) {
    EXPECT_EQ(
        run("cellray render s.json -o 'é a.PNG' --size 32X18 --backend cpu && cellray import 'é a.PNG'").out,
        run("cellray import s.json").out);
}

TEST_F(Program, AFileComesBeforeABundledScene) {
    const std::string name = "name=$(cellray --help | sed -n '/^Bundled/{n;p}' | awk '{print $1}')\n";
    const std::string file = run("cellray import s.json").out;
    EXPECT_THAT(run(name + "cellray import $name").out, testing::AllOf(HasSubstr("lights"), testing::Ne(file)));
    EXPECT_EQ(run(name + "cp s.json $name; cellray import $name").out, file);
}

TEST_F(Program, RefusesBadArgumentsByName) {
    for (const auto& [arguments, words] : std::initializer_list<std::pair<std::string, std::string>>{
             {"rendr s.json -o a.png", "\"render\""},
             {"render s.json", "--output"},
             {"render none.json -o a.png", "none.json"},
             {"render s.json -o a.jpg", ".png"},
             {"render s.json -o a.png --size 16385", "--size"},
             {"render s.json -o a.png --size 10x", "--size"},
             {"render s.json -o a.png --rays 1.5", "whole"},
             {"render s.json -o a.png --rays -1", "--rays"},
             {"render s.json -o a.png --time nan", "--time"},
             {"render s.json -o a.png --view 0,0,0,1", "--view"},
             {"render s.json -o a.png --frames 0:2", "%04d"},
             {"render s.json -o %d.png --frames 2:2", "--frames"},
             {"render s.json -o a.mp4", "--frames"},
             {"render s.json -o a.png --print --dark", "--dark"},
             {"render s.json -o -", "a file"},
             {"trace s.json --backend metal", "gpu"},
             {"trace s.json --backend cpu --ray 2", "2 rays"},
             {"trace s.json -o ./s.json", "input"},
             {"import s.json -o s.json", "input"},
             {"verify s.json --against s.json", "cellray_report"},
         }) {
        expectFailure("cellray " + arguments, 2, words);
    }
    EXPECT_THAT(box.files(), ElementsAre("s.json"));
}

TEST_F(Program, FallsBackToTheCpuOnlyUnasked) {
    const std::string noDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json cellray ";
    expectFailure(noDriver + "trace s.json", 0, "using the CPU");
    expectFailure(noDriver + "trace s.json --backend gpu", 1, "OpenGL");
    expectFailure(noDriver + "verify s.json", 1, "OpenGL");
}

TEST_F(Program, AFullDiskKeepsTheEarlierFile) {
    for (const std::string name : {"a.png", "a.pfm", "a.svg", "a.gif --frames 0:1"}) {
        const std::string file = name.substr(0, 5);
        box.write(file, "earlier");
        expectFailure("ulimit -f 1; cellray render s.json --backend cpu --size 640 --rays 50 -o " + name, 1,
                      "cellray: ");
        EXPECT_EQ(box.read(file), "earlier");
    }
    EXPECT_EQ(box.files().size(), 5);
    expectFailure("cellray trace s.json --backend cpu >/dev/full", 1, "No space");
}

TEST_F(Program, NeverWritesOverWhatItReads) {
    box.write("map.json",
              R"({"cellray": 1, "cells": {"size": 1, "legend": {"#000000": "mirror"}, "image": "map.png"}})");
    ASSERT_EQ(run("cellray render s.json --backend cpu --size 4 --stops -100 --no-geometry -o map.png").status,
              0);
    const std::string map = box.read("map.png");
    for (const std::string arguments : {"render map.json -o map.png", "render map.png -o ./map.png",
                                        "import map.json -o map.png", "verify map.json --report map.png"}) {
        expectFailure("cellray " + arguments, 2, "map.png is an input");
    }
    EXPECT_EQ(box.read("map.png"), map);
}

TEST_F(Program, ALostContextOrNoMemoryKeepsTheEarlierFile) {
    box.write("a.png", "earlier");
    const std::string render = "cellray render s.json -o a.png ";
    expectFailure(faulty("reset") + render + "--size 32 --backend gpu", 1, "context was lost");
    expectFailure(faulty("memory") + render + "--size 32 --backend gpu", 1, "out of memory");
    expectFailure("ulimit -v 100000; " + render + "--size 16384 --backend cpu", 1, "cellray: ");
    EXPECT_EQ(box.read("a.png"), "earlier");
    EXPECT_THAT(box.files(), ElementsAre("a.png", "s.json"));
}

TEST_F(Program, VerifyGivesCommandsThatReplayAFault) {
    box.write("it's.json", R"({"cellray": 1, "world": {"edges": "mirror"}, "bounces": 0,
        "lights": [{"type": "point", "position": [1, 4]}]})");
    for (const std::string arguments :
         {R"("it's.json" --rays 5 --bounces 2)", "--random 20 --rays 3 --bounces 2"}) {
        const Outcome found = run(faulty("arithmetic") + "cellray verify --size 16 " + arguments + " >found");
        EXPECT_EQ(found.status, 1) << found.error;
        const auto replay = [&](const std::string& backend) {
            return run(faulty("arithmetic") + "grep -e '--backend " + backend + "' found | sh").out;
        };
        const std::string right = replay("cpu");
        EXPECT_THAT(right, StartsWith("ray,")) << box.read("found");
        EXPECT_THAT(replay("gpu"), testing::AllOf(StartsWith("ray,"), testing::Ne(right)));
    }
    EXPECT_EQ(run("cellray verify --size 16 failing-*.json").status, 0);
}

TEST_F(Program, SaysWhenFfmpegIsMissing) {
    expectFailure("PATH=${PATH%%:*} cellray render s.json --backend cpu -o a.mp4 --frames 0:1", 1,
                  "apt install ffmpeg");
    EXPECT_THAT(box.files(), ElementsAre("s.json"));
}

TEST_F(Program, EndsQuietlyAtAClosedPipe) {
    const Outcome outcome = run("env --default-signal cellray trace s.json --backend cpu --rays 4e9 | head -1");
    EXPECT_THAT(outcome.out, StartsWith("ray,"));
    EXPECT_EQ(outcome.error, "");
}

TEST_F(Program, ASignalLeavesNoFile) {
    for (const int signal : {SIGINT, SIGKILL}) {
        for (const std::string output : {"a.png --rays 4e9", "a.mp4 --frames 0:1e6"}) {
            // Waits until the program has written to an open file in this directory.
            const Outcome outcome =
                run("env --default-signal cellray render s.json --backend cpu --size 64 -o " + output + R"sh( &
                hasOutput() {
                    for descriptor in /proc/$1/fd/*; do
                        [[ $(readlink $descriptor) == "$(pwd -P)"/[#.]* && -s $descriptor ]] && return
                    done
                }
                while kill -0 $! && ! hasOutput $!; do sleep 0.01; done
                kill -)sh" +
                    std::to_string(signal) + " $!; wait $!");
            EXPECT_EQ(outcome.status, 128 + signal);
            EXPECT_THAT(box.files(), ElementsAre("s.json"));
        }
    }
}

TEST_F(Program, VerifiesAgainstAReport) {
    const std::string verify = "cellray verify s.json --random 2 --size 48 ";
    const Outcome first = run(verify + "--report r.json");
    EXPECT_EQ(first.status, 0) << first.out << first.error;
    EXPECT_THAT(run(verify + "--against r.json").out, HasSubstr("3 of those are the same"));

    const Outcome changed = run(R"(sed -i '0,/"fluence": "/s//&0/' r.json; )" + verify + "--against r.json");
    EXPECT_EQ(changed.status, 1);
    EXPECT_THAT(changed.out, HasSubstr("DIFFERENT  s.json: from r.json in fluence"));
    expectFailure("cellray verify s.json --size 32 --against r.json", 2, "none of these scenes");
}

TEST_F(Program, EveryOptionIsInTheManualAndTheManPage) {
    const Outcome missing = run("cd '" CELLRAY_SOURCE_DIR R"sh('
        options=$(for command in $(cellray --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
            cellray $command --help | grep -o -e '--[a-z-]*'; done | sort -u)
        for option in $options; do
            grep -qw -e $option docs/*.md || echo docs $option
            tr -d '\\' <packaging/cellray.1 | grep -qw -e $option || echo man $option
        done
        echo $options >&2)sh");
    EXPECT_EQ(missing.out, "");
    EXPECT_THAT(missing.error, HasSubstr("--rays"));
}

TEST_F(Program, InstallsALibraryThatBuildsTheManualsExample) {
    const Outcome outcome = run("set -e; source='" CELLRAY_SOURCE_DIR "' build='" CELLRAY_BINARY_DIR
                                "'\n"
                                "export CXX='" CELLRAY_COMPILER "' CXXFLAGS='" CELLRAY_FLAGS R"sh('
        block() { sed -n "/^\`\`\`$1/,/^\`\`\`$/{/^\`\`\`$/q;/^\`/!p}" "$source/docs/library.md"; }
        block cpp >example.cpp
        block cmake >CMakeLists.txt
        { cmake --install "$build" --prefix "$PWD/prefix"
          cmake -B example -G Ninja -DCMAKE_PREFIX_PATH="$PWD/prefix"
          cmake --build example; } >&2
        example/example
        prefix/bin/cellray import lens.png >&2)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    // By the lensmaker's equation the focus is 5.898 behind the last face, which is at 4.3.
    EXPECT_THAT(outcome.out, StartsWith("focus at x = 10.19"));
}

}  // namespace
}  // namespace cellray::test
