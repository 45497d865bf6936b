#include "cpu/exterior.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "cpu/kernel.hpp"
#include "cpu/vertex.hpp"
#include "scene/box.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

/// In epsilons of the parent: how far from a surface a ray changes region.
constexpr double kHandoverHeight = 2;
/// Within this many of the world's sides from its centre, the kernel's floats place a light well enough.
constexpr double kNearDistance = 1.5;

constexpr std::size_t kWorld = ExteriorRegions::kWorld;
constexpr std::size_t kNoRegion = ExteriorRegion::kNone;

/// The distances, from 0 on, between which the line is in the box. The first is the greater if it misses.
std::pair<double, double> intersectBox(Vec2 origin, Vec2 direction, const Box& box) {
    double entry = 0;
    double exit = HUGE_VAL;
    for (int axis = 0; axis < 2; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.low[axis] || origin[axis] > box.high[axis]) return {HUGE_VAL, 0};
            continue;
        }
        const auto [near, far] = std::minmax({(box.low[axis] - origin[axis]) / direction[axis],
                                              (box.high[axis] - origin[axis]) / direction[axis]});
        entry = std::max(entry, near);
        exit = std::min(exit, far);
    }
    return {entry, exit};
}

}  // namespace

/// One ray on its way in.
class ExteriorTracer::Flight {
public:
    Flight(const ExteriorTracer& tracer, const kernel::Ray& ray, Line line, std::vector<Vertex>* vertices)
        : tracer_(tracer),
          ray_(ray),
          line_(line),
          emission_(line),
          lastEvent_(line.origin),
          vertices_(vertices) {}

    kernel::Ray run() {
        std::size_t region = findRegion();
        const bool startsOutside = region != kWorld;
        while (region != kWorld && !hasEnded_)
            region = region == kNoRegion ? crossEmptySpace() : crossRegion(region);
        if (hasEnded_) {
            ray_.phase = kernel::kEnded;
            return ray_;
        }

        kernel::Kernel kernel(tracer_.world_);
        launch(kernel, kWorld);
        kernel.extendFirstSegment(ray_, startsOutside);
        const bool hasWalls = kernel.substanceAt(kernel.arena.edgeMaterial).kind != kernel::kGlass;
        if (startsOutside && hasWalls && ray_.surface == kernel::kBirth) ray_.surface = kernel::kWalledOut;
        return ray_;
    }

private:
    [[nodiscard]] const ExteriorRegion& getRegion(std::size_t index) const {
        return tracer_.regions_.getRegion(index);
    }

    [[nodiscard]] bool isInside(std::size_t region) const {
        const Grid& world = tracer_.world_.grid;
        const Vec2 margin(region == kWorld ? world.skin() * world.unit : 0);
        const Box& bounds = getRegion(region).bounds;
        return Box{bounds.low - margin, bounds.high + margin}.contains({line_.origin, line_.origin});
    }

    /// The smallest region that holds the ray's origin.
    [[nodiscard]] std::size_t findRegion() const {
        if (isInside(kWorld)) return kWorld;
        std::size_t region = tracer_.regions_.getOutermost();
        if (!isInside(region)) return kNoRegion;
        while (true) {
            const std::vector<std::size_t>& children = getRegion(region).children;
            const auto child =
                std::ranges::find_if(children, [&](std::size_t index) { return isInside(index); });
            if (child == children.end()) return region;
            region = *child;
        }
    }

    /// The first of the region's children, or the world, that the ray is in at `minDistance` or later, and from
    /// where.
    [[nodiscard]] std::pair<double, std::size_t> findEntry(std::size_t region, double minDistance) const {
        std::pair first{HUGE_VAL, kNoRegion};
        const auto offer = [&](std::size_t index) {
            const auto [entry, exit] = intersectBox(line_.origin, line_.direction, getRegion(index).bounds);
            const double distance = std::max(entry, minDistance);
            if (distance < exit && !std::ranges::contains(leftRegions_, index))
                first = std::min(first, {distance, index});
        };
        std::ranges::for_each(getRegion(region).children, offer);
        offer(kWorld);
        return first;
    }

    /// Converts the ray's lengths to the region's unit, and starts it there.
    void launch(kernel::Kernel& kernel, std::size_t region) {
        const Grid& grid = getRegion(region).baked->grid;
        const auto scale = [&](float& length) { length = tame(length * unit_ / grid.unit); };
        scale(ray_.optical);
        if (ray_.dispersedAt != kernel::kFar) scale(ray_.dispersedAt);
        unit_ = grid.unit;
        const Vec2 origin = clamp(grid.fromWorld(line_.origin), Vec2(0), grid.size);
        kernel.launchRay(ray_, {tame(origin.x), tame(origin.y)},
                         {tame(line_.direction.x), tame(line_.direction.y)});
    }

