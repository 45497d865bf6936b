#include "editor/screen.hpp"

#include <algorithm>
#include <bit>
#include <glm/ext/vector_float4.hpp>
#include <utility>

namespace cellray::editor {
namespace {

constexpr int kPatchSide = 16;

/// Rectangles that hold all of the layer that is not clear. Most of it is, and software pays for every pixel.
std::vector<Region> patchesOf(const Image& layer) {
    std::vector<Region> patches;
    std::vector<std::uint32_t> columns(layer.width);
    for (int top = 0; top < layer.height; top += kPatchSide) {
        const int height = std::min(kPatchSide, layer.height - top);
        std::ranges::fill(columns, 0);
        for (int y = top; y < top + height; ++y) {
            std::ranges::transform(
                columns, std::span(&layer.at(0, y), columns.size()), columns.begin(),
                [](std::uint32_t seen, Pixel pixel) { return seen | std::bit_cast<std::uint32_t>(pixel); });
        }
        for (int x = 0; x < layer.width; ++x) {
            if (columns[x] == 0) continue;
            const bool joins = !patches.empty() && patches.back().y == top &&
                               x < patches.back().x + patches.back().width + kPatchSide;
            if (!joins) patches.push_back({x, top, 0, height});
            patches.back().width = x + 1 - patches.back().x;
        }
    }
    return patches;
}

}  // namespace

Screen::Screen()
    : develop_({"window/rectangle.vert", "window/develop.frag"}),
      copy_({"window/rectangle.vert", "window/copy.frag"}) {}

void Screen::allocateLight(int width, int height) {
    glBindTexture(GL_TEXTURE_2D, light_.name());
    if (width == lightFrame_.width && height == lightFrame_.height) return;
    // Asked for like this, llvmpipe stores it as it does the screen, and scales it twice as fast.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

void Screen::fillViewport() const {
    glBindVertexArray(whole_.name());
    glVertexAttrib4f(0, 0, 0, 1, 1);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Screen::setLight(const LightTexture& light, double exposure, bool fresh) {
    if (light.frame.width == 0 || (!fresh && exposure == exposure_)) return;
    allocateLight(light.frame.width, light.frame.height);
    exposure_ = exposure;
    lightFrame_ = light.frame;
    glBindFramebuffer(GL_FRAMEBUFFER, target_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, light_.name(), 0);
    glViewport(0, 0, light.frame.width, light.frame.height);
    develop_.use();
    glUniform1f(develop_.uniform("exposure"), static_cast<float>(exposure));
    light.texture.bind(0);
    fillViewport();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Screen::setGeometry(const Scene& scene, std::uint64_t revision, const Frame& frame) {
    if (std::exchange(revision_, revision) == revision && frame == overlay_.frame()) return;
    if (!overlay_.update(scene, frame)) return;
    const Image& layer = overlay_.layer();
    geometry_.allocate(GL_RGBA8, frame.width, frame.height);
    geometry_.upload(0, 0, frame.width, frame.height, GL_RGBA, GL_UNSIGNED_BYTE, layer.pixels.data());

    std::vector<glm::vec4> shares;
    for (const Region& patch : patchesOf(layer)) {
        shares.push_back(glm::vec4(patch.x, patch.y, patch.width, patch.height) /
                         glm::vec4(frame.width, frame.height, frame.width, frame.height));
    }
    patchCount_ = static_cast<GLsizei>(shares.size());
    patchBuffer_.upload(shares);
    glBindVertexArray(patches_.name());
    glBindBuffer(GL_ARRAY_BUFFER, patchBuffer_.name());
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(0, 1);
    glEnableVertexAttribArray(0);
}

void Screen::drawLight(const Frame& frame) const {
    if (lightFrame_.width == 0) return;
    const Vec2 covered = Vec2(lightFrame_.width, lightFrame_.height) * lightFrame_.pixel;
    const glm::vec4 placement((frame.origin - lightFrame_.origin) / covered,
                              Vec2(frame.width, frame.height) * frame.pixel / covered);
    copy_.use();
    glUniform4fv(copy_.uniform("placement"), 1, &placement.x);
    glBindTexture(GL_TEXTURE_2D, light_.name());
    fillViewport();
}

void Screen::drawGeometry() const {
    copy_.use();
    glUniform4f(copy_.uniform("placement"), 0, 0, 1, 1);
    geometry_.bind(0);
    glBindVertexArray(patches_.name());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, patchCount_);
    glDisable(GL_BLEND);
}

}  // namespace cellray::editor
