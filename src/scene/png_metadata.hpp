// The scene and the settings that a PNG carries. Each format function returns a whole chunk, which may go
// anywhere between IHDR and IEND, except between two IDAT chunks.
#pragma once

#include <cellray/scene_file.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace cellray {

std::string formatSceneChunk(std::string_view sceneText);

/// Returns the scene's text, if the PNG has one. Throws InputError if it is damaged or too large.
std::optional<std::string> readSceneChunk(std::string_view png);

std::string formatSettingsChunk(const ImageSettings& settings);

/// Returns none if the PNG records no settings. Throws InputError if they are damaged or out of range.
std::optional<ImageSettings> readImageSettings(std::string_view png);

}  // namespace cellray
