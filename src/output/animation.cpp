#include <fmt/core.h>

#include <utility>

#include "output/formats.hpp"
#include "output/video_encoder.hpp"
#include "support/output_file.hpp"
#include "support/progress.hpp"

namespace cellray {
namespace {

/// Sets the camera to each frame in turn, and calls `take` on those that are `wanted`.
void forEachFrame(Camera& camera, const Progress& progress, const std::function<bool(std::uint32_t)>& wanted,
                  const std::function<void(std::uint32_t, const Progress&)>& take) {
    const FrameRange range = camera.options().frames.value_or(FrameRange{});
    const double share = 1 / (range.end - range.first + 1.0);
    bool exposed = false;
    for (std::uint32_t frame = range.first; frame < range.end; ++frame) {
        const double done = share * (frame - range.first);
        camera.setTime(frame / range.fps);
        if (progress) progress(done + (exposed ? share : 0));
        if (!wanted(frame)) continue;
        if (!std::exchange(exposed, true)) {
            camera.holdExposure(partOf(progress, done, done + share));
            camera.setTime(frame / range.fps);
        }
        take(frame, partOf(progress, done + share, done + 2 * share));
    }
}

}  // namespace

Notes writeNumberedPngs(Camera& camera, const NumberedPath& pattern, const Progress& progress) {
    std::uint32_t kept = 0;
    const PngWriter writer(camera);
    const auto wanted = [&, checked = false](std::uint32_t frame) mutable {
        if (camera.options().resume && writer.isUpToDate(pattern.getPath(frame))) {
            ++kept;
            return false;
        }
        // Finds an unwritable path before the exposure is worked out.
        if (!std::exchange(checked, true)) OutputFile(pattern.getPath(frame)).reserve(1);
        return true;
    };
    forEachFrame(camera, progress, wanted, [&](std::uint32_t frame, const Progress& part) {
        writer.writeFile(pattern.getPath(frame), part);
    });
    if (kept == 0) return {};
    return {fmt::format("kept {} finished frame{}", kept, kept == 1 ? "" : "s")};
}

void writeVideo(Camera& camera, const std::filesystem::path& file, Format format, const Progress& progress) {
    VideoEncoder encoder(camera, file, format);
    forEachFrame(
        camera, progress, [](std::uint32_t) { return true; },
        [&](std::uint32_t, const Progress& part) { encoder.addFrame(part); });
    encoder.commit();
}

}  // namespace cellray
