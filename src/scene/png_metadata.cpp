#include "scene/png_metadata.hpp"

#include <fmt/core.h>

#include <cellray/error.hpp>
#include <cellray/export.hpp>
#include <limits>
#include <regex>

#include "scene/json.hpp"
#include "scene/layout.hpp"
#include "scene/png_chunk.hpp"
#include "scene/zlib_stream.hpp"

namespace cellray {
namespace {

using namespace std::literals;

// After an iTXt keyword's terminator: compression flag, method, empty language, empty translated keyword.
constexpr auto kCompressedScenePrefix = "iTXtcellray\0\1\0\0\0"sv;
constexpr auto kUncompressedScenePrefix = "iTXtcellray\0\0\0\0\0"sv;
/// Pillow rejects a whole PNG if a text chunk inflates past this size, so larger scenes use a private chunk.
constexpr std::size_t kMaxTextChunkSize = 1 << 20;
constexpr auto kPrivateScenePrefix = "ceLr"sv;
constexpr auto kSettingsPrefix = "tEXtcellray settings\0"sv;

double readNumber(Json object, std::string_view key, double min, double max) {
    const Json value = object.at(key);
    if (value.number() < min || value.number() > max) {
        value.failAsNot(fmt::format("a number from {} to {}", min, max));
    }
    return value.number();
}

ImageSettings parseSettings(std::string_view text) {
    const JsonDocument document(text, "cellray settings");
    const Json root = document.root();
    const Json theme = root.at("theme");
    if (theme.text() != "dark" && theme.text() != "print") theme.failAsNot(R"("dark" or "print")");
    ImageSettings settings{
        .width = static_cast<int>(readNumber(root, "width", 1, limits::kPictureSide)),
        .height = static_cast<int>(readNumber(root, "height", 1, limits::kPictureSide)),
        .time = readNumber(root, "time", 0, std::numeric_limits<double>::max()),
        .style = {.theme = theme.text() == "dark" ? Theme::dark : Theme::print,
                  .geometry = root.at("geometry").boolean(),
                  .transparent = root.at("transparent").boolean(),
                  .stops = readNumber(root, "stops", -limits::kMaxStops, limits::kMaxStops)}};
    if (root.find("fps")) settings.animationFps = readNumber(root, "fps", limits::kMinFps, limits::kMaxFps);
    return settings;
}

/// Version 0.1 records the settings in IHDR and in a Comment chunk. Returns them as parseSettings expects.
std::optional<std::string> convertVersion01Settings(std::string_view png) {
    constexpr std::size_t kColorTypeOffset = 9;
    constexpr char kRgba = 6;
    constexpr std::size_t kMaxCommentSize = 200;
    const auto header = findPngChunk(png, "IHDR");
    const std::string comment(findPngChunk(png, "tEXtComment\0"sv).value_or("").substr(0, kMaxCommentSize));
    const std::regex syntax(R"((picture|frame) at time (\S+), (\w+) theme, (\S+) stops, (with|no) geometry)");
    std::smatch match;
    if (!header || header->size() <= kColorTypeOffset || !std::regex_match(comment, match, syntax)) {
        return std::nullopt;
    }
    return fmt::format(R"({{"width": {}, "height": {}, "time": {}, "theme": "{}", "stops": {}, )"
                       R"("geometry": {}, "transparent": {}{}}})",
                       readBigEndian(*header), readBigEndian(header->substr(4)), match.str(2), match.str(3),
                       match.str(4), match[5] == "with", (*header)[kColorTypeOffset] == kRgba,
                       match[1] == "frame" ? fmt::format(R"(, "fps": {})", FrameRange{}.fps) : "");
}

}  // namespace

std::string formatSceneChunk(std::string_view sceneText) {
    const auto prefix = sceneText.size() < kMaxTextChunkSize ? kCompressedScenePrefix : kPrivateScenePrefix;
    return pngChunk(std::string(prefix) + compressZlib(sceneText));
}

std::optional<std::string> readSceneChunk(std::string_view png) {
    try {
        for (const std::string_view prefix : {kCompressedScenePrefix, kPrivateScenePrefix}) {
            if (const auto stream = findPngChunk(png, prefix))
                return decompressZlib(*stream, limits::kFileBytes);
        }
        return std::optional<std::string>(findPngChunk(png, kUncompressedScenePrefix));
    } catch (const InputError& error) {
        throw InputError(fmt::format("the embedded scene is damaged: {}", error.what()));
    }
}

std::string formatSettingsChunk(const ImageSettings& settings) {
    JsonParts members;
    const auto add = [&](std::string_view key, auto value) {
        members.push_back(member(key, fmt::format("{}", value)));
    };
    add("width", settings.width);
    add("height", settings.height);
    add("time", settings.time);
    add("theme", jsonString(settings.style.theme == Theme::dark ? "dark" : "print"));
    add("stops", settings.style.stops);
    add("geometry", settings.style.geometry);
    add("transparent", settings.style.transparent);
    if (settings.animationFps) add("fps", *settings.animationFps);
    return pngChunk(std::string(kSettingsPrefix) + inLine("{}", members));
}

std::optional<ImageSettings> readImageSettings(std::string_view png) {
    if (const auto text = findPngChunk(png, kSettingsPrefix)) return parseSettings(*text);
    if (const auto text = convertVersion01Settings(png)) return parseSettings(*text);
    return std::nullopt;
}

}  // namespace cellray
