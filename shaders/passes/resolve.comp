#version 430
// One stage of a band's resolve. An invocation makes four rows (x) of one vector (y) of one channel (z).
// BINS and SHEET tell what the stage reads; each of its gathers has at least one tap on that.
#include "passes/pass.glsl"

layout(location = 0) uniform int rows;
layout(location = 1) uniform int firstGather;
layout(location = 2) uniform int sheetPerChannel;  // These three count rows.
layout(location = 3) uniform int outputPerChannel;
layout(location = 4) uniform int firstOutput;

layout(binding = 7) uniform usamplerBuffer binTable;
layout(binding = 8) uniform samplerBuffer sheetTable;
layout(binding = 9) uniform isamplerBuffer gatherTable;
layout(binding = 10) uniform isamplerBuffer tapTable;
layout(std430, binding = 0) writeonly buffer OutputBlock { vec4 outputs[]; };

vec4 withTaps(vec4 sum, vec4 value, int weightBits, int row) {
    float weight = row >= 0 && row < rows ? intBitsToFloat(weightBits) : 0.0f;
    return vec4(withTap(sum.x, value.x, weight), withTap(sum.y, value.y, weight), withTap(sum.z, value.z, weight),
                withTap(sum.w, value.w, weight));
}

vec4 withBins(vec4 sum, ivec4 tap, int channel, int row) {
    uvec4 bin = texelFetch(binTable, (channel * canvas.vectors + tap.x) * rows + clamp(row, 0, rows - 1));
    return withTaps(sum, vec4(sumIn(bin.x), sumIn(bin.y), sumIn(bin.z), sumIn(bin.w)), tap.z, row);
}

vec4 withSheet(vec4 sum, ivec4 tap, int channel, int row) {
    vec4 value = texelFetch(sheetTable, channel * sheetPerChannel + tap.x * rows + clamp(row, 0, rows - 1));
    return withTaps(sum, value, tap.z, row);
}

void main() {
    int row = int(gl_GlobalInvocationID.x);
    int apart = rows >> 2;
    if (row >= apart) return;
    int vector = int(gl_GlobalInvocationID.y);
    int channel = int(gl_GlobalInvocationID.z);
    ivec4 gather = texelFetch(gatherTable, firstGather + vector);
    vec4 sums[4] = {vec4(0.0f), vec4(0.0f), vec4(0.0f), vec4(0.0f)};
    int next = gather.x;
#ifdef BINS
    do {
        ivec4 tap = texelFetch(tapTable, next);
        for (int i = 0; i < 4; ++i) sums[i] = withBins(sums[i], tap, channel, row + i * apart + tap.y);
    } while (++next < gather.y);
#endif
#ifdef SHEET
    do {
        ivec4 tap = texelFetch(tapTable, next);
        for (int i = 0; i < 4; ++i) sums[i] = withSheet(sums[i], tap, channel, row + i * apart + tap.y);
    } while (++next < gather.z);
#endif
    int first = firstOutput + channel * outputPerChannel + vector * rows + row;
    for (int i = 0; i < 4; ++i) outputs[first + i * apart] = sums[i];
}
