// The C++ half of the macros that let the kernel compile as GLSL and as C++.
//
// Kernel files are included inside `namespace cellray::kernel`, or inside a struct whose members stand for
// the shader's buffers and uniforms. To give the same bits everywhere they keep to these rules:
//  - Floats use only + - *, comparisons, min, max, abs, floor and conversions; math.glsl builds the rest.
//  - Every float result is assigned to a `real` variable or an INOUT parameter, never computed inside a
//    condition, an argument or a return statement. That makes it `precise`.
//  - Literals end in f or u, there are no swizzles, and structs that the host fills have scalar members.
//
// The light's part of the kernel also compiles with many rays side by side in vector lanes (cpu/lanes.hpp).
// There Float, Int, Uint, Bool and `real` hold a value for each lane, and the lower-case types one for all.
// So that code branches only on lower-case values and on anyOf(), and otherwise uses pick() and setIf().
#pragma once

#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#define FN [[gnu::always_inline]] inline
#define COLD_FN [[gnu::noinline]] inline   // For rare paths, which would only crowd the registers.
#define callCold(call) Kernel(*this).call  // On a copy, so that the caller's uniforms can alias no store.
#define CONST static constexpr
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define IN(Type) const Type&
#define INOUT(Type) Type&
// NOLINTEND(bugprone-macro-parentheses)

namespace cellray {
inline constexpr bool kDefersJunctions = false;  // See prelude.glsl.
}

namespace cellray::kernel {

using uint = std::uint32_t;
using glm::abs, glm::clamp, glm::floor, glm::max, glm::min;
using glm::ivec2, glm::uvec2, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using real = float;
using real2 = vec2;
using real3 = vec3;
using real4 = vec4;

using Float = float;
using Int = int;
using Uint = uint;
using Bool = bool;
using Float2 = vec2;
using Int2 = ivec2;
using Uint4 = uvec4;

FN bool anyOf(bool condition) { return condition; }

/// Whether enough lanes are still busy for a loop to go on without the rest. It never changes a result.
FN bool manyOf(bool condition) { return condition; }

template <class T>
FN T pick(bool condition, T yes, T no) {
    return condition ? yes : no;
}

template <class T>
FN void setIf(bool condition, T& target, T value) {
    if (condition) target = value;
}

FN uint floatBitsToUint(float value) { return std::bit_cast<uint>(value); }
FN float uintBitsToFloat(uint bits) { return std::bit_cast<float>(bits); }

FN void umulExtended(uint a, uint b, uint& high, uint& low) {
    const std::uint64_t product = std::uint64_t{a} * b;
    high = static_cast<uint>(product >> 32U);
    low = static_cast<uint>(product);
}

}  // namespace cellray::kernel
