#include <fmt/core.h>

#include <cellray/scene_file.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "scene/cell_image.hpp"
#include "scene/import/ray_optics.hpp"
#include "scene/png_chunk.hpp"
#include "scene/png_metadata.hpp"
#include "scene/reader.hpp"
#include "support/embedded.hpp"
#include "support/output_file.hpp"

namespace cellray {

const EmbeddedFiles& sceneFiles();

namespace {

namespace fs = std::filesystem;

void refuseIfTooLarge(std::uintmax_t bytes, const fs::path& file) {
    if (bytes <= limits::kFileBytes) return;
    throw InputError(fmt::format("{}: the file's size is past the limit of {} MiB", file.string(),
                                 limits::kFileBytes >> 20));
}

SceneFile parseText(std::string_view text, const fs::path& file, const ReadOptions& options,
                    SceneFormat format) {
    const JsonDocument document(text, file.string());
    const Json root = document.root();
    SceneFile result = ray_optics::recognise(root) ? ray_optics::importScene(root, options)
                                                   : sceneFromJson(root, file.parent_path(), format);
    result.hasComments = document.hasComments();
    return result;
}

/// Returns the embedded scene's text and the image's settings.
std::pair<std::string, std::optional<ImageSettings>> readPngMetadata(std::string_view png,
                                                                     const fs::path& file) {
    try {
        if (auto text = readSceneChunk(png)) return {std::move(*text), readImageSettings(png)};
        throw InputError(
            R"(this picture carries no scene; to use it as a map, name it as a scene's "cells": {"image": ...})");
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
}

}  // namespace

std::string readFile(const fs::path& file) {
    const auto unreadable = [&] {
        const std::string cause = std::generic_category().message(errno);
        return InputError(fmt::format("cannot read {}: {}", file.string(), cause));
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"), std::fclose);
    if (!stream) throw unreadable();
    std::string bytes;
    std::error_code isPipe;
    if (const auto size = fs::file_size(file, isPipe); !isPipe) {
        refuseIfTooLarge(size, file);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> buffer{};
    while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stream.get())) {
        refuseIfTooLarge(bytes.size() + count, file);
        bytes.append(buffer.data(), count);
    }
    if (std::ferror(stream.get()) != 0) throw unreadable();
    return bytes;
}

SceneFile readScene(const fs::path& file, const ReadOptions& options) {
    SceneFile result = parseScene(readFile(file), file, options);
    result.path = fs::absolute(file);
    return result;
}

SceneFile parseScene(std::string_view bytes, const fs::path& file, const ReadOptions& options) {
    refuseIfTooLarge(bytes.size(), file);
    if (!isPng(bytes)) return parseText(bytes, file, options, SceneFormat::cellray);
    const auto [text, settings] = readPngMetadata(bytes, file);
    SceneFile result = parseText(text, file, options, SceneFormat::picture);
    result.imageSettings = settings;
    result.format = SceneFormat::picture;
    return result;
}

void writeScene(const Scene& scene, const fs::path& file) {
    validate(scene);
    rejectOverwrite(std::array{getCellImagePath(scene)}, file);
    OutputFile output(file);
    output.write(formatScene(scene, file));
    output.commit();
}

std::vector<std::string> bundledSceneNames() {
    std::vector<std::string> names;
    for (const auto& [file, text] : sceneFiles()) names.push_back(fs::path(file).stem());
    return names;
}

Scene bundledScene(std::string_view name) {
    const auto found = sceneFiles().find(fmt::format("{}.json", name));
    if (found != sceneFiles().end()) return parseScene(found->second, found->first).scene;
    const std::vector<std::string> names = bundledSceneNames();
    throw InputError("there is no bundled scene " + quote(name) +
                     suggest(name, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace cellray
