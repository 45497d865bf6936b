#pragma once

#include <cellray/scene.hpp>
#include <map>
#include <string>
#include <vector>

#include "scene/box.hpp"
#include "scene/import/emission.hpp"
#include "scene/import/glass.hpp"
#include "scene/json.hpp"

namespace cellray::ray_optics {

/// Glass waits until all of it is known, because its index depends on what it lies in.
struct DraftGlass {
    Geometry outline;  ///< A Segment stands for the half-plane beside it.
    Cauchy curve;
    std::size_t object = 0;
};

/// A scene while its objects are being added.
struct Draft {
    // From the file's settings.
    bool colors = false;
    EmissionSettings emission;
    Color rayColor{};

    Scene scene;
    std::vector<DraftGlass> glass;
    Box extent;              ///< Of every object's control points.
    std::size_t object = 0;  ///< The place in `objs` of the one being added.

    std::map<std::string, std::size_t> decorations;           ///< How many of each kind were left out.
    std::map<std::string, std::vector<std::size_t>> remarks;  ///< The objects that each applies to.

    void remark(const std::string& text) { remarks[text].push_back(object); }

    /// Declares the material, unless an equal one exists.
    void addShape(Geometry geometry, const Material& material);

private:
    std::map<std::array<double, 8>, std::string> materialNames_;
};

/// Why an object cannot be traced; empty if it can, and then it has been added.
std::string addObject(Json object, Draft& draft);

}  // namespace cellray::ray_optics
