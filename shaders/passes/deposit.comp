#version 430
// Adds lines to one band: their wide strips with WIDE, and otherwise the rest. METHOD is the canvas's.
// An invocation looks at SHARE lines, up to 32, and draws those that have such strips in the band.
#include "passes/pass.glsl"

layout(location = 0) uniform int firstLine;
layout(location = 1) uniform int endLine;
layout(location = 2) uniform int bandStart;
layout(location = 3) uniform int rows;
layout(location = 4) uniform uint bandTag;  // In the bits above a bin's number.
layout(location = 5) uniform uint lastCarry;

layout(binding = 7) uniform usamplerBuffer lineTable;
layout(binding = 8) uniform usamplerBuffer bandTable;
layout(std430, binding = 0) buffer BinBlock { uint bins[]; };
layout(std430, binding = 1) buffer CountBlock {
    uint tracingCounts[3];
    uint carryCount;
    uint carried[];
};

#ifdef WIDE
const bool kDrawsWide = true;
#else
const bool kDrawsWide = false;
#endif

void add(uint bin, uint amount) {
    if (amount != 0u && carries(atomicAdd(bins[bin], amount), amount)) {
        carried[min(atomicAdd(carryCount, 1u), lastCarry)] = bandTag | bin;
    }
}

void addStroke(int channel, Stroke stroke, Grain grain, bool counts) {
    for (int corner = 0; corner < cornersOf(METHOD); ++corner) {
        Deposit deposit = depositOf(stroke, grain, METHOD, corner);
        add(uint(channel * canvas.vectors * rows * 4 + deposit.bin), counts ? deposit.amount : 0u);
    }
}

void draw(int slot) {
    vec4 path = uintBitsToFloat(texelFetch(lineTable, 2 * slot));
    uvec4 rest = texelFetch(lineTable, 2 * slot + 1);
    Line line = {path.x, path.y, path.z, path.w, uintBitsToFloat(rest.x), uintBitsToFloat(rest.y), rest.z, rest.w};
    Grain grain = grainOf(line);
    if (kDrawsWide) {
        ivec2 wide = wideColumnsOf(canvas, line);
        for (int strip = 0; strip < 4; ++strip) {
            int column = bandStart + (strip << canvas.wideLevel);
            addStroke(channelOf(line), wideStroke(canvas, line, column, rows), grain, column >= wide.x && column < wide.y);
        }
    } else {
        Walk walk = walkOf(canvas, line, bandStart);
        do {
            addStroke(channelOf(line), nextStroke(line, walk, rows, METHOD), grain, true);
        } while (hasMore(walk));
    }
}

void main() {
    uint bit = bitOfBand(canvas, bandStart, kDrawsWide);
    uint invocation = (gl_WorkGroupID.x * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    // Eight invocations, a vector of llvmpipe's, read one unbroken stretch of lines.
    int first = firstLine + int(invocation & ~7u) * SHARE + int(invocation & 7u);
    uint chosen = 0u;
    for (int i = 0; i < SHARE; ++i) {
        int slot = first + 8 * i;
        chosen |= slot < endLine && (texelFetch(bandTable, min(slot, endLine - 1)).x & bit) != 0u ? 1u << i : 0u;
    }
    if (chosen == 0u) return;
    do {
        draw(first + 8 * findLSB(chosen));
        chosen &= chosen - 1u;
    } while (chosen != 0u);
}
