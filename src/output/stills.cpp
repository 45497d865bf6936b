#include <fmt/core.h>
#include <isa-l/crc64.h>

#include <bit>
#include <cellray/scene_file.hpp>
#include <fstream>

#include "output/formats.hpp"
#include "output/png.hpp"
#include "scene/png_chunk.hpp"
#include "scene/png_metadata.hpp"
#include "support/output_file.hpp"

namespace cellray {

// Keyframes overwrite their targets, so the scene at any one time stands for all times.
PngWriter::PngWriter(Camera& camera) : camera_(camera) {
    const ExportOptions& options = camera.options();
    if (options.embedScene) {
        sceneChunk_ = formatSceneChunk(formatScene(camera.scene()));
    } else if (options.frames) {
        // isUpToDate() must still detect a changed scene.
        const std::string text = formatScene(camera.scene());
        const std::uint64_t checksum =
            crc64_ecma_refl(0, reinterpret_cast<const unsigned char*>(text.data()), text.size());
        sceneChunk_ = pngChunk(fmt::format("tEXtcellray checksum{}{:016x}", '\0', checksum));
    }
}

std::string PngWriter::formatHeader() const {
    const ExportOptions& options = camera_.options();
    ImageSettings settings{camera_.frame().width, camera_.frame().height, camera_.time(), options.style};
    if (options.frames) settings.animationFps = options.frames->fps;
    const std::string software = fmt::format("tEXtSoftware{}cellray {}", '\0', CELLRAY_VERSION);
    return pngHeader(settings.width, settings.height, options.style.transparent,
                     pngChunk(software) + formatSettingsChunk(settings) + sceneChunk_);
}

void PngWriter::writeFile(const std::filesystem::path& file, const Progress& progress) const {
    OutputFile output(file);
    output.write(formatHeader());
    PngEncoder encoder(camera_.options().style.transparent,
                       [&](std::string_view bytes) { output.write(bytes); });
    camera_.shoot([&](const Image& strip) { encoder.add(strip); }, progress);
    encoder.finish();
    output.commit();
}

bool PngWriter::isUpToDate(const std::filesystem::path& file) const {
    const std::string header = formatHeader();
    const std::string end = pngChunk("IEND");
    std::ifstream input(file, std::ios::binary);
    const auto holds = [&](const std::string& wanted) {
        std::string found(wanted.size(), '\0');
        return input.read(found.data(), std::ssize(found)) && found == wanted;
    };
    return holds(header) && input.seekg(-std::ssize(end), std::ios::end) && holds(end);
}

void writePfm(Camera& camera, const std::filesystem::path& file, const Progress& progress) {
    static_assert(std::endian::native == std::endian::little, "the header's -1.0 says so");
    constexpr std::uint64_t kPixelBytes = 3 * sizeof(float);
    const Frame& frame = camera.frame();
    const std::string header = fmt::format("PF\n{} {}\n-1.0\n", frame.width, frame.height);
    const std::uint64_t rowBytes = kPixelBytes * frame.width;
    OutputFile output(file);
    output.reserve(header.size() + rowBytes * frame.height);
    output.write(header);
    const auto write = [&](const Tile& tile) {
        for (int y = tile.fluence.height - 1; y >= 0; --y) {
            output.writeAt(
                header.size() + rowBytes * (frame.height - 1 - tile.y - y) + kPixelBytes * tile.x,
                {reinterpret_cast<const char*>(tile.fluence.at(0, y)), kPixelBytes * tile.fluence.width});
        }
    };
    camera.shootFluence(write, progress);
    output.commit();
}

}  // namespace cellray
