#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "scene/box.hpp"
#include "scene/support.hpp"

namespace cellray {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kColors = R"("simulateColors": true, )";

std::string fileOf(const std::vector<std::string>& objects, const std::string& settings = "") {
    return fmt::format(R"({{"version": 5, {}"objs": [{}]}})", settings, fmt::join(objects, ", "));
}

Scene open(const std::vector<std::string>& objects, const std::string& settings = "") {
    return parseScene(fileOf(objects, settings)).scene;
}

/// With its points as p1, p2 and so on.
std::string object(const char* type, const std::vector<Vec2>& points, const std::string& more = "") {
    std::string text = fmt::format(R"({{"type": "{}")", type);
    for (std::size_t i = 0; i < points.size(); ++i) {
        text += fmt::format(R"(, "p{}": {{"x": {}, "y": {}}})", i + 1, points[i].x, points[i].y);
    }
    return text + (more.empty() ? "" : ", ") + more + "}";
}

std::string block(Vec2 low, Vec2 high, double index) {
    return fmt::format(
        R"({{"type": "Glass", "refIndex": {4}, "path": [{{"x": {0}, "y": {1}}}, {{"x": {2}, "y": {1}}},
        {{"x": {2}, "y": {3}}}, {{"x": {0}, "y": {3}}}]}})",
        low.x, low.y, high.x, high.y, index);
}

const Material& materialOf(const Scene& scene, std::size_t shape) {
    return findMaterial(scene, scene.shapes.at(shape).material);
}

std::vector<double> indicesOf(const Scene& scene) {
    std::vector<double> indices;
    indices.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) indices.push_back(findMaterial(scene, shape.material).index);
    return indices;
}

double indexAt(const Material& glass, double nanometres) {
    const auto x = [](double wavelength) { return 1 / (wavelength * wavelength); };
    return glass.index +
           (glass.index - 1) / glass.abbe.value() * (x(nanometres) - x(587.56)) / (x(486.13) - x(656.27));
}

TEST(RayOptics, LightsKeepTheirAimPowerAndRayCount) {
    const Scene scene =
        open({object("SingleRay", {{1, 2}, {1, 9}}),
              object("Beam", {{0, 0}, {0, 100}}, R"("wavelength": "620", "brightness": 0.2)"),
              R"({"type": "PointSource", "x": "5", "y": 6, "brightness": 0})",
              object("AngleSource", {{0, 0}, {-5, 0}}, R"("emisAngle": 90, "symmetric": false)")},
             kColors + std::string(R"("rayModeDensity": 0.2, )"));
    const Wavelength green{540};
    const auto isNear = [](double expected) { return testing::DoubleNear(expected, 1e-9); };
    const auto isPointLight = [&](Vec2 position, double angle, double spread, double power, int rayCount) {
        return testing::FieldsAre(LightType::point, position, isNear(angle), isNear(spread), 0, power, rayCount,
                                  testing::VariantWith<Wavelength>(green));
    };
    EXPECT_THAT(scene.lights,
                ElementsAre(isPointLight({1, 2}, 90, 0, 1, 1),
                            Light{LightType::beam, {0, 50}, 0, 0, 100, 20, 20, Wavelength{620}},
                            isPointLight({5, 6}, 1.8, 360, 0, 100), isPointLight({0, 0}, 224.1, 91.8, 25, 25)));
}

TEST(RayOptics, ExposureShowsTheWeakestRayAtMostAtFullStrength) {
    const std::string lamp = R"({"type": "PointSource", "x": 0, "y": 0})";
    EXPECT_EQ(open({lamp}).exposure, 1);
    EXPECT_EQ(open({lamp}, R"("mode": "images", )").exposure, std::nullopt);
    EXPECT_EQ(open({lamp}, R"("rayModeDensity": 10, )").exposure, 1);
    EXPECT_EQ(open({object("SingleRay", {{0, 0}, {1, 0}}, R"("brightness": 5)")}).exposure, 0.2);
}

TEST(RayOptics, WavelengthsCountOnlyWithSimulatedColors) {
    const std::vector objects{
        object("Blocker", {{0, 0}, {0, 9}}, R"("filter": true, "invert": true, "wavelength": 600)"),
        object("CircleGlass", {{20, 0}, {23, 4}}, R"("refIndex": 1.3, "cauchyB": "0.01")"),
        object("SingleRay", {{0, 0}, {1, 0}}, R"("wavelength": 450)")};
    const Scene plain = open(objects);
    EXPECT_EQ(plain.shapes[0].material, "absorber");
    EXPECT_EQ(materialOf(plain, 1), (Material{.type = MaterialType::glass, .index = 1.3}));
    EXPECT_EQ(std::get<Color>(plain.lights[0].emission), Color(1, 1, 0.22));

    const Scene colored = open(objects, kColors);
    EXPECT_EQ(materialOf(colored, 0).band, (Band{590, 610, true}));
    EXPECT_NEAR(indexAt(materialOf(colored, 1), 400), 1.3 + 0.01 / 0.16, 1e-12);
    EXPECT_EQ(std::get<Circle>(colored.shapes[1].geometry).radius, 5);
}

