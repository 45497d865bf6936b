#include "scene/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/color.hpp"
#include "scene/fields.hpp"
#include "scene/world_fit.hpp"

namespace cellray {
namespace {

using namespace fields;

/// Which of `names` the text is, in any letter case.
std::size_t choiceAmong(Json json, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lowerCase(json.text()));
    if (found == names.end()) json.fail("there is no " + quote(json.text()) + suggest(json.text(), names));
    return found - names.begin();
}

void readNumbers(Json json, auto& numbers, std::size_t count, std::string_view wanted) {
    if (!json.is(JsonKind::list) || json.items().size != count) json.failAsNot(wanted);
    int i = 0;
    for (const Json item : json.items()) numbers[i++] = item.number();
}

/// What every record may need to look up.
struct Context {
    const Scene& scene;
    const std::filesystem::path& folder;
};

/// Reads one object's fields. Ranges are left to `validate`.
class Reader {
public:
    Reader(Json object, const Context& context) : object_(object), context_(context) {}

    template <class Record>
    void readRecord(Record& record) {
        if constexpr (Typed<Record>) {
            take("type");
            setType(record, choiceAmong(object_.at("type"), kTypes<Record>));
        }
        try {
            describe(*this, record);
        } catch (const FieldError& error) {
            object_.fail(error);
        }
        // A misspelt key says more than the missing one that it was meant to be.
        if (taken_ != object_.members().size) refuseUnknownKeys(object_, {known_.data(), knownCount_});
        if (!missing_.empty()) object_.fail(fmt::format("\"{}\" is missing", missing_));
    }

    std::optional<Json> take(std::string_view key) {
        known_.at(knownCount_++) = key;
        const auto member = object_.find(key);
        if (member) ++taken_;
        return member;
    }

    void required(std::string_view key, auto& value, auto rule, std::string_view /*help*/) {
        if (const auto member = take(key)) return read(*member, value, rule);
        if (missing_.empty()) missing_ = key;
    }

    void optional(std::string_view key, auto& value, auto rule, std::string_view /*help*/) {
        if (const auto member = take(key); member && !member->is(JsonKind::null)) read(*member, value, rule);
    }

    void optional(std::string_view key, auto& value, const auto& usual, auto rule, std::string_view /*help*/) {
        value = usual;
        if (const auto member = take(key)) read(*member, value, rule);
    }

private:
    static void read(Json json, double& number, Range /*range*/) { number = json.number(); }

    template <std::unsigned_integral Count>
    static void read(Json json, Count& count, Range range) {
        const double number = json.number();
        if (number != std::floor(number) || number < range.least || number > range.most) {
            json.failAsNot(fmt::format("a whole number from {} to {}", range.least, range.most));
        }
        count = static_cast<Count>(number);
    }

    static void read(Json json, Vec2& pair, Range /*range*/) {
        readNumbers(json, pair, 2, "two numbers in [ ]");
    }

    static void read(Json json, std::array<double, 2>& pair, Range /*range*/) {
        readNumbers(json, pair, 2, "two numbers in [ ]");
    }

    static void read(Json json, Color& color, Range /*range*/) {
        constexpr std::string_view kExpected = R"([red, green, blue] or "#rrggbb")";
        if (!json.is(JsonKind::text)) return readNumbers(json, color, 3, kExpected);
        const auto rgb = parseHexColor(json.text());
        if (!rgb) json.failAsNot(kExpected);
        color = decodeSrgb(*rgb);
    }

    static void read(Json json, std::vector<double>& numbers, Plain /*rule*/) {
        if (json.is(JsonKind::text) && json.text().starts_with('#')) {
            Color color;
            read(json, color, kChannel);
            numbers = {color.r, color.g, color.b};
            return;
        }
        if (!json.is(JsonKind::list)) return numbers.push_back(json.number());
        for (const Json item : json.items()) numbers.push_back(item.number());
    }

    static void read(Json json, std::string& text, Plain /*rule*/) { text = json.text(); }

    void read(Json json, std::string& name, MaterialName /*rule*/) const {
        name = materialNamed(json.text(), context_.scene);
    }

    template <Choice Enum>
    static void read(Json json, Enum& choice, Plain /*rule*/) {
        choice = static_cast<Enum>(choiceAmong(json, kChoices<Enum>));
    }

