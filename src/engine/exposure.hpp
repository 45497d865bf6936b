#pragma once

#include <vector>

namespace cellray {

/// The sums of kernel::meterPixel over each metering block of an image.
struct MeterSums {
    MeterSums(int imageWidth, int imageHeight);

    int width;
    int height;
    int blockRowCount;
    std::vector<float> values;  ///< For each row of blocks, `width` level sums and then `width` log sums.
};

double computeExposure(const MeterSums& sums);

}  // namespace cellray
