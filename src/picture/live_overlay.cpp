#include "picture/live_overlay.hpp"

#include <tuple>

namespace cellray {
namespace {

/// Past this many changed shapes, starting afresh is as quick.
constexpr std::size_t kMostChanged = 1000;

auto surroundingsOf(auto& scene) {
    return std::tie(scene.world, scene.materials, scene.cells, scene.detectors, scene.labels);
}

}  // namespace

bool LiveOverlay::update(const Scene& scene, const Frame& frame) {
    const bool surroundingsHold = surroundingsOf(scene) == surroundingsOf(drawn_);
    const bool isAlike = surroundingsHold && frame == frame_ && scene.shapes.size() == drawn_.shapes.size();
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; isAlike && i < scene.shapes.size() && changed.size() < kMostChanged; ++i) {
        if (scene.shapes[i] != drawn_.shapes[i]) changed.push_back(i);
    }
    if (overlay_ && isAlike && changed.size() < kMostChanged) {
        std::vector<Box> stale;
        for (const std::size_t i : changed) {
            drawn_.shapes[i] = scene.shapes[i];
            overlay_->renew(i, stale);
        }
        overlay_->drawBands(layer_, &stale);
        return !stale.empty();
    }
    overlay_.reset();
    if (!surroundingsHold) surroundingsOf(drawn_) = surroundingsOf(scene);
    drawn_.shapes = scene.shapes;
    frame_ = frame;
    overlay_.emplace(drawn_, frame, Region{0, 0, frame.width, frame.height}, Theme::dark).drawBands(layer_);
    return true;
}

}  // namespace cellray
