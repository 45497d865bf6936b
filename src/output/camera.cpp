#include "output/camera.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cellray/particles.hpp>
#include <cmath>
#include <limits>

#include "output/animation_exposure.hpp"
#include "output/wide_rays.hpp"
#include "picture/overlay.hpp"
#include "picture/tone.hpp"
#include "support/progress.hpp"

namespace cellray {
namespace {

/// A picture of up to this many pixels is drawn whole, and gives its own exposure.
constexpr std::int64_t kMostWholePixels = std::int64_t{2560} * 1600;
constexpr int kPreviewSide = 1920;

void layOver(std::span<const Pixel> drawn, std::span<Pixel> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (drawn[x].a != 0) row[x] = over(drawn[x], row[x]);
    }
}

/// Lays a tile's light, and the geometry and sprites over it, into the strip of the picture that holds its
/// rows.
void compose(const Tile& tile, float exposure, const Overlay* overlay, const Image& sprites,
             const PictureStyle& style, Image& strip) {
    const Fluence& fluence = tile.fluence;
    const auto width = static_cast<std::size_t>(fluence.width);
    tbb::parallel_for(0, fluence.height, Overlay::kBandRows, [&](int top) {
        const int rows = std::min(Overlay::kBandRows, fluence.height - top);
        std::vector<Pixel> layer(width * rows);
        const Surface geometry{{tile.x, tile.y + top, fluence.width, rows}, layer.data(), width};
        if (overlay != nullptr) overlay->draw(geometry);
        for (int y = 0; y < rows; ++y) {
            const auto row = std::span(strip.pixels)
                                 .subspan(static_cast<std::size_t>(top + y) * strip.width + tile.x, width);
            developRow(fluence.at(0, top + y), exposure, style.theme, row);
            layOver(geometry.row(y), row);
            if (!sprites.pixels.empty()) layOver({&sprites.at(0, top + y), width}, row);
            if (!style.transparent) layOnGround(row, style.theme);
        }
    });
}

}  // namespace

Frame frameOf(const Scene& scene, const ExportOptions& options) {
    const Rect view = options.view.value_or(scene.view.value_or(scene.world.bounds));
    return options.height ? frameOf(view, options.width, *options.height) : frameOf(view, options.width);
}

Camera::Camera(Scene scene, const ExportOptions& options, Tracer& tracer)
    : scene_(std::move(scene)), options_(options), tracer_(tracer) {
    if (options.view) scene_.view = options.view;
    if (options.exposure) scene_.exposure = options.exposure;
    std::erase_if(scene_.animation, [&](const Track& track) {
        return (options.view && track.target.starts_with("view")) ||
               (options.exposure && track.target == "exposure");
    });
    validate(scene_);
    // All frames of an animation have the size of the first, even if the view changes its shape.
    const double time = options.frames ? 0 : options.time;
    animate(scene_, time);
    frame_ = frameOf(scene_, options);
    setTime(time);
}

void Camera::setTime(double time) {
    time_ = time;
    animate(scene_, time);
    frame_ = frameOf(scene_, {.width = frame_.width, .height = frame_.height});
}

Frame Camera::previewFrame() const {
    if (std::int64_t{frame_.width} * frame_.height <= kMostWholePixels && wideningFor(frame_) == 0)
        return frame_;
    return frameOf({frame_.origin, Vec2(frame_.width, frame_.height) * frame_.pixel}, kPreviewSide);
}

double Camera::exposureFor(const Fluence& preview) const {
    const std::optional<double> fixed = scene_.exposure ? scene_.exposure : heldExposure_;
    const double exposure = (fixed ? *fixed : automaticExposure(preview)) * std::exp2(options_.style.stops);
    return std::min<double>(exposure, std::numeric_limits<float>::max());
}

void Camera::holdExposure(const Progress& progress) {
    if (scene_.exposure) return;
    const auto getFrame = [&](double time) {
        setTime(time);
        return previewFrame();
    };
    heldExposure_ = computeAnimationExposure(scene_, getFrame, tracer_, progress);
}

void Camera::shootFluence(const std::function<void(const Tile&)>& sink, const Progress& progress) {
    tracer_.load(scene_, time_);
    tracer_.renderTiles(frame_, sink, progress);
}

void Camera::shoot(const std::function<void(const Image&)>& sink, const Progress& progress) {
    tracer_.load(scene_, time_);
    const bool whole = previewFrame() == frame_;
    const double previewShare = whole ? 1 : 0.1;
    // In an animation, rays would jump between two widths.
    const bool mayWiden = wideningFor(frame_) > 0 && !options_.frames;
    Tile preview;
    if (whole || mayWiden || !(scene_.exposure || heldExposure_)) {
        preview.fluence = tracer_.render(previewFrame(), partOf(progress, 0, previewShare));
    }
    const auto exposure = static_cast<float>(exposureFor(preview.fluence));

    std::optional<Overlay> overlay;
    if (options_.style.geometry) {
        overlay.emplace(scene_, frame_, Region{0, 0, frame_.width, frame_.height}, options_.style.theme);
    }
    Image strip{frame_.width};
    const auto take = [&](const Tile& tile) {
        strip.height = tile.fluence.height;
        strip.pixels.resize(static_cast<std::size_t>(strip.width) * strip.height);
        const Region region{tile.x, tile.y, tile.fluence.width, tile.fluence.height};
        const Image sprites = overlay && !scene_.emitters.empty()
                                  ? drawParticles(tracer_, frame_, region, options_.style.theme)
                                  : Image{};
        compose(tile, exposure, overlay ? &*overlay : nullptr, sprites, options_.style, strip);
        if (tile.x + tile.fluence.width == frame_.width) sink(strip);
    };
    const bool widen = mayWiden && isMostlyLines(preview.fluence);
    if (whole) return take(preview);
    preview = {};
    if (widen) return renderWidened(tracer_, frame_, take, partOf(progress, previewShare, 1));
    tracer_.renderTiles(frame_, take, partOf(progress, previewShare, 1));
}

}  // namespace cellray
