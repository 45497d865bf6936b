// The resolve, as data: both back ends only add up the taps that are listed here.
#pragma once

#include <vector>

#include "kernel/common.hpp"

namespace cellray {

/// Each stage halves the strips, and writes a sheet of vectors for the next. The last one's vectors are
/// the columns of a wide strip. If one gather of a stage has taps on bins, or on the sheet, all have.
struct ResolvePlan {
    struct Stage {
        int firstGather;
        int gathers;
    };
    std::vector<Stage> stages;
    std::vector<kernel::Gather> gathers;
    std::vector<kernel::Tap> taps;
    int largestSheet = 0;  ///< In vectors, of those that are read by a stage.
};

/// How much the scene's decay dims light across the steepest strip of that level.
double fadeAcross(const kernel::Canvas& canvas, int level);

/// 2 where that is enough to show, so that light travelling either way has to be kept apart; else 1.
int directionsAt(const kernel::Canvas& canvas, int level);

/// The largest rise of a strip: that of a wide one, or what halving those can reach.
int mostRiseAt(int level);

ResolvePlan planResolve(const kernel::Canvas& canvas);

}  // namespace cellray
