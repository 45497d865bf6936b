#include "gl/objects.hpp"

#include <algorithm>

#include "gl/context.hpp"

namespace cellray::gl {

void Texture::allocate(GLenum internalFormat, int width, int height, GLint filter) {
    glBindTexture(GL_TEXTURE_2D, name());
    if (internalFormat != format_ || width != width_ || height != height_) {
        const bool integer =
            internalFormat == GL_R8UI || internalFormat == GL_R32UI || internalFormat == GL_RG32UI;
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internalFormat), width, height, 0,
                     integer ? GL_RED_INTEGER : GL_RED, GL_UNSIGNED_BYTE, nullptr);
        checkErrors();
        format_ = internalFormat;
        width_ = width;
        height_ = height;
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::upload(int x, int y, int width, int height, GLenum format, GLenum type, const void* pixels,
                     int stride) const {
    glBindTexture(GL_TEXTURE_2D, name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, format, type, pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void Texture::bind(GLuint unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name());
    glActiveTexture(GL_TEXTURE0);
}

void Buffer::reserve(std::size_t bytes) {
    bytes = std::max<std::size_t>(bytes, 64);  // An empty buffer cannot be bound.
    if (bytes <= capacity_) return;
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
    capacity_ = 0;
    checkErrors();
    capacity_ = bytes;
}

// A software driver zeroes a new buffer on one thread and in small pages, which takes longer than most
// pictures do. So it is lent huge pages.
void Buffer::reserveForCompute(std::size_t bytes) {
    if (bytes <= std::max(capacity_, kHugePage) || GLAD_GL_AMD_pinned_memory == 0 || !isSoftware())
        return reserve(bytes);
    *this = Buffer();
    lent_.reset(new Pages<std::byte>);
    lent_->reserve(bytes);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, name());
    glBufferData(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, static_cast<GLsizeiptr>(bytes), lent_->data(),
                 GL_DYNAMIC_COPY);
    glBindBuffer(GL_EXTERNAL_VIRTUAL_MEMORY_BUFFER_AMD, 0);
    checkErrors();
    capacity_ = bytes;
}

void Buffer::FreeOnceUnused::operator()(const Pages<std::byte>* pages) const {
    glFinish();
    delete pages;
}

void Buffer::clear(std::size_t bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    // Some drivers clear on the CPU, with a call for each element, so these are the largest.
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_RGBA32UI, 0, static_cast<GLsizeiptr>(bytes), GL_RGBA_INTEGER,
                         GL_UNSIGNED_BYTE, nullptr);
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes.size()),
                    bytes.data());
}

// Through a copy: a driver may move a buffer that is read directly into host memory, far from the shaders.
void Buffer::read(std::size_t offset, std::span<std::byte> bytes) const {
    constexpr std::size_t kAtOnce = std::size_t{4} << 20;
    glBindBuffer(GL_COPY_READ_BUFFER, name());
    glBindBuffer(GL_COPY_WRITE_BUFFER, staging_.name());
    if (const std::size_t needed = std::min(bytes.size(), kAtOnce); needed > stagingCapacity_) {
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(needed), nullptr, GL_STREAM_READ);
        stagingCapacity_ = needed;
    }
    for (std::size_t done = 0; done < bytes.size(); done += kAtOnce) {
        const auto size = static_cast<GLsizeiptr>(std::min(bytes.size() - done, kAtOnce));
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset + done), 0,
                            size);
        glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, size, &bytes[done]);
    }
    checkErrors();
}

void Buffer::bindStorage(GLuint binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name()); }

void Buffer::bindUniform(GLuint binding) const { glBindBufferBase(GL_UNIFORM_BUFFER, binding, name()); }

void Buffer::bindTexels(GLuint unit, GLenum format) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texels_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, format, name());
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace cellray::gl
