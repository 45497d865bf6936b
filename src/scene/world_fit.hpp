// Objects outside the world. See also fitWorld in <cellray/scene.hpp>.
#pragma once

#include <cellray/scene.hpp>
#include <optional>
#include <string>

#include "scene/box.hpp"

namespace cellray {

/// Returns `box` with a margin of at least 4% of its longer side, with round coordinates.
Rect addMargin(const Box& box);

/// A message of bounded length that names the shapes and detectors wholly outside the world; none if there are
/// none. `scene` must be valid.
std::optional<std::string> describeOutsideObjects(const Scene& scene);

}  // namespace cellray
