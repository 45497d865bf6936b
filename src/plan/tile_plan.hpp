// How a picture is drawn. This depends on the work alone, never on the device, so that the bits do not.
#pragma once

#include <cellray/tracer.hpp>
#include <unordered_map>

#include "bake/baked.hpp"
#include "plan/resolve_plan.hpp"

namespace cellray {

struct Work {
    double legs = 0;
    double columns = 0;      ///< Crossed in the picture.
    double wideColumns = 0;  ///< Those of them that wide strips could take.

    Work operator+(Work other) const {
        return {legs + other.legs, columns + other.columns, wideColumns + other.wideColumns};
    }
    Work operator*(double times) const { return {legs * times, columns * times, wideColumns * times}; }
};

/// What there is to draw, from tracing a few rays.
struct Survey {
    Work typical;    ///< Of one ray.
    Work brightest;  ///< Of all the rays of the light whose rays are brightest.
};

/// How often each bin of a band has carried.
using Carries = std::unordered_map<std::uint32_t, std::uint32_t>;

struct BinBand {
    int transposed = 0;
    int start = 0;  ///< Its first column.
    int rows = 0;
    std::size_t bins = 0;      ///< In one channel.
    std::size_t resolved = 0;  ///< Where its last sheet goes, in floats from the start of a channel's.
};

struct TilePlan {
    int x = 0;  ///< In the picture.
    int y = 0;
    kernel::Canvas canvas{};
    std::array<kernel::vec3, 3> channelColors{};  ///< The fluence of a sum of 1, divided by `fluenceScale.x`.
    kernel::vec2 fluenceScale{1, 0};              ///< See kernel::scaleFluence.
    std::vector<BinBand> bands;                   ///< Those across, then the transposed ones.
    std::size_t firstTransposed = 0;              ///< As BinBand::resolved.
    std::size_t resolvedPerChannel = 0;
    std::shared_ptr<const ResolvePlan> resolve;

    /// In floats of one channel. Resolving a band takes two.
    [[nodiscard]] std::size_t largestSheet() const {
        return std::size_t{4} * resolve->largestSheet * std::max(bands.front().rows, bands.back().rows);
    }
};

/// The whole frame as one canvas, with its bins not yet laid out.
kernel::Canvas canvasOf(const Baked& baked, const Frame& frame);

/// Tiles from left to right, then top to bottom. Each takes under 800 MiB, in buffers of under 128 MiB.
std::vector<TilePlan> planTiles(const Baked& baked, const Frame& frame, const Survey& survey, Drawing drawing);

}  // namespace cellray
