#include "editor/analysis.hpp"

#include <algorithm>
#include <cellray/particles.hpp>

#include "edit/pace.hpp"
#include "engine/engine.hpp"

namespace cellray::editor {
namespace {

constexpr double kQuickDetectorRays = 10'000;
constexpr double kPreciseDetectorRays = 4'000'000;
constexpr double kExtensionRays = 2'000;
/// More events than this cannot be told apart on a screen.
constexpr std::uint32_t kMostBounces = 200;
constexpr double kSecondsPredicted = 4;

std::optional<Emitter> selectedEmitter(const Session& session) {
    const auto item = session.onlySelected(edit::Kind::emitter);
    return item ? std::optional(session.shown().emitters.at(item->index)) : std::nullopt;
}

}  // namespace

bool Analysis::update(Session& session) {
    const Scene& scene = session.shown();
    const bool measures = !scene.detectors.empty();
    const bool timed = measures && edit::lightDependsOnTime(scene);
    const Request wanted{session.shownRevision(), timed ? session.playback.time : 0, session.probe,
                         session.showExtensions, selectedEmitter(session)};
    if (task_ && precise_ && wanted != request_) task_->cancel();
    if (task_ && !task_->done()) return false;

    bool news = task_.has_value();
    try {
        if (task_) findings_ = task_->take();
    } catch (const Cancelled&) {
        news = false;
    } catch (const std::exception& error) {
        session.warn(error.what());
    }
    task_.reset();

    if (wanted == request_ && precise_) return news;
    const double rays = wanted == request_ ? kPreciseDetectorRays : kQuickDetectorRays;
    precise_ = wanted == request_;
    request_ = wanted;
    if (precise_ && (!measures || edit::raysOf(scene) <= kQuickDetectorRays)) return news;
    if (measures || wanted.probe || wanted.extensions || wanted.emitter) {
        task_.emplace([this, copy = scene, wanted, rays](const Progress& progress) mutable {
            return find(std::move(copy), wanted, rays, progress);
        });
    } else {
        findings_ = {};
    }
    return news;
}

Findings Analysis::find(Scene scene, const Request& request, double detectorRays, const Progress& progress) {
    Findings found;
    const std::optional<Light> laser =
        request.probe ? std::optional(laserOf(scene, *request.probe)) : std::nullopt;
    std::erase_if(scene.emitters, [](const Emitter& it) { return it.light == 0; });
    if (!scene.detectors.empty()) {
        edit::limitRays(scene, detectorRays);
        tracer_.engine().setBounceCap(limits::kBounces);
        tracer_.load(scene, request.time);
        found.readings = tracer_.measureArrived(progress);
    }
    scene.emitters.clear();
    scene.lightSpeed.reset();
    tracer_.engine().setBounceCap(kMostBounces);
    if (request.emitter) {
        tracer_.load(scene);
        found.flight =
            predictPath(tracer_, *request.emitter,
                        std::min(kSecondsPredicted, request.emitter->lifetime.value_or(kSecondsPredicted)));
    }
    if (request.extensions) {
        edit::limitRays(scene, kExtensionRays);
        // Neighbouring rays of different wavelengths would cross anywhere.
        for (std::size_t i = 0; i < scene.lights.size(); ++i)
            scene.lights[i].emission = laserOf(scene, edit::Probe{i}).emission;
        tracer_.load(scene);
        found.extensions = edit::backwardExtensions(tracer_.paths());
    }
    if (laser) {
        scene.lights = {*laser};
        tracer_.load(scene);
        found.probePath = tracer_.paths();
    }
    return found;
}

}  // namespace cellray::editor
