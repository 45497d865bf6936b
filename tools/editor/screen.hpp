#pragma once

#include "engine/live.hpp"
#include "gl/program.hpp"
#include "picture/live_overlay.hpp"

namespace cellray::editor {

/// Puts the light and the geometry on the screen. Each is redone only when it changes.
class Screen {
public:
    Screen();

    /// `fresh` says that the picture differs from the one before.
    void setLight(const LightTexture& light, double exposure, bool fresh);
    void setGeometry(const Scene& scene, std::uint64_t revision, const Frame& frame);

    /// Fills the GL viewport, which shows `frame`. The light may be coarser, or of an earlier view.
    void drawLight(const Frame& frame) const;
    void drawGeometry() const;

private:
    void allocateLight(int width, int height);
    void fillViewport() const;

    gl::Program develop_;
    gl::Program copy_;
    gl::VertexArray whole_;
    gl::Framebuffer target_;

    gl::TextureHandle light_;
    Frame lightFrame_;
    double exposure_ = 0;

    gl::Texture geometry_;
    gl::VertexArray patches_;
    gl::Buffer patchBuffer_;
    GLsizei patchCount_ = 0;
    LiveOverlay overlay_;
    std::uint64_t revision_ = 0;
};

}  // namespace cellray::editor
