// What a real-time program pays for each frame.
#include "engine/live.hpp"

#include <algorithm>

#include "bench/gl_lines.hpp"
#include "bench/scenes.hpp"
#include "gl/context.hpp"

namespace cellray::bench {
namespace {

constexpr double kEnoughSeconds = 0.25;

/// Each frame moves a light, loads the scene, and leaves the finished picture and its exposure in a texture.
/// Returns the times in rising order.
std::vector<double> timeFrames(Tracer& tracer, Scene scene, const Frame& frame, int leastFrames) {
    LightTexture light;
    const auto drawFrame = [&] {
        if (!scene.lights.empty()) scene.lights[0].position.x += frame.pixel / 64;
        tracer.load(scene);
        light = LivePicture(tracer, frame, std::move(light)).take();
        glFinish();
    };
    drawFrame();  // Compiles the shaders.
    std::vector<double> seconds;
    double spent = 0;
    while (std::ssize(seconds) < leastFrames || spent < kEnoughSeconds)
        spent += seconds.emplace_back(timeOf(drawFrame).wall);
    std::ranges::sort(seconds);
    return seconds;
}

void run(const Settings& settings) {
    printHeader({"Scene", "Back end", "Rays", "Median frame", "Slowest", "Rays/s", "Against GL_LINES"});
    std::vector<std::uint64_t> counts{10'000, 100'000, 1'000'000};
    if (!settings.quick) counts.push_back(10'000'000);
    if (settings.rays) counts = {*settings.rays};
    for (auto [name, scene] : settings.scenesOr(generatedSceneNames())) {
        const Frame frame = settings.frameFor(scene);
        const double baseline = settings.peers ? drawAsGlLines(scene, frame).raysPerSecond : 0;
        const gl::HeadlessContext context;
        for (const Backend backend : settings.backends) {
            Tracer tracer({.backend = backend, .useCurrentContext = true, .threads = settings.threads});
            for (const std::uint64_t count : counts) {
                scene.rays = count;
                const std::vector<double> seconds = timeFrames(tracer, scene, frame, settings.repeats);
                const double median = seconds[seconds.size() / 2];
                const auto rays = static_cast<double>(tracer.rayCount());
                printRow({name, nameOf(backend), amount(rays), duration(median), duration(seconds.back()),
                          amount(rays / median), settings.peers ? ratio(rays / median / baseline) : ""});
            }
        }
    }
}

const Benchmark kBenchmark("live", "Whole frames of a moving light, left in a texture", run);

}  // namespace
}  // namespace cellray::bench
