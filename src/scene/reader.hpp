#pragma once

#include <cellray/scene_file.hpp>
#include <filesystem>

#include "scene/json.hpp"

namespace cellray {

/// A valid scene from a file in our own format. Images are looked for in `folder`.
/// `format` is `picture` if the text came from a PNG.
SceneFile sceneFromJson(Json root, const std::filesystem::path& folder, SceneFormat format);

/// The `cells` object. The legend's materials are as the file spells them.
Cells cellsFromJson(Json json, const Scene& scene, const std::filesystem::path& folder);

/// A material's name in the letter case that the scene knows it by, if it knows it at all.
std::string materialNamed(std::string_view name, const Scene& scene);

/// Fails at the first key of the object that is not among `known`.
void refuseUnknownKeys(Json object, std::span<const std::string_view> known);

/// Throws InputError if the file cannot be read, or is larger than the limit.
std::string readFile(const std::filesystem::path& file);

}  // namespace cellray
