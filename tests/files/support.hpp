#pragma once

#include <gmock/gmock.h>
#include <stb_image.h>

#include <cellray/cellray.hpp>

#include "output/sandbox.hpp"

namespace cellray::test {

/// Returns the pixels as the file holds them, not premultiplied.
inline Image decodeImage(const std::string& bytes) {
    Image image;
    stbi_uc* data =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &image.width, &image.height, nullptr, 4);
    if (data == nullptr) throw std::runtime_error(stbi_failure_reason());
    const auto* pixels = reinterpret_cast<const Pixel*>(data);
    image.pixels.assign(pixels, pixels + static_cast<std::size_t>(image.width) * image.height);
    stbi_image_free(data);
    return image;
}

/// Exports a small scene whose light moves and fades.
class ExportFixture : public testing::Test {
protected:
    std::vector<std::string> exportAs(const std::string& name) {
        return exportScene(scene, box / name, options, tracer);
    }

    Scene scene = parseScene(R"({"cellray": 1, "rays": 24, "bounces": 2,
        "shapes": [{"type": "circle", "center": [8, 5], "radius": 1.5, "material": "water"}],
        "lights": [{"type": "point", "position": [2, 4]}],
        "animation": [{"target": "lights[0].position", "keys": [{"time": 0, "value": [2, 4]}, {"time": 1, "value": [5, 2]}]},
                      {"target": "lights[0].power", "keys": [{"time": 0, "value": 1}, {"time": 1, "value": 0.2}]}]})")
                      .scene;
    ExportOptions options{.width = 96};
    Tracer tracer{{.backend = Backend::cpu}};
    Sandbox box;
};

}  // namespace cellray::test
