#include <fmt/format.h>
#include <stb_image_write.h>
#include <unistd.h>

#include <algorithm>
#include <cellray/export.hpp>
#include <chrono>

#include "bench/bench.hpp"
#include "bench/scenes.hpp"
#include "output/csv.hpp"
#include "output/png.hpp"

namespace cellray::bench {
namespace {

Tracer cpuTracer(const Settings& settings) {
    return Tracer({.backend = Backend::cpu, .threads = settings.threads});
}

void timePng(const Settings& settings) {
    printHeader({"Scene", "cellray", "Bytes", "stb_image_write", "Bytes", "Faster"});
    Tracer tracer = cpuTracer(settings);
    for (const auto& [name, scene] : settings.scenesOr({"shadows"})) {
        const Image image = renderImage(scene, {.width = settings.width, .height = settings.height}, tracer);
        double ourBytes = 0;
        const Time ours = bestOf(settings.repeats, [&] {
            ourBytes = 0;
            PngEncoder encoder(false,
                               [&](std::string_view bytes) { ourBytes += static_cast<double>(bytes.size()); });
            encoder.add(image);
            encoder.finish();
        });
        std::vector<std::uint8_t> rgb;
        for (const Pixel pixel : image.pixels) rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});
        int stockBytes = 0;
        const Time stock = bestOf(settings.repeats, [&] {
            stbi_write_png_to_func([](void* total, void*, int size) { *static_cast<int*>(total) = size; },
                                   &stockBytes, image.width, image.height, 3, rgb.data(), 0);
        });
        printRow({name, duration(ours), amount(ourBytes), duration(stock), amount(stockBytes),
                  fmt::format("{} ({})", ratio(stock.wall / ours.wall), ratio(stock.cpu / ours.cpu))});
    }
}

void timeCsv(const Settings& settings) {
    printHeader({"Scene", "Rows", "Rows/s, traced and formatted", "Rows/s, formatted alone"});
    Tracer tracer = cpuTracer(settings);
    const auto rate = [](double rows, Time time) {
        return fmt::format("{} ({})", amount(rows / time.wall), amount(rows / time.cpu));
    };
    const ByteSink discard = [](std::string_view) {};
    for (const auto& [name, scene] : settings.scenesOr({"shadows"})) {
        tracer.load(scene);
        double rows = 0;
        std::vector<Vertex> sample;
        tracer.trace([&](std::span<const Vertex> vertices) {
            rows += static_cast<double>(vertices.size());
            if (sample.size() < 1'000'000) sample.insert(sample.end(), vertices.begin(), vertices.end());
        });
        const Time whole = bestOf(settings.repeats, [&] { writePathsCsv(tracer, discard); });
        const Time text = bestOf(settings.repeats, [&] { writeVertexRows(sample, Vec2(0), discard); });
        printRow({name, amount(rows), rate(rows, whole), rate(static_cast<double>(sample.size()), text)});
    }
}

/// Shadows from a moving light, under bouncing particles.
Scene film() {
    Scene scene = sceneNamed("shadows");
    scene.rays = 1000;
    scene.world.edges = "mirror";
    scene.animation = {{"lights[0].position", {{0, {4.5, 2.3}}, {10, {4.5, 8}}}}};
    scene.emitters = {{.position = {2, 8}, .angle = -60, .spread = 40, .speed = 9, .count = 5000}};
    return scene;
}

void timeFrames(const Settings& settings) {
    namespace fs = std::filesystem;
    const std::uint32_t frames = settings.quick ? 40 : 400;
    printHeader({"Scene", "Frames", "A frame in the 1st quarter", "2nd", "3rd", "4th"});
    const fs::path folder = fs::temp_directory_path() / fmt::format("cellray-bench-{}", ::getpid());
    if (!fs::create_directory(folder)) throw std::runtime_error(folder.string() + " exists already");
    for (const auto& [name, scene] :
         settings.scenes.empty() ? std::vector<NamedScene>{{"film", film()}} : settings.scenesOr({})) {
        Tracer tracer = cpuTracer(settings);
        const ExportOptions options{
            .width = settings.width, .height = settings.height, .frames = FrameRange{0, frames + 1}};
        exportScene(scene, folder / "%d.png", options, tracer);
        const auto finished = [&](std::uint32_t frame) {
            return fs::last_write_time(folder / fmt::format("{}.png", frame));
        };
        std::vector<std::string> row{name, std::to_string(frames)};
        for (std::uint32_t first = 0; first < frames; first += frames / 4) {
            const std::chrono::duration<double> quarter = finished(first + frames / 4) - finished(first);
            row.push_back(duration(quarter.count() * 4 / frames));
        }
        printRow(row);
    }
    fs::remove_all(folder);
}

const Benchmark kPng("png", "Encoding a PNG, beside stock stb_image_write", timePng);
const Benchmark kCsv("csv", "The rows of `trace`, on the CPU back end", timeCsv);
const Benchmark kFrames("frames", "The cost of a frame, early and late in a run of numbered PNGs", timeFrames);

}  // namespace
}  // namespace cellray::bench