    /// `attenuation` is per world unit.
    void fly(double distance, double attenuation, double index) {
        line_.origin += line_.direction * distance;
        ray_.intensity = tame(ray_.intensity * std::exp(-attenuation * distance));
        ray_.optical += static_cast<float>(index * distance / unit_);
    }

    std::size_t crossEmptySpace() {
        const std::size_t outermost = tracer_.regions_.getOutermost();
        const auto [entry, exit] = intersectBox(line_.origin, line_.direction, getRegion(outermost).bounds);
        if (!leftRegions_.empty() || entry >= exit) {
            addEscape();
        } else {
            fly(entry, tracer_.world_.arena.decay / tracer_.world_.grid.unit, 1);
        }
        return outermost;
    }

    /// Traces the ray until it ends or changes region, and returns the new region.
    std::size_t crossRegion(std::size_t region) {
        const Baked& world = tracer_.world_;
        const Grid& grid = getRegion(region).baked->grid;
        kernel::Kernel kernel(*getRegion(region).baked);
        kernel.arena.bounces = world.arena.bounces;
        kernel.arena.decay = tame(world.arena.decay * grid.unit / world.grid.unit);
        kernel.arena.features |= world.arena.features & kernel::kUsesSpectra;
        launch(kernel, region);
        const double epsilon = grid.skin() * grid.unit;
        const auto getMargin = [&](kernel::vec2 direction) {
            const double cosine = std::abs(kernel::dot2(direction, ray_.normal));
            return epsilon * std::min(kHandoverHeight / cosine, kMaxHandoverDelay);
        };
        for (double startMargin = 0; !hasEnded_; startMargin = getMargin(ray_.direction)) {
            const kernel::Ray before = ray_;
            const kernel::Leg leg = traceSegment(kernel);
            const double length = leg.span * grid.unit;
            if (leg.number == 0) emissionIndex_ = leg.index;
            const auto handOver = [&](double distance) {
                ray_ = before;
                fly(distance, leg.attenuation / grid.unit, leg.index);
            };
            const auto [entry, child] = findEntry(region, startMargin);
            if (entry < length - getMargin(leg.direction)) {
                handOver(entry);
                return child;
            }
            if (leg.event == kernel::kEscape) {
                // The outer region starts a little back, in space that is known to be free.
                handOver(std::max(length - kMaxHandoverDelay * epsilon, length / 2));
                do {
                    leftRegions_.push_back(region);
                    region = getRegion(region).parent;
                } while (region != kNoRegion && !isInside(region));
                return region;
            }
            if (leg.event == kernel::kNoEvent) {
                line_.origin += line_.direction * length;
            } else {
                addEvent(leg, grid);
            }
        }
        return region;
    }

    kernel::Leg traceSegment(kernel::Kernel& kernel) {
        kernel::Leg leg{};
        ray_.legsLeft = 1;
        for (int budget = 0; !kernel.advance(ray_, kernel::kFar, leg, budget = kernel::kWholeBudget);) {
        }
        return leg;
    }

    void addEvent(const kernel::Leg& leg, const Grid& grid) {
        lastEvent_ = grid.toWorld({leg.to.x, leg.to.y});
        line_ = {lastEvent_, normalize(Vec2(ray_.direction))};
        leftRegions_.clear();
        hasEnded_ = leg.event >= kernel::kAbsorb;
        lastIntensity_ = ray_.intensity;
        addVertex(leg, grid);
    }

    /// A ray that never gets into the world ends where it last turned.
    void addEscape() {
        hasEnded_ = true;
        ray_.direction = line_.direction;
        ray_.normal = {0, 0};
        ray_.index = 1;
        ray_.intensity = lastIntensity_;
        addVertex({.indexBeyond = 1, .number = ray_.events, .event = kernel::kEscape}, {.unit = unit_});
    }

    void addVertex(kernel::Leg leg, const Grid& grid) {
        if (vertices_ == nullptr) return;
        const auto add = [&](const kernel::PathPoint& point, Vec2 position) {
            Vertex& vertex = vertices_->emplace_back(makeVertex(point, grid));
            const Grid& world = tracer_.world_.grid;
            position = world.toOutputPosition(world.fromWorld(position));
            vertex.x = position.x;
            vertex.y = position.y;
        };
        leg.direction = emission_.direction;
        leg.index = emissionIndex_;
        if (leg.number == 0) add(kernel::emissionOf(ray_, leg), emission_.origin);
        add(kernel::endOf(ray_, leg), lastEvent_);
    }

