#include "bench/scenes.hpp"

#include <algorithm>
#include <cellray/scene_file.hpp>
#include <cmath>
#include <random>

namespace cellray::bench {
namespace {

/// The standard fixes what mt19937 gives, but not what its distributions do.
class Dice {
public:
    double next() { return static_cast<double>(bits_()) * 0x1p-32; }
    Vec2 within(const Rect& area) { return area.origin + Vec2{next(), next()} * area.size; }

private:
    std::mt19937 bits_{1};
};

Scene room(const std::string& walls, const std::string& ball, double decay) {
    Scene scene{.world = {.edges = walls}, .rays = 1'000'000, .bounces = 8, .decay = decay};
    scene.materials = {{"silver", {.reflectance = 0.9}},
                       {"flint", {.type = MaterialType::glass, .index = 1.62, .abbe = 36}}};
    scene.shapes = {{Circle{{5.3, 3.6}, 1.4}, ball}};
    scene.lights = {{.position = {11.2, 5.9}, .emission = Color{1, 0.7, 0.5}},
                    {.position = {2.1, 7.2}, .emission = Color{0.3, 0.6, 1}}};
    return scene;
}

Scene curves(const Emission& emission) {
    Scene scene = room("silver", "flint", 0.03);
    scene.shapes.push_back({Lens{{9, 5}, 20, 3, 0.8, {3, -4}}, "flint"});
    scene.shapes.push_back({Parabola{{13, 1}, {15, 4}, {13, 7}}, "silver"});
    scene.shapes.push_back({Arc{{3, 8}, {6, 6.5}, {9, 8}}, "silver"});
    scene.shapes.push_back({Polygon{{{{9, 1}}, {{11, 1}}, {{10, 2.7}}}}, "flint"});
    scene.lights[0].emission = emission;
    return scene;
}

Scene manyLights() {
    Scene scene = room("silver", "glass", 0.03);
    scene.lights.resize(1000);
    Dice dice;
    for (Light& light : scene.lights) {
        light = {.position = dice.within({}), .emission = Color{dice.next(), dice.next(), dice.next()}};
    }
    return scene;
}

Scene crowdedCorner() {
    Scene scene = strewnShapes(5000, {{0.1, 0.1}, {0.4, 0.4}});
    scene.shapes.push_back({Circle{{10, 4.5}, 4}, "glass"});
    scene.shapes.push_back({Arc{{1, 8.5}, {3, 5}, {6, 0.5}}, "half"});
    scene.materials["half"] = {.type = MaterialType::splitter, .reflectance = 0.5};
    scene.lights[0].position = {1, 1};
    return scene;
}

/// Short mirrors, with a glass ball for every other if asked. `share` is their size over their spacing.
std::vector<Shape> strew(int count, const Rect& area, double share, bool withGlass) {
    const double size = share * std::sqrt(area.size.x * area.size.y / count);
    std::vector<Shape> shapes(count);
    Dice dice;
    for (int i = 0; i < count; ++i) {
        const Vec2 at = dice.within(area);
        const Vec2 reach = dice.within({Vec2{-size}, Vec2{2 * size}});
        shapes[i] = withGlass && i % 2 == 0 ? Shape{Circle{at, size}, "glass"}
                                            : Shape{Segment{at - reach, at + reach}, "mirror"};
    }
    return shapes;
}

Scene strewnMirrors(int count) {
    return {.world = {.edges = "mirror"},
            .shapes = strew(count, {}, 0.3, false),
            .lights = {{.position = {11.2, 5.9}}},
            .rays = 1'000'000,
            .bounces = 32};
}

const std::vector<std::pair<std::string, Scene (*)()>>& makers() {
    static const std::vector<std::pair<std::string, Scene (*)()>> all{
        {"mirror-room", [] { return room("silver", "silver", 0.036); }},
        {"foggy-room", [] { return room("silver", "silver", 0.003 * 1920 / 16); }},
        {"diffuse-room", [] { return room("diffuse", "glass", 0.024); }},
        {"pillars", [] { return pillars(240, 135, 0.02, 32); }},
        {"curves",
         [] {
             return curves(Color{1, 0.7, 0.5});
         }},
        {"spectral-curves", [] { return curves(Spectrum{}); }},
        {"1000-lights", manyLights},
        {"100000-shapes", [] { return strewnShapes(100'000); }},
        {"4096x4096-cells", [] { return pillars(4096, 4096, 0.002, 8); }},
        {"10-mirrors", [] { return strewnMirrors(10); }},
        {"1000-mirrors", [] { return strewnMirrors(1000); }},
        {"100000-mirrors", [] { return strewnMirrors(100'000); }},
        {"crowded-corner", crowdedCorner}};
    return all;
}

}  // namespace

Scene strewnShapes(int count, const Rect& area) {
    Scene scene = room("silver", "glass", 0.03);
    scene.shapes = strew(count, area, 0.1, true);
    return scene;
}

Scene pillars(int columns, int rows, double share, std::uint32_t bounces) {
    Scene scene{.world = {{{0, 0}, {columns, rows}}, "mirror"}, .rays = 1'000'000, .bounces = bounces};
    scene.cells = {.legend = {{"#", "mirror"}}, .columns = columns, .rows = rows};
    scene.cells.grid.resize(std::size_t{1} * columns * rows);
    Dice dice;
    std::ranges::generate(scene.cells.grid, [&] { return dice.next() < share ? 1 : 0; });
    const int x = columns * 2 / 5;
    const int y = rows / 2;
    scene.cells.grid[std::size_t{1} * y * columns + x] = 0;
    scene.lights = {{.position = {x + 0.3, y + 0.4}, .emission = Color{1, 0.8, 0.6}}};
    return scene;
}

std::vector<std::string> generatedSceneNames() {
    std::vector<std::string> names;
    for (const auto& maker : makers()) names.push_back(maker.first);
    return names;
}

Scene sceneNamed(const std::string& name) {
    for (const auto& [known, make] : makers()) {
        if (known == name) return make();
    }
    return std::ranges::count(bundledSceneNames(), name) != 0 ? bundledScene(name) : readScene(name).scene;
}

}  // namespace cellray::bench
