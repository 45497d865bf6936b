#include <fmt/core.h>

#include <array>
#include <cellray/tracer.hpp>
#include <cmath>

#include "cpu/kernel.hpp"
#include "engine/painting.hpp"
#include "engine/paths.hpp"
#include "engine/readings.hpp"

namespace cellray {
namespace {

void paint(Painting& painting, const Progress& progress, auto takeTile) {
    while (!painting.done()) {
        if (const TilePlan* tile = painting.step()) takeTile(*tile);
        if (progress) progress(painting.progress());
    }
}

}  // namespace

std::string_view nameOf(Event event) {
    constexpr std::array<std::string_view, 9> kNames{"emit",   "reflect", "refract", "tir", "scatter",
                                                     "absorb", "escape",  "limit",   "fade"};
    return kNames.at(static_cast<std::size_t>(event));
}

Tracer::Tracer(const TracerOptions& options) : engine_(std::make_unique<Engine>(options)) {}
Tracer::Tracer(Tracer&&) noexcept = default;
Tracer& Tracer::operator=(Tracer&&) noexcept = default;
Tracer::~Tracer() = default;

void Tracer::load(const Scene& scene, double time) { engine_->load(scene, time); }
Backend Tracer::backend() const { return engine_->options().backend; }
std::string Tracer::deviceName() const { return deviceFacts().front().second; }
std::vector<std::pair<std::string, std::string>> Tracer::deviceFacts() const {
    return engine_->device().facts();
}
std::uint64_t Tracer::rayCount() const { return engine_->baked().lighting.rays; }
BounceLimit Tracer::getBounceLimit() const { return engine_->getBounceLimit(); }
Engine& Tracer::engine() { return *engine_; }

std::vector<std::string> Tracer::getNotes() const {
    const BounceLimit limit = getBounceLimit();
    if (limit.trappedFraction == 0) return {};
    return {fmt::format(
        "about {:.3g}% of the rays are trapped, with little or no loss, so rays end after {} bounces; set "
        "\"bounces\" to change that",
        std::ceil(1000 * limit.trappedFraction - 1e-6) / 10, limit.count)};
}

void Tracer::trace(const std::function<void(std::span<const Vertex>)>& sink, RayRange rays,
                   const Progress& progress) {
    streamPaths(*engine_, sink, rays, progress);
}

std::vector<Vertex> Tracer::paths(RayRange rays) {
    std::vector<Vertex> all;
    trace([&](std::span<const Vertex> some) { all.insert(all.end(), some.begin(), some.end()); }, rays);
    return all;
}

Color Tracer::rayColor(const Vertex& vertex) const {
    const Baked& baked = engine_->baked();
    if (vertex.ray >= baked.lighting.rays) return Color{0};
    kernel::Ray ray{};
    int budget = kernel::kWholeBudget;
    kernel::Kernel kernel(baked);
    kernel.emitRay(ray, vertex.ray, budget);
    ray.dispersedAt = std::isinf(vertex.dispersedAt) ? kernel::kFar : 0;
    kernel.updateColor(ray);
    const auto& colors = baked.lighting.channelColors;
    return colors[0] * double{ray.channel0} + colors[1] * double{ray.channel1} +
           colors[2] * double{ray.channel2};
}

Fluence Tracer::render(const Frame& frame, const Progress& progress) {
    Painting painting(*engine_, frame, Painting::Pace::fastest);
    Fluence fluence;
    paint(painting, progress, [&](const TilePlan& tile) {
        readTileInto(engine_->device(), fluence, frame.width, frame.height, tile.x, tile.y);
    });
    return fluence;
}

void Tracer::renderTiles(const Frame& frame, const std::function<void(const Tile&)>& sink,
                         const Progress& progress) {
    Painting painting(*engine_, frame, Painting::Pace::fastest);
    Tile result;
    paint(painting, progress, [&](const TilePlan& tile) {
        result.x = tile.x;
        result.y = tile.y;
        readTileInto(engine_->device(), result.fluence, tile.canvas.width, tile.canvas.height, 0, 0);
        sink(result);
    });
}

std::vector<std::vector<double>> Tracer::measure(const Progress& progress) {
    return measureDetectors(*engine_, kernel::kFar, progress);
}

std::vector<std::vector<double>> Tracer::measureArrived(const Progress& progress) {
    return measureDetectors(*engine_, engine_->baked().reach, progress);
}

}  // namespace cellray
