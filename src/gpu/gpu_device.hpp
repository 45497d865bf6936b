#pragma once

#include "gpu/gpu_painter.hpp"
#include "gpu/gpu_scene.hpp"
#include "plan/device.hpp"

namespace cellray {

/// Works in whichever GL context is current, which must always be the same one.
class GpuDevice final : public Device {
public:
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> facts() const override;
    [[nodiscard]] std::uint32_t linesPerRound() const override;
    [[nodiscard]] std::uint32_t linesPerShortRound() const override;
    void load(const Baked& baked) override;
    std::uint32_t tracePaths(const Round& round, std::vector<kernel::PathPoint>& points) override;
    std::uint32_t measure(const Round& round, const kernel::DetectorUniforms& uniforms,
                          std::span<std::uint64_t> sums) override;
    std::uint32_t draw(const Round& round) override;
    void beginTile(const TilePlan& plan) override { painter_.begin(plan); }
    void resolve(int firstBand, int endBand) override;
    void readTile(float* rgb, int stride) override { painter_.read(rgb, stride); }

    [[nodiscard]] const GpuScene& scene() const { return scene_; }

    /// Writes the tile into its place in an RGBA32F texture, with no readback.
    void copyTile(const gl::Texture& picture) { painter_.copyTo(picture); }

    /// Writes the two sums of each metering block of `image`; see passes/meter.comp.
    void meter(const gl::Texture& image, int width, int blockRowCount, std::vector<float>& sums);

private:
    struct Queue {
        gl::Buffer resumed;
        gl::Buffer waiting;
        std::uint32_t count = 0;

        [[nodiscard]] std::uint32_t raysIn(const Round& round) const {
            return round.newRays != 0 ? round.newRays : count;
        }
    };

    /// Readies a tracing pass, for the caller to set its own uniforms and outputs.
    void prepare(const std::string& pass, const Round& round);
    void awaitOutput(std::size_t bytes);
    Counts run(const Round& round, Queue& queue);

    Passes passes_;
    GpuScene scene_;
    gl::Buffer counts_, output_, sums_, levels_;
    GpuPainter painter_{passes_, counts_};
    Queue queue_, drawQueue_;
    std::size_t sensors_ = 0;
};

}  // namespace cellray
