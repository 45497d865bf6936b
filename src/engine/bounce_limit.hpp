// Chooses the bounce limit of a scene that gives none, from a pilot pass on the host.
#pragma once

#include <cellray/tracer.hpp>
#include <optional>

#include "bake/baker.hpp"
#include "cpu/exterior.hpp"

namespace cellray {

struct PilotResult {
    std::uint32_t longestPath = 0;  ///< In bounces, of the rays that ended.
    double slowFraction = 0;        ///< Of the rays: those that outlasted the pilot, but decay,
    std::uint32_t slowBounces = 0;  ///< and the bounces after which they no longer matter.
    double trappedFraction = 0;
};

class BounceLimitEstimator {
public:
    /// `scene` is not animated yet, and `baker` holds it at some time. The result is the same at every time.
    /// Returns whether the lights in `baker` and `exterior` were replaced.
    bool update(const Scene& scene, Baker& baker, ExteriorTracer& exterior);

    [[nodiscard]] const BounceLimit& getLimit() const { return limit_; }

private:
    /// What the limit was estimated from.
    struct Inputs {
        Scene pilot;
        Grid grid;
        std::array<std::uint64_t, 3> versions{};
        std::vector<std::byte> materials;
        bool operator==(const Inputs&) const = default;
    };

    std::optional<Inputs> inputs_;
    PilotResult pilot_;
    BounceLimit limit_;
};

}  // namespace cellray
