#include "engine/exposure.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cellray/fluence.hpp>
#include <cmath>

#include "cpu/vectors.hpp"
#include "kernel/common.hpp"

namespace cellray {
namespace {

CELLRAY_VECTORIZED void meterRow(const float* rgb, std::size_t width, float* levelSums, float* logSums) {
    for (std::size_t x = 0; x < width; ++x)
        kernel::meterPixel(rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2], levelSums[x], logSums[x]);
}

}  // namespace

MeterSums::MeterSums(int imageWidth, int imageHeight)
    : width(imageWidth),
      height(imageHeight),
      blockRowCount((height + kernel::kMeterBlockRows - 1) / kernel::kMeterBlockRows),
      values(std::size_t{2} * width * blockRowCount) {}

// Meters on the geometric mean of the pixels' levels, weighted by level. Dark pixels have no weight, so a laser
// in a black room is exposed for the laser.
double computeExposure(const MeterSums& sums) {
    constexpr double kMiddleTone = 0.25;
    const auto width = static_cast<std::size_t>(sums.width);
    double levelSum = 0;
    double logSum = 0;
    for (std::size_t start = 0; start < sums.values.size(); start += 2 * width) {
        for (std::size_t i = start; i < start + width; ++i) {
            levelSum += sums.values[i];
            logSum += sums.values[i + width];
        }
    }
    if (levelSum <= 0) return 1;
    const double meanLevel = std::exp2(logSum / levelSum - kernel::kMeterLogBias);
    // A middle tone suits a lit room, but looks dull in thin rays on black: the less is lit, the brighter.
    const double litFraction = levelSum / (meanLevel * sums.width * sums.height);
    return kMiddleTone * std::clamp(1 / std::sqrt(litFraction), 1.0, 10.0) / meanLevel;
}

double automaticExposure(const Fluence& fluence) {
    MeterSums sums(fluence.width, fluence.height);
    if (sums.values.empty()) return 1;
    tbb::parallel_for(0, sums.blockRowCount, [&](int blockRow) {
        float* levelSums = &sums.values[std::size_t{2} * blockRow * sums.width];
        const int firstRow = blockRow * kernel::kMeterBlockRows;
        for (int row = firstRow; row < std::min(firstRow + kernel::kMeterBlockRows, sums.height); ++row)
            meterRow(fluence.at(0, row), sums.width, levelSums, levelSums + sums.width);
    });
    return computeExposure(sums);
}

}  // namespace cellray
