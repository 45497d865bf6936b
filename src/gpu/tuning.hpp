#pragma once

#include <cstdint>

#include "gl/context.hpp"

namespace cellray {

/// How drawing is cut up for a kind of driver. None of it changes a result.
struct Tuning {
    std::uint32_t linesPerRound;
    std::uint32_t linesPerShortRound;
    std::uint32_t linesPerInvocation;
    std::uint32_t interleave;  ///< Rows of a deposit's dispatch, which take the lines in turn.
};

/// A GPU wants long rounds, as it idles between them; these nearly fill a buffer and a dispatch. A software
/// driver's buffers count against our own memory, and it runs every branch, so it must pick its lines out of
/// many. Each of its threads takes one fixed stretch of a dispatch, while a band's lines come in clumps.
inline Tuning tuningOfThisDriver() {
    return gl::isSoftware() ? Tuning{1U << 20U, 1U << 16U, 32, 4} : Tuning{4'000'000, 4'000'000, 4, 1};
}

}  // namespace cellray
