#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "kernel/common.hpp"

namespace cellray {

/// Lines with each of their words in an array of its own, ready for vector lanes.
struct LineChunk {
    static constexpr int kFull = 512;
    static constexpr int kWords = sizeof(kernel::Line) / sizeof(std::uint32_t);

    static constexpr int kSpare = 48;  // Takes the lanes that fill the chunk.
    using Column = std::array<std::uint32_t, kFull + kSpare>;

    alignas(64) std::array<Column, kWords> words{};
    Column bands{};  ///< As from kernel::bandsOf.
    int count = 0;
};

/// Keeps its memory when cleared.
class LineList {
public:
    LineChunk& chunkWithRoom() {
        if (used_ == 0 || chunks_[used_ - 1]->count >= LineChunk::kFull) addChunk();
        return *chunks_[used_ - 1];
    }
    [[nodiscard]] std::span<const std::unique_ptr<LineChunk>> chunks() const { return {chunks_.data(), used_}; }
    /// About.
    [[nodiscard]] std::size_t size() const { return used_ * LineChunk::kFull; }
    void clear() { used_ = 0; }

private:
    void addChunk() {
        if (used_ == chunks_.size()) chunks_.push_back(std::make_unique<LineChunk>());
        chunks_[used_++]->count = 0;
    }

    std::vector<std::unique_ptr<LineChunk>> chunks_;
    std::size_t used_ = 0;
};

/// By Line::kind less its level.
using LineLists = std::array<LineList, 6>;

}  // namespace cellray
