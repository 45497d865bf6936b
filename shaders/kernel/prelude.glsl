// The GLSL half of the macros that let the kernel compile as GLSL and as C++; see prelude.hpp.
#define FN
#define COLD_FN
#define callCold(call) call
#define CONST const
#define IN(Type) in Type
#define INOUT(Type) precise inout Type
#define real precise float
#define real2 precise vec2
#define real3 precise vec3
#define real4 precise vec4

// A software driver runs every branch, so a pass calls advanceJunction() outside of its inner loop.
#define kDefersJunctions true

#define Float float
#define Int int
#define Uint uint
#define Bool bool
#define Float2 vec2
#define Int2 ivec2
#define Uint4 uvec4
#define anyOf(condition) (condition)
#define manyOf(condition) (condition)
#define pick(condition, yes, no) ((condition) ? (yes) : (no))
#define setIf(condition, target, value) target = (condition) ? (value) : target
