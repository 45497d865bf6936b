#pragma once

#include "gl/objects.hpp"
#include "gpu/passes.hpp"
#include "plan/tile_plan.hpp"

namespace cellray {

/// What a round's passes count. One buffer holds it all, and then the list of carries, since each reading back
/// leaves the GPU idle.
struct Counts {
    std::uint32_t waiting = 0;
    std::array<std::uint32_t, 2> outputs{};  ///< For lines: those across, and the transposed ones.
    std::uint32_t carries = 0;               ///< Since they were last collected.
};

/// Draws lines into a tile's bins, one buffer for each band, and resolves them.
class GpuPainter {
public:
    GpuPainter(Passes& passes, gl::Buffer& counts) : passes_(passes), counts_(counts) {}

    void begin(const TilePlan& plan);
    [[nodiscard]] const kernel::Canvas& canvas() const { return plan_->canvas; }

    /// Makes room for that many lines, and binds it for the pass that traces them.
    void awaitLines(std::uint32_t capacity);
    void deposit(const Counts& counts);
    void resolve(std::size_t band);
    void read(float* rgb, int stride);
    void copyTo(const gl::Texture& picture);

private:
    void bindCanvas() const { canvas_.bindUniform(1); }
    void depositWith(const std::string& defines, const Counts& counts);
    void collectCarries();
    void applyCarries(std::size_t band);
    void compose(const std::string& defines);

    Passes& passes_;
    gl::Buffer& counts_;
    const TilePlan* plan_ = nullptr;
    std::uint32_t capacity_ = 0;
    gl::Buffer lines_, lineBands_, canvas_, gathers_, taps_, bandCarries_, resolved_, pixels_;
    std::array<gl::Buffer, 2> sheets_;
    std::vector<gl::Buffer> bins_;
    std::vector<Carries> carried_;  ///< By band.
};

}  // namespace cellray
