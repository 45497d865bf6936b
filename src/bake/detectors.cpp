#include "bake/detectors.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "scene/detector_bins.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

// In epsilons. A shared end's margin exceeds rounding, and what the owner gains the others lose.
constexpr double kFreeMargin = 1.0 / 32;
constexpr double kSharedMargin = 0.25;

/// Gives ends that differ only by rounding the same position.
class EndWelder {
public:
    explicit EndWelder(double epsilon) : epsilon_(epsilon) {}

    /// Moves `end` onto an earlier detector's end if one is near, and sets the margins of both.
    void weld(Vec2& end, float& margin, std::size_t detector) {
        const Vec2 cell = floor(end / epsilon_);
        for (int i = 0; i < 9; ++i) {
            const auto [row, column] = std::div(i, 3);
            const auto found = owners_.find({cell.x + column - 1, cell.y + row - 1});
            if (found == owners_.end()) continue;
            const Owner& owner = found->second;
            if (owner.detector == detector || distance(owner.end, end) > kSharedMargin * epsilon_) continue;
            end = owner.end;
            *owner.margin = tame(kSharedMargin * epsilon_);
            margin = -*owner.margin;
            return;
        }
        margin = tame(kFreeMargin * epsilon_);
        owners_.insert({{cell.x, cell.y}, {end, &margin, detector}});
    }

private:
    struct Owner {
        Vec2 end;
        float* margin;
        std::size_t detector;
    };

    double epsilon_;
    std::map<std::pair<double, double>, Owner> owners_;
};

}  // namespace

void bakeDetectors(const Scene& scene, Baked& baked) {
    std::vector<kernel::Sensor>& sensors = baked.sensors.values;
    sensors.assign(scene.detectors.size(), {});
    EndWelder welder(baked.grid.skin());
    std::uint32_t firstBin = 0;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const Detector& detector = scene.detectors[i];
        kernel::Sensor& sensor = sensors[i];
        Vec2 from = baked.grid.fromWorld(detector.from);
        Vec2 to = baked.grid.fromWorld(detector.to);
        if (from != to) {
            welder.weld(from, sensor.startMargin, i);
            welder.weld(to, sensor.endMargin, i);
        }
        const double size = std::max(distance(from, to), 1e-12);
        const Vec2 along = (to - from) / size;
        sensor = {tame(from.x),       tame(from.y),
                  tame(to.x),         tame(to.y),
                  tame(along.x),      tame(along.y),
                  sensor.startMargin, sensor.endMargin,
                  tame(size),         tame(computeLengthInBins(detector) / size),
                  firstBin,           detector.bins};
        firstBin += detector.bins;
    }
    baked.sensors.markChanged();
}

}  // namespace cellray
