// Scenes to and from files. Whatever reads throws InputError with the file, the place and the cause.
#pragma once

#include <cellray/picture.hpp>
#include <cellray/scene.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cellray {

enum class SceneFormat : std::uint8_t { cellray, picture, rayOptics };

struct ReadOptions {
    bool skipUnsupported = false;  ///< Leave out imported objects that cellray cannot trace.
};

namespace limits {
inline constexpr double kMaxStops = 100;
inline constexpr double kMinFps = 1e-3;
inline constexpr double kMaxFps = 1e6;
}  // namespace limits

/// What determines the pixels of a PNG, besides its scene.
struct ImageSettings {
    int width = 0;
    int height = 0;
    double time = 0;
    PictureStyle style;
    std::optional<double> animationFps;  ///< Set if the image is a frame of an animation.
    bool operator==(const ImageSettings&) const = default;
};

struct SceneFile {
    Scene scene;
    SceneFormat format = SceneFormat::cellray;
    bool hasComments = false;        ///< Saving over the file would drop them.
    std::vector<std::string> notes;  ///< For the user: what was left out, changed or outside the world.
    std::filesystem::path image;     ///< The picture that the cells were read from, if any.
    std::filesystem::path path;      ///< The file that readScene read, as an absolute path.
    std::optional<ImageSettings> imageSettings;  ///< Of a PNG that cellray wrote.
};

/// Opens a scene, a PNG that carries one, or a Ray Optics Simulation file.
SceneFile readScene(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same from memory. `file` names it in messages, and images are looked for beside it.
SceneFile parseScene(std::string_view bytes, const std::filesystem::path& file = "scene",
                     const ReadOptions& options = {});

/// Plain JSON, laid out for people and for diffs, that reads back to an equal scene. It refers to no other
/// file.
std::string formatScene(const Scene& scene);

/// The same, to be stored in `file`. Cells that were read from an image and are unchanged are written as a
/// reference to that image, valid from the directory of `file`.
std::string formatScene(const Scene& scene, const std::filesystem::path& file);

/// Writes `formatScene(scene, file)`, and replaces the file only once the new one is complete. Throws RunError,
/// or InputError if the scene is not valid or `file` is the image of its cells.
void writeScene(const Scene& scene, const std::filesystem::path& file);

/// The scenes built into the library.
std::vector<std::string> bundledSceneNames();
Scene bundledScene(std::string_view name);

}  // namespace cellray
