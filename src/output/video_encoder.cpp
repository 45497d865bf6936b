#include "output/video_encoder.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "output/png.hpp"
#include "picture/tone.hpp"

namespace cellray {
namespace {

std::string formatEncoderOptions(Format format, const Frame& frame, bool transparent) {
    // Players take untagged HD video for BT.709, while ffmpeg converts by BT.601 unless told.
    const std::string bt709 =
        "scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
    if (format == Format::mp4) {
        // yuv420p needs even sides. An odd side repeats its last pixels, since any fixed colour would show.
        const int paddingX = frame.width % 2;
        const int paddingY = frame.height % 2;
        const std::string padding =
            fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", paddingX, paddingY);
        return fmt::format(
            "-vf {}{} -c:v libx264 -preset veryfast -crf 16 -pix_fmt yuv420p -movflags +faststart -f mp4",
            paddingX + paddingY > 0 ? padding : "", bt709);
    }
    if (format == Format::webm) {
        return fmt::format("-vf {} -c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 5 -row-mt 1 -pix_fmt {} -f webm",
                           bt709, transparent ? "yuva420p" : "yuv420p");
    }
    // One palette for the whole animation would keep every frame in memory. With the default gifflags,
    // ffmpeg 5.1 crops a transparent frame without regard to its last visible row, and so loses pixels.
    return fmt::format(
        "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 "
        "{} -f gif",
        transparent ? "-gifflags 0" : "");
}

std::vector<std::string> makeArguments(const Camera& camera, Format format) {
    const bool transparent = camera.options().style.transparent;
    // No argument contains a space: the user's file name is not among them.
    std::istringstream words(fmt::format(
        "-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 {} -y file:/dev/stdout",
        transparent ? "rgba" : "rgb0", camera.frame().width, camera.frame().height,
        camera.options().frames.value_or(FrameRange{}).fps,
        formatEncoderOptions(format, camera.frame(), transparent)));
    return {std::istream_iterator<std::string>(words), {}};
}

/// GIF has 1-bit alpha, and a threshold would drop faint rays. Composites every covered pixel over the theme's
/// background. Returns whether any pixel stays transparent.
bool applyMatte(std::span<Pixel> pixels, Theme theme) {
    const Pixel background = groundOf(theme);
    bool hasTransparency = false;
    for (Pixel& pixel : pixels) {
        hasTransparency = hasTransparency || pixel.a == 0;
        if (pixel.a != 0) pixel = over(pixel, background);
    }
    return hasTransparency;
}

}  // namespace

VideoEncoder::VideoEncoder(Camera& camera, const std::filesystem::path& file, Format format)
    : camera_(camera),
      format_(format),
      output_(file),
      ffmpeg_(makeArguments(camera, format), output_.getDescriptor()) {
    output_.reserve(1);
}

void VideoEncoder::addFrame(const Progress& progress) {
    const PictureStyle& style = camera_.options().style;
    std::vector<Pixel> converted;
    int remainingRowCount = camera_.frame().height;
    bool hasTransparency = false;
    const auto sendStrip = [&](const Image& strip) {
        remainingRowCount -= strip.height;
        if (style.transparent && format_ == Format::gif) {
            converted = strip.pixels;
            hasTransparency = applyMatte(converted, style.theme) || hasTransparency;
            // ffmpeg marks a frame for disposal only if it has a transparent pixel. A fully opaque frame would
            // show through the next one.
            if (remainingRowCount == 0 && !hasTransparency && camera_.options().frames) converted.back() = {};
        } else if (style.transparent) {
            converted.resize(strip.pixels.size());
            unpremultiply(strip.pixels, reinterpret_cast<std::uint8_t*>(converted.data()));
        }
        const std::vector<Pixel>& pixels = style.transparent ? converted : strip.pixels;
        ffmpeg_.write({reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(Pixel)});
    };
    camera_.shoot(sendStrip, progress);
}

void VideoEncoder::commit() {
    ffmpeg_.finish();
    output_.commit();
}

}  // namespace cellray
