// One function for each kind of file that exportScene writes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "output/camera.hpp"
#include "support/numbered_path.hpp"

namespace cellray {

enum class Format : std::uint8_t { png, svg, pfm, mp4, webm, gif };

using Notes = std::vector<std::string>;

/// Writes a camera's images as PNGs. The scene is compressed once, for all of its times.
class PngWriter {
public:
    explicit PngWriter(Camera& camera);

    /// Renders the image at the camera's current time.
    void writeFile(const std::filesystem::path& file, const Progress& progress) const;
    /// Whether the file is what writeFile would make, judged by the scene and settings that it records.
    [[nodiscard]] bool isUpToDate(const std::filesystem::path& file) const;

private:
    [[nodiscard]] std::string formatHeader() const;

    Camera& camera_;
    std::string sceneChunk_;
};

void writePfm(Camera& camera, const std::filesystem::path& file, const Progress& progress);
Notes writeSvg(Camera& camera, const std::filesystem::path& file, const Progress& progress);

Notes writeNumberedPngs(Camera& camera, const NumberedPath& pattern, const Progress& progress);
void writeVideo(Camera& camera, const std::filesystem::path& file, Format format, const Progress& progress);

}  // namespace cellray
