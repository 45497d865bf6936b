#include "gpu/gpu_device.hpp"

#include <algorithm>

#include "gl/context.hpp"
#include "gpu/tuning.hpp"

namespace cellray {

std::vector<std::pair<std::string, std::string>> GpuDevice::facts() const { return gl::deviceFacts(); }

std::uint32_t GpuDevice::linesPerRound() const { return tuningOfThisDriver().linesPerRound; }

std::uint32_t GpuDevice::linesPerShortRound() const { return tuningOfThisDriver().linesPerShortRound; }

void GpuDevice::load(const Baked& baked) {
    scene_.load(baked);
    sensors_ = baked.sensors.values.size();
}

void GpuDevice::prepare(const std::string& pass, const Round& round) {
    passes_.use(pass,
                scene_.defines() + (round.newRays == 0 || !round.started.empty() ? "#define RESUME" : ""));
    scene_.bind();
    counts_.upload(std::array<std::uint32_t, 3>{});  // All of Counts but the carries.
    counts_.bindStorage(0);
}

void GpuDevice::awaitOutput(std::size_t bytes) {
    output_.reserveForCompute(bytes);
    output_.bindStorage(3);
}

Counts GpuDevice::run(const Round& round, Queue& queue) {
    const std::uint32_t rays = queue.raysIn(round);
    if (!round.started.empty()) {
        queue.resumed.reserveForCompute(round.started.size_bytes());
        queue.resumed.write(0, std::as_bytes(round.started));
        queue.resumed.bindStorage(1);
    } else if (round.newRays != 0) {
        glUniform1ui(0, round.firstRay);
    } else {
        std::swap(queue.resumed, queue.waiting);
        queue.resumed.bindStorage(1);
    }
    queue.waiting.reserveForCompute(rays * sizeof(kernel::Ray));
    queue.waiting.bindStorage(2);
    glUniform1ui(1, rays);
    glUniform1i(2, round.legs);
    gl::dispatch(rays);
    std::array<Counts, 1> counts;
    counts_.download(counts);
    queue.count = counts[0].waiting;
    return counts[0];
}

std::uint32_t GpuDevice::tracePaths(const Round& round, std::vector<kernel::PathPoint>& points) {
    prepare("trace_paths", round);
    awaitOutput(sizeof(kernel::PathPoint) * queue_.raysIn(round) * (round.legs + 1));
    const std::uint32_t count = run(round, queue_).outputs[0];
    points.resize(points.size() + count);
    auto added = std::span(points).last(count);
    output_.download(added);
    return queue_.count;
}

std::uint32_t GpuDevice::measure(const Round& round, const kernel::DetectorUniforms& uniforms,
                                 std::span<std::uint64_t> sums) {
    prepare("trace_passages", round);
    awaitOutput(sizeof(kernel::Passage) * queue_.raysIn(round) * round.legs);
    glUniform4f(3, uniforms.unit, uniforms.minPower, uniforms.maxPower, uniforms.reach);
    const std::uint32_t passages = run(round, queue_).outputs[0];

    constexpr std::size_t kSensorsAtOnce = 64;  // Keeps each dispatch short.
    sums_.upload(sums);
    passes_.use("detect");
    scene_.sensors().bindTexels(7, GL_RGBA32UI);
    sums_.bindStorage(1);
    glUniform1ui(0, passages);
    for (std::size_t first = 0; first < sensors_; first += kSensorsAtOnce) {
        glUniform1ui(1, first);
        gl::dispatch(passages, std::min(kSensorsAtOnce, sensors_ - first));
    }
    sums_.download(sums);
    return queue_.count;
}

std::uint32_t GpuDevice::draw(const Round& round) {
    const std::uint32_t capacity =
        drawQueue_.raysIn(round) * round.legs * kernel::linesPerLeg(painter_.canvas());
    prepare("trace_lines", round);
    painter_.awaitLines(capacity);
    glUniform1ui(3, capacity);
    painter_.deposit(run(round, drawQueue_));
    return drawQueue_.count;
}

void GpuDevice::resolve(int firstBand, int endBand) {
    for (int band = firstBand; band < endBand; ++band) painter_.resolve(band);
}

void GpuDevice::meter(const gl::Texture& image, int width, int blockRowCount, std::vector<float>& sums) {
    levels_.reserve(sums.size() * sizeof(float));
    passes_.use("meter");
    image.bind(7);
    levels_.bindStorage(0);
    gl::dispatch(width, blockRowCount);
    levels_.download(sums);
}

}  // namespace cellray
