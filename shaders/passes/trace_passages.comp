#version 430
#include "passes/round.glsl"

layout(location = 3) uniform vec4 detectorUniforms;

layout(std430, binding = 3) writeonly buffer PassageBlock { Passage passages[]; };

DetectorUniforms getUniforms() {
    return DetectorUniforms(detectorUniforms.x, detectorUniforms.y, detectorUniforms.z, detectorUniforms.w);
}

void sink(Ray ray, Leg leg) { passages[atomicAdd(outputCount[0], 1u)] = passageOf(ray, leg, getUniforms()); }

void main() { traceRound(getUniforms().reach); }
