#include "plan/resolve_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellray {
namespace {

using namespace kernel;

/// Light in a strip has its brightness at the strip's middle.
struct Beam {
    int level;
    int direction;  // 0 travels toward higher columns.
    int strip;
    int rise;
};

class Planner {
public:
    explicit Planner(const Canvas& canvas) : canvas_(canvas) {}

    ResolvePlan plan() && {
        for (int level = canvas_.topLevel - 1; level > 0; --level) {
            beginStage();
            const int most = mostRiseAt(level);
            for (int direction = 0; direction < directionsAt(canvas_, level); ++direction) {
                for (int strip = 0; strip < stripsAt(level); ++strip) {
                    for (int rise = -most; rise <= most; ++rise) gatherHalf({level, direction, strip, rise});
                }
            }
            plan_.largestSheet = std::max(plan_.largestSheet, plan_.stages.back().gathers);
        }
        beginStage();
        for (int column = 0; column < stripsAt(0); ++column) gatherColumn(column);
        return std::move(plan_);
    }

private:
    [[nodiscard]] int stripsAt(int level) const { return 1 << (canvas_.wideLevel - level); }

    void beginStage() { plan_.stages.push_back({static_cast<int>(plan_.gathers.size()), 0}); }

    void endGather() {
        const auto end = [&] { return static_cast<int>(plan_.taps.size()); };
        Gather gather{.firstTap = end()};
        plan_.taps.insert(plan_.taps.end(), onBins_.begin(), onBins_.end());
        gather.firstSheetTap = end();
        plan_.taps.insert(plan_.taps.end(), onSheet_.begin(), onSheet_.end());
        gather.endTap = end();
        plan_.gathers.push_back(gather);
        ++plan_.stages.back().gathers;
        onBins_.clear();
        onSheet_.clear();
    }

    [[nodiscard]] int binsOf(Beam beam) const {
        return vectorOf(canvas_, beam.level, beam.direction, beam.strip, beam.rise);
    }

    /// Takes light from one half of a strip, `side`.
    void tapParent(Beam parent, int side, int shift, double weight) {
        const int most = mostRiseAt(parent.level);
        if (std::abs(parent.rise) > most || weight == 0) return;
        if (directionsAt(canvas_, parent.level) == 2) {
            const double path = std::hypot(1 << parent.level, parent.rise) / 4;
            weight *= std::exp((side == parent.direction ? 1 : -1) * path * canvas_.decay * canvas_.pixel);
        }
        const int onSheet =
            (parent.direction * stripsAt(parent.level) + parent.strip) * (2 * most + 1) + parent.rise + most;
        const bool isBins = parent.level == canvas_.topLevel;
        (isBins ? onBins_ : onSheet_)
            .push_back({isBins ? binsOf(parent) : onSheet, shift, static_cast<float>(weight)});
    }

    void gatherHalf(Beam half) {
        // Taps 1 4 6 4 1 blur the midpoints of odd and even rises alike, which stops moire around lights and
        // foci. Narrow strips make little moire, and take the sharper 0 4 8 4 0.
        const double outer = half.level >= kNarrow ? 1 : 0;
        const std::array<double, 3> weights{8 - 2 * outer, 4, outer};
        const int side = half.strip & 1;
        const bool merges = directionsAt(canvas_, half.level) < directionsAt(canvas_, half.level + 1);
        for (int direction = half.direction; direction <= half.direction + (merges ? 1 : 0); ++direction) {
            for (int bend = -2; bend <= 2; ++bend) {
                // The left half keeps its parent's entry row, and the right half its exit row.
                tapParent({half.level + 1, direction, half.strip / 2, 2 * half.rise + bend}, side,
                          -side * (half.rise + bend), weights.at(std::abs(bend)) / 8);
            }
        }
        if (half.level == kNarrow) {
            // Blurred to match the light from wide strips, or seams show where lines change level.
            for (const int shift : {-1, 0, 1})
                onBins_.push_back({binsOf(half), shift, shift == 0 ? 0.75F : 0.125F});
        }
        endGather();
    }

    void gatherColumn(int column) {
        if (canvas_.topLevel == 0) {
            onBins_.push_back({column, 0, 1});
            return endGather();
        }
        for (const int shift : {-1, 0, 1}) onBins_.push_back({column, shift, shift == 0 ? 0.5F : 0.25F});
        const int side = column & 1;
        for (int direction = 0; direction < directionsAt(canvas_, 1); ++direction) {
            for (int rise = -mostRiseAt(1); rise <= mostRiseAt(1); ++rise) {
                // A column's centre is one or three quarters of the way across a strip 2 wide.
                const int quarters = rise * (2 * side + 1);
                const double lower = (quarters & 3) / 4.0;
                tapParent({1, direction, column / 2, rise}, side, -(quarters >> 2), 1 - lower);
                tapParent({1, direction, column / 2, rise}, side, -(quarters >> 2) - 1, lower);
            }
        }
        endGather();
    }

    const Canvas& canvas_;
    ResolvePlan plan_;
    std::vector<Tap> onBins_;
    std::vector<Tap> onSheet_;
};

}  // namespace

double fadeAcross(const Canvas& canvas, int level) {
    return std::ldexp(std::hypot(1, 1 + kOverlap) * canvas.decay * canvas.pixel, level);
}

int directionsAt(const Canvas& canvas, int level) { return fadeAcross(canvas, level) > kMostFade ? 2 : 1; }

int mostRiseAt(int level) {
    constexpr std::array<int, kWide> kHalved{0, 3, 5, kNarrowRise, 18, 35};
    return level < kWide ? kHalved.at(level) : wideRiseAt(level);
}

ResolvePlan planResolve(const Canvas& canvas) { return Planner(canvas).plan(); }

}  // namespace cellray
