#version 430
// Sums one metering block in each invocation.
#include "passes/pass.glsl"

layout(binding = 7) uniform sampler2D picture;
layout(std430, binding = 0) writeonly buffer SumBlock { float sums[]; };  // Laid out as MeterSums::values.

void main() {
    ivec2 size = textureSize(picture, 0);
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (block.x >= size.x) return;
    real levelSum = 0.0f;
    real logSum = 0.0f;
    int row = block.y * kMeterBlockRows;
    int endRow = min(row + kMeterBlockRows, size.y);
    do {
        vec3 color = texelFetch(picture, ivec2(block.x, row), 0).rgb;
        meterPixel(color.r, color.g, color.b, levelSum, logSum);
    } while (++row < endRow);
    sums[2 * block.y * size.x + block.x] = levelSum;
    sums[(2 * block.y + 1) * size.x + block.x] = logSum;
}
