// Scenes to files. Each function throws InputError for a wrong request and RunError if the work fails. A file
// replaces an earlier one only once it is complete. To cancel, throw from `progress`.
#pragma once

#include <cellray/picture.hpp>
#include <cellray/scene.hpp>
#include <cellray/scene_file.hpp>
#include <cellray/tracer.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cellray {

/// Frames `first` to `end - 1`; frame k shows time `k / fps`.
struct FrameRange {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    double fps = 30;
};

struct ExportOptions {
    /// With both, the view is widened to their shape. With `width` alone, it is the longer side of a picture
    /// in the view's own shape.
    int width = 1920;
    std::optional<int> height;
    std::optional<Rect> view;        ///< In place of the scene's, keyframed or not.
    std::optional<double> exposure;  ///< The same.
    PictureStyle style;
    double time = 0;                   ///< Of a single picture.
    std::optional<FrameRange> frames;  ///< Makes an animation: "name%04d.png", or a video.
    bool resume = false;               ///< Keep numbered PNGs that were made from the same scene and options.
    bool arrows = false;               ///< SVG: arrowheads on the rays.
    bool allRays = false;              ///< SVG: make room for all of the scene's `rays`, however many.
    bool embedScene = true;            ///< PNG: carry the scene, so that the file opens as one.
    /// Without `frames`: exposes and draws the single image as a frame of an animation at this rate.
    std::optional<double> animationFps;
    /// Files that the export must not overwrite, besides the image of the scene's cells.
    std::vector<std::filesystem::path> inputFiles;
};

/// Returns options that protect the scene's file from being overwritten and, for a PNG, reproduce its pixels.
ExportOptions makeExportOptions(const SceneFile& file);

/// Writes .png, .svg, .pfm, .mp4, .webm or .gif, by the extension. It loads the scene into `tracer`, and may
/// run on any thread that has the tracer to itself. Returns notes for the user on what it chose to do.
std::vector<std::string> exportScene(const Scene& scene, const std::filesystem::path& file,
                                     const ExportOptions& options, Tracer& tracer,
                                     const Progress& progress = {});

/// The frame that the options give for the scene as it stands.
Frame frameOf(const Scene& scene, const ExportOptions& options);

/// Throws the InputError that exportScene would for this name and these options, with no work.
void checkExport(const std::filesystem::path& file, const ExportOptions& options);

/// The pixels that exportScene would write to a PNG.
Image renderImage(const Scene& scene, const ExportOptions& options, Tracer& tracer,
                  const Progress& progress = {});

/// Takes a stream of bytes, piece by piece.
using ByteSink = std::function<void(std::string_view)>;

/// The paths of the tracer's scene as CSV, a row for each vertex. Numbers read back to the same float.
void writePathsCsv(Tracer& tracer, const ByteSink& sink, RayRange rays = {}, const Progress& progress = {});

/// What Tracer::measure gave for this scene, as CSV.
void writeReadingsCsv(const Scene& scene, const std::vector<std::vector<double>>& readings,
                      const ByteSink& sink);

/// The live particles of the tracer's scene as CSV: at `time`, or with a `step` at 0, step, 2 step, ... and
/// `time`.
void writeParticlesCsv(Tracer& tracer, double time, std::optional<double> step, const ByteSink& sink,
                       const Progress& progress = {});

}  // namespace cellray
