// The kernel's Float, Int, Uint and Bool as vectors with one ray in each lane; see kernel/prelude.hpp.
// Each is two of the CPU's vectors, since the kernel's long chains of dependent steps leave one half idle.
// Highway includes this once for each instruction set, hence its kind of guard.
#if defined(CELLRAY_CPU_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CELLRAY_CPU_LANES
#undef CELLRAY_CPU_LANES
#else
#define CELLRAY_CPU_LANES
#endif

#include <hwy/highway.h>

#include <concepts>

#include "kernel/prelude.hpp"

HWY_BEFORE_NAMESPACE();
namespace cellray::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using uint = std::uint32_t;

template <class T>
using Tag = hn::ScalableTag<T>;

inline constexpr int kHalf = hn::MaxLanes(Tag<uint>());
inline constexpr int kLanes = 2 * kHalf;

struct Bool {
    using Half = hn::Mask<Tag<uint>>;

    FN Bool(Half first, Half second) : low(first), high(second) {}
    FN Bool(bool all) : low(hn::Set(Tag<uint>(), all ? 1 : 0) != hn::Zero(Tag<uint>())), high(low) {}

    Half low, high;
};

template <class T>
struct Lanes {
    using Half = hn::Vec<Tag<T>>;

    Lanes() = default;
    FN Lanes(Half first, Half second) : low(first), high(second) {}
    FN Lanes(std::same_as<T> auto all) : low(hn::Set(Tag<T>(), all)), high(low) {}

    /// As in GLSL: by value between Float and Int, and by bits between Int and Uint.
    template <class From>
    FN explicit Lanes(Lanes<From> other) {
        if constexpr (std::is_integral_v<T> && std::is_integral_v<From>) {
            *this = withBitsOf(other);
        } else {
            static_assert(std::is_signed_v<T> && std::is_signed_v<From>, "go through Int");
            *this = {converted<From>(other.low), converted<From>(other.high)};
        }
    }

    /// The kernel converts only what fits, so on x86 this saves the four steps that Highway takes to saturate.
    template <class From>
    FN static Half converted(hn::Vec<Tag<From>> other) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
        using Vector [[gnu::vector_size(sizeof(Half))]] = int;
        if constexpr (std::is_integral_v<T>)
            return {reinterpret_cast<decltype(Half::raw)>(__builtin_convertvector(other.raw, Vector))};
#endif
        return hn::ConvertTo(Tag<T>(), other);
    }
    template <class From>
    FN static Lanes withBitsOf(Lanes<From> other) {
        return {hn::BitCast(Tag<T>(), other.low), hn::BitCast(Tag<T>(), other.high)};
    }
    FN static Bool toBool(hn::Mask<Tag<T>> first, hn::Mask<Tag<T>> second) {
        return {hn::RebindMask(Tag<uint>(), first), hn::RebindMask(Tag<uint>(), second)};
    }
    FN static Half choose(Bool::Half condition, Half yes, Half no) {
        return hn::IfThenElse(hn::RebindMask(Tag<T>(), condition), yes, no);
    }

    Half low, high;
};

using Float = Lanes<float>;
using Int = Lanes<int>;
using Uint = Lanes<uint>;

// These are not templates, so that a plain number can stand on either side.
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CELLRAY_BINARY(T, name, Op) \
    FN T name(T a, T b) { return {hn::Op(a.low, b.low), hn::Op(a.high, b.high)}; }

CELLRAY_BINARY(Bool, operator&&, And)
CELLRAY_BINARY(Bool, operator||, Or)
CELLRAY_BINARY(Bool, operator!=, Xor)
FN Bool operator!(Bool a) { return {hn::Not(a.low), hn::Not(a.high)}; }
FN Bool operator==(Bool a, Bool b) { return !(a != b); }
FN int countOf(Bool::Half a) { return static_cast<int>(hn::CountTrue(Tag<uint>(), a)); }
FN int countOf(Bool a) { return countOf(a.low) + countOf(a.high); }
FN bool anyOf(Bool a) { return !hn::AllFalse(Tag<uint>(), hn::Or(a.low, a.high)); }
FN bool manyOf(Bool a) { return countOf(a) > kLanes / 4; }

