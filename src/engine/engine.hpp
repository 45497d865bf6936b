#pragma once

#include <cellray/tracer.hpp>
#include <optional>

#include "bake/baker.hpp"
#include "engine/bounce_limit.hpp"
#include "gl/context.hpp"
#include "plan/device.hpp"

namespace cellray {

class Simulation;

/// Throws InputError unless it is a moment that a scene has.
void checkTime(double time);

/// What a Tracer holds: a back end, its context, and the scene as baked.
class Engine {
public:
    explicit Engine(const TracerOptions& options);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// If `edited`, the particles carry on from where they are.
    void load(const Scene& scene, double time, bool edited = false);

    /// From the next load on, rays end after this many bounces whatever the scene's limit. For previews.
    void setBounceCap(std::uint32_t count) { bounceCap_ = count; }

    [[nodiscard]] const TracerOptions& options() const { return options_; }
    [[nodiscard]] const Baked& baked() const { return baker_.baked(); }
    [[nodiscard]] const ExteriorTracer& getExterior() const { return exterior_; }
    [[nodiscard]] const BounceLimit& getBounceLimit() const { return bounceLimit_; }

    /// Ready for use: its context is current.
    Device& device();
    Simulation& simulation();

private:
    void lightParticles(const Scene& scene);

    TracerOptions options_;
    std::optional<gl::HeadlessContext> context_;
    std::unique_ptr<Device> device_;
    Baker baker_;
    ExteriorTracer exterior_{baker_.baked()};
    BounceLimitEstimator bounceEstimator_;
    BounceLimit bounceLimit_;
    std::uint32_t bounceCap_ = limits::kBounces;
    std::unique_ptr<Simulation> simulation_;
};

}  // namespace cellray