TEST(RayOptics, SurfacesBecomeShapes) {
    const Scene scene = open(
        {object("ArcMirror", {{0, 0}, {0, 10}, {2, 5}}), object("ParabolicMirror", {{0, 0}, {0, 10}, {2, 5}}),
         object("ArcMirror", {{0, 0}, {0, 10}, {0, 30}}), object("Aperture", {{5, 0}, {5, 9}, {5, 4}, {5, 6}}),
         object("IdealLens", {{7, 0}, {7, 9}}),
         object("IdealMirror", {{8, 0}, {8, 9}}, R"("focalLength": -40)"),
         object("BeamSplitter", {{9, 0}, {9, 9}}, R"("transRatio": 0.75)"),
         object("Detector", {{0, 0}, {0, 9}}, R"("irradMap": true, "binSize": 2)"),
         object("SingleRay", {{0, 0}, {1, 0}})});
    ASSERT_EQ(scene.shapes.size(), 8);
    EXPECT_EQ(scene.shapes[0], (Shape{Arc{{0, 0}, {2, 5}, {0, 10}}, "mirror"}));
    EXPECT_EQ(scene.shapes[1], (Shape{Parabola{{0, 0}, {2, 5}, {0, 10}}, "mirror"}));
    EXPECT_EQ(scene.shapes[2], (Shape{Segment{{0, 0}, {0, 10}}, "mirror"}));
    EXPECT_EQ(scene.shapes[3], (Shape{Segment{{5, 0}, {5, 4}}, "absorber"}));
    EXPECT_EQ(scene.shapes[4], (Shape{Segment{{5, 9}, {5, 6}}, "absorber"}));
    EXPECT_EQ(materialOf(scene, 5), (Material{.type = MaterialType::idealLens, .focalLength = 100}));
    EXPECT_EQ(materialOf(scene, 6), (Material{.type = MaterialType::idealMirror, .focalLength = -40}));
    EXPECT_EQ(materialOf(scene, 7), (Material{.type = MaterialType::splitter, .reflectance = 0.25}));
    EXPECT_EQ(scene.detectors.at(0).bins, 5);
    EXPECT_GT(scene.lights[0].rays, 100) << "one ray would show only one of the splitter's branches";
}

TEST(RayOptics, APathMayStartOnAnArcAndHoldStraightOnes) {
    const Scene scene = open({R"({"type": "Glass", "path": [{"x": 5, "y": -3, "arc": true}, {"x": 10, "y": 0},
        {"x": 7, "y": 0, "arc": true}, {"x": 0, "y": 0, "arc": false}]})"});
    EXPECT_EQ(std::get<Polygon>(scene.shapes.at(0).geometry), (Polygon{{{{10, 0}}, {{0, 0}, Vec2{5, -3}}}}));
}

TEST(RayOptics, BothFormsOfLensParametersGiveTheSameFaces) {
    // The thick-lens formulas, for radii 100 and -200, thickness 30 and index 1.5.
    const double focal = 1 / (0.5 * (0.01 + 0.005 - 0.5 * 30 / (1.5 * 100 * 200)));
    const std::string byFoci = fmt::format(R"("defBy": "DFfdBfd", "params": {{"d": 30, "ffd": {}, "bfd": {}}})",
                                           focal * 0.95, focal * 0.9);
    for (const std::string& params : {std::string(R"("params": {"d": 30, "r1": 100, "r2": -200})"), byFoci}) {
        const Scene scene = open({object("SphericalLens", {{0, -60}, {0, 60}}, params)});
        const auto& corners = std::get<Polygon>(scene.shapes.at(0).geometry).corners;
        EXPECT_NEAR(distance(corners[0].through.value(), Vec2(-15, 0)), 0, 1e-9);
        EXPECT_NEAR(distance(corners[0].at, Vec2(5, -60)), 0, 1e-9);
        EXPECT_NEAR(distance(corners[2].at, Vec2(15 - 200, 0)), 200, 1e-9);
    }
}

TEST(RayOptics, PlaneGlassFillsItsSideOfTheWorld) {
    const Scene scene = open({object("PlaneGlass", {{0, 300}, {10, 300}}), block({50, 400}, {60, 410}, 2)});
    const Box box = Box::around(edgesOf(scene.shapes.at(0).geometry));
    const auto& [origin, size] = scene.world.bounds;
    EXPECT_EQ(box.low.y, 300);
    EXPECT_LT(box.low.x, origin.x);
    EXPECT_GT(box.high.x, origin.x + size.x);
    EXPECT_GT(box.high.y, origin.y + size.y);
    EXPECT_THAT(indicesOf(scene), ElementsAre(1.5, 3));
}

