#include "scene/cell_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "scene/json.hpp"
#include "scene/layout.hpp"
#include "support/output_file.hpp"

namespace cellray {
namespace {

namespace fs = std::filesystem;

/// Ignores empty cells outside the image, which remain after a brush stroke is erased.
bool isGridUnchanged(const Cells& cells, const CellImage& image) {
    const std::size_t imageRowCount = image.grid.size() / image.columnCount;
    const auto rowCount = static_cast<std::size_t>(cells.rows);
    if (cells.columns < image.columnCount || rowCount < imageRowCount) return false;
    if (cells.grid.size() != rowCount * cells.columns) return false;
    for (std::size_t row = 0; row < imageRowCount; ++row) {
        const auto expected = std::span(image.grid).subspan(row * image.columnCount, image.columnCount);
        if (!std::equal(expected.begin(), expected.end(), &cells.grid[row * cells.columns])) return false;
    }
    const auto countPainted = [](const auto& grid) { return std::ssize(grid) - std::ranges::count(grid, 0); };
    return countPainted(cells.grid) == countPainted(image.grid);
}

/// Returns a path to the image from the directory of `file`; the original spelling if that still resolves.
std::optional<std::string> findReference(const CellImage& image, const fs::path& file) {
    const fs::path directory = fs::absolute(file).parent_path();
    std::error_code error;
    // fs::relative resolves symbolic links, as ".." requires; the image's own name is left unresolved.
    const fs::path relative = fs::relative(image.path.parent_path(), directory, error) / image.path.filename();
    for (const std::string& reference : {image.reference, relative.lexically_normal().string()}) {
        // JSON cannot hold a name that is not UTF-8.
        std::string text = jsonString(reference);
        const fs::path resolved = directory / JsonDocument(text, file.string()).root().text();
        if (fs::equivalent(resolved, image.path, error)) return text;
    }
    return std::nullopt;
}

}  // namespace

fs::path getCellImagePath(const Scene& scene) {
    return scene.cells.image.source ? scene.cells.image.source->path : fs::path();
}

std::optional<std::string> formatCellImageReference(const Scene& scene, const fs::path& file) {
    const Cells& cells = scene.cells;
    const CellImage* image = cells.image.source.get();
    if (image == nullptr || isStream(file) || !isGridUnchanged(cells, *image)) return std::nullopt;
    const auto reference = findReference(*image, file);
    if (!reference) return std::nullopt;
    const std::string emptyText = scene.materials.contains("empty") ? "null" : jsonString("empty");
    JsonParts legend;
    for (const auto& [color, paint] : image->legend) {
        if (paint > cells.legend.size()) return std::nullopt;
        legend.push_back(member(color, paint == 0 ? emptyText : jsonString(cells.legend[paint - 1].material)));
    }
    return inBlock("{}", {member("size", fmt::format("{}", cells.size)), member("legend", inLine("{}", legend)),
                          member("image", *reference)});
}

}  // namespace cellray
