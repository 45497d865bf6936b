#pragma once

#include "output/ffmpeg.hpp"
#include "output/formats.hpp"
#include "support/output_file.hpp"

namespace cellray {

/// Encodes a camera's images as MP4, WebM or GIF.
class VideoEncoder {
public:
    VideoEncoder(Camera& camera, const std::filesystem::path& file, Format format);

    /// Renders the image at the camera's current time.
    void addFrame(const Progress& progress);
    void commit();

private:
    Camera& camera_;
    Format format_;
    OutputFile output_;
    Ffmpeg ffmpeg_;
};

}  // namespace cellray
