#include "editor/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "editor/window.hpp"
#include "engine/engine.hpp"

namespace cellray::editor {
namespace {

/// A pause shorter than this is part of a movement.
constexpr double kStillSeconds = 0.12;
/// A moving picture may run this far over its time before the window takes input again.
constexpr double kPatience = 5;
constexpr double kExposureEasing = 0.3;
constexpr double kPreviewBounces = 100;

void dropWhatLightIgnores(Scene& scene) {
    scene.detectors.clear();
    scene.labels.clear();
    scene.view.reset();
    scene.exposure.reset();
}

}  // namespace

Lighting::Lighting(Backend backend) : tracer_({.backend = backend, .useCurrentContext = true}) {}

void Lighting::show(const Session& session) {
    const Scene& scene = session.shown();
    const auto pixels = session.camera.viewport.pixels();
    time_ = session.playback.time;
    keyframed_ = !session.scene().animation.empty();
    const Target target{edit::lightDependsOnTime(scene) ? time_ : 0, session.camera.view(), pixels.x, pixels.y};
    bool differs = std::exchange(target_, target) != target;
    if (std::exchange(revision_, session.shownRevision()) != session.shownRevision()) {
        scratch_ = scene;
        dropWhatLightIgnores(scratch_);
        differs = differs || scratch_ != scene_;
        std::swap(scene_, scratch_);
    }
    if (!differs) return;
    changed_ = true;
    finished_ = false;
}

bool Lighting::work(double seconds) {
    moving_ = changed_;
    if (finished_ || now() < resumeAt()) return false;
    const double began = now();
    try {
        if (std::exchange(changed_, false)) {
            if (job_ && job_->moving) pace_.learn(best().rays, kPatience);
            start(pace_.moving(best().rays), true);
        } else if (!job_) {
            start(edit::Pace::refined(shown_, best().rays), false);
        }
        Job& job = job_.value();
        const double deadline = now() + seconds * (job.moving ? kPatience : 1);
        bool more = true;
        while (more && now() < deadline) {
            more = job.picture.step();
            glFinish();  // Or the work would pile up on the GPU, unseen by the clock.
        }
        job.seconds += now() - began;
        if (!more) finish(job, seconds);
        return !more;
    } catch (...) {
        job_.reset();
        finished_ = true;
        throw;
    }
}

double Lighting::resumeAt() const { return changed_ || job_ ? 0 : changedAt_ + kStillSeconds; }

std::optional<double> Lighting::finalProgress() const {
    if (!job_ || job_->moving || job_->quality != best()) return std::nullopt;
    return job_->picture.progress();
}

void Lighting::load(const Scene& scene) {
    // Particles carry on through an edit. A keyframe is no edit, and its scene is shown as `render` shows it.
    if (std::exchange(loaded_, false) && !keyframed_ && time_ > 0) {
        loadEdited(tracer_, scene, time_);
    } else {
        tracer_.load(scene, time_);
    }
    loaded_ = true;
}

void Lighting::drawParticles(const Frame& frame) {
    if (!loaded_ || scene_.emitters.empty()) return;
    if (!sprites_) sprites_.emplace();
    moveParticles(tracer_, time_);
    sprites_->draw(tracer_, frame);
}

void Lighting::start(edit::Quality quality, bool moving) {
    job_.reset();
    const double began = now();
    const bool isPreview = quality.rays < best().rays;
    // With no limit in a preview, a single ray could outlast any frame.
    tracer_.engine().setBounceCap(isPreview ? static_cast<std::uint32_t>(kPreviewBounces + quality.rays / 100)
                                            : limits::kBounces);
    if (isPreview) {
        scratch_ = scene_;
        edit::limitRays(scratch_, quality.rays);
    }
    load(isPreview ? scratch_ : scene_);
    const double loading = now() - began;
    Frame frame = frameOf(target_.view, target_.width, target_.height);
    frame.pixel /= quality.resolution;
    frame.width = static_cast<int>(std::ceil(frame.width * quality.resolution));
    frame.height = static_cast<int>(std::ceil(frame.height * quality.resolution));
    job_.emplace(Job{LivePicture(tracer_, frame, std::exchange(spare_, {})), quality, moving, loading});
}

void Lighting::finish(Job& job, double allowed) {
    const double began = now();
    const bool follows = job.moving && began - job.seconds < changedAt_ + kStillSeconds;
    spare_ = std::exchange(picture_, job.picture.take());
    job.seconds += now() - began;
    exposure_ =
        follows ? exposure_ * std::pow(picture_.exposure / exposure_, kExposureEasing) : picture_.exposure;
    shown_ = job.quality;
    raysPerSecond_ = static_cast<double>(tracer_.rayCount()) / job.seconds;
    if (job.moving) {
        // Fewer rays would not shorten the loading of a large scene.
        pace_.learn(best().rays,
                    (job.seconds - job.loading) / std::max(allowed - job.loading, job.loading / 2));
        changedAt_ = now();
    }
    finished_ = shown_ == best() && exposure_ == picture_.exposure;
    job_.reset();
}

}  // namespace cellray::editor
