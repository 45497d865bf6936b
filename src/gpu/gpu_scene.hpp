#pragma once

#include <string>

#include "bake/baked.hpp"
#include "gl/objects.hpp"

namespace cellray {

/// The baked tables on the GPU.
class GpuScene {
public:
    /// Uploads what has changed.
    void load(const Baked& baked);

    /// As shaders/passes/scene.glsl expects.
    void bind() const;
    [[nodiscard]] const std::string& defines() const { return defines_; }

    [[nodiscard]] const gl::Buffer& sensors() const { return sensors_.buffer; }
    [[nodiscard]] const gl::Buffer& sources() const { return sources_.buffer; }

private:
    struct Copy {
        gl::Buffer buffer;
        std::uint64_t version = 0;

        template <class T>
        void update(const Table<T>& table);
    };

    gl::Buffer arena_;
    Copy paint_, shapeCells_, covers_, blocks_, entries_, pieces_, substances_, sources_, spectra_, sensors_;
    std::string defines_;
};

}  // namespace cellray
