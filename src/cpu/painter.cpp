#include "cpu/painter.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <ranges>

#include "cpu/deposit.hpp"

namespace cellray {
namespace {

constexpr std::size_t kMostWaitingLines = 1'000'000;
constexpr std::size_t kMostWords = std::size_t{200} << 20;  // Of bins and sheets, on any number of cores.

}  // namespace

void Painter::begin(const TilePlan& plan) {
    if (!binsAreZero_) {
        bins_ = {};
        scratch_.clear();
    }
    plan_ = &plan;
    binsInUse_ = false;
    binsAreZero_ = true;
    dropLines();
    layers_.clear();
    binCount_ = 0;
    for (const BinBand& band : plan.bands) {
        for (int channel = 0; channel < plan.canvas.channels; ++channel) {
            layers_.push_back({&band, channel, binCount_, {}});
            binCount_ += band.bins;
        }
    }
    resolved_.reserve(plan.resolvedPerChannel * plan.canvas.channels);
}

void Painter::dropLines() {
    for (LineLists& lines : lines_) {
        for (auto& list : lines) list.clear();
    }
}

void Painter::deposit(Layer& layer, bool wide, std::uint32_t* bins) const {
    for (const LineLists& lines : lines_) {
        depositLines(plan_->canvas, *layer.band, lines.at(layer.band->transposed + 2 * layer.channel), wide,
                     bins, layer.carried.at(wide ? 1 : 0));
    }
}

void Painter::depositIfFull() {
    std::size_t waiting = 0;
    for (const LineLists& lines : lines_) {
        for (const auto& list : lines) waiting += list.size();
    }
    if (waiting < kMostWaitingLines) return;
    bins_.reserve(binCount_);
    binsInUse_ = true;
    binsAreZero_ = false;
    tbb::parallel_for(
        std::size_t{0}, 2 * layers_.size(),
        [&](std::size_t i) { deposit(layers_[i / 2], i % 2 == 0, bins_.data() + layers_[i / 2].firstBin); },
        tbb::simple_partitioner());
    dropLines();
}

std::size_t Painter::resolvingThreads() const {
    const std::size_t ownBins = binsInUse_ ? 0 : std::max(plan_->bands.front().bins, plan_->bands.back().bins);
    const std::size_t room = kMostWords - std::min(binsInUse_ ? binCount_ : 0, kMostWords);
    return std::clamp<std::size_t>(room / (ownBins + 2 * plan_->largestSheet() + 1), 1,
                                   tbb::this_task_arena::max_concurrency());
}

void Painter::resolve(int firstBand, int endBand) {
    const int channels = plan_->canvas.channels;
    binsAreZero_ = false;
    const auto resolveLayer = [&](Layer& layer, Scratch& scratch) {
        if (!binsInUse_) scratch.bins.reserve(layer.band->bins);
        std::uint32_t* bins = binsInUse_ ? bins_.data() + layer.firstBin : scratch.bins.data();
        for (const bool wide : {true, false}) deposit(layer, wide, bins);
        for (const auto& [bin, times] : layer.carried | std::views::join)
            bins[bin] = kernel::withCarries(bins[bin], times);
        scratch.resolver.resolve(
            *plan_->resolve, plan_->canvas.vectors, layer.band->rows, bins,
            resolved_.data() + layer.channel * plan_->resolvedPerChannel + layer.band->resolved);
    };
    scratch_.resize(resolvingThreads());
    std::atomic next = firstBand * channels;
    tbb::parallel_for_each(scratch_, [&](Scratch& scratch) {
        for (int i = next++; i < endBand * channels; i = next++) resolveLayer(layers_[i], scratch);
    });
    binsAreZero_ = endBand == static_cast<int>(plan_->bands.size());
}

void Painter::read(float* rgb, int stride) const {
    using namespace kernel;
    const Canvas canvas = plan_->canvas;
    const std::array<vec3, 3> colors = plan_->channelColors;
    const vec2 scale = plan_->fluenceScale;
    const std::size_t perChannel = plan_->resolvedPerChannel;
    const int rowsAcross = rowsOf(canvas, 0);
    const int rowsDown = rowsOf(canvas, 1);
    const float* across = resolved_.data();
    const float* down = across + plan_->firstTransposed;
    tbb::parallel_for(tbb::blocked_range<int>(0, canvas.height, 16), [&](const tbb::blocked_range<int>& rows) {
        for (int y = rows.begin(); y < rows.end(); ++y) {
            float* out = rgb + std::size_t{3} * y * stride;
            for (int x = 0; x < canvas.width; ++x, out += 3) {
                const int inAcross = resolvedAt(x, y + canvas.pad, rowsAcross, canvas.wideLevel);
                const int inDown = resolvedAt(y, x + canvas.pad, rowsDown, canvas.wideLevel);
                vec3 color{0};
                for (int channel = 0; channel < canvas.channels; ++channel) {
                    color = withChannel(color, across[channel * perChannel + inAcross],
                                        down[channel * perChannel + inDown], colors[channel]);
                }
                color = scaleFluence(color, scale);
                out[0] = color.x;
                out[1] = color.y;
                out[2] = color.z;
            }
        }
    });
}

}  // namespace cellray
