#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "bench/bench.hpp"
#include "bench/scenes.hpp"

using namespace cellray;
using namespace cellray::bench;

int main(int count, char** words) try {
    CLI::App app("Times cellray, and prints Markdown. Times are wall time (CPU time).");
    std::string footer = "Benchmarks:\n";
    for (const auto& [name, each] : benchmarks()) footer += fmt::format("  {:12}{}\n", name, each->about);
    app.footer(fmt::format("{}\nGenerated scenes: {}", footer, fmt::join(generatedSceneNames(), ", ")));

    Settings settings;
    std::string name;
    std::vector<std::string> scenes;
    std::string backend;
    std::pair size{settings.width, settings.height};
    app.add_option("benchmark", name)->required()->check(CLI::IsMember(benchmarks()));
    app.add_option("scenes", scenes, "Files, or names of generated or bundled scenes");
    app.add_option("--backend", backend, "Only this back end")->check(CLI::IsMember({"gpu", "cpu"}));
    app.add_option_function<double>(
           "--rays", [&](double rays) { settings.rays = static_cast<std::uint64_t>(rays); },
           "In place of each scene's")
        ->check(CLI::Range(1.0, static_cast<double>(limits::kRays)));
    app.add_option("--size", size, "Of pictures (1920x1080); `table` has its own")->delimiter('x');
    app.add_option("--threads", settings.threads, "Of the CPU back end (all)");
    app.add_option("--repeats", settings.repeats, "Report the best of so many (3)")->check(CLI::PositiveNumber);
    app.add_flag("--quick", settings.quick, "Smaller sizes, for slow machines");
    app.add_flag("!--no-peers", settings.peers, "Time cellray alone");
    CLI11_PARSE(app, count, words);

    std::tie(settings.width, settings.height) = size;
    if (!backend.empty()) settings.backends = {backend == "gpu" ? Backend::gpu : Backend::cpu};
    for (const std::string& scene : scenes) {
        settings.scenes.push_back({std::filesystem::path(scene).filename(), sceneNamed(scene)});
    }
    benchmarks().at(name)->run(settings);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "cellray_bench: %s\n", error.what());
    return 1;
}
