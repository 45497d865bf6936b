#pragma once

#include <algorithm>
#include <cellray/tracer.hpp>

#include "engine/engine.hpp"

namespace cellray {

/// Cuts a range of rays into rounds that each make at most so many legs.
class Rounds {
public:
    Rounds(const Engine& engine, RayRange rays, std::uint32_t legsPerRound)
        : exterior_(engine.getExterior()),
          first_(std::min(rays.first, engine.baked().lighting.rays)),
          next_(first_),
          end_(first_ + std::min(rays.count, engine.baked().lighting.rays - first_)),
          legsPerRound_(legsPerRound),
          mostLegs_(engine.baked().arena.bounces + 1),
          batch_(std::clamp(legsPerRound / std::min(mostLegs_, kLegsAtFirst), 1U, kLargestBatch)) {
        if (engine.options().batchRays != 0) batch_ = std::min(batch_, engine.options().batchRays);
    }

    [[nodiscard]] bool done() const { return next_ == end_ && waiting_ == 0; }
    [[nodiscard]] bool betweenBatches() const { return waiting_ == 0; }
    [[nodiscard]] double progress() const {
        return done() ? 1 : static_cast<double>(next_ - waiting_ - first_) / static_cast<double>(end_ - first_);
    }

    /// `work(round)` returns the number of rays left waiting. If not null, `exteriorVertices` takes the
    /// vertices that rays have before they enter the world.
    void runNext(auto work, std::vector<Vertex>* exteriorVertices = nullptr) {
        std::uint64_t fresh = waiting_ == 0 ? std::min<std::uint64_t>(batch_, end_ - next_) : 0;
        std::vector<kernel::Ray> started;
        const bool startsOutside = fresh != 0 && next_ < exterior_.getRayEnd();
        if (startsOutside) {
            fresh = std::min({fresh, exterior_.getRayEnd() - next_, kMaxExteriorBatch});
            started = exterior_.startRays({next_, fresh}, exteriorVertices);
        }
        const auto newRays = static_cast<std::uint32_t>(startsOutside ? started.size() : fresh);
        if (newRays + waiting_ != 0) {
            const std::uint32_t legs = std::clamp(legsPerRound_ / (newRays + waiting_), 1U, mostLegs_);
            waiting_ = work(Round{static_cast<std::uint32_t>(next_), newRays, static_cast<int>(legs), started});
        }
        next_ += fresh;
    }

    /// The number after the last ray that has been started.
    [[nodiscard]] std::uint64_t getNextRay() const { return next_; }

private:
    static constexpr std::uint32_t kLegsAtFirst = 17;          // Most rays of most scenes need no second round.
    static constexpr std::uint32_t kLargestBatch = 1U << 19U;  // Bounds the memory of waiting rays.
    static constexpr std::uint64_t kMaxExteriorBatch = 1U << 15U;

    const ExteriorTracer& exterior_;
    std::uint64_t first_;
    std::uint64_t next_;
    std::uint64_t end_;
    std::uint32_t legsPerRound_;
    std::uint32_t mostLegs_;
    std::uint32_t batch_;
    std::uint32_t waiting_ = 0;
};

}  // namespace cellray
