#include <fmt/core.h>

#include <algorithm>
#include <cellray/error.hpp>
#include <cellray/export.hpp>
#include <cmath>
#include <map>

#include "output/formats.hpp"
#include "output/video_encoder.hpp"
#include "scene/cell_image.hpp"
#include "scene/field_error.hpp"
#include "support/output_file.hpp"
#include "support/progress.hpp"

namespace cellray {
namespace {

Format formatOf(const std::filesystem::path& file) {
    static const std::map<std::string, Format> formats{{".png", Format::png},   {".svg", Format::svg},
                                                       {".pfm", Format::pfm},   {".mp4", Format::mp4},
                                                       {".webm", Format::webm}, {".gif", Format::gif}};
    const auto found = formats.find(lowerCase(file.extension().string()));
    if (found != formats.end()) return found->second;
    throw InputError(fmt::format(
        "{}: the name must end in .png, .svg, .pfm or .gif, or for a video .mp4 or .webm", file.string()));
}

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw InputError(std::string(otherwise));
}

void checkOptions(const ExportOptions& options) {
    for (const int side : {options.width, options.height.value_or(1)}) {
        require(side >= 1 && side <= limits::kPictureSide,
                fmt::format("size: a picture has 1 to {} pixels a side", limits::kPictureSide));
    }
    require(std::isfinite(options.time) && options.time >= 0, "time: must be 0 or more seconds");
    require(std::abs(options.style.stops) <= limits::kMaxStops, "stops: must be from -100 to 100");
    if (const auto& frames = options.frames) {
        require(frames->first < frames->end, "frames: A:B gives frames A to B - 1, so B must be more than A");
    }
    const double fps = options.frames ? options.frames->fps : options.animationFps.value_or(limits::kMinFps);
    require(fps >= limits::kMinFps && fps <= limits::kMaxFps, "fps: must be from 0.001 to 1000000");
}

void rejectOverwrites(std::span<const std::filesystem::path> inputs, const std::filesystem::path& file,
                      const ExportOptions& options) {
    if (inputs.empty()) return;
    if (!options.frames || formatOf(file) != Format::png) return rejectOverwrite(inputs, file);
    for (const auto& frame :
         NumberedPath::parse(file)->findExisting(options.frames->first, options.frames->end)) {
        rejectOverwrite(inputs, frame);
    }
}

/// Calls `render(camera, progress)` with a camera that is ready for the single image of `options`.
auto renderStill(const Scene& scene, ExportOptions options, Tracer& tracer, const Progress& progress,
                 const auto& render) {
    const bool isAnimationFrame = options.animationFps && !options.frames;
    if (isAnimationFrame) options.frames = {0, 1, *options.animationFps};
    Camera camera(scene, options, tracer);
    if (!isAnimationFrame) return render(camera, progress);
    camera.holdExposure(partOf(progress, 0, 0.5));
    camera.setTime(options.time);
    return render(camera, partOf(progress, 0.5, 1));
}

Notes writeStill(Camera& camera, const std::filesystem::path& file, const Progress& progress) {
    const Format format = formatOf(file);
    if (format == Format::svg) return writeSvg(camera, file, progress);
    if (format == Format::pfm) {
        writePfm(camera, file, progress);
    } else if (format == Format::png) {
        PngWriter(camera).writeFile(file, progress);
    } else {
        VideoEncoder encoder(camera, file, format);
        encoder.addFrame(progress);
        encoder.commit();
    }
    return {};
}

Notes writeAnimation(const Scene& scene, const std::filesystem::path& file, ExportOptions options,
                     Tracer& tracer, const Progress& progress) {
    // GIF delays are multiples of 10 ms, and players replace a delay under 20 ms with 100 ms.
    constexpr double kMaxGifFps = 50;
    const Format format = formatOf(file);
    Notes notes;
    if (const FrameRange requested = *options.frames; format == Format::gif && requested.fps > kMaxGifFps) {
        const auto resample = [&](std::uint32_t frame) {
            return static_cast<std::uint32_t>(frame * kMaxGifFps / requested.fps);
        };
        const std::uint32_t first = resample(requested.first);
        options.frames = {first, std::max(resample(requested.end), first + 1), kMaxGifFps};
        notes.push_back(fmt::format("a GIF cannot play at {} fps, so this one covers the same time at {} fps",
                                    requested.fps, kMaxGifFps));
    }
    Camera camera(scene, options, tracer);
    if (format == Format::png) return writeNumberedPngs(camera, *NumberedPath::parse(file), progress);
    writeVideo(camera, file, format, progress);
    return notes;
}

Notes exportStill(const Scene& scene, const std::filesystem::path& file, const ExportOptions& options,
                  Tracer& tracer, const Progress& progress) {
    // Finds an unwritable path before the animation's exposure is computed.
    if (options.animationFps && !isStream(file)) OutputFile(file).reserve(1);
    Notes notes = renderStill(scene, options, tracer, progress, [&](Camera& camera, const Progress& part) {
        return writeStill(camera, file, part);
    });
    if (scene.lightSpeed && options.time == 0) {
        notes.emplace_back(
            "this scene has a light_speed, and at time 0 no light has left; give a later --time");
    }
    return notes;
}

}  // namespace

