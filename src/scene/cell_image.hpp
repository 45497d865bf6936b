// The link from painted cells back to the image file that they were read from.
#pragma once

#include <cellray/scene.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cellray {

struct CellImage {
    std::string reference;                                     ///< The value of `cells.image`.
    std::filesystem::path path;                                ///< Absolute.
    std::vector<std::pair<std::string, std::uint8_t>> legend;  ///< Colour key and grid value, in file order.
    int columnCount = 0;
    std::vector<std::uint8_t> grid;  ///< As it was read.
};

/// Returns an empty path if the cells were not read from an image.
std::filesystem::path getCellImagePath(const Scene& scene);

/// Returns the `cells` object in its `image` form, for a scene stored in `file`. Returns none if the cells have
/// no image, their grid has changed, the image is missing, or `file` is a device or pipe.
std::optional<std::string> formatCellImageReference(const Scene& scene, const std::filesystem::path& file);

}  // namespace cellray
