#include "cli/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "gl/context.hpp"
#include "scene/field_error.hpp"
#include "support/output_file.hpp"

namespace cellray::cli {
namespace {

namespace fs = std::filesystem;

/// The CPU back end gives the same bits as a software OpenGL driver, in a fraction of the time.
Backend chooseBackend(const Arguments& arguments) {
    if (arguments.backend) return *arguments.backend;
    try {
        const gl::HeadlessContext context;
        return gl::isSoftware() ? Backend::cpu : Backend::gpu;
    } catch (const NoDeviceError& error) {
        say(fmt::format("{}; using the CPU back end", error.what()));
        return Backend::cpu;
    }
}

Tracer makeTracer(const Arguments& arguments) {
    return Tracer({.backend = chooseBackend(arguments), .threads = arguments.threads});
}

/// Opens the scene of a command that calls writeText, and rejects an output that is one of its files.
SceneFile openSceneForText(const Arguments& arguments) {
    SceneFile file = openSceneFile(arguments.scene, arguments);
    rejectOverwrite(std::array{file.path, file.image},
                    arguments.output.empty() ? "/dev/stdout" : arguments.output);
    return file;
}

/// Returns the command line's options, with a PNG's settings in place of those that were not given.
ExportOptions resolveExportOptions(const SceneFile& file, const Arguments& arguments) {
    const ExportOptions defaults = makeExportOptions(file);
    const ImageOverrides& overrides = arguments.overrides;
    const bool supportsAlpha = lowerCase(fs::path(arguments.output).extension().string()) != ".mp4";
    ExportOptions options = arguments.picture;
    options.width = overrides.size ? overrides.size->width : defaults.width;
    options.height = overrides.size ? overrides.size->height : defaults.height;
    options.style = {.theme = overrides.theme.value_or(defaults.style.theme),
                     .geometry = overrides.geometry.value_or(defaults.style.geometry),
                     .transparent = overrides.transparent.value_or(defaults.style.transparent && supportsAlpha),
                     .stops = overrides.stops.value_or(defaults.style.stops)};
    options.time = getTime(file, arguments);
    options.animationFps = defaults.animationFps;
    if (options.frames)
        options.frames->fps = overrides.fps.value_or(defaults.animationFps.value_or(FrameRange{}.fps));
    options.allRays = arguments.rays.has_value();
    options.inputFiles = defaults.inputFiles;
    return options;
}

/// Loads the scene at its time, and reports what the tracer chose.
Tracer loadTracer(const SceneFile& file, const Arguments& arguments) {
    Tracer tracer = makeTracer(arguments);
    tracer.load(file.scene, getTime(file, arguments));
    for (const std::string& note : tracer.getNotes()) say(note);
    return tracer;
}

/// Gives `write` the file of -o, or else standard output.
ExitStatus writeText(const Arguments& arguments,
                     const std::function<void(const ByteSink&, const Progress&)>& write) {
    // A bar would garble rows that go to the same terminal, also by way of another program.
    ProgressBar bar(!arguments.output.empty() || fs::is_regular_file("/dev/stdout"));
    if (arguments.output.empty()) {
        write(print, bar.reporter());
        return kDone;
    }
    OutputFile file(arguments.output);
    file.reserve(1);
    write([&](std::string_view bytes) { file.write(bytes); }, bar.reporter());
    file.commit();
    return kDone;
}

}  // namespace

bool isBundled(const std::string& name) {
    std::error_code error;
    const std::vector<std::string> names = bundledSceneNames();
    return (!fs::exists(name, error) || fs::is_directory(name, error)) &&
           std::ranges::find(names, name) != names.end();
}

void applyCounts(Scene& scene, const Arguments& arguments) {
    scene.rays = arguments.rays.value_or(scene.rays);
    if (arguments.bounces) scene.bounces = arguments.bounces;
}

double getTime(const SceneFile& file, const Arguments& arguments) {
    return arguments.timeIsGiven || !file.imageSettings ? arguments.time : file.imageSettings->time;
}

SceneFile openSceneFile(const std::string& name, const Arguments& arguments) {
    std::error_code error;
    SceneFile file;
    if (isBundled(name)) {
        file.scene = bundledScene(name);
    } else if (name.find_first_of("./") == std::string::npos && !fs::exists(name, error)) {
        const std::vector<std::string> names = bundledSceneNames();
        throw InputError(fmt::format("there is no file or bundled scene {}{}", quote(name),
                                     suggest(name, std::vector<std::string_view>(names.begin(), names.end()))));
    } else {
        file = readScene(name, arguments.reading);
    }
    for (const std::string& note : file.notes) say(note);
    applyCounts(file.scene, arguments);
    const auto& lights = file.scene.lights;
    if (arguments.rays && !lights.empty() &&
        std::ranges::all_of(lights, [](const Light& light) { return light.rays.has_value(); })) {
        say(fmt::format("--rays changes nothing in {}, where every light has its own count", name));
    }
    return file;
}

ExitStatus render(const Arguments& arguments) {
    if (arguments.output.empty())
        throw InputError("--output: a picture goes to a file, whose name gives its format");
    const SceneFile file = openSceneFile(arguments.scene, arguments);
    const ExportOptions options = resolveExportOptions(file, arguments);
    checkExport(arguments.output, options);
    Tracer tracer = makeTracer(arguments);
    const auto notes = exportScene(file.scene, arguments.output, options, tracer, ProgressBar().reporter());
    for (const std::string& note : notes) say(note);
    return kDone;
}

ExitStatus trace(const Arguments& arguments) {
    const SceneFile file = openSceneForText(arguments);
    return writeText(arguments, [&](const ByteSink& sink, const Progress& progress) {
        Tracer tracer = loadTracer(file, arguments);
        if (arguments.selectedRays.first >= std::max<std::uint64_t>(tracer.rayCount(), 1)) {
            throw InputError(fmt::format("--ray: the scene has {} rays, numbered from 0", tracer.rayCount()));
        }
        writePathsCsv(tracer, sink, arguments.selectedRays, progress);
    });
}

ExitStatus measure(const Arguments& arguments) {
    const SceneFile file = openSceneForText(arguments);
    const Scene& scene = file.scene;
    if (scene.detectors.empty()) say("the scene has no detectors");
    return writeText(arguments, [&](const ByteSink& sink, const Progress&) {
        Tracer tracer = loadTracer(file, arguments);
        // Nothing is printed until the end, so a bar is never in the way.
        const auto readings = arguments.timeIsGiven ? tracer.measureArrived(ProgressBar().reporter())
                                                    : tracer.measure(ProgressBar().reporter());
        writeReadingsCsv(scene, readings, sink);
    });
}

ExitStatus simulate(const Arguments& arguments) {
    const SceneFile file = openSceneForText(arguments);
    const Scene& scene = file.scene;
    if (scene.emitters.empty()) say("the scene has no emitters");
    return writeText(arguments, [&](const ByteSink& sink, const Progress& progress) {
        Tracer tracer = makeTracer(arguments);
        tracer.load(scene);
        writeParticlesCsv(tracer, getTime(file, arguments), arguments.step, sink, progress);
    });
}

ExitStatus importScene(const Arguments& arguments) {
    const SceneFile file = openSceneForText(arguments);
    return writeText(arguments, [&](const ByteSink& sink, const Progress&) {
        sink(formatScene(file.scene, arguments.output));
    });
}

ExitStatus info(const Arguments& arguments) {
    const Tracer tracer = makeTracer(arguments);
    auto facts = tracer.deviceFacts();
    if (!arguments.backend && tracer.backend() == Backend::cpu) {
        try {
            facts = Tracer().deviceFacts();  // A software driver, which verify and --backend gpu use.
        } catch (const NoDeviceError&) {
            facts.emplace_back("OpenGL", "no 4.3 context");
        }
    }
    facts.insert(facts.begin(), {{"cellray", CELLRAY_VERSION},
                                 {"back end", tracer.backend() == Backend::gpu ? "gpu" : "cpu"}});
    std::size_t width = 0;
    for (const auto& fact : facts) width = std::max(width, fact.first.size());
    for (const auto& [name, value] : facts) print(fmt::format("{:<{}}  {}\n", name, width, value));
    return kDone;
}

}  // namespace cellray::cli
