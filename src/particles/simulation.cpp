#include "particles/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "particles/carrying.hpp"

namespace cellray {
namespace {

using kernel::uint;

/// Few enough that a slot's number, of which the kernel keeps 32 bits, tells it from an earlier one.
constexpr std::uint64_t kMostBirthsAtOnce = 1U << 31U;

std::vector<uint> slotsOf(const auto& born) {
    std::vector<uint> slots(born.size());
    std::ranges::transform(born, slots.begin(), [](const auto& one) { return one.slot; });
    return slots;
}

}  // namespace

void Simulation::load(const Scene& scene, double time, Change change) {
    World world{{baked_.grid, scene.gravity, scene.seed},
                (baked_.arena.features & kernel::kUsesPaint) != 0 ? baked_.paint.version : 0,
                baked_.pieces.version,
                baked_.arena.edgeMaterial};
    for (const kernel::Substance& substance : baked_.substances.values) {
        world.restitutions.push_back(substance.restitution);
    }
    const bool same =
        world == world_ && std::ranges::equal(scene.emitters, jets_, moveAlike, {}, &Jet::emitter);
    const Grid oldGrid = std::exchange(world_, std::move(world)).setting.grid;
    const bool fresh = change == Change::restarts ? !same || edited_ : !same && time_ == 0 && time == 0;
    if (fresh || time < time_ || !sound_) {
        setJets(scene.emitters, std::vector<double>(scene.emitters.size()));
        restart();
    } else if (same) {
        // Their looks may have changed.
        std::vector<double> beginnings(jets_.size());
        std::ranges::transform(jets_, beginnings.begin(), &Jet::began);
        setJets(scene.emitters, beginnings);
    } else {
        carryOn(scene.emitters, oldGrid, time);
    }
    moveTo(time, {});
}

void Simulation::setJets(const std::vector<Emitter>& emitters, const std::vector<double>& beginnings) {
    jets_.clear();
    slots_ = 0;
    for (uint i = 0; i < emitters.size(); ++i) {
        slots_ += jets_.emplace_back(emitters[i], world_.setting, i, slots_, beginnings[i]).slots();
    }
}

void Simulation::restart() {
    sound_ = false;
    if (std::exchange(edited_, false)) {
        std::vector<Emitter> emitters(jets_.size());
        std::ranges::transform(jets_, emitters.begin(), &Jet::emitter);
        setJets(emitters, std::vector<double>(emitters.size()));
    }
    swarm_->reset(slots_);
    time_ = 0;
    sound_ = true;
}

void Simulation::carryOn(const std::vector<Emitter>& emitters, const Grid& oldGrid, double time) {
    sound_ = false;
    edited_ = true;
    const std::vector<Jet> before = jets_;
    const std::vector<const Jet*> origins = originsOf(emitters, before);
    std::vector<double> beginnings(emitters.size());
    std::ranges::transform(origins, beginnings.begin(),
                           [&](const Jet* origin) { return origin != nullptr ? origin->began() : time; });
    setJets(emitters, beginnings);
    const std::vector<kernel::Mote> old = swarm_->motes();
    std::vector<kernel::Mote> motes(slots_);
    for (std::size_t i = 0; i < jets_.size(); ++i) {
        if (origins[i] != nullptr)
            carryMotes({*origins[i], oldGrid}, {jets_[i], baked_.grid}, time_, old, motes);
    }
    swarm_->putMotes(std::move(motes));
    sound_ = true;
}

void Simulation::moveTo(double time, const Progress& progress) {
    const auto leaps = [&](const Jet& jet) {
        return jet.livingAt(time).end > jet.livingAt(time_).end + kMostBirthsAtOnce;
    };
    if (std::ranges::any_of(jets_, leaps) || time < time_ || !sound_) restart();
    if (slots_ > 0) {
        sound_ = false;
        // A long way is cut into stretches, only so as to report on it.
        double from = time;
        for (const Jet& jet : jets_)
            from = std::min(from, std::max(time_, time - jet.emitter().lifetime.value_or(time)));
        double stretch = 1;
        double moment = from;
        while (progress && moment + stretch < time) {
            moment += stretch;
            const auto began = std::chrono::steady_clock::now();
            swarm_->advance(baked_, streamsAt(time, moment));
            progress((moment - from) / (time - from));
            if (std::chrono::steady_clock::now() - began < std::chrono::milliseconds(100)) stretch *= 2;
        }
        swarm_->advance(baked_, streamsAt(time, time));
        sound_ = true;
    }
    time_ = time;
}

std::vector<kernel::Stream> Simulation::streamsAt(double time, double moment) const {
    std::vector<kernel::Stream> streams;
    for (const Jet& jet : jets_) {
        if (jet.slots() > 0) streams.push_back(jet.streamAt(time, moment));
    }
    return streams;
}

std::vector<Simulation::Born> Simulation::roll(bool glowingOnly) const {
    std::vector<Born> born;
    const auto add = [&](uint index, std::uint64_t firstNumber, std::uint64_t step) {
        const Jet& jet = jets_[index];
        if (glowingOnly && jet.emitter().light <= 0) return;
        const Living living = jet.livingAt(time_);
        for (std::uint64_t i = living.first; i < living.end; ++i) {
            born.push_back({firstNumber + i * step, index, jet.slotOf(i)});
        }
    };
    std::uint64_t next = 0;
    std::vector<uint> endless;
    for (uint index = 0; index < jets_.size(); ++index) {
        if (jets_[index].isEndless()) {
            endless.push_back(index);
        } else {
            add(index, next, 1);
            next += jets_[index].count();
        }
    }
    const auto counted = std::ssize(born);
    for (const uint index : endless) add(index, next++, endless.size());
    if (endless.size() > 1) std::ranges::sort(born.begin() + counted, born.end(), {}, &Born::number);
    return born;
}

std::vector<Particle> Simulation::particles() {
    if (!sound_) moveTo(time_, {});
    const std::vector<Born> born = roll(false);
    const std::vector<kernel::vec4> states = swarm_->states(slotsOf(born));
    std::vector<Particle> live;
    live.reserve(born.size());
    for (std::size_t i = 0; i < born.size(); ++i) {
        if (states[i].x == kernel::kFar) continue;
        const Vec2 place = world_.setting.grid.toOutputPosition({states[i].x, states[i].y});
        // Adding 0 turns -0 into 0: devices may differ in the sign of a zero.
        const glm::vec2 velocity =
            glm::vec2(Vec2{states[i].z, states[i].w} * jets_[born[i].emitter].speedUnit()) + 0.0F;
        live.push_back({born[i].number, born[i].emitter, place.x, place.y, velocity.x, velocity.y});
    }
    return live;
}

Simulation::Glows Simulation::glows() {
    const std::vector<Born> born = roll(true);
    const std::vector<uint> lives = swarm_->lives(slotsOf(born));
    Glows glows;
    for (std::size_t i = 0; i < born.size(); ++i) {
        if (lives[i] == 0) continue;
        glows.emitters.push_back(born[i].emitter);
        glows.slots.push_back(born[i].slot);
    }
    return glows;
}

kernel::SpriteView Simulation::viewOf(const Frame& frame, const Region& region, Theme theme) const {
    const Grid& grid = world_.setting.grid;
    const Vec2 corner = grid.fromWorld(frame.origin + Vec2(region.x, region.y) * frame.pixel);
    const bool trails = std::ranges::any_of(jets_, [](const Jet& jet) { return jet.emitter().trail > 0; });
    // A few trails get enough pieces to look curved.
    const uint pieces = trails ? std::clamp(60'000 / std::max(slots_, 1U), 1U, 24U) : 0;
    return {.left = tame(corner.x),
            .top = tame(corner.y),
            .scale = tame(std::min(grid.unit / frame.pixel, 1e9)),
            .longerSide = static_cast<float>(std::max(frame.width, frame.height)),
            .width = static_cast<float>(region.width),
            .height = static_cast<float>(region.height),
            .parts = pieces + 1,
            .inked = theme == Theme::print ? 1U : 0U};
}

void Simulation::listSprites(const kernel::SpriteView& view, const SpriteSink& sink) {
    cellray::listSprites(streamsAt(time_, time_), swarm_->motes(), view, sink);
}

}  // namespace cellray
