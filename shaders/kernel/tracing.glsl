// The part of the kernel that reads the scene, in order of dependence.
#include "kernel/lookup.glsl"
#include "kernel/pieces.glsl"
#include "kernel/emit.glsl"
#include "kernel/march.glsl"
#include "kernel/search.glsl"
#include "kernel/hit.glsl"
#include "kernel/medium.glsl"
#include "kernel/settle.glsl"
