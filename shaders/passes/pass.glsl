// What every compute pass starts with.
#include "kernel/prelude.glsl"
#include "kernel/common.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform ArenaBlock { Arena arena; };
layout(std140, binding = 1) uniform CanvasBlock { Canvas canvas; };

// Hot loops test at their end: llvmpipe runs the body of any other once more, with its results masked off.

// llvmpipe silently ends all loops once the invocations that share a vector, up to 16, have made 65,535
// passes between them; other drivers end long dispatches.
const int kBudget = 3500;
