#pragma once

#include <cellray/scene_file.hpp>
#include <cellray/tracer.hpp>
#include <optional>
#include <string>

namespace cellray {

/// The bundled scene to open when none is named. Its light follows the pointer.
inline constexpr const char* kStartScene = "playground";

struct EditorOptions {
    SceneFile contents;
    std::string name = kStartScene;  ///< Of the file or the bundled scene that the contents are from.
    bool bundled = true;
    std::optional<Backend> backend;  ///< None takes the faster one.
    std::optional<double> time;  ///< In place of a PNG's. From 0 it plays; at any other time it starts paused.
};

/// Runs the window until it is closed. Throws RunError if no window can be had.
void runEditor(EditorOptions options);

}  // namespace cellray
