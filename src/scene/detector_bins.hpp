#pragma once

#include <algorithm>
#include <cellray/scene.hpp>
#include <cmath>
#include <glm/geometric.hpp>

namespace cellray {

/// The value of `bins` in a file that omits it: enough bins of `bin_size` to cover the detector.
inline std::uint32_t computeDefaultBinCount(const Detector& detector) {
    if (!detector.binSize) return 1;
    // 1.1 / 0.1 is slightly above 11, and must not add a bin.
    const double count = std::ceil(distance(detector.from, detector.to) / *detector.binSize - 1e-9);
    return count > 1 ? static_cast<std::uint32_t>(std::min<double>(count, limits::kBins)) : 1;
}

/// The detector's length divided by the width of its first bin.
inline double computeLengthInBins(const Detector& detector) {
    return detector.binSize ? distance(detector.from, detector.to) / *detector.binSize : detector.bins;
}

/// The point where bin `index` starts; `to` for an index of `bins`.
inline Vec2 computeBinStart(const Detector& detector, std::size_t index) {
    const double fraction = static_cast<double>(index) / computeLengthInBins(detector);
    return index < detector.bins && fraction < 1 ? detector.from + (detector.to - detector.from) * fraction
                                                 : detector.to;
}

}  // namespace cellray
