#include "cpu/cpu_device.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "cpu/painter.hpp"
#include "cpu/trace.hpp"

namespace cellray {
namespace {

using namespace kernel;

template <class T>
using PerThread = tbb::enumerable_thread_specific<std::vector<T>>;

template <class T>
void moveInto(std::vector<T>& all, PerThread<T>& parts) {
    for (std::vector<T>& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
        part.clear();
    }
}

class CpuDevice final : public Device {
public:
    explicit CpuDevice(int threads) : arena_(threads > 0 ? threads : tbb::task_arena::automatic) {}

    [[nodiscard]] std::vector<std::pair<std::string, std::string>> facts() const override {
        const std::string threads = std::to_string(arena_.max_concurrency());
        return {{"renderer", "CPU, " + threads + (threads == "1" ? " thread" : " threads")},
                {"threads", threads}};
    }

    [[nodiscard]] std::uint32_t linesPerRound() const override { return 1U << 18U; }
    [[nodiscard]] std::uint32_t linesPerShortRound() const override { return 1U << 16U; }

    void load(const Baked& baked) override { baked_ = &baked; }

    std::uint32_t tracePaths(const Round& round, std::vector<PathPoint>& points) override {
        const auto waiting =
            trace(round, waiting_, [&](const RayJob& job) { traceToPoints(job, points_.local()); });
        moveInto(points, points_);
        return waiting;
    }

    std::uint32_t measure(const Round& round, const DetectorUniforms& uniforms,
                          std::span<std::uint64_t> sums) override {
        PerThread<std::uint64_t> parts(sums.size());
        const auto waiting =
            trace(round, waiting_, [&](const RayJob& job) { traceToSums(job, uniforms, parts.local()); });
        for (const auto& part : parts) std::ranges::transform(sums, part, sums.begin(), std::plus{});
        return waiting;
    }

    void beginTile(const TilePlan& plan) override {
        canvas_ = plan.canvas;
        painter_.begin(plan);
    }

    std::uint32_t draw(const Round& round) override {
        const auto waiting = trace(round, waitingToDraw_, [&](const RayJob& job) {
            traceToLines(job, canvas_, painter_.linesOfThisThread());
        });
        arena_.execute([&] { painter_.depositIfFull(); });
        return waiting;
    }

    void resolve(int firstBand, int endBand) override {
        arena_.execute([&] { painter_.resolve(firstBand, endBand); });
    }

    void readTile(float* rgb, int stride) override {
        arena_.execute([&] { painter_.read(rgb, stride); });
    }

private:
    /// Shares a round out among the threads.
    std::uint32_t trace(const Round& round, std::vector<Ray>& waiting,
                        const std::function<void(const RayJob&)>& work) {
        const std::span<const Ray> resumed = round.newRays != 0 ? round.started : waiting;
        const bool fresh = resumed.empty();
        const auto rays = fresh ? round.newRays : static_cast<std::uint32_t>(resumed.size());
        PerThread<Ray> unfinished;
        const auto followSome = [&](const tbb::blocked_range<std::uint32_t>& some) {
            work({*baked_, round.firstRay + some.begin(), some.end() - some.begin(),
                  fresh ? nullptr : &resumed[some.begin()], round.legs, unfinished.local()});
        };
        const std::size_t grain = std::max(8192 / round.legs, 64);
        arena_.execute(
            [&] { tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, rays, grain), followSome); });
        waiting.clear();
        moveInto(waiting, unfinished);
        return static_cast<std::uint32_t>(waiting.size());
    }

    tbb::task_arena arena_;
    const Baked* baked_ = nullptr;
    std::vector<Ray> waiting_;
    std::vector<Ray> waitingToDraw_;
    PerThread<PathPoint> points_;
    Canvas canvas_{};
    Painter painter_;
};

}  // namespace

std::unique_ptr<Device> makeCpuDevice(int threads) { return std::make_unique<CpuDevice>(threads); }

}  // namespace cellray
