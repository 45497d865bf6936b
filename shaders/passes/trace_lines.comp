#version 430
#include "passes/round.glsl"

layout(location = 3) uniform uint capacity;

// Lines across fill it from the start, and transposed ones from the end.
layout(std430, binding = 3) writeonly buffer LineBlock { uvec4 lineRows[]; };
layout(std430, binding = 4) writeonly buffer BandBlock { uint lineBands[]; };

void sink(Ray ray, Leg leg) {
    int which = 0;
    do {
        Line line;
        if (!lineOf(canvas, ray, leg, which, line)) continue;
        // With a constant address, a driver can make one add of a whole wave's.
        uint slot = transposedOf(line) == 0 ? atomicAdd(outputCount[0], 1u)
                                            : capacity - 1u - atomicAdd(outputCount[1], 1u);
        lineRows[2u * slot] = floatBitsToUint(vec4(line.start, line.end, line.row, line.slope));
        lineRows[2u * slot + 1u] = uvec4(floatBitsToUint(vec2(line.amount, line.fade)), line.dither, line.kind);
        lineBands[slot] = bandsOf(canvas, line);
    } while (++which < linesPerLeg(canvas));
}

void main() { traceRound(canvas.reach); }
