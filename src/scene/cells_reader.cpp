// Painted cells from rows of text, or from an image.
#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "scene/cell_image.hpp"
#include "scene/color.hpp"
#include "scene/png_chunk.hpp"
#include "scene/reader.hpp"

namespace cellray {
namespace {

/// The material that a legend's entry names; none where it stands for empty cells.
std::optional<std::string> materialOf(Json entry, const Scene& scene) {
    if (entry.is(JsonKind::null)) return std::nullopt;
    std::string name = materialNamed(entry.text(), scene);
    if (lowerCase(name) == "empty" && !scene.materials.contains(name)) return std::nullopt;
    try {
        findMaterial(scene, name);
    } catch (const FieldError& error) {
        entry.fail(error);
    }
    return name;
}

std::uint8_t addPaint(Cells& cells, Paint paint, Json entry) {
    if (cells.legend.size() == limits::kPaints) {
        entry.failAtKey(fmt::format("a legend holds at most {} materials", limits::kPaints));
    }
    cells.legend.push_back(std::move(paint));
    return cells.legend.size();
}

void resize(Cells& cells, std::size_t columns, std::size_t rows, Json source) {
    if (std::max(columns, rows) > limits::kCellsSide) {
        source.fail(
            fmt::format("{} by {} cells is past the limit of {} a side", columns, rows, limits::kCellsSide));
    }
    cells.columns = static_cast<int>(columns);
    cells.rows = static_cast<int>(rows);
    cells.grid.resize(columns * rows);
}

void paintRows(Json rows, Json legend, const Scene& scene, Cells& cells) {
    std::unordered_map<std::string_view, std::uint8_t> paints{{".", 0}, {" ", 0}};
    for (const Json entry : legend.members()) {
        if (std::ranges::count_if(entry.key(), startsCharacter) != 1)
            entry.failAtKey("a symbol is one character, with no combining marks");
        const auto material = materialOf(entry, scene);
        paints[entry.key()] = material ? addPaint(cells, {std::string(entry.key()), *material}, entry) : 0;
    }
    std::array<int, 256> paintOfByte{};  // -1 where the byte is not a whole symbol.
    paintOfByte.fill(-1);
    for (const auto& [symbol, paint] : paints) {
        if (symbol.size() == 1) paintOfByte.at(static_cast<std::uint8_t>(symbol[0])) = paint;
    }

    std::size_t columns = 0;
    for (const Json row : rows.items()) {
        columns = std::max<std::size_t>(columns, std::ranges::count_if(row.text(), startsCharacter));
    }
    resize(cells, columns, rows.items().size, rows);

    std::size_t rowStart = 0;
    for (const Json row : rows.items()) {
        const std::string_view text = row.text();
        for (std::size_t at = 0, column = 0; at < text.size(); ++column) {
            const std::size_t start = at;
            int paint = paintOfByte[static_cast<std::uint8_t>(text[at++])];
            if (paint < 0) {
                while (at < text.size() && !startsCharacter(text[at])) ++at;
                const std::string_view symbol = text.substr(start, at - start);
                const auto found = paints.find(symbol);
                if (found == paints.end()) {
                    row.fail(fmt::format("character {}, {}, is not in the legend", column + 1, quote(symbol)));
                }
                paint = found->second;
            }
            cells.grid[rowStart + column] = paint;
        }
        rowStart += columns;
    }
}

std::uint32_t colorOfKey(Json entry) {
    const auto color = parseHexColor(entry.key());
    if (!color) entry.failAtKey(R"(with an image, the legend's keys are colours such as "#ff8000")");
    return *color;
}

/// A symbol for each paint, so that the cells can be saved as rows.
std::string symbolFor(std::size_t paint) {
    constexpr std::string_view kPlain = "#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    if (paint < kPlain.size()) return {kPlain[paint]};
    const std::size_t letter = 0xc0 + paint - kPlain.size();  // Accented Latin letters, in UTF-8.
    return {static_cast<char>(0xc0 | letter >> 6), static_cast<char>(0x80 | (letter & 0x3f))};
}

using Pixels = std::unique_ptr<stbi_uc, decltype(&stbi_image_free)>;

/// 8-bit RGBA, with `cells` made the same size.
Pixels loadImage(Json image, const std::filesystem::path& folder, Cells& cells) {
    const std::filesystem::path file = folder / image.text();
    std::string png;
    try {
        // Reading a pipe or a terminal that a scene names would wait for ever.
        if (std::error_code error; is_other(status(file, error))) {
            throw InputError(quote(image.text()) + " is not a plain file");
        }
        png = readFile(file);
    } catch (const InputError& error) {
        image.fail(error.what());
    }
    if (!isPng(png)) image.fail(quote(image.text()) + " is not a PNG");
    const auto* bytes = reinterpret_cast<const stbi_uc*>(png.data());
    const int length = static_cast<int>(png.size());
    int width = 0;
    int height = 0;
    Pixels pixels(nullptr, stbi_image_free);
    if (stbi_info_from_memory(bytes, length, &width, &height, nullptr) != 0) {
        resize(cells, width, height, image);
        try {
            verifyPngChecksums(png, width, height);  // stb_image checks none.
        } catch (const InputError& error) {
            image.fail(fmt::format("{} is damaged: {}", quote(image.text()), error.what()));
        }
        pixels.reset(stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4));
    }
    if (!pixels) image.fail(quote(image.text()) + " is damaged, or far too large");
    return pixels;
}

void paintImage(Json image, Json legend, const Scene& scene, const std::filesystem::path& folder,
                Cells& cells) {
    CellImage source{std::string(image.text()), std::filesystem::absolute(folder / image.text())};
    std::unordered_map<std::uint32_t, std::uint8_t> paints;
    for (const Json entry : legend.members()) {
        std::uint8_t paint = 0;
        if (const auto material = materialOf(entry, scene)) {
            const auto same = std::ranges::find(cells.legend, *material, &Paint::material);
            paint = same != cells.legend.end()
                        ? same - cells.legend.begin() + 1
                        : addPaint(cells, {symbolFor(cells.legend.size()), *material}, entry);
        }
        if (!paints.emplace(colorOfKey(entry), paint).second) entry.failAtKey("this colour is given twice");
        source.legend.emplace_back(entry.key(), paint);
    }
    const Pixels pixels = loadImage(image, folder, cells);
    auto found = paints.end();
    for (std::size_t i = 0; i < cells.grid.size(); ++i) {
        const stbi_uc* pixel = pixels.get() + 4 * i;
        if (pixel[3] < 128) continue;
        const std::uint32_t color = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        if (found == paints.end() || found->first != color) found = paints.find(color);
        if (found == paints.end()) {
            image.fail(
                fmt::format(R"(pixel ({}, {}) of {} is #{:06x}, which is not in the legend; add it with a )"
                            R"(material or as "empty")",
                            i % cells.columns, i / cells.columns, quote(image.text()), color));
        }
        cells.grid[i] = found->second;
    }
    source.columnCount = cells.columns;
    source.grid = cells.grid;
    cells.image.source = std::make_shared<const CellImage>(std::move(source));
}

}  // namespace

Cells cellsFromJson(Json json, const Scene& scene, const std::filesystem::path& folder) {
    refuseUnknownKeys(json, std::to_array<std::string_view>({"size", "legend", "rows", "image"}));
    Cells cells{.size = json.at("size").number()};
    const auto rows = json.find("rows");
    const auto image = json.find("image");
    if (rows.has_value() == image.has_value()) json.fail(R"(give one of "rows" and "image")");
    if (rows) paintRows(*rows, json.at("legend"), scene, cells);
    if (image) paintImage(*image, json.at("legend"), scene, folder, cells);
    return cells;
}

}  // namespace cellray
