#pragma once

#include "cli/arguments.hpp"

namespace cellray::cli {

ExitStatus openWindow(const Arguments& arguments);
ExitStatus render(const Arguments& arguments);
ExitStatus trace(const Arguments& arguments);
ExitStatus measure(const Arguments& arguments);
ExitStatus simulate(const Arguments& arguments);
ExitStatus verify(const Arguments& arguments);
ExitStatus importScene(const Arguments& arguments);
ExitStatus info(const Arguments& arguments);

/// Whether the name stands for a bundled scene, which it does only where there is no such file.
bool isBundled(const std::string& name);

/// A file or a bundled scene, with the arguments' rays and bounces.
SceneFile openSceneFile(const std::string& name, const Arguments& arguments);
void applyCounts(Scene& scene, const Arguments& arguments);

/// Returns --time if it was given, or else the time of a PNG, or else 0.
double getTime(const SceneFile& file, const Arguments& arguments);

}  // namespace cellray::cli