    static void read(Json json, Spectrum& spectrum, Range /*range*/) {
        if (json.is(JsonKind::number)) {
            spectrum.kelvin = json.number();
        } else if (!json.is(JsonKind::text) || lowerCase(json.text()) != "white") {
            json.failAsNot(R"("white" or a number of kelvin)");
        }
    }

    static void read(Json json, std::vector<Corner>& corners, Range range) {
        corners.reserve(json.items().size);
        for (const Json item : json.items()) {
            if (!item.is(JsonKind::object)) {
                read(item, corners.emplace_back().at, range);
                continue;
            }
            refuseUnknownKeys(item, std::to_array<std::string_view>({"through"}));
            if (corners.empty() || corners.back().through) item.fail(R"("through" must come after a corner)");
            read(item.at("through"), corners.back().through.emplace(), range);
        }
    }

    void read(Json json, Cells& cells, Plain /*rule*/) const {
        cells = cellsFromJson(json, context_.scene, context_.folder);
    }

    template <class T>
    void read(Json json, std::optional<T>& value, auto rule) const {
        read(json, value.emplace(), rule);
    }

    template <class Record>
    void read(Json json, std::vector<Record>& records, Plain rule) const {
        records.reserve(json.items().size);
        for (const Json item : json.items()) read(item, records.emplace_back(), rule);
    }

    void read(Json json, std::map<std::string, Material>& materials, Plain rule) const {
        for (const Json member : json.members()) read(member, materials[std::string(member.key())], rule);
    }

    template <class Record>
    void read(Json json, Record& record, auto /*rule*/) const {
        Reader(json, context_).readRecord(record);
    }

    Json object_;
    const Context& context_;
    std::array<std::string_view, 24> known_;
    std::size_t knownCount_ = 0;
    std::size_t taken_ = 0;
    std::string_view missing_;
};

/// Fits a world that is not explicit, and adds a note if any object remains outside.
void resolveWorld(SceneFile& file, bool isExplicit) {
    if (!isExplicit && fitWorld(file.scene)) return;
    if (const auto message = describeOutsideObjects(file.scene)) {
        file.notes.push_back(*message +
                             (isExplicit ? R"(; enlarge "world", or remove it to have it fitted)"
                                         : "; a world that contains them would exceed the limits on its size"));
    }
}

}  // namespace

std::string materialNamed(std::string_view name, const Scene& scene) {
    std::string exact(name);
    std::string lower = lowerCase(name);
    if (lower != exact && builtInMaterials().contains(lower) && !scene.materials.contains(exact)) return lower;
    return exact;
}

void refuseUnknownKeys(Json object, std::span<const std::string_view> known) {
    for (const Json member : object.members()) {
        if (std::ranges::find(known, member.key()) == known.end()) {
            member.failAtKey("unknown key" + suggest(member.key(), known));
        }
    }
}

SceneFile sceneFromJson(Json root, const std::filesystem::path& folder, SceneFormat format) {
    const Json version = root.at("cellray");
    if (version.number() != kVersion) {
        version.fail(fmt::format("this file is in format {}, and this cellray reads format {}",
                                 version.number(), kVersion));
    }
    SceneFile file{.format = format};
    Scene& scene = file.scene;
    const Context context{scene, folder};
    Reader reader(root, context);
    reader.take("cellray");
    reader.take("$schema");
    reader.readRecord(scene);
    // Version 0.1 embedded such colours, and a PNG cannot be corrected in a text editor.
    if (format == SceneFormat::picture && clampDisplayColors(scene) > 0) {
        file.notes.emplace_back(
            "label and sprite colours above 1 were replaced with the colours that the image shows");
    }
    try {
        validate(scene);
    } catch (const FieldError& error) {
        root.fail(error);
    }
    // An image shows the world that it was rendered in, even if its scene omits it.
    const auto world = root.find("world");
    resolveWorld(file, format == SceneFormat::picture || (world && !world->is(JsonKind::null)));
    if (const auto cells = root.find("cells"); cells && cells->is(JsonKind::object)) {
        if (const auto image = cells->find("image")) file.image = folder / image->text();
    }
    return file;
}

}  // namespace cellray
