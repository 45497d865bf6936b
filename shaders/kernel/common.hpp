// The kernel's types, and the functions that read no buffer, as C++.
#pragma once

#include "kernel/prelude.hpp"

namespace cellray::kernel {

#include "kernel/common.glsl"

// Shaders read these as rows of four words, or with the std140 and std430 layouts.
static_assert(sizeof(Arena) == 80 && sizeof(Canvas) == 80);
static_assert(sizeof(Piece) == 48 && sizeof(Substance) == 48 && sizeof(Source) == 64);
static_assert(sizeof(Line) == 32 && sizeof(Tap) == 16 && sizeof(Gather) == 16);
static_assert(sizeof(Sensor) == 48 && sizeof(Passage) == 32);
static_assert(sizeof(Ray) % 8 == 0, "std430 pads a struct to its vec2 members");

}  // namespace cellray::kernel
