#pragma once

#include <array>

#include "bake/baked.hpp"

namespace cellray {

/// Keeps the block texture in step with the paint and shape textures, where those are too large for a cache.
class BlockBaker {
public:
    void update(Baked& baked);

private:
    std::array<std::uint64_t, 5> madeFrom_{};
    bool pays_ = false;
};

}  // namespace cellray
