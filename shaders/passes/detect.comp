#version 430
// One invocation for each passage (x) and detector (y). A software driver reads texels faster than storage.
#include "passes/pass.glsl"

layout(location = 0) uniform uint passageCount;
layout(location = 1) uniform uint firstSensor;

layout(binding = 7) uniform usamplerBuffer sensorTable;
layout(std430, binding = 1) buffer SumBlock { uint sumWords[]; };  // Low, then high.
layout(std430, binding = 3) readonly buffer PassageBlock { Passage passages[]; };

Sensor loadSensor(int index) {
    vec4 ends = uintBitsToFloat(texelFetch(sensorTable, 3 * index));
    vec4 line = uintBitsToFloat(texelFetch(sensorTable, 3 * index + 1));
    uvec4 bins = texelFetch(sensorTable, 3 * index + 2);
    return Sensor(ends.x, ends.y, ends.z, ends.w, line.x, line.y, line.z, line.w, uintBitsToFloat(bins.x),
                  uintBitsToFloat(bins.y), bins.z, bins.w);
}

void main() {
    if (gl_GlobalInvocationID.x >= passageCount) return;
    Deposit reading =
        readingOf(loadSensor(int(firstSensor + gl_WorkGroupID.y)), passages[gl_GlobalInvocationID.x], arena.skin);
    if (reading.amount == 0u) return;
    uint before = atomicAdd(sumWords[2 * reading.bin], reading.amount);
    if (before + reading.amount < before) atomicAdd(sumWords[2 * reading.bin + 1], 1u);
}
