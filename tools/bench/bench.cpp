#include "bench/bench.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <array>
#include <chrono>
#include <cmath>
#include <ctime>

#include "bench/scenes.hpp"
#include "engine/rounds.hpp"

namespace cellray::bench {
namespace {

double secondsOf(timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

std::string threeDigits(double value) {
    const double size = std::abs(value);
    return fmt::format("{:.{}f}", value, static_cast<int>(size < 99.95) + static_cast<int>(size < 9.995));
}

}  // namespace

std::vector<NamedScene> Settings::scenesOr(const std::vector<std::string>& names) const {
    std::vector<NamedScene> chosen = scenes;
    if (chosen.empty()) {
        for (const std::string& name : names) chosen.push_back({name, sceneNamed(name)});
    }
    for (NamedScene& each : chosen) each.scene.rays = rays.value_or(each.scene.rays);
    return chosen;
}

Frame Settings::frameFor(const Scene& scene) const {
    return frameOf(scene.view.value_or(scene.world.bounds), width, height);
}

Benchmark::Benchmark(const char* name, const char* summary, void (*function)(const Settings&)) noexcept
    : about(summary), run(function) {
    benchmarks().emplace(name, this);
}

std::map<std::string, const Benchmark*>& benchmarks() {
    static std::map<std::string, const Benchmark*> all;
    return all;
}

Time timeOf(const std::function<void()>& work) {
    const auto now = [] {
        const std::chrono::duration<double> wall = std::chrono::steady_clock::now().time_since_epoch();
        rusage children{};
        getrusage(RUSAGE_CHILDREN, &children);
        return Time{wall.count(), static_cast<double>(std::clock()) / CLOCKS_PER_SEC +
                                      secondsOf(children.ru_utime) + secondsOf(children.ru_stime)};
    };
    const Time start = now();
    work();
    return now() - start;
}

Time least(Time a, Time b) { return {std::min(a.wall, b.wall), std::min(a.cpu, b.cpu)}; }

Time bestOf(int repeats, const std::function<void()>& work) {
    Time best = timeOf(work);
    for (int i = 1; i < repeats; ++i) best = least(best, timeOf(work));
    return best;
}

std::string duration(double seconds) {
    return std::abs(seconds) < 0.9995 ? threeDigits(seconds * 1e3) + " ms" : threeDigits(seconds) + " s";
}

std::string duration(Time time) { return fmt::format("{} ({})", duration(time.wall), duration(time.cpu)); }

std::string amount(double count) {
    if (count >= 1e6) return threeDigits(count / 1e6) + " M";
    return count >= 1e3 ? threeDigits(count / 1e3) + " k" : fmt::format("{:.3g}", count);
}

std::string ratio(double times) { return threeDigits(times) + "x"; }

const char* nameOf(Backend backend) { return backend == Backend::gpu ? "gpu" : "cpu"; }

void printHeader(const std::vector<std::string>& columns) {
    printRow(columns);
    printRow(std::vector<std::string>(columns.size(), "---"));
}

void printRow(const std::vector<std::string>& cells) {
    fmt::print("| {} |\n", fmt::join(cells, " | "));
    std::fflush(stdout);
}

void traceOnly(Tracer& tracer) {
    Device& device = tracer.engine().device();
    std::array<std::uint64_t, 1> unused{};
    Rounds rounds(tracer.engine(), {}, device.linesPerRound());
    while (!rounds.done())
        rounds.runNext([&](const Round& round) {
            return device.measure(round, {1, 0, 1, kernel::kFar}, unused);
        });
}

}  // namespace cellray::bench
