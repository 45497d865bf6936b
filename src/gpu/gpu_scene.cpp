#include "gpu/gpu_scene.hpp"

#include <fmt/core.h>

#include <cellray/error.hpp>

namespace cellray {

template <class T>
void GpuScene::Copy::update(const Table<T>& table) {
    const std::span values(table.values);
    GLint mostTexels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &mostTexels);
    if (values.size_bytes() / std::min<std::size_t>(sizeof(T), 16) > static_cast<std::size_t>(mostTexels)) {
        throw RunError(
            fmt::format("the scene needs a table of more than this GPU's {} texels; "
                        "the CPU back end can trace it",
                        mostTexels));
    }
    buffer.reserve(values.size_bytes());
    if (version + 1 == table.version) {
        buffer.write(table.changedFrom * sizeof(T),
                     std::as_bytes(values.subspan(table.changedFrom, table.changedTo - table.changedFrom)));
    } else if (version != table.version) {
        buffer.upload(values);
    }
    version = table.version;
}

void GpuScene::load(const Baked& baked) {
    arena_.upload(std::span(&baked.arena, 1));
    paint_.update(baked.paint);
    shapeCells_.update(baked.shapeCells);
    covers_.update(baked.covers);
    blocks_.update(baked.blocks);
    entries_.update(baked.entries);
    pieces_.update(baked.pieces);
    substances_.update(baked.substances);
    sources_.update(baked.sources);
    spectra_.update(baked.spectra);
    sensors_.update(baked.sensors);
    defines_ = fmt::format("#define FEATURES {}u\n", baked.arena.features);
}

void GpuScene::bind() const {
    arena_.bindUniform(0);
    paint_.buffer.bindTexels(0, GL_R32UI);
    shapeCells_.buffer.bindTexels(1, GL_R32UI);
    entries_.buffer.bindTexels(2, GL_R32UI);
    pieces_.buffer.bindTexels(3, GL_RGBA32UI);
    substances_.buffer.bindTexels(4, GL_RGBA32UI);
    sources_.buffer.bindTexels(5, GL_RGBA32UI);
    spectra_.buffer.bindTexels(6, GL_RGBA32UI);
    blocks_.buffer.bindTexels(11, GL_R32UI);
    covers_.buffer.bindTexels(12, GL_R32UI);
}

}  // namespace cellray
