// Owning handles of GL objects. Their context must be current whenever one is used or destroyed.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "support/pages.hpp"

namespace cellray::gl {

/// Makes its object at first use, so that one can be declared before there is a context.
template <auto& generate, auto& destroy>
class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle() {
        if (name_ != 0) destroy(1, &name_);
    }

    [[nodiscard]] GLuint name() const {
        if (name_ == 0) generate(1, &name_);
        return name_;
    }

private:
    mutable GLuint name_ = 0;
};

using VertexArray = Handle<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;
using TextureHandle = Handle<glGenTextures, glDeleteTextures>;

/// A 2D texture with one level, clamped at its edges.
class Texture : public TextureHandle {
public:
    /// Keeps the storage, and its contents, if it is already of this format and size.
    void allocate(GLenum internalFormat, int width, int height, GLint filter = GL_NEAREST);

    /// `stride` is the distance between the rows of `pixels`, in pixels; 0 is `width`.
    void upload(int x, int y, int width, int height, GLenum format, GLenum type, const void* pixels,
                int stride = 0) const;
    void bind(GLuint unit) const;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

private:
    GLenum format_ = 0;
    int width_ = 0;
    int height_ = 0;
};

class Buffer {
public:
    [[nodiscard]] GLuint name() const { return handle_.name(); }

    /// Makes room for at least that much. Growing drops the contents.
    void reserve(std::size_t bytes);
    /// The same, for a large buffer that only compute shaders use.
    void reserveForCompute(std::size_t bytes);
    /// Zeroes the first `bytes`, a multiple of 16.
    void clear(std::size_t bytes) const;

    template <class Range>
    void upload(const Range& values) {
        const auto bytes = std::as_bytes(std::span(values));
        reserve(bytes.size());
        write(0, bytes);
    }
    void write(std::size_t offset, std::span<const std::byte> bytes) const;

    /// Waits for the shaders that write it.
    template <class Range>
    void download(Range& values, std::size_t offset = 0) const {
        read(offset, std::as_writable_bytes(std::span(values)));
    }
    void read(std::size_t offset, std::span<std::byte> bytes) const;

    void bindStorage(GLuint binding) const;
    void bindUniform(GLuint binding) const;

    /// As a samplerBuffer of that format, which llvmpipe reads several times faster than a storage buffer.
    void bindTexels(GLuint unit, GLenum format) const;

private:
    struct FreeOnceUnused {
        void operator()(const Pages<std::byte>* pages) const;
    };

    std::unique_ptr<Pages<std::byte>, FreeOnceUnused> lent_;
    Handle<glGenBuffers, glDeleteBuffers> handle_;
    std::size_t capacity_ = 0;
    TextureHandle texels_;
    Handle<glGenBuffers, glDeleteBuffers> staging_;
    mutable std::size_t stagingCapacity_ = 0;
};

}  // namespace cellray::gl
