// What a back end does. The engine decides on batches, tiles and units, so both back ends get the same work.
#pragma once

#include <cellray/fluence.hpp>
#include <span>
#include <string>

#include "bake/baked.hpp"
#include "plan/tile_plan.hpp"

namespace cellray {

/// A bounded piece of tracing. Rays that it does not finish wait for the next round. Drawing has a queue of
/// its own, so that paths can be traced and detectors read while a picture is in the making.
struct Round {
    std::uint32_t firstRay = 0;
    std::uint32_t newRays = 0;  ///< 0 takes up the waiting rays. Otherwise any that wait are dropped.
    int legs = 1;               ///< The most for each ray.
    std::span<const kernel::Ray> started;  ///< If not empty, the new rays, as the host has started them.
};

class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual std::vector<std::pair<std::string, std::string>> facts() const = 0;

    /// How many lines a round of drawing should make, for the best speed.
    [[nodiscard]] virtual std::uint32_t linesPerRound() const = 0;
    /// The same where a round must take well under a frame.
    [[nodiscard]] virtual std::uint32_t linesPerShortRound() const = 0;

    /// `baked` stays alive and unchanged until the next call.
    virtual void load(const Baked& baked) = 0;

    /// Each of these returns the number of rays that wait.
    /// Appends the points in any order.
    virtual std::uint32_t tracePaths(const Round& round, std::vector<kernel::PathPoint>& points) = 0;
    /// Adds to each detector bin's sum, in the unit of `uniforms`.
    virtual std::uint32_t measure(const Round& round, const kernel::DetectorUniforms& uniforms,
                                  std::span<std::uint64_t> sums) = 0;
    virtual std::uint32_t draw(const Round& round) = 0;

    /// A tile is begun, drawn in rounds, resolved in any parts, and then read. `plan` stays alive meanwhile.
    virtual void beginTile(const TilePlan& plan) = 0;
    virtual void resolve(int firstBand, int endBand) = 0;
    /// Writes the tile's rows of RGB, `stride` pixels apart.
    virtual void readTile(float* rgb, int stride) = 0;
};

}  // namespace cellray
