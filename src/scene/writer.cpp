#include <fmt/core.h>

#include <cellray/scene_file.hpp>

#include "scene/cell_image.hpp"
#include "scene/fields.hpp"
#include "scene/json.hpp"
#include "scene/layout.hpp"

namespace cellray {
namespace {

using namespace fields;

/// Collects one object's fields, without those that reading would supply.
class Writer {
public:
    template <class Record>
    static JsonParts membersOf(const Record& record, JsonParts first = {},
                               std::optional<std::string> cellsText = {}) {
        Writer writer;
        writer.cellsText_ = std::move(cellsText);
        writer.members_ = std::move(first);
        if constexpr (Typed<Record>) writer.add("type", jsonString(kTypes<Record>.at(typeOf(record))));
        describe(writer, record);
        return std::move(writer.members_);
    }

    void required(std::string_view key, const auto& value, auto /*rule*/, std::string_view /*help*/) {
        add(key, text(value));
    }

    template <class T>
    void optional(std::string_view key, const std::optional<T>& value, auto /*rule*/,
                  std::string_view /*help*/) {
        if (value) add(key, text(*value));
    }

    void optional(std::string_view key, const auto& items, auto /*rule*/, std::string_view /*help*/) {
        if (!items.empty()) add(key, text(items));
    }

    void optional(std::string_view key, const auto& value, const auto& usual, auto /*rule*/,
                  std::string_view /*help*/) {
        if (value != usual) add(key, text(value));
    }

    void optional(std::string_view key, const Cells& cells, const Cells& defaultCells, Plain /*rule*/,
                  std::string_view /*help*/) {
        if (cells != defaultCells) add(key, cellsText_ ? *cellsText_ : text(cells));
    }

private:
    void add(std::string_view key, std::string_view value) {
        members_.push_back(fmt::format("\"{}\": {}", key, value));
    }

    /// The shortest digits that read back to the same number.
    static std::string text(double number) { return fmt::format("{}", number + 0.0); }
    static std::string text(std::uint32_t count) { return std::to_string(count); }
    static std::string text(std::uint64_t count) { return std::to_string(count); }
    static std::string text(Vec2 pair) { return fmt::format("[{}, {}]", pair.x + 0.0, pair.y + 0.0); }
    static std::string text(std::array<double, 2> pair) { return text(Vec2{pair[0], pair[1]}); }
    static std::string text(Color color) { return text(std::vector{color.x, color.y, color.z}); }
    static std::string text(const std::string& words) { return jsonString(words); }
    static std::string text(Spectrum spectrum) {
        return spectrum.kelvin ? text(*spectrum.kelvin) : "\"white\"";
    }

    static std::string text(const std::vector<double>& numbers) {
        JsonParts parts;
        for (const double number : numbers) parts.push_back(text(number));
        return parts.size() == 1 ? parts[0] : inLine("[]", parts);
    }

    static std::string text(const std::vector<Corner>& corners) {
        JsonParts points;
        for (const Corner& corner : corners) {
            points.push_back(text(corner.at));
            if (corner.through) points.push_back(inLine("{}", {member("through", text(*corner.through))}));
        }
        return points.size() <= 8 ? inLine("[]", points) : inBlock("[]", points);
    }

    static std::string text(const Cells& cells) {
        JsonParts legend;
        std::vector<std::string> symbols{"."};
        for (const Paint& paint : cells.legend) {
            legend.push_back(member(paint.symbol, text(paint.material)));
            const std::string quoted = text(paint.symbol);
            symbols.push_back(quoted.substr(1, quoted.size() - 2));
        }
        JsonParts rows(cells.rows, "\"");
        std::size_t cell = 0;
        for (std::string& row : rows) {
            for (int x = 0; x < cells.columns; ++x) {
                for (const char byte : symbols.at(cells.grid.at(cell++))) row += byte;
            }
            row += '"';
        }
        return inBlock("{}", {member("size", text(cells.size)), member("legend", inLine("{}", legend)),
                              member("rows", inBlock("[]", rows))});
    }

    static std::string text(const std::map<std::string, Material>& materials) {
        JsonParts members;
        for (const auto& [name, material] : materials) members.push_back(member(name, text(material)));
        return inBlock("{}", members);
    }

    template <class Record>
    static std::string text(const std::vector<Record>& records) {
        JsonParts items;
        items.reserve(records.size());
        for (const Record& record : records) items.push_back(text(record));
        return inBlock("[]", items);
    }

    template <class T>
    static std::string text(const T& value) {
        if constexpr (Choice<T>) {
            return jsonString(kChoices<T>.at(static_cast<std::size_t>(value)));
        } else {
            return inLine("{}", membersOf(value));
        }
    }

    JsonParts members_;
    std::optional<std::string> cellsText_;  ///< Replaces the `rows` form of the cells.
};

std::string formatRoot(const Scene& scene, std::optional<std::string> cellsText) {
    const JsonParts version{member("cellray", std::to_string(kVersion))};
    return inBlock("{}", Writer::membersOf(scene, version, std::move(cellsText))) + '\n';
}

}  // namespace

std::string formatScene(const Scene& scene) { return formatRoot(scene, std::nullopt); }

std::string formatScene(const Scene& scene, const std::filesystem::path& file) {
    return formatRoot(scene, formatCellImageReference(scene, file));
}

}  // namespace cellray
