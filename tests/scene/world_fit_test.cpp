#include <fmt/format.h>

#include <random>

#include "scene/edge_queries.hpp"
#include "scene/scene_png.hpp"
#include "scene/support.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kOutsideDetector = R"("detectors": [{"name": "d", "from": [200, 0], "to": [200, 9]}])";

SceneFile parseFields(const std::string& fields) { return parseScene(R"({"cellray": 1, )" + fields + "}"); }

Box getWorldBox(const Scene& scene) {
    const auto& [origin, size] = scene.world.bounds;
    return {origin, origin + size};
}

bool containsWithMargin(const Scene& scene, Vec2 point) {
    const Box world = getWorldBox(scene);
    const double margin = 0.02 * std::max(world.size().x, world.size().y);
    return world.contains({point - margin, point + margin});
}

Rect fitShape(const Shape& shape) {
    Scene scene{.shapes = {shape}};
    EXPECT_TRUE(fitWorld(scene));
    return scene.world.bounds;
}

TEST(WorldFit, DefaultWorldGrowsToContainEverything) {
    const SceneFile file = parseFields(kOutsideDetector + std::string(R"(,
        "shapes": [{"type": "segment", "from": [8, 4], "to": [8, 60], "material": "mirror"}],
        "lights": [{"type": "beam", "position": [-30, 4], "width": 40}],
        "emitters": [{"position": [300, 0], "speed": 1}], "labels": [{"text": "a", "position": [0, -50]}],
        "animation": [{"target": "lights[0].position", "keys": [{"time": 1, "value": [-70, 4]}]}])"));
    EXPECT_THAT(file.notes, IsEmpty());
    for (const Vec2 point : {Vec2{200, 9}, {8, 60}, {-30, -16}, {300, 0}, {0, -50}, {-70, 4}})
        EXPECT_TRUE(containsWithMargin(file.scene, point)) << point.x << ", " << point.y;
    EXPECT_LT(file.scene.world.bounds.size.x, 450);
}

TEST(WorldFit, ContainsObjectsAtAnyRotationOffsetAndScale) {
    std::mt19937 random(1);
    std::uniform_real_distribution fraction(0.0, 1.0);
    for (int round = 0; round < 300; ++round) {
        const double scale = std::pow(10, 8 * fraction(random));
        const Vec2 offset = directionOf(360 * fraction(random)) * std::pow(10, 11.5 * fraction(random));
        const Vec2 axis = directionOf(360 * fraction(random)) * scale;
        const Vec2 center = offset + axis * 100.0;
        const Vec2 end = offset + axis * 200.0;
        Scene scene{.shapes = {{Circle{center, 9 * scale}, "glass"}},
                    .lights = {{.position = offset}},
                    .detectors = {{"d", end, end + perpendicular(axis)}}};
        ASSERT_TRUE(fitWorld(scene)) << round;
        for (const Vec2 point : {offset, end, center + Vec2(9 * scale, 0), center - Vec2(0, 9 * scale)})
            EXPECT_TRUE(getWorldBox(scene).contains({point, point})) << round;
        EXPECT_LT(getWorldBox(scene).extent(), 30'000 * scale) << round;
    }
}

TEST(WorldFit, TrueOutlineDecidesWhatIsOutside) {
    // The bounding box of each of these overlaps the world.
    EXPECT_NE(fitShape({Segment{{10, -7}, {30, 13}}}), Rect{});
    EXPECT_NE(fitShape({Circle{{20, 13}, 5}, "glass"}), Rect{});
    EXPECT_NE(fitShape({Circle{{8, 4.5}, 20}, "mirror"}), Rect{});
    EXPECT_NE(fitShape({Parabola{{0, -9}, {8, -0.01}, {16, -9}}}), Rect{});
    // No end or corner of these is in the world.
    EXPECT_EQ(fitShape({Segment{{-5, 1}, {30, 2}}}), Rect{});
    EXPECT_EQ(fitShape({Circle{{20, 13}, 5.7}, "mirror"}), Rect{});
    EXPECT_EQ(fitShape({Circle{{8, 4.5}, 1e9}, "glass"}), Rect{});
    EXPECT_EQ(fitShape({Arc{{1, -3}, {8, 0.01}, {19, -9}}}), Rect{});
}

TEST(WorldFit, ObjectsOnTheEdgeOrOfNoSizeAreNotOutside) {
    EXPECT_EQ(fitShape({Segment{{16, -1}, {16, 10}}}), Rect{});
    EXPECT_EQ(fitShape({Circle{{8.1, 9.3}, 0.3}}), Rect{});
    EXPECT_EQ(fitShape({Circle{{100, 100}, 0}}), Rect{});
}

TEST(WorldFit, TightBoxMatchesSampledCurves) {
    std::mt19937 random(2);
    std::uniform_real_distribution coordinate(-1.0, 1.0);
    const auto makePoint = [&] { return Vec2{coordinate(random), coordinate(random)}; };
    for (int round = 0; round < 100; ++round) {
        const std::array points{makePoint(), makePoint(), makePoint()};
        const auto edges = round % 2 == 0 ? edgesOf(Arc{points[0], points[1], points[2]})
                                          : edgesOf(Parabola{points[0], points[1], points[2]});
        Box expected;
        for (const Edge& edge : edges) {
            for (int i = 0; i <= 500; ++i) expected.addPoint(pointOn(edge, i / 500.0));
        }
        const Box actual = computeTightBox(edges);
        EXPECT_LT(distance(actual.low, expected.low) + distance(actual.high, expected.high),
                  1e-5 * expected.extent());
    }
}

TEST(WorldFit, DistantLightOrHugeCrossingShapeDoesNotEnlargeTheWorld) {
    const std::string light = R"("lights": [{"type": "point", "position": [-1e9, 4]}])";
    const std::string floor =
        R"("shapes": [{"type": "segment", "from": [-1e9, 8], "to": [1e9, 8], "material": "mirror"}])";
    EXPECT_EQ(parseFields(light).scene.world, World{});
    const Scene scene = parseFields(fmt::format("{}, {}, {}", light, floor, kOutsideDetector)).scene;
    EXPECT_EQ(scene.world, parseFields(kOutsideDetector).scene.world);
    EXPECT_TRUE(getWorldBox(scene).contains({{0, 0}, {200, 9}}));
}

TEST(WorldFit, CellsKeepTheirPositions) {
    const Scene scene = parseFields(R"("cells": {"size": 0.3, "legend": {"#": "mirror"}, "rows": ["", "..#"]},
        "detectors": [{"name": "d", "from": [-20, -7], "to": [-20, 9]}])")
                            .scene;
    const Cells& cells = scene.cells;
    ASSERT_EQ(std::ranges::count(cells.grid, 1), 1);
    const auto index = std::ranges::find(cells.grid, 1) - cells.grid.begin();
    const Vec2 corner =
        scene.world.bounds.origin + Vec2(index % cells.columns, index / cells.columns) * cells.size;
    EXPECT_LT(distance(corner, Vec2(0.6, 0.3)), 1e-12);
    EXPECT_TRUE(containsWithMargin(scene, {-20, -7}));
    EXPECT_TRUE(parseScene(formatScene(scene)).scene == scene);
}

TEST(WorldFit, CellsAreUnchangedIfNoObjectReachesTheOrigin) {
    const std::string cells = R"("cells": {"size": 0.3, "legend": {"#": "mirror"}, "rows": ["#"]})";
    const Scene scene =
        parseFields(cells + R"(, "detectors": [{"name": "d", "from": [90, 1], "to": [90, 8]}])").scene;
    EXPECT_EQ(scene.world.bounds.origin, Vec2(0));
    EXPECT_GT(scene.world.bounds.size.x, 92);
    EXPECT_TRUE(scene.cells == parseFields(cells).scene.cells);
}

TEST(WorldFit, SceneThatCannotGrowOpensWithAMessage) {
    const std::string cells = R"("cells": {"size": 0.01, "legend": {"#": "mirror"}, "rows": ["#"]}, )";
    const SceneFile file = parseFields(cells + kOutsideDetector);
    EXPECT_EQ(file.scene.world, World{});
    EXPECT_EQ(file.scene.cells.columns, 1);
    EXPECT_THAT(file.notes, ElementsAre(AllOf(HasSubstr("detectors[0]"), HasSubstr("exceed the limits"))));

    Scene scene{.shapes = {{Circle{{0, 0}, 1e12}}}};
    EXPECT_FALSE(fitWorld(scene));
    EXPECT_EQ(scene.world, World{});
}

TEST(WorldFit, LightIsLeftOutIfTheCellLimitRequiresIt) {
    const SceneFile file = parseFields(R"("cells": {"size": 0.1, "legend": {"#": "mirror"}, "rows": ["#"]},
        "lights": [{"type": "point", "position": [-2000, 4]}], )" +
                                       std::string(kOutsideDetector));
    EXPECT_THAT(file.notes, IsEmpty());
    EXPECT_TRUE(containsWithMargin(file.scene, {200, 9}));
}

TEST(WorldFit, ExplicitWorldStaysAndGetsAMessage) {
    for (const char* world : {R"({"size": [16, 9]})", R"({"edges": "mirror"})", "{}"}) {
        const SceneFile file = parseFields(fmt::format(R"("world": {}, {})", world, kOutsideDetector));
        EXPECT_EQ(file.scene.world.bounds, Rect{});
        EXPECT_THAT(file.notes, ElementsAre(AllOf(HasSubstr("outside the world"), HasSubstr("detectors[0]"))));
        EXPECT_TRUE(parseScene(formatScene(file.scene)).scene == file.scene) << world;
    }
}

TEST(WorldFit, MessageIsBounded) {
    Scene scene{.shapes = std::vector<Shape>(1000, {Circle{{50, 0}, 1}})};
    scene.shapes[0].geometry = Circle{{5, 5}, 1};
    EXPECT_THAT(parseScene(formatScene(scene)).notes,
                ElementsAre(AllOf(HasSubstr(": shapes[1], "), HasSubstr("993 more"),
                                  testing::SizeIs(testing::Lt(400)))));
}

TEST(WorldFit, PngKeepsTheWorldThatItWasRenderedIn) {
    const SceneFile file = parseScene(makeScenePng(fmt::format(R"({{"cellray": 1, {}}})", kOutsideDetector)));
    EXPECT_EQ(file.scene.world, World{});
    EXPECT_THAT(file.notes, ElementsAre(HasSubstr("detectors[0]")));
}

TEST(WorldFit, InvalidSceneIsRejected) {
    Scene scene{.cells = {.columns = 2, .rows = 2, .grid = {0}}, .shapes = {{Circle{{-50, 0}, 1}}}};
    EXPECT_THROW(fitWorld(scene), InputError);
}

}  // namespace
}  // namespace cellray