ExportOptions makeExportOptions(const SceneFile& file) {
    ExportOptions options{.inputFiles = {file.path, file.image}};
    std::erase(options.inputFiles, std::filesystem::path());
    if (const auto& settings = file.imageSettings) {
        options.width = settings->width;
        options.height = settings->height;
        options.style = settings->style;
        options.time = settings->time;
        options.animationFps = settings->animationFps;
    }
    return options;
}

void checkExport(const std::filesystem::path& file, const ExportOptions& options) {
    checkOptions(options);
    const Format format = formatOf(file);
    const bool video = format >= Format::mp4;
    const auto need = [&](bool holds, std::string_view otherwise) {
        require(holds, fmt::format("{}: {}", file.string(), otherwise));
    };
    if (options.frames) {
        need(video || format == Format::png, "frames go to numbered PNGs, .mp4, .webm or .gif");
        need(video || NumberedPath::parse(file),
             "the name needs one place for the frame's number, as in frame%04d.png");
    } else {
        need(!video || format == Format::gif, "a video needs a range of frames, as in --frames 0:150");
    }
    need(!options.resume || (options.frames && !video), "only numbered PNGs can resume");
    need(!options.style.transparent || format != Format::mp4, "an .mp4 cannot be transparent; a .webm can");
    need(!options.arrows || format == Format::svg, "only an .svg has arrows");
    rejectOverwrites(options.inputFiles, file, options);
}

std::vector<std::string> exportScene(const Scene& scene, const std::filesystem::path& file,
                                     const ExportOptions& options, Tracer& tracer, const Progress& progress) {
    checkExport(file, options);
    if (scene.cells.image.source) rejectOverwrites(std::array{getCellImagePath(scene)}, file, options);
    Notes notes = options.frames ? writeAnimation(scene, file, options, tracer, progress)
                                 : exportStill(scene, file, options, tracer, progress);
    notes.append_range(tracer.getNotes());
    return notes;
}

Image renderImage(const Scene& scene, const ExportOptions& options, Tracer& tracer, const Progress& progress) {
    checkOptions(options);
    return renderStill(scene, options, tracer, progress, [](Camera& camera, const Progress& part) {
        Image image{camera.frame().width, camera.frame().height};
        image.pixels.reserve(static_cast<std::size_t>(image.width) * image.height);
        camera.shoot(
            [&](const Image& strip) {
                image.pixels.insert(image.pixels.end(), strip.pixels.begin(), strip.pixels.end());
            },
            part);
        return image;
    });
}

}  // namespace cellray
