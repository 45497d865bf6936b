#include "scene/schema.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "scene/reader.hpp"
#include "scene/support.hpp"

namespace cellray {
namespace {

using nlohmann::json;

const std::filesystem::path kSchema = kSource / "docs/scene.schema.json";

TEST(Schema, ThePublishedFileIsCurrent) {
    if (std::filesystem::exists(kSchema) && readFile(kSchema) == sceneSchema()) return;
    const auto fresh = std::filesystem::absolute(kSchema.filename());
    std::ofstream(fresh) << sceneSchema();
    FAIL() << "copy " << fresh << " to " << kSchema;
}

struct Variant {
    std::string change;
    json scene;
};

/// The scene with the value at `path`, and each below it, spoiled or respelt in every way in turn.
void addVariants(const json& scene, const json::json_pointer& path, std::vector<Variant>& variants) {
    const auto put = [&](const json::json_pointer& place, const json& value) {
        variants.push_back({place.to_string() + " = " + value.dump(), scene});
        variants.back().scene[place] = value;
    };
    const json& value = scene[path];
    if (value.is_object()) put(path / "surplus", 1);
    if (!path.empty()) {
        for (const json& other : {json(true), json(nullptr)}) put(path, other);
        variants.push_back(
            {path.to_string() + " left out", scene.patch({{{"op", "remove"}, {"path", path.to_string()}}})});
    }
    if (value.is_number()) {
        for (const double other : {-1.0, 0.0, 0.5, 361.0, 1e40}) put(path, other);
    } else if (value.is_string()) {
        std::string capital = value;
        capital[0] = static_cast<char>(std::toupper(capital[0]));
        for (const std::string& other : {capital, capital + "x"}) put(path, other);
    } else {
        for (const auto& child : value.items()) addVariants(scene, path / child.key(), variants);
    }
}

/// Each thing in the frozen scene, with only what it needs, so that the validator has little to read.
std::vector<Variant> allVariants() {
    const json whole = json::parse(readFile(kEveryField), nullptr, true, true);
    std::vector<Variant> variants{{"none", whole}};
    const auto add = [&](const std::string& key, json value) {
        json scene{{"cellray", 1}, {key, std::move(value)}};
        const std::string text = scene.dump();
        for (const auto& material : whole["materials"].items()) {
            if (text.contains('"' + material.key() + '"'))
                scene["materials"][material.key()] = material.value();
        }
        if (key == "animation") scene["lights"] = {whole["lights"][0]};
        addVariants(scene, json::json_pointer() / key, variants);
    };
    for (const auto& field : whole.items()) {
        const json& value = field.value();
        if (field.key() == "materials") {
            for (const auto& material : value.items()) add("materials", {{material.key(), material.value()}});
        } else if (value.is_array() && value[0].is_object()) {
            for (const json& item : value) add(field.key(), json::array({item}));
        } else {
            add(field.key(), value);
        }
    }
    add("labels", json::parse(R"([{"text": "a", "position": [0, 0], "color": "#ff80Aa"}])"));
    add("emitters", json::parse(R"([{"position": [0, 0], "speed": 1, "light": 1, "color": [2, 1, 0]}])"));
    addVariants({{"cellray", 1}}, json::json_pointer(), variants);
    return variants;
}

std::set<std::size_t> refusedBySchema(const std::vector<Variant>& variants) {
    const ScratchFolder folder;
    json scenes;
    for (const Variant& variant : variants) scenes.push_back(variant.scene);
    folder.put("scenes.json", scenes.dump());
    json schema = json::parse(sceneSchema());
    folder.put("schema.json", json{{"$schema", schema["$schema"]}, {"items", schema}}.dump());
    const std::string command = "cd '" + folder.path.string() +
                                "' && jsonschema -F '{error.path[0]}\n' -i scenes.json schema.json 2> refused";
    EXPECT_NE(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    std::set<std::size_t> refused;
    std::istringstream lines(readFile(folder.path / "refused"));
    for (std::string line; std::getline(lines, line);) {
        if (!line.empty() && std::isdigit(line[0]) != 0) refused.insert(std::stoul(line));
    }
    EXPECT_FALSE(refused.empty()) << lines.str();
    return refused;
}

/// What a schema cannot say, or this one leaves to the reader.
bool isReadersOwnRule(const std::string& message) {
    for (const char* rule :
         {"no material", "not in the legend", "cells.legend.surplus", "face", "no arc runs", "after a corner",
          "the shorter wavelength", "must not be 0", "abbe: must be above", "abbe: is so small",
          ".target: ", ".value: must be from", " takes 2 numbers", "in order of time", "at least one key"}) {
        if (message.contains(rule)) return true;
    }
    return false;
}

TEST(Schema, AgreesWithTheReader) {
    const std::vector<Variant> variants = allVariants();
    const std::set<std::size_t> refused = refusedBySchema(variants);
    ASSERT_GT(refused.size(), 500);
    ASSERT_GT(variants.size() - refused.size(), 300);
    for (std::size_t i = 0; i < variants.size(); ++i) {
        const std::string message = refusal(variants[i].scene.dump());
        if (refused.contains(i)) {
            EXPECT_NE(message, "(accepted)") << variants[i].change;
        } else {
            EXPECT_TRUE(message == "(accepted)" || isReadersOwnRule(message)) << variants[i].change << "\n"
                                                                              << message;
        }
    }
}

}  // namespace
}  // namespace cellray
