// The wide table. Whole commands are timed from start to exit, as a user waits for them.
#include <fmt/format.h>

#include <cellray/error.hpp>
#include <cellray/scene_file.hpp>
#include <cstdlib>

#include "bench/gl_lines.hpp"
#include "bench/scenes.hpp"
#include "output/sandbox.hpp"

namespace cellray::bench {
namespace {

struct Cost {
    Time time;
    double mebibytes = 0;  ///< At the peak; 0 if it is not known.
};

/// One row's costs, by back end.
using Costs = std::map<Backend, Cost>;

class Sheet {
public:
    explicit Sheet(const Settings& settings) : settings_(settings) {
        setenv("CELLRAY", CELLRAY_PROGRAM, 1);
        printHeader({"Work", "GPU back end", "CPU back end", "Peak MiB (GPU, CPU)", "Against"});
    }

    static void heading(const std::string& title) { printRow({"**" + title + "**", "", "", "", ""}); }

    void use(const Scene& scene) const { write(formatScene(scene)); }
    void write(const std::string& text) const { folder_.write("scene.json", text); }

    /// Runs `cellray VERB scene.json OPTIONS`. Long runs vary little, and are not repeated.
    [[nodiscard]] Cost run(const std::string& verb, const std::string& options,
                           const std::string& prefix = "") const {
        const std::string script = fmt::format(
            R"({} /usr/bin/time -f %M -o peak "$CELLRAY" {} scene.json {} >/dev/null)", prefix, verb, options);
        const auto once = [&] {
            const test::Outcome outcome = folder_.run(script);
            if (outcome.status != 0) throw RunError(script + ": " + outcome.error);
        };
        Time time = timeOf(once);
        if (time.wall < 4 && settings_.repeats > 1) time = least(time, bestOf(settings_.repeats - 1, once));
        return {time, std::stod(folder_.read("peak")) / 1024};
    }

    [[nodiscard]] Costs onEach(const std::string& verb, const std::string& options, double rays) const {
        Costs costs;
        for (const Backend backend : settings_.backends) {
            const auto with = [&](double count) {
                return fmt::format("{} --rays {} --backend {}", options, count, nameOf(backend));
            };
            // Leaves the scene's shaders in the driver's cache.
            if (backend == Backend::gpu)
                folder_.run(fmt::format(R"("$CELLRAY" {} scene.json {})", verb, with(1)));
            costs[backend] = run(verb, with(rays));
        }
        return costs;
    }

    [[nodiscard]] Costs render(double rays, const char* size = "1920x1080") const {
        return onEach("render", fmt::format("-o out.png --size {}", size), rays);
    }

