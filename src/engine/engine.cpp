#include "engine/engine.hpp"

#include <cellray/error.hpp>
#include <cmath>

#include "cpu/cpu_device.hpp"
#include "gpu/gpu_device.hpp"
#include "particles/simulation.hpp"

namespace cellray {

void checkTime(double time) {
    if (!std::isfinite(time) || time < 0) throw InputError("time: must be 0 or more");
}

Engine::Engine(const TracerOptions& options) : options_(options) {
    if (options.backend == Backend::cpu) {
        device_ = makeCpuDevice(options.threads);
        simulation_ = std::make_unique<Simulation>(makeCpuSwarm(options.threads), baked());
    } else {
        if (!options.useCurrentContext) {
            context_.emplace();
        } else if (!gl::loadFunctions() || !gl::hasCompute()) {
            throw NoDeviceError("the current GL context is not OpenGL 4.3 or later");
        }
        auto gpu = std::make_unique<GpuDevice>();
        simulation_ = std::make_unique<Simulation>(makeGpuSwarm(*gpu), baked());
        device_ = std::move(gpu);
    }
    load({}, 0);
}

Engine::~Engine() {
    try {
        device();
    } catch (const NoDeviceError&) {
        // Its objects go with the context; deleting them now would hit those of another.
        [[maybe_unused]] const Device* abandoned = device_.release();
        [[maybe_unused]] const Simulation* alsoAbandoned = simulation_.release();
    }
}

void Engine::load(const Scene& scene, double time, bool edited) {
    checkTime(time);
    validate(scene);
    std::optional<Scene> moved;
    if (!scene.animation.empty()) animate(moved.emplace(scene), time);
    const Scene& now = moved ? *moved : scene;
    baker_.update(now, time);
    if (!scene.bounces && bounceEstimator_.update(scene, baker_, exterior_)) baker_.updateLights(now);
    bounceLimit_ = scene.bounces ? BounceLimit{*scene.bounces} : bounceEstimator_.getLimit();
    baker_.setBounceLimit(std::min(bounceLimit_.count, bounceCap_));
    exterior_.update(now);
    device().load(baked());
    simulation_->load(now, time, edited ? Simulation::Change::carriesOn : Simulation::Change::restarts);
    lightParticles(now);
}

void Engine::lightParticles(const Scene& scene) {
    const Simulation::Glows glows = simulation_->glows();
    if (glows.slots.empty()) return;
    const std::span<kernel::Source> sources = baker_.addGlows(scene, glows.emitters);
    device_->load(baked());
    simulation_->swarm().placeLights(glows.slots, sources);
}

Simulation& Engine::simulation() {
    device();
    return *simulation_;
}

Device& Engine::device() {
    if (context_) context_->makeCurrent();
    return *device_;
}

}  // namespace cellray
