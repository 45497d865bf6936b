#version 430
// Zeroes bins. NVIDIA's glClearBufferSubData does it at a hundredth of the speed of its memory.
#include "passes/pass.glsl"

layout(location = 0) uniform uint count;  // Of cache lines.

layout(std430, binding = 0) writeonly buffer BinBlock { uvec4 bins[]; };

void main() {
    for (uint part = 0u; part < 4u; ++part) {
        if (gl_GlobalInvocationID.x < count) bins[part * count + gl_GlobalInvocationID.x] = uvec4(0u);
    }
}
