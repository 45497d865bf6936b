#include <cmath>
#include <random>

#include "scene/support.hpp"

namespace cellray {
namespace {

using namespace std::literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string sceneWith(const std::string& fields) { return R"({"cellray": 1, )" + fields + "}"; }
Scene parse(const std::string& fields) { return parseScene(sceneWith(fields)).scene; }

Scene everyField() {
    using enum MaterialType;
    return {
        .world = {{{-1, -2}, {20, 12}}, "silver"},
        .materials = {{"black", {.type = absorber, .band = Band{500, 560, true}, .restitution = 0.1}},
                      {"chalk", {.type = diffuse, .albedo = 0.7}},
                      {"dish", {.type = idealMirror, .focalLength = -2, .band = Band{400, 450}}},
                      {"flint", {.type = glass, .index = 1.62, .abbe = 36.4, .absorption = 0.05}},
                      {"half", {.type = splitter, .reflectance = 0.3}},
                      {"silver", {.type = mirror, .reflectance = 0.9}},
                      {"thin", {.type = idealLens, .focalLength = 3}}},
        .cells = {0.5, {{"#", "mirror"}, {"é", "flint"}}, 4, 2, {0, 0, 1, 1, 2, 0, 0, 0}},
        .shapes = {{Segment{{3, 1}, {3, 4}}, "thin"},
                   {Polygon{{{{5, 2}, Vec2{6, 3}}, {{5, 4}}, {{4, 3}}}}, "flint"},
                   {Circle{{8, 4}, 1}, "water"},
                   {Arc{{10, 1}, {11, 2}, {10, 3}}, "half"},
                   {Parabola{{12, 5}, {13, 6}, {12, 7}}, "black"},
                   {Lens{{6, 7}, 10, 2, 0.6, {3, -4}}, "diamond"}},
        .lights = {{LightType::point, {2, 4}, 5, 40, 0, 2, 30, Color{1, 0.5, 0}},
                   {LightType::beam, {1, 7}, -5, 2, 1.5, 1, std::nullopt, Wavelength{620}},
                   {.position = {9, 8}, .emission = Spectrum{}},
                   {.position = {9, 1}, .emission = Spectrum{2700}}},
        .detectors = {{"screen", {15, 1}, {15, 8}, 4}},
        .emitters =
            {{{3, 8}, -60, 10, 9, 50, 20, 2, 0.05, 0.2, 0.8, {1, 0.6, 0.2}, Coloring::speed, 0.1, 0.01, 16}},
        .labels = {{"Flint\n\"n = 1.62\"", {5, 1}, 0.3, 15, {0.5, 0.5, 1}, Alignment::center}},
        .animation = {{"lights[0].position", {{0, {2, 4}}, {2, {4, 8}}}}, {"exposure", {{1, {10}}}}},
        .rays = 5000,
        .bounces = 9,
        .decay = 0.01,
        .gravity = {0.5, 3},
        .seed = 7,
        .lightSpeed = 4,
        .view = Rect{{0, 1}, {16, 9}},
        .exposure = 12.5};
}

TEST(Reading, Format1AlwaysOpensWhole) {
    const Scene scene = readScene(kEveryField).scene;
    EXPECT_EQ(formatScene(scene), formatScene(everyField()));
    EXPECT_TRUE(scene == everyField());
}

TEST(Reading, LeftOutFieldsHaveTheirDefaults) {
    EXPECT_TRUE(parseScene(R"({"cellray": 1})").scene == Scene{});
    const Scene scene = parse(R"("materials": {"m": {"type": "mirror"}, "s": {"type": "splitter"}},
        "lights": [{"type": "point", "position": [0, 0]}, {"type": "beam", "position": [0, 0], "width": 1}])");
    EXPECT_EQ(scene.materials.at("m").reflectance, 1);
    EXPECT_EQ(scene.materials.at("s").reflectance, 0.5);
    EXPECT_EQ(scene.lights[0].spread, 360);
    EXPECT_EQ(scene.lights[1].spread, 0);
}

TEST(Reading, FilesAsPeopleSaveThemGiveTheSameScene) {
    const Scene clean = parse(R"("rays": 200000, "world": {"edges": "open"},
        "shapes": [{"type": "circle", "center": [1, 2], "radius": 1, "material": "water"}])");
    const SceneFile typed = parseScene(
        "\xef\xbb\xbf// A drop\r\n{\"shapes\": [{\"material\": \"Water\", \"type\": \"CIRCLE\",\r\n"
        "\t\"center\": [1.0/* x */, 2E0], \"radius\": 1}], \"view\": null,\r\n"
        "\"world\": {\"edges\": \"Open\"}, \"rays\": 2e5, \"cellray\": 1.0}\r\n");
    EXPECT_TRUE(typed.scene == clean);
}

TEST(Reading, CommentsAreNoticedWhereverTheyAre) {
    for (const char* text :
         {R"(/**/{"cellray": 1})", R"({"cellray": 1/**/})", R"({"cellray"/**/: 1})", R"({"cellray": 1}//)"}) {
        EXPECT_TRUE(parseScene(text).hasComments) << text;
    }
    EXPECT_FALSE(
        parseScene(sceneWith(R"("labels": [{"text": "// a /* b */", "position": [0, 0]}])")).hasComments);
}

TEST(Reading, ADeclaredMaterialKeepsItsLetterCase) {
    const Scene scene = parse(R"("materials": {"Glass": {"type": "mirror"}}, "world": {"edges": "Glass"})");
    EXPECT_EQ(scene.world.edges, "Glass");
}

TEST(Reading, RowsMayBeRaggedAndReachPastTheWorld) {
    const Cells cells = parse(R"("world": {"size": [1, 1]},
        "cells": {"size": 1, "legend": {"█": "glass", "0": "empty"}, "rows": ["█", "", " 0█"]})")
                            .cells;
    EXPECT_EQ(cells.columns, 3);
    EXPECT_THAT(cells.grid, testing::ElementsAre(1, 0, 0, 0, 0, 0, 0, 0, 1));
}

TEST(Reading, ShapesOfNoSizeAndFarLightsAreAccepted) {
    const Scene scene = parse(R"("lights": [{"type": "point", "position": [-1e9, 0], "power": 0}], "shapes": [
        {"type": "segment", "from": [1, 1], "to": [1, 1], "material": "mirror"},
        {"type": "circle", "center": [1, 1], "radius": 0, "material": "glass"},
        {"type": "polygon", "points": [[1, 1], [1, 1], [1, 1]], "material": "glass"}])");
    EXPECT_EQ(scene.shapes.size(), 3);
}

TEST(Refusal, GivesFileLineColumnPathAndNearestName) {
    EXPECT_EQ(
        refusal(
            "{\"cellray\": 1, // é\r\n \"lights\": [\r\n/* é */ {\"type\": \"point\", \"postion\": [1, 2]}]}"),
        R"(a.json: line 3, column 27: lights[0].postion: unknown key; did you mean "position"?)");
    EXPECT_EQ(
        refusal("{\"cellray\": 1,\n\"world\": {\"size\": [4, 3],\n  \"edges\": \"mirorr\"}}"),
        R"(a.json: line 3, column 12: world.edges: there is no material "mirorr"; did you mean "mirror"?)");
}

TEST(Refusal, NamesTheCauseOfBadJson) {
    const std::vector<std::pair<std::string, const char*>> cases{
        {"", "a.json: line 1, column 1: the file is empty"},
        {R"({"cellray": 1,})", "column 15: JSON allows no comma before this }"},
        {R"({"cellray": 1 "rays": 2})", "column 15: unexpected string literal; expected '}' or a comma"},
        {R"({"cellray": 1)", "ends before its last"},
        {"{cellray: 1}", R"("cellray" is not JSON)"},
        {"\xff\xfe{\0"s, "UTF-16"},
        {"{\"caf\xe9\": 1}", "save the file as UTF-8"},
        {"{\"cellray\": 1}\0x"s, "not text"},
        {R"({"cellray": 1, "decay": 1e999})", "decay: the number 1e999 is too large"},
        {R"({"cellray": 1, "view": {"size": [1, 1], "size": 2}})",
         "column 41: view.size: this key is given twice"},
        {std::string(65, '['), "nesting is more than 64 deep"},
        {std::string(64, '[') + std::string(64, ']'), "must be an object"},
        {R"({"rays": 1})", R"("cellray" is missing)"},
        {R"({"cellray": 2, "news": 1})", "format 2"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(refusal(text), HasSubstr(cause));
}

TEST(Refusal, NamesTheFieldAndCauseOfABadScene) {
    const std::string light = R"("lights": [{"type": "point", "position": [0, 0])";
    const std::string emitter = R"("emitters": [{"position": [0, 0], "speed": 1, )";
    const auto material = [](const std::string& type) {
        return R"("materials": {"m": {"type": )" + type + "}}";
    };
    const auto shape = [](const std::string& rest) {
        return R"("shapes": [{"material": "m", "type": )" + rest + "}]";
    };
    const auto cells = [](const std::string& rest) {
        return R"("cells": {"size": 1, "legend": )" + rest + "}";
    };
    const auto track = [&](const std::string& target, const std::string& keys) {
        return light + R"(}], "animation": [{"target": ")" + target + R"(", "keys": [)" + keys + "]}]";
    };
    const std::string glass = material(R"("glass")") + ", ";
    const std::string ideal = material(R"("ideal_lens", "focal_length": 1)") + ", ";
    const std::vector<std::pair<std::string, const char*>> cases{
        {R"("rays": 0)", "rays: must be a whole number from 1 to 4000000000, not 0"},
        {R"("bounces": 1000001)", "bounces: must be a whole number"},
        {R"("seed": true)", "seed: must be a number, not true"},
        {R"("decay": "0,5")", R"(not the text "0,5")"},
        {R"("world": {"size": [1e7, 1]})", "world.size: one side"},
        {R"("world": {"origin": [1e11, 0]})", "world.origin: is over"},
        {material(R"("glas")"), R"(materials.m.type: there is no "glas"; did you mean "glass"?)"},
        {material(R"("mirror", "index": 2)"), "materials.m.index: unknown key"},
        {material(R"("ideal_lens", "focal_length": 0)"), "focal_length: must not be 0"},
        {material(R"("glass", "abbe": 0)"), "abbe: must be above 0"},
        {material(R"("glass", "abbe": 0.1)"), "abbe: is so small"},
        {material(R"("mirror", "band": [600, 500])"), "band: the shorter"},
        {material(R"("mirror", "band": [1, 2], "outside_band": [1, 2])"), "not both"},
        {material(R"("splitter")") + R"(, "world": {"edges": "m"})", "only on shapes"},
        {material(R"("mirror", "band": [1, 2])") + ", " + cells(R"({"#": "m"}, "rows": [])"), "only on shapes"},
        {glass + shape(R"("segment", "from": [0, 0], "to": [1, 1])"), "shapes[0].material: \"m\" is glass"},
        {ideal + shape(R"("circle", "center": [0, 0], "radius": 1)"), "only on a segment"},
        {glass + shape(R"("circle", "center": [0, 0])"), R"(shapes[0]: "radius" is missing)"},
        {glass + shape(R"("polygon", "points": [[0, 0], [1, 1]])"), "three corners"},
        {glass + shape(R"("polygon", "points": [{"through": [0, 0]}])"), "after a corner"},
        {glass + shape(R"("polygon", "points": [[0, 0], {"through": [1, 1]}, [1e20, 0]])"),
         "points[2]: must be from"},
        {glass + shape(R"("lens", "center": [0, 0], "diameter": 2, "thickness": 0.1, "radii": [2, -2])"),
         "faces cross"},
        {light + R"(, "color": [1, 1, 1], "wavelength": 500}])", "only one of"},
        {light + R"(, "wavelength": 0.55}])", "lights[0].wavelength: must be from 100"},
        {light + R"(, "rays": 4e9}, {"type": "point", "position": [0, 0]}])", "lights: 4000100000 rays in all"},
        {emitter + R"("rate": 1e7, "lifetime": 2}])", "emitters: 20000000 live particles"},
        {emitter + R"("count": 16e6, "light": 1}])", "emitters: 4096000000 rays"},
        {cells(R"({"ab": "mirror"}, "rows": [])"), "cells.legend.ab: a symbol is one character"},
        {cells(R"({"#": "mirror"}, "rows": ["#", "#é"])"),
         R"(cells.rows[1]: character 2, "é", is not in the legend)"},
        {cells(R"({}, "rows": [")" + std::string(8193, '.') + R"("])"), "past the limit of 8192"},
        {R"("world": {"size": [8193, 9]}, )" + cells(R"({}, "rows": ["."])"),
         "cells.size: the world is 8193 by 9"},
        {track("lights[1].angle", ""), "animation[0].target: there is no lights[1]"},
        {track("lights[0].angel", ""), R"(did you mean "angle"?)"},
        {track("shapes[0].radius", ""), "cannot be animated"},
        {track("decay", ""), "at least one key"},
        {track("view.size", R"({"time": 0, "value": 1})"), "keys[0].value: view.size takes 2 numbers"},
        {track("lights[0].power", R"({"time": 0, "value": -1})"), "keys[0].value: must be from 0"},
        {track("decay", R"({"time": 1, "value": 1}, {"time": 0, "value": 1})"),
         "keys[1].time: keys must be in order"},
    };
    for (const auto& [fields, cause] : cases) EXPECT_THAT(refusal(sceneWith(fields)), HasSubstr(cause));
}

TEST(Refusal, OfAHugeFileComesBeforeReadingIt) {
    const ScratchFolder folder;
    const auto file = folder.put("huge.json", "");
    resize_file(file, limits::kFileBytes + 1);
    EXPECT_THAT([&] { readScene(file); }, ThrowsMessage<InputError>(HasSubstr("256 MiB")));
    EXPECT_THAT([&] { readScene(folder.path); }, ThrowsMessage<InputError>(HasSubstr("cannot read")));
}

TEST(Validate, RefusesWhatOnlyAProgramCanBuild) {
    const auto refuses = [](const Scene& scene, const char* cause) {
        EXPECT_THAT([&] { validate(scene); }, ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    refuses({.lights = {{.position = {NAN, 0}}}}, "lights[0].position");
    refuses({.cells = {.columns = 2, .rows = 2, .grid = {0}}}, "cells.rows");
    refuses({.cells = {.columns = 1, .rows = 1, .grid = {1}}}, "not in the legend");
    refuses({.shapes = {{Polygon{std::vector<Corner>(limits::kShapeEdges + 1)}}}}, "shapes: 1000001 edges");
}

TEST(Writing, OmitsDefaultsAndGivesEachThingALine) {
    const Scene scene{.cells = {1, {{"\"", "glass"}}, 2, 1, {0, 1}},
                      .shapes = {{Circle{{0.1, -0.0}, 2}}},
                      .lights = {{.position = {1, 2}}},
                      .rays = 1'000'000};
    EXPECT_EQ(formatScene(scene), R"({
  "cellray": 1,
  "world": {"size": [16, 9]},
  "rays": 1000000,
  "cells": {
    "size": 1,
    "legend": {"\"": "glass"},
    "rows": [
      ".\""
    ]
  },
  "shapes": [
    {"type": "circle", "center": [0.1, 0], "radius": 2, "material": "mirror"}
  ],
  "lights": [
    {"type": "point", "position": [1, 2]}
  ]
}
)");
}

TEST(Writing, ReadsBackToTheSameBits) {
    std::mt19937_64 random(1);
    const auto number = [&] {
        return std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                          static_cast<int>(random() % 99) - 60);
    };
    Scene scene = everyField();
    Polygon polygon;
    for (int i = 0; i < 2000; ++i) polygon.corners.push_back({{number(), number()}});
    scene.shapes.push_back({polygon});
    scene.materials["all"] = {.type = MaterialType::splitter, .reflectance = 1};
    scene.lights.push_back({.type = LightType::beam, .spread = 360});
    EXPECT_TRUE(parseScene(formatScene(scene)).scene == scene);
}

TEST(Writing, KeepsTheFileRatherThanSaveWhatWouldNotOpen) {
    const ScratchFolder folder;
    const auto file = folder.path / "mine.json";
    writeScene(everyField(), file);
    EXPECT_THROW(writeScene({.decay = -1}, file), InputError);
    EXPECT_TRUE(readScene(file).scene == everyField());
}

TEST(Animation, MovesLinearlyAndHoldsAtTheEnds) {
    for (const auto& [time, position] :
         {std::pair{-1.0, Vec2{2, 4}}, {0.5, {2.5, 5}}, {2, {4, 8}}, {9, {4, 8}}}) {
        Scene scene = everyField();
        animate(scene, time);
        EXPECT_EQ(scene.lights[0].position, position);
        EXPECT_EQ(scene.exposure, 10);
    }
}

TEST(Animation, SetsFieldsThatTheSceneLeftOut) {
    Scene scene{.lights = {{}},
                .animation = {{"view.size", {{0, {4, 2}}}},
                              {"lights[0].wavelength", {{0, {400}}, {1, {700}}, {1, {500}}}}}};
    animate(scene, 0.5);
    EXPECT_EQ(scene.view, (Rect{{0, 0}, {4, 2}}));
    EXPECT_EQ(std::get<Wavelength>(scene.lights[0].emission).nanometres, 550);
    animate(scene, 1);
    EXPECT_EQ(std::get<Wavelength>(scene.lights[0].emission).nanometres, 500);
}

TEST(BundledScenes, AllOpen) {
    EXPECT_THAT(bundledSceneNames(), testing::Contains("shadows"));
    for (const std::string& name : bundledSceneNames()) EXPECT_FALSE(bundledScene(name) == Scene{}) << name;
    EXPECT_THAT([] { bundledScene("shadow"); }, ThrowsMessage<InputError>(HasSubstr("\"shadows\"?")));
}

}  // namespace
}  // namespace cellray
