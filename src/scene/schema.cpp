#include "scene/schema.hpp"

#include <fmt/format.h>

#include "scene/fields.hpp"
#include "scene/json.hpp"
#include "scene/layout.hpp"

namespace cellray {
namespace {

using namespace fields;

JsonParts operator+(JsonParts first, const JsonParts& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string object(const JsonParts& members) {
    const std::string line = inLine("{}", members);
    return line.size() < 240 && !line.contains('\n') ? line : inBlock("{}", members);
}

JsonParts anyOf(const JsonParts& first, const JsonParts& second) {
    return {member("anyOf", inLine("[]", {object(first), object(second)}))};
}

JsonParts numberIn(Range range, std::string_view type = "number") {
    return {fmt::format(R"("type": "{}", "minimum": {}, "maximum": {})", type, range.least, range.most)};
}

JsonParts listOf(const JsonParts& item) { return {R"("type": "array")", member("items", object(item))}; }

JsonParts numbersIn(Range range, int count) {
    return listOf(numberIn(range)) + JsonParts{fmt::format(R"("minItems": {0}, "maxItems": {0})", count)};
}

JsonParts inAnyCase(std::span<const std::string_view> words) {
    JsonParts patterns;
    for (const std::string_view word : words) {
        std::string& pattern = patterns.emplace_back();
        for (const char c : word) pattern += c == '_' ? "_" : fmt::format("[{}{:c}]", c, c - 'a' + 'A');
    }
    return {fmt::format(R"json("type": "string", "pattern": "^({})$")json", fmt::join(patterns, "|"))};
}

JsonParts makeHexColorSchema() { return {R"("type": "string", "pattern": "^#[0-9a-fA-F]{6}$")"}; }

/// Editors offer the plain spellings.
JsonParts oneOfWords(std::span<const std::string_view> words) {
    return anyOf({fmt::format(R"("enum": ["{}"])", fmt::join(words, R"(", ")"))}, inAnyCase(words));
}

/// Collects the schemas of one object's fields.
class Describer {
public:
    template <class Record>
    static JsonParts schemaOfRecord(const Record& record, JsonParts firstProperties = {},
                                    JsonParts needed = {}) {
        Describer describer;
        describer.properties_ = std::move(firstProperties);
        describer.required_ = std::move(needed);
        describe(describer, record);
        return {R"("type": "object")", member("properties", inBlock("{}", describer.properties_)),
                member("required", inLine("[]", describer.required_)), R"("additionalProperties": false)"};
    }

    void required(std::string_view key, const auto& value, auto rule, std::string_view help) {
        required_.push_back(jsonString(key));
        add(key, schemaOf(value, rule), help);
    }

    void optional(std::string_view key, const auto& value, auto rule, std::string_view help) {
        JsonParts schema = schemaOf(value, rule);
        // Null stands for leaving the field out.
        if (schema[0].starts_with(R"("type")")) {
            const std::string_view typed = std::string_view(schema[0]).substr(schema[0].find(' ') + 1);
            const std::size_t end = typed.find('"', 1) + 1;
            schema[0] = fmt::format(R"("type": [{}, "null"]{})", typed.substr(0, end), typed.substr(end));
        } else {
            schema = anyOf(schema, {R"("type": "null")"});
        }
        add(key, schema, help);
    }

    void optional(std::string_view key, const auto& value, const auto& /*usual*/, auto rule,
                  std::string_view help) {
        add(key, schemaOf(value, rule), help);
    }

private:
    void add(std::string_view key, const JsonParts& schema, std::string_view help) {
        properties_.push_back(member(key, object(JsonParts{member("description", jsonString(help))} + schema)));
    }

    static JsonParts schemaOf(double /*number*/, Range range) { return numberIn(range); }
    static JsonParts schemaOf(std::unsigned_integral auto /*count*/, Range range) {
        return numberIn(range, "integer");
    }
    static JsonParts schemaOf(Vec2 /*pair*/, Range range) { return numbersIn(range, 2); }
    static JsonParts schemaOf(std::array<double, 2> /*pair*/, Range range) { return numbersIn(range, 2); }
    static JsonParts schemaOf(Color /*color*/, Range range) {
        return anyOf(numbersIn(range, 3), makeHexColorSchema());
    }
    static JsonParts schemaOf(const std::string& /*text*/, auto /*rule*/) { return {R"("type": "string")"}; }

    static JsonParts schemaOf(Spectrum /*spectrum*/, Range range) {
        return anyOf(numberIn(range), oneOfWords(std::to_array<std::string_view>({"white"})));
    }

    static JsonParts schemaOf(const std::vector<double>& /*keyValue*/, Plain /*rule*/) {
        return anyOf(anyOf({R"("type": "number")"}, listOf({R"("type": "number")"})), makeHexColorSchema());
    }

    static JsonParts schemaOf(const std::vector<Corner>& /*corners*/, Range range) {
        const JsonParts point = numbersIn(range, 2);
        const JsonParts through{R"("type": "object")",
                                member("properties", object({member("through", object(point))})),
                                R"("required": ["through"], "additionalProperties": false)"};
        return listOf(anyOf(point, through)) + JsonParts{R"("minItems": 3)"};
    }

    static JsonParts schemaOf(const Cells& /*cells*/, Plain /*rule*/) {
        const JsonParts properties{
            member("size", object(numberIn(kPositive))),
            R"("legend": {"type": "object", "additionalProperties": {"type": ["string", "null"]}})",
            member("rows", object(listOf({R"("type": "string")"}))), R"("image": {"type": "string"})"};
        return {R"("type": "object")", member("properties", inBlock("{}", properties)),
                R"("required": ["size", "legend"])",
                R"("oneOf": [{"required": ["rows"]}, {"required": ["image"]}])",
                R"("additionalProperties": false)"};
    }

    static JsonParts schemaOf(const Emitter& emitter, Plain /*rule*/) {
        return schemaOfRecord(emitter) +
               JsonParts{R"("if": {"properties": {"light": {"exclusiveMinimum": 0}}, "required": ["light"]})",
                         R"("else": {"properties": {"color": {"items": {"maximum": 1}}}})"};
    }

    static JsonParts schemaOf(const std::map<std::string, Material>& /*materials*/, Plain rule) {
        return {R"("type": "object")", member("additionalProperties", object(schemaOf(Material{}, rule)))};
    }

    template <class T>
    static JsonParts schemaOf(const std::optional<T>& /*value*/, auto rule) {
        return schemaOf(T{}, rule);
    }

    template <class Record>
    static JsonParts schemaOf(const std::vector<Record>& /*records*/, Plain rule) {
        return listOf(schemaOf(Record{}, rule));
    }

    template <class T>
    static JsonParts schemaOf(const T& value, auto /*rule*/) {
        if constexpr (Choice<T>) {
            return oneOfWords(kChoices<T>);
        } else if constexpr (Typed<T>) {
            return schemaOfTypes<T>();
        } else {
            return schemaOfRecord(value);
        }
    }

    template <class Record>
    static JsonParts schemaOfTypes() {
        const auto typeIs = [](const JsonParts& schema) {
            return member("properties", object({member("type", object(schema))}));
        };
        JsonParts cases;
        for (std::size_t type = 0; type < kTypes<Record>.size(); ++type) {
            Record record;
            setType(record, type);
            cases.push_back(object({member("if", object({typeIs(inAnyCase({&kTypes<Record>.at(type), 1})),
                                                         R"("required": ["type"])"})),
                                    member("then", object(schemaOfRecord(record, {R"("type": true)"})))}));
        }
        return {R"("type": "object")", typeIs(oneOfWords(kTypes<Record>)), R"("required": ["type"])",
                member("allOf", inBlock("[]", cases))};
    }

    JsonParts properties_;
    JsonParts required_;
};

}  // namespace

std::string sceneSchema() {
    const JsonParts heading{R"("$schema": "http://json-schema.org/draft-07/schema#")",
                            R"("title": "cellray scene")"};
    const JsonParts first{
        R"("$schema": true)",
        fmt::format(R"("cellray": {{"description": "The format's version.", "const": {}}})", kVersion)};
    return inBlock("{}", heading + Describer::schemaOfRecord(Scene{}, first, {R"("cellray")"})) + '\n';
}

}  // namespace cellray
