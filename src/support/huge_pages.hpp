#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace cellray {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Asks for huge pages under memory that is not yet used: they cost far fewer faults and TLB misses.
inline void preferHugePages(void* memory, std::size_t bytes) {
    if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) madvise(memory, bytes, MADV_HUGEPAGE);
}

}  // namespace cellray
