#include "engine/painting.hpp"

#include <fmt/core.h>

#include <cellray/error.hpp>
#include <cmath>

#include "cpu/survey.hpp"

namespace cellray {

Painting::Painting(Engine& engine, const Frame& frame, Pace pace) : engine_(engine), pace_(pace) {
    if (std::min(frame.width, frame.height) < 1 || std::max(frame.width, frame.height) > limits::kPictureSide) {
        throw InputError(fmt::format("size: {}x{} is not from 1 to {} pixels a side", frame.width, frame.height,
                                     limits::kPictureSide));
    }
    if (!std::isfinite(frame.origin.x + frame.origin.y + frame.pixel) || frame.pixel <= 0) {
        throw InputError("view: must be finite, and have a size");
    }
    const Baked& baked = engine.baked();
    tiles_ = planTiles(baked, frame, surveyRays(baked, engine.getExterior(), canvasOf(baked, frame)),
                       engine.options().drawing);
}

double Painting::progress() const {
    constexpr double kTracingShare = 0.9;
    const double ofTile =
        rounds_ ? kTracingShare * rounds_->progress() +
                      (1 - kTracingShare) * band_ / static_cast<double>(tiles_[tile_].bands.size())
                : 0;
    return (static_cast<double>(tile_) + ofTile) / static_cast<double>(tiles_.size());
}

const TilePlan* Painting::step() {
    Device& device = engine_.device();
    const TilePlan& tile = tiles_[tile_];
    const bool inShortSteps = pace_ == Pace::shortSteps;
    if (!rounds_) {
        device.beginTile(tile);
        const std::uint32_t lines = inShortSteps ? device.linesPerShortRound() : device.linesPerRound();
        rounds_.emplace(engine_, RayRange{}, lines / kernel::linesPerLeg(tile.canvas));
    }
    if (!rounds_->done()) {
        rounds_->runNext([&](const Round& round) { return device.draw(round); });
        return nullptr;
    }
    const int bands = static_cast<int>(tile.bands.size());
    const int end = inShortSteps ? std::min(band_ + 4, bands) : bands;
    device.resolve(band_, end);
    band_ = end;
    if (end < bands) return nullptr;
    band_ = 0;
    rounds_.reset();
    ++tile_;
    return &tile;
}

void readTileInto(Device& device, Fluence& picture, int width, int height, int x, int y) {
    picture.width = width;
    picture.height = height;
    picture.rgb.resize(std::size_t{3} * width * height);
    device.readTile(&picture.rgb[3 * (std::size_t{1} * y * width + x)], width);
}

}  // namespace cellray
