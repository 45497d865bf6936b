// A scene as the kernel reads it; shaders/kernel/tables.glsl describes the tables.
#pragma once

#include <array>
#include <cellray/scene.hpp>
#include <cstdint>
#include <vector>

#include "kernel/common.hpp"
#include "support/huge_pages.hpp"

namespace cellray {

/// A buffer whose copies on a device can tell when, and where, they are out of date.
template <class T>
struct Table {
    std::vector<T> values;
    std::uint64_t version = 0;
    std::size_t changedFrom = 0;  ///< Since the version before.
    std::size_t changedTo = 0;

    /// For a table that rays read at random. It may lose its values.
    void resize(std::size_t size) {
        if (size > values.capacity()) {
            values = {};
            values.reserve(size);
            preferHugePages(values.data(), size * sizeof(T));
        }
        values.resize(size);
    }

    void markChanged(std::size_t from, std::size_t to) {
        ++version;
        changedFrom = from;
        changedTo = to;
    }
    void markChanged() { markChanged(0, values.size()); }
};

/// Where the grid lies in the world.
struct Grid {
    Vec2 origin{};
    double unit = 1;  ///< The length of a grid unit.
    Vec2 size{};      ///< Of the world, in grid units.
    int paintShift = 0;

    [[nodiscard]] Vec2 fromWorld(Vec2 point) const { return (point - origin) / unit; }
    [[nodiscard]] Vec2 toWorld(Vec2 point) const { return origin + point * unit; }
    /// The same with the offset from the origin rounded to a float, which is all the precision that it has.
    [[nodiscard]] Vec2 toOutputPosition(Vec2 point) const {
        return origin + Vec2(glm::vec2(point * unit)) + 0.0;
    }
    [[nodiscard]] double longerSide() const { return size.x > size.y ? size.x : size.y; }
    [[nodiscard]] double skin() const { return longerSide() * 0x1p-20; }
    bool operator==(const Grid&) const = default;
};

/// The scene's lights. Sources hold weights of at most 1; these factors turn them into powers.
struct Lighting {
    std::uint64_t rays = 0;
    double strongestRay = 0;  ///< The power that Source::power is a share of.
    int channels = 1;
    int channelsPerRay = 1;
    std::array<Color, 3> channelColors{};  ///< The power and colour of a weight of 1 in each channel.
    double totalWeight = 0;                ///< Over all rays and channels, or more.
};

/// A light with some part outside the world, in full precision and with its sampling offset applied.
struct OutsideLight {
    std::uint32_t source = 0;
    std::uint64_t rayCount = 0;
    Light light;
};

struct Baked {
    Grid grid;
    kernel::Arena arena{};
    Lighting lighting;
    float reach = kernel::kFar;  ///< The optical path length that pictures show.

    Table<std::uint32_t> paint;
    Table<std::uint32_t> shapeCells;
    Table<std::uint32_t> covers;
    Table<std::uint32_t> blocks;
    Table<std::uint32_t> entries;
    Table<kernel::Piece> pieces;
    Table<kernel::Substance> substances;
    Table<kernel::Source> sources;
    Table<kernel::vec4> spectra;
    Table<kernel::Sensor> sensors;

    std::vector<OutsideLight> outsideLights;  ///< In order of source.

    /// If particles glow, the sources with those at their emitters. Only a back end knows where they are, and
    /// plans must come out the same for both.
    std::vector<kernel::Source> standIns;
};

/// Rounds to a float that the kernel can multiply by a few others: never a denormal, nor near overflow.
inline float tame(double value) {
    return glm::abs(value) < 1e-15 ? 0.0F : static_cast<float>(glm::clamp(value, -1e15, 1e15));
}

}  // namespace cellray