    const ExteriorTracer& tracer_;
    kernel::Ray ray_;
    Line line_;
    Line emission_;
    Vec2 lastEvent_;
    std::vector<Vertex>* vertices_;
    double unit_ = 1;  ///< Of the ray's optical path lengths.
    float emissionIndex_ = 1;
    float lastIntensity_ = 1;
    std::vector<std::size_t> leftRegions_;  ///< Since it last turned.
    bool hasEnded_ = false;
};

void ExteriorTracer::update(const Scene& scene) {
    lights_.clear();
    rayEnd_ = 0;
    if (world_.outsideLights.empty()) return;
    regions_.update(scene, world_);
    const Vec2 center = world_.grid.toWorld(world_.grid.size / 2.0);
    const double nearDistance = kNearDistance * world_.grid.longerSide() * world_.grid.unit;
    const Box near{center - nearDistance, center + nearDistance};
    for (const OutsideLight& outside : world_.outsideLights) {
        const Vec2 extent(outside.light.type == LightType::beam ? outside.light.width / 2 : 0);
        if (regions_.getOutermost() == kWorld &&
            near.contains({outside.light.position - extent, outside.light.position + extent}))
            continue;
        lights_.push_back(outside);
        rayEnd_ = world_.sources.values[outside.source].firstRay + outside.rayCount;
    }
}

std::optional<ExteriorTracer::Line> ExteriorTracer::computeEmission(std::uint32_t number,
                                                                    std::uint32_t source) const {
    const auto found = std::ranges::lower_bound(lights_, source, {}, &OutsideLight::source);
    if (found == lights_.end() || found->source != source) return std::nullopt;
    const Light& light = found->light;
    const kernel::Source& packed = world_.sources.values[source];
    const std::uint32_t i = number - packed.firstRay;
    const double fraction = (i + 0.5) / static_cast<double>(found->rayCount) - 0.5;
    const double width = light.type == LightType::beam ? light.width : 0;
    const double angleFraction =
        width > 0 ? kernel::Kernel(world_).computeBeamAngleFraction(packed, i) * 0x1p-32 - 0.5 : fraction;
    // Adding the angles first would round away a narrow fan.
    const Vec2 axis = directionOf(light.angle);
    const Vec2 turn = directionOf(light.spread * angleFraction);
    return Line{light.position + perpendicular(axis) * (width * fraction),
                axis * turn.x + perpendicular(axis) * turn.y};
}

kernel::Ray ExteriorTracer::startRay(std::uint32_t number, std::vector<Vertex>* vertices) const {
    kernel::Kernel kernel(world_);
    kernel::Ray ray{};
    int budget = kernel::kWholeBudget;
    kernel.emitRay(ray, number, budget);
    if (const auto line = computeEmission(number, ray.source)) return Flight(*this, ray, *line, vertices).run();
    kernel.startRay(ray, number, 0, budget);
    return ray;
}

std::vector<kernel::Ray> ExteriorTracer::startRays(RayRange range, std::vector<Vertex>* vertices) const {
    constexpr std::uint64_t kRaysPerTask = 256;
    std::vector<kernel::Ray> rays(range.count);
    std::vector<std::vector<Vertex>> parts((range.count + kRaysPerTask - 1) / kRaysPerTask);
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t part) {
        for (std::uint64_t i = part * kRaysPerTask; i < std::min((part + 1) * kRaysPerTask, range.count); ++i)
            rays[i] = startRay(range.first + i, vertices != nullptr ? &parts[part] : nullptr);
    });
    std::erase_if(rays, [](const kernel::Ray& ray) { return ray.phase == kernel::kEnded; });
    if (vertices != nullptr) {
        for (const std::vector<Vertex>& part : parts)
            vertices->insert(vertices->end(), part.begin(), part.end());
    }
    return rays;
}

void ExteriorTracer::refineEmission(Vertex& vertex) const {
    const auto line = computeEmission(vertex.ray, vertex.light);
    if (!line) return;
    const Vec2 position = world_.grid.toOutputPosition(world_.grid.fromWorld(line->origin));
    vertex.x = position.x;
    vertex.y = position.y;
}

}  // namespace cellray