    static void print(const std::string& work, const Costs& costs, const std::string& against = "") {
        std::vector<std::string> row{work};
        std::vector<std::string> peaks;
        for (const Backend backend : {Backend::gpu, Backend::cpu}) {
            const auto cost = costs.find(backend);
            row.push_back(cost == costs.end() ? "" : duration(cost->second.time));
            if (cost != costs.end() && cost->second.mebibytes > 0)
                peaks.push_back(fmt::format("{:.0f}", cost->second.mebibytes));
        }
        row.insert(row.end(), {fmt::format("{}", fmt::join(peaks, ", ")), against});
        printRow(row);
    }

private:
    const Settings& settings_;
    test::Sandbox folder_;
};

/// Each back end's `times(backend, cost)`, as "12.0x, 30.1x WHAT".
std::string ratios(const Costs& costs, const auto& times, const std::string& what) {
    std::vector<std::string> parts;
    for (const auto& [backend, cost] : costs) parts.push_back(ratio(times(backend, cost)));
    return fmt::format("{} {}", fmt::join(parts, ", "), what);
}

std::string growth(const Costs& costs, const Costs& before) {
    if (before.empty()) return "";
    return ratios(
        costs, [&](Backend backend, const Cost& cost) { return cost.time.wall / before.at(backend).time.wall; },
        "the time above");
}

void timeScenes(const Sheet& sheet, const Settings& settings) {
    const double rays = static_cast<double>(settings.rays.value_or(settings.quick ? 500'000 : 10'000'000));
    Sheet::heading(fmt::format("`render`, {} rays, 1920x1080", amount(rays)));
    for (const auto& [name, scene] : settings.scenesOr(generatedSceneNames())) {
        sheet.use(scene);
        const Costs costs = sheet.render(rays);
        std::string against;
        if (settings.peers) {
            const double baseline =
                rays / drawAsGlLines(scene, frameOf(scene.view.value_or(scene.world.bounds), 1920, 1080))
                           .raysPerSecond;
            against = ratios(
                costs, [&](Backend, const Cost& cost) { return baseline / cost.time.wall; },
                "the speed of `GL_LINES`");
        }
        Sheet::print(name, costs, against);
    }
}

void timeGrowth(const Sheet& sheet, const Settings& settings) {
    Costs before;
    const auto step = [&](const std::string& work, const Costs& costs) {
        Sheet::print(work, costs, growth(costs, before));
        before = costs;
    };
    const auto series = [&](const std::string& title) {
        Sheet::heading(title);
        before.clear();
    };
    sheet.use(sceneNamed("mirror-room"));
    series("`render`, mirror-room, 1920x1080");
    for (int rays = 100; rays <= (settings.quick ? 10'000'000 : 100'000'000); rays *= 10)
        step(amount(rays) + " rays", sheet.render(rays));

    const double rays = settings.quick ? 1e5 : 1e6;
    series(fmt::format("`render`, mirror-room, {} rays", amount(rays)));
    for (const char* size : {"640x360", "1920x1080", "3840x2160"}) step(size, sheet.render(rays, size));
    if (!settings.quick) step("7680x4320", sheet.render(rays, "7680x4320"));

    series(fmt::format("`render`, {} rays, 640x360", amount(rays)));
    for (int shapes = 1000; shapes <= 100'000; shapes *= 10) {
        sheet.use(strewnShapes(shapes));
        step(amount(shapes) + " shapes", sheet.render(rays, "640x360"));
    }
    before.clear();
    for (const int side : {410, 1295, 4096}) {
        sheet.use(pillars(side, side, 0.002, 8));
        step(fmt::format("{0}x{0} cells", side), sheet.render(rays, "640x360"));
    }
}

void timeCommands(const Sheet& sheet, const Settings& settings) {
    const int size = settings.quick ? 30'000 : 300'000;
    const auto twice = [&](const char* work, const auto& costsAt) {
        const Costs small = costsAt(size);
        const Costs large = costsAt(10 * size);
        Sheet::print(fmt::format(fmt::runtime(work), amount(size)), small);
        Sheet::print(fmt::format(fmt::runtime(work), amount(10 * size)), large, growth(large, small));
    };
    Sheet::heading("Other interfaces");
    Scene scene = sceneNamed("mirror-room");
    scene.detectors = {{"screen", {14, 1}, {14, 8}, 100}};
    sheet.use(scene);
    twice("`trace`, {} rays", [&](int rays) { return sheet.onEach("trace", "", rays); });
    twice("`measure`, {} rays", [&](int rays) { return sheet.onEach("measure", "", rays); });
    twice("`simulate`, {} particles for 5 s", [&](std::uint64_t count) {
        scene.emitters = {{.position = {10, 2}, .spread = 360, .speed = 6, .count = count}};
        sheet.use(scene);
        return sheet.onEach("simulate", "--time 5", 1);
    });
    for (const int mirrors : {10'000, 100'000}) {
        std::vector<std::string> objects(mirrors);
        for (int i = 0; i < mirrors; ++i)
            objects[i] = fmt::format(
                R"({{"type": "Mirror", "p1": {{"x": {0}, "y": {1}}}, "p2": {{"x": {0}.5, "y": {1}.5}}}})",
                i % 400, i / 400);
        sheet.write(fmt::format(R"({{"version": 5, "objs": [{}]}})", fmt::join(objects, ",\n")));
        Sheet::print(fmt::format("`import`, {} mirrors", amount(mirrors)),
                     {{Backend::cpu, sheet.run("import", "-o out.json")}});
    }
    sheet.use(bundledScene("thin-lens"));
    Sheet::print("Start to exit: `render` of thin-lens at 640x360", sheet.render(1, "640x360"));
    Sheet::print("The same at 1920x1080", sheet.render(1));

    sheet.use(sceneNamed("mirror-room"));
    const std::string options =
        fmt::format("-o out.png --backend cpu --rays {}", settings.quick ? 2'000'000 : 10'000'000);
    const Cost one = sheet.run("render", options, "taskset -c 0");
    const Cost two = sheet.run("render", options, "taskset -c 0,1");
    Sheet::print(fmt::format("`render`, mirror-room, {} M rays, on one core", settings.quick ? 2 : 10),
                 {{Backend::cpu, one}});
    Sheet::print("The same on two cores", {{Backend::cpu, two}},
                 ratio(one.time.wall / two.time.wall) + " the speed of one");
}

void timeLibrary(const Settings& settings) {
    Sheet::heading("Library calls on a tracer that is ready");
    std::map<Backend, Tracer> tracers;
    for (const Backend backend : settings.backends) tracers.emplace(backend, TracerOptions{.backend = backend});
    const auto row = [&](const char* work, const auto& prepare, const auto& call) {
        Costs costs;
        for (auto& each : tracers) {
            for (int i = 0; i <= settings.repeats; ++i) {
                prepare(each.second);
                const Time time = timeOf([&] { call(each.second); });
                costs[each.first].time = i == 0 ? time : least(time, costs[each.first].time);
            }
        }
        Sheet::print(work, costs);
    };
    Scene scene = sceneNamed("mirror-room");
    scene.rays = 10'000;
    const auto load = [&](Tracer& tracer) { tracer.load(scene); };
    const auto other = [](Tracer& tracer) { tracer.load(pillars(8, 8, 0.1, 0)); };
    const auto loadThen = [&](const auto& edit) { return [&, edit](Tracer& tracer) { load(tracer), edit(); }; };
    row("`render`, mirror-room, 10 k rays, 1280x720", load,
        [&](Tracer& tracer) { tracer.render(frameOf(scene.world.bounds, 1280)); });
    scene = sceneNamed("100000-shapes");
    row("`load`, 100 k shapes", other, load);
    row("`load`, with one of them moved",
        loadThen([&] { std::get<Circle>(scene.shapes[500].geometry).center.x += 0.01; }), load);
    scene = sceneNamed("4096x4096-cells");
    row("`load`, 4096x4096 cells", other, load);
    row("`load`, with one of them painted", loadThen([&] { scene.cells.grid[4096 * 900 + 700] ^= 1U; }), load);
}

void run(const Settings& settings) {
    for (const Backend backend : settings.backends) {
        fmt::print("- {} back end: {}\n", nameOf(backend), Tracer({.backend = backend}).deviceName());
    }
    fmt::print("\nTimes are wall time (CPU time).\n\n");
    const Sheet sheet(settings);
    timeScenes(sheet, settings);
    if (!settings.scenes.empty()) return;
    timeGrowth(sheet, settings);
    timeCommands(sheet, settings);
    timeLibrary(settings);
}

const Benchmark kBenchmark("table",
                           "Every kind of scene, size and interface; with scenes, only `render` of those", run);

}  // namespace
}  // namespace cellray::bench