TEST(RayOptics, GlassInsideGlassGetsTheProductAndComesLater) {
    const SceneFile file = parseScene(fileOf({block({4, 4}, {6, 6}, 0.5), block({0, 0}, {10, 10}, 1.5),
                                              block({0, 2}, {8, 8}, 2), block({10, 0}, {20, 10}, 1.25)}));
    EXPECT_THAT(indicesOf(file.scene), ElementsAre(1.5, 3, 1.5, 1.25));
    EXPECT_THAT(file.notes, ElementsAre(HasSubstr("partial reflection"))) << "touching is not overlapping";
}

TEST(RayOptics, CurvesDecideWhatIsInside) {
    const auto drop = object("CircleGlass", {{0, 0}, {10, 0}});
    EXPECT_THAT(indicesOf(open({drop, block({-7, -7}, {7, 7}, 2)})), ElementsAre(1.5, 3));
    EXPECT_THAT(indicesOf(open({drop, block({7.5, 7.5}, {9, 9}, 2)})), ElementsAre(1.5, 2));
    EXPECT_THAT(indicesOf(open({drop, drop})), ElementsAre(1.5, 2.25));
    const SceneFile partly = parseScene(fileOf({drop, block({-8, -8}, {8, 8}, 2)}));
    EXPECT_THAT(indicesOf(partly.scene), ElementsAre(1.5, 2));
    EXPECT_THAT(partly.notes, Contains(HasSubstr("objs[0] with objs[1]")));
}

TEST(RayOptics, NestedDispersionMultipliesAtTheLightsWavelengths) {
    const Scene scene = open({block({0, 0}, {9, 9}, 1.5), block({1, 1}, {2, 2}, 1.2),
                              object("SingleRay", {{0, 0}, {1, 0}}, R"("wavelength": 400)"),
                              object("SingleRay", {{0, 0}, {1, 0}}, R"("wavelength": 500)")},
                             kColors);
    EXPECT_NEAR(indexAt(materialOf(scene, 1), 400), 1.525 * 1.225, 1e-12);
    EXPECT_NEAR(indexAt(materialOf(scene, 1), 500), 1.516 * 1.216, 1e-12);
}

TEST(RayOptics, TheViewIsTheCropBoxOrElseTheSavedOne) {
    const std::string saved = R"("origin": {"x": 100, "y": -50}, "scale": 2, "width": 800, "height": 600, )";
    EXPECT_EQ(open({}, saved).view, (Rect{{-50, 25}, {400, 300}}));
    const Scene scene =
        open({R"({"type": "CropBox", "p1": {"x": 1, "y": 2}, "p4": {"x": 31, "y": 22}})",
              object("CircleBlocker", {{0, 0}, {100, 0}}), object("SingleRay", {{0, 0}, {300, 0}})},
             saved);
    EXPECT_EQ(scene.view, (Rect{{1, 2}, {30, 20}}));
    EXPECT_EQ(scene.world.bounds, (Rect{{-120, -120}, {440, 240}}));
}

TEST(RayOptics, LabelsCarryOverAndOtherDecorationsGetOneLine) {
    const SceneFile file = parseScene(
        fileOf({R"({"type": "TextLabel", "x": 5, "y": 6, "text": "f", "angle": 90, "alignment": "right"})",
                object("Ruler", {{0, 0}, {1, 1}}), object("Ruler", {}), object("Handle", {})}));
    EXPECT_EQ(file.format, SceneFormat::rayOptics);
    EXPECT_THAT(file.scene.labels, ElementsAre(Label{"f", {-1, 6}, 19.2, -90, Color(1), Alignment::right}));
    EXPECT_THAT(file.notes, ElementsAre("left out, with no effect on light: 1 Handle, 2 Ruler"));
}

TEST(RayOptics, WhatCannotBeTracedIsRefusedUnlessSkipped) {
    const std::string text =
        fileOf({object("Mirror", {{0, 0}, {1, 1}}, R"("tint": 1)"), "\n" + object("DiffractionGrating", {})});
    EXPECT_THAT(
        refusal(text),
        HasSubstr(R"(line 2, column 1: objs[1]: cellray cannot trace an object of type "DiffractionGrating")"));
    const SceneFile skipped = parseScene(text, "a.json", {.skipUnsupported = true});
    EXPECT_EQ(skipped.scene.shapes.size(), 1);
    EXPECT_THAT(skipped.notes, Contains(HasSubstr("DiffractionGrating")));
    EXPECT_THAT(skipped.notes, Contains(HasSubstr(R"(unknown field "tint")")));
    EXPECT_THAT(refusal(fileOf({block({0, 0}, {1, 1}, -1.5)})), HasSubstr("no positive index"));
    EXPECT_THAT(refusal(fileOf({R"({"type": "PointSource", "x": "1,5", "y": 0})"})),
                HasSubstr("objs[0].x: must be a number"));
}

TEST(RayOptics, OtherVersionsAreExplained) {
    for (const char* text :
         {R"({"version": 2, "objs": []})", R"({"objs": []})", R"([{"type": "laser", "p1": {}}])"}) {
        EXPECT_THAT(refusal(text), HasSubstr("save it there once"));
    }
    EXPECT_THAT(refusal(R"({"version": 6, "objs": []})"), HasSubstr("version 6"));
}

}  // namespace
}  // namespace cellray