#define CELLRAY_ARITHMETIC(T)                                                                             \
    CELLRAY_BINARY(T, operator+, Add)                                                                     \
    CELLRAY_BINARY(T, operator-, Sub)                                                                     \
    CELLRAY_BINARY(T, operator*, Mul)                                                                     \
    CELLRAY_BINARY(T, min, Min)                                                                           \
    CELLRAY_BINARY(T, max, Max)                                                                           \
    FN T clamp(T a, T low, T high) { return min(max(a, low), high); }                                     \
    FN Bool operator==(T a, T b) { return T::toBool(a.low == b.low, a.high == b.high); }                  \
    FN Bool operator!=(T a, T b) { return T::toBool(a.low != b.low, a.high != b.high); }                  \
    FN Bool operator<(T a, T b) { return T::toBool(a.low < b.low, a.high < b.high); }                     \
    FN Bool operator>(T a, T b) { return b < a; }                                                         \
    FN Bool operator<=(T a, T b);                                                                         \
    FN Bool operator>=(T a, T b) { return b <= a; }                                                       \
    FN T pick(Bool condition, T yes, T no) {                                                              \
        return {T::choose(condition.low, yes.low, no.low), T::choose(condition.high, yes.high, no.high)}; \
    }                                                                                                     \
    FN void setIf(Bool condition, T& target, T value) { target = pick(condition, value, target); }

#define CELLRAY_BITS(T)                \
    CELLRAY_BINARY(T, operator&, And)  \
    CELLRAY_BINARY(T, operator|, Or)   \
    CELLRAY_BINARY(T, operator^, Xor)  \
    CELLRAY_BINARY(T, operator<<, Shl) \
    CELLRAY_BINARY(T, operator>>, Shr)

#define CELLRAY_PAIR(Pair, T)                                                     \
    struct Pair {                                                                 \
        Pair() = default;                                                         \
        FN Pair(T first, T second) : x(first), y(second) {}                       \
        T x, y;                                                                   \
    };                                                                            \
    FN Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }          \
    FN Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }          \
    FN Pair operator*(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }          \
    FN Pair operator*(Pair a, T b) { return {a.x * b, a.y * b}; }                 \
    FN Pair min(Pair a, Pair b) { return {min(a.x, b.x), min(a.y, b.y)}; }        \
    FN Pair max(Pair a, Pair b) { return {max(a.x, b.x), max(a.y, b.y)}; }        \
    FN Pair clamp(Pair a, Pair low, Pair high) { return min(max(a, low), high); } \
    FN Pair pick(Bool condition, Pair yes, Pair no) {                             \
        return {pick(condition, yes.x, no.x), pick(condition, yes.y, no.y)};      \
    }                                                                             \
    FN void setIf(Bool condition, Pair& target, Pair value) { target = pick(condition, value, target); }
// NOLINTEND(bugprone-macro-parentheses)

CELLRAY_ARITHMETIC(Float)
CELLRAY_ARITHMETIC(Int)
CELLRAY_ARITHMETIC(Uint)
CELLRAY_BITS(Int)
CELLRAY_BITS(Uint)
CELLRAY_PAIR(Float2, Float)
CELLRAY_PAIR(Int2, Int)

#undef CELLRAY_BINARY
#undef CELLRAY_ARITHMETIC
#undef CELLRAY_BITS
#undef CELLRAY_PAIR

struct Uint4 {
    Uint x, y, z, w;
};

using real = Float;
using real2 = Float2;

FN Bool operator<=(Float a, Float b) { return Float::toBool(a.low <= b.low, a.high <= b.high); }
FN Bool operator<=(Int a, Int b) { return !(b < a); }
FN Bool operator<=(Uint a, Uint b) { return !(b < a); }
FN int min(int a, int b) { return a < b ? a : b; }
FN Float operator-(Float a) { return {hn::Neg(a.low), hn::Neg(a.high)}; }
FN Float2 operator-(Float2 a) { return {-a.x, -a.y}; }
FN Int2 operator^(Int2 a, Int2 b) { return {a.x ^ b.x, a.y ^ b.y}; }
FN Float abs(Float a) { return {hn::Abs(a.low), hn::Abs(a.high)}; }
FN Int abs(Int a) { return {hn::Abs(a.low), hn::Abs(a.high)}; }
FN Uint floatBitsToUint(Float a) { return Uint::withBitsOf(a); }
FN Float uintBitsToFloat(Uint a) { return Float::withBitsOf(a); }

FN void umulExtended(Uint a, Uint b, Uint& high, Uint& low) {
    const Uint lows = (a & 0xFFFFU) * (b & 0xFFFFU);
    const Uint first = (a >> 16U) * (b & 0xFFFFU) + (lows >> 16U);
    const Uint second = (a & 0xFFFFU) * (b >> 16U) + (first & 0xFFFFU);
    high = (a >> 16U) * (b >> 16U) + (first >> 16U) + (second >> 16U);
    low = a * b;
}

}  // namespace cellray::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
