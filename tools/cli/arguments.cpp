#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.hpp"
#include "cli/values.hpp"
#include "scene/field_error.hpp"
#include "scene/ranges.hpp"

namespace cellray::cli {
namespace {

constexpr int kVerifySide = 640;
/// Both pictures are held whole.
constexpr int kLongestVerifySide = 4096;
constexpr std::uint64_t kMostSeeds = 1'000'000'000'000;

using Text = const std::string&;

/// An option whose value `read` takes. The option's name goes before any complaint.
CLI::Option* addValue(CLI::App& command, Text name, Text form, Text help,
                      const std::function<void(Text)>& read) {
    const auto readNamed = [name, read](Text text) {
        try {
            read(text);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    };
    return command.add_option_function<std::string>(name, readNamed, help)->type_name(form)->take_last();
}

CLI::App& addCommand(CLI::App& program, Arguments& into, decltype(Arguments::command) run, Text name,
                     Text summary, Text more) {
    CLI::App& command = *program.add_subcommand(name, summary)->footer(more)->group("Commands");
    command.callback([&into, run] { into.command = run; });
    return command;
}

void addReading(CLI::App& command, Arguments& into) {
    command.add_flag("--skip-unsupported", into.reading.skipUnsupported,
                     "Leave out Ray Optics objects that cellray cannot trace");
}

void addScene(CLI::App& command, Arguments& into) {
    command
        .add_option("SCENE", into.scene,
                    "A scene file, a PNG from cellray, a Ray Optics file or a bundled scene")
        ->type_name("")
        ->required();
    addReading(command, into);
}

CLI::Option* addOutput(CLI::App& command, Arguments& into, Text help = "Write here, not to standard output") {
    return addValue(command, "-o,--output", "FILE", help, [&](Text text) {
        if (text.empty()) throw InputError("the name is empty");
        into.output = text == "-" ? "" : text;
    });
}

void addBackend(CLI::App& command, Arguments& into) {
    addValue(command, "--backend", "gpu|cpu",
             "Both give the same bits (gpu on a graphics card with OpenGL 4.3, or else cpu)", [&](Text text) {
                 const std::string name = lowerCase(text);
                 if (name != "gpu" && name != "cpu")
                     throw InputError(fmt::format("{} is neither gpu nor cpu", quote(text)));
                 into.backend = name == "gpu" ? Backend::gpu : Backend::cpu;
             });
}

void addSceneOverrides(CLI::App& command, Arguments& into) {
    addValue(command, "--rays", "N", "In place of the scene's, such as 1e6; a light's own count stands",
             [&](Text text) { into.rays = parseCount(text, 1, limits::kRays); });
    addValue(command, "--bounces", "N", "In place of the scene's; 0 gives plain shadows",
             [&](Text text) { into.bounces = parseCount(text, 0, limits::kBounces); });
    addValue(command, "--time", "T", "The moment, in seconds (0, or that of a PNG)", [&](Text text) {
        into.time = parseNumber(text, 0, ranges::kHuge);
        into.timeIsGiven = true;
    });
}

void addTracing(CLI::App& command, Arguments& into) {
    addSceneOverrides(command, into);
    addValue(command, "--threads", "N", "Of the CPU back end (all cores)",
             [&](Text text) { into.threads = static_cast<int>(parseCount(text, 1, 4096)); });
}

void addRender(CLI::App& program, Arguments& into) {
    CLI::App& command =
        addCommand(program, into, render, "render", "Make a picture, a vector figure or an animation",
                   R"(Examples:
  cellray render prism -o prism.png
  cellray render my.json -o poster.png --size 12000 --rays 1e8
  cellray render my.json -o figure.svg --rays 15 --print --arrows
  cellray render my.json -o film.mp4 --frames 0:150
  cellray render my.json -o frame%04d.png --frames 0:150 --resume

A PNG carries its scene, so any command can open it. Its time, size and style then replace the
defaults. A .pfm holds the light alone, as linear RGB power per unit of length. Video and GIF need
the ffmpeg program.)");
    ExportOptions& picture = into.picture;
    ImageOverrides& overrides = into.overrides;
    addScene(command, into);
    addOutput(command, into, "A .png, .svg, .pfm or .gif; with --frames, name%04d.png, .mp4, .webm or .gif")
        ->required();
    addTracing(command, into);
    addBackend(command, into);
    for (CLI::Option* option : {
             addValue(command, "--size", "WxH|N",
                      "Pixels; one number is the longer side, in the view's shape (1920)",
                      [&](Text text) { overrides.size = parseSize(text, limits::kPictureSide); }),
             addValue(command, "--view", "X,Y,W,H", "The part of the world to show, from its top left corner",
                      [&](Text text) { picture.view = parseRect(text); }),
             addValue(command, "--stops", "S", "Brighter or darker: 1 doubles the light, -1 halves it",
                      [&](Text text) {
                          overrides.stops = parseNumber(text, -limits::kMaxStops, limits::kMaxStops);
                      }),
             addValue(command, "--exposure", "X", "A fixed factor on the fluence (the scene's, or automatic)",
                      [&](Text text) {
                          picture.exposure = parseNumber(text, ranges::kExposure.least, ranges::kExposure.most);
                      }),
             command.add_flag_callback(
                 "--print", [&] { overrides.theme = Theme::print; }, "Dark rays on white"),
             command
                 .add_flag_callback(
                     "--dark", [&] { overrides.theme = Theme::dark; }, "Light on black (default)")
                 ->excludes("--print"),
             command.add_flag_callback(
                 "--transparent", [&] { overrides.transparent = true; }, "No background"),
             command
                 .add_flag_callback(
                     "--opaque", [&] { overrides.transparent = false; }, "With a background (default)")
                 ->excludes("--transparent"),
             command.add_flag_callback(
                 "--no-geometry", [&] { overrides.geometry = false; }, "The light alone"),
             command
                 .add_flag_callback(
                     "--geometry", [&] { overrides.geometry = true; }, "The geometry over the light (default)")
                 ->excludes("--no-geometry"),
             command.add_flag_callback(
                 "--no-scene", [&] { picture.embedScene = false; }, "Do not embed the scene in a PNG"),
             command.add_flag("--arrows", picture.arrows, "Arrowheads on the rays of an SVG"),
         }) {
        option->group("Picture");
    }
    CLI::Option* frames =
        addValue(command, "--frames", "A:B", "Frames A to B - 1; frame k is at time k / fps", [&](Text text) {
            const auto [first, end] = parseRange(text, UINT32_MAX);
            picture.frames = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end)};
        });
    frames->group("Animation")->excludes("--time");
    const auto readRate = [&](Text text) {
        overrides.fps = parseNumber(text, limits::kMinFps, limits::kMaxFps);
    };
    addValue(command, "--fps", "N", "Frames a second (30)", readRate)->group("Animation")->needs(frames);
    command.add_flag("--resume", picture.resume, "Keep PNGs already made from this scene and these options")
        ->group("Animation");
}

void addTables(CLI::App& program, Arguments& into) {
    CLI::App& paths = addCommand(program, into, trace, "trace", "List every vertex of every ray, as CSV",
                                 R"(Columns: ray,light,vertex,event,x,y,dx,dy,intensity,wavelength
A ray starts with emit, goes on through reflect, refract, tir and scatter, and ends with absorb,
escape, limit or fade. Direction and intensity are those leaving the vertex; on a ray's last row,
those arriving.

Examples:
  cellray trace prism --rays 5
  cellray trace my.json --ray 1200:1210 -o ten.csv)");
    CLI::App& readings =
        addCommand(program, into, measure, "measure", "Read the power at each detector, as CSV",
                   R"(Columns: detector,bin,power
A detector counts the power that crosses it either way. More rays give less noise, not more power.

Example:
  cellray measure my.json --rays 1e7 -o readings.csv)");
    CLI::App& states = addCommand(program, into, simulate, "simulate", "List the live particles, as CSV",
                                  R"(Columns: particle,t,x,y,vx,vy
A particle's state at a time is the same whatever the step.

Examples:
  cellray simulate ball --time 4 --step 0.1
  cellray simulate fountain --time 3600 -o hour.csv)");
    for (CLI::App* command : {&paths, &readings, &states}) {
        addScene(*command, into);
        addOutput(*command, into);
        addTracing(*command, into);
        addBackend(*command, into);
    }
    addValue(states, "--step", "S", "List them at 0, S, 2S, ... as well as at --time",
             [&](Text text) { into.step = parseNumber(text, 1e-12, ranges::kHuge); });
    addValue(paths, "--ray", "I|A:B", "Only ray I, or rays A to B - 1, just as they run among all the others",
             [&](Text text) {
                 const auto [first, end] = parseRange(text, limits::kRays);
                 into.selectedRays = {first, end - first};
             });
}

void addVerify(CLI::App& program, Arguments& into) {
    CLI::App& command =
        addCommand(program, into, verify, "verify", "Check that the GPU and the CPU give the same bits",
                   R"(Compares particles, paths, detector readings and fluence, and exits with 1 if any differ.
Without --time, a scene that has emitters is taken at 3 seconds.

Examples:
  cellray verify                          the bundled scenes
  cellray verify --random 500 --seed 7    made-up ones; saves a smallest scene that fails
  cellray verify --report here.json --against there.json)");
    command.add_option("SCENE", into.scenesToVerify, "Files or bundled scenes (all the bundled ones)")
        ->type_name("");
    addReading(command, into);
    addTracing(command, into);
    command.preparse_callback([&](std::size_t) { into.picture.width = kVerifySide; });
    addValue(command, "--size", "WxH|N", fmt::format("Of the pictures compared ({})", kVerifySide),
             [&](Text text) {
                 const ImageSize size = parseSize(text, kLongestVerifySide);
                 into.picture.width = size.width;
                 into.picture.height = size.height;
             });
    CLI::Option* random = addValue(command, "--random", "N", "Make up N scenes",
                                   [&](Text text) { into.randomScenes = parseCount(text, 1, kMostSeeds); });
    addValue(command, "--seed", "S", "They have the seeds S, S + 1, ... (1)", [&](Text text) {
        into.seed = parseCount(text, 0, kMostSeeds);
    })->needs(random);
    addOutput(command, into, "Where to save a smallest failing scene (failing-SEED.json)")->needs(random);
    command
        .add_option("--report", into.report, "Write the driver's strings and each scene's checksums, as JSON")
        ->type_name("FILE");
    command.add_option("--against", into.otherReport, "Also compare with such a report from another machine")
        ->type_name("FILE");
}

void addOthers(CLI::App& program, Arguments& into) {
    CLI::App& import =
        addCommand(program, into, importScene, "import", "Convert a Ray Optics Simulation file to a scene",
                   R"(Coordinates stay as they are. It also gives the scene in a PNG, or a bundled one, as JSON.

Examples:
  cellray import lesson.json -o scene.json
  cellray import prism -o my.json)");
    addScene(import, into);
    addOutput(import, into);
    addBackend(addCommand(program, into, info, "info", "Show the OpenGL device and its limits", ""), into);
}

/// Any other first word would be taken for a scene, and the complaint would be about the words after it.
void refuseMisspeltCommand(const CLI::App& program, Text word) {
    std::error_code error;
    if (word.starts_with('-') || word.find_first_of("./") != std::string::npos || isBundled(word) ||
        std::filesystem::exists(word, error)) {
        return;
    }
    std::vector<std::string> names = bundledSceneNames();
    for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
    if (std::ranges::find(names, word) != names.end()) return;
    throw InputError(fmt::format("there is no command, file or bundled scene {}{}\nSee cellray --help.",
                                 quote(word),
                                 suggest(word, std::vector<std::string_view>(names.begin(), names.end()))));
}

std::string introduction() {
    std::string text = R"(Start with:
  cellray prism                           open a bundled scene in the window
  cellray render prism -o prism.png       or make a picture of it
  cellray import prism -o my.json         or get its text, to make your own
  cellray render --help                   each command has its own help

Exit status: 0 done; 1 the run failed, or verify found a difference; 2 bad arguments or input.

Bundled scenes:
 )";
    for (Text name : bundledSceneNames()) {
        if (text.size() - text.rfind('\n') + name.size() > 96) text += "\n ";
        text.append(" ").append(name);
    }
    return text;
}

}  // namespace

Arguments parseArguments(int count, const char* const* words) {
    Arguments arguments{.command = openWindow};
    CLI::App program("cellray traces light through 2D scenes. With no command, it opens the window.",
                     "cellray");
    program.set_version_flag("--version", "cellray " CELLRAY_VERSION);
    program.require_subcommand(0, 1);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.get_formatter()->label("Positionals", "Arguments");
    addRender(program, arguments);
    addTables(program, arguments);
    addVerify(program, arguments);
    addOthers(program, arguments);
    program.footer(introduction);
    program.add_option("SCENE", arguments.scene, "A file or a bundled scene, to open in the window")
        ->type_name("");
    addReading(program, arguments);
    addBackend(program, arguments);
    addSceneOverrides(program, arguments);

    if (count > 1) refuseMisspeltCommand(program, words[1]);
    try {
        program.parse(count, words);
    } catch (const CLI::Success& request) {
        program.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        const auto chosen = program.get_subcommands();
        throw InputError(fmt::format("{}\nSee cellray {}--help.", error.what(),
                                     chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
    return arguments;
}

}  // namespace cellray::cli
