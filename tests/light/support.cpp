#include "light/support.hpp"

#include <cellray/scene_file.hpp>
#include <cmath>
#include <glm/geometric.hpp>

namespace cellray {

Scene sceneOf(const std::string& fields) { return parseScene(R"({"cellray": 1, )" + fields + "}").scene; }

Scene withManyPieces(Scene scene) {
    const auto [origin, size] = scene.world.bounds;
    for (int i = 0; i < 9; ++i)
        scene.shapes.push_back({Circle{origin + size * Vec2{(i + 0.5) / 9, -0.05}, size.y / 100}, "absorber"});
    return scene;
}

Tracer cpuTracer(const Scene& scene, Drawing drawing, double time) {
    Tracer tracer({.backend = Backend::cpu, .drawing = drawing});
    tracer.load(scene, time);
    return tracer;
}

std::vector<Path> pathsOf(const Scene& scene) {
    std::vector<Path> paths;
    for (const Vertex& vertex : cpuTracer(scene).paths()) {
        if (vertex.vertex == 0) paths.emplace_back();
        paths.back().push_back(vertex);
    }
    return paths;
}

Path shoot(Scene scene, Vec2 from, double degrees, const Emission& emission) {
    scene.lights = {{.position = from, .angle = degrees, .spread = 0, .rays = 1, .emission = emission}};
    Path path = pathsOf(scene).at(0);
    EXPECT_EQ(eventsOf(pathsOf(withManyPieces(scene)).at(0)), eventsOf(path)) << "through the shape texture";
    return path;
}

std::string eventsOf(const Path& path) {
    std::string events;
    for (const Vertex& vertex : path) events.append(events.empty() ? "" : " ").append(nameOf(vertex.event));
    return events;
}

double degreesOf(Vec2 direction) { return std::atan2(direction.y, direction.x) / kDegree; }

double lengthOf(const Path& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) length += distance(placeOf(path[i - 1]), placeOf(path[i]));
    return length;
}

testing::AssertionResult isNear(Vec2 actual, Vec2 expected, double tolerance) {
    return testing::AssertionResult(distance(actual, expected) <= tolerance)
           << actual.x << ", " << actual.y << " against " << expected.x << ", " << expected.y;
}

Color meanOf(const Fluence& fluence, int x, int y, int width, int height) {
    Color sum{0};
    for (int row = y; row < y + height; ++row) {
        for (int column = x; column < x + width; ++column) {
            const float* rgb = fluence.at(column, row);
            sum += Color{rgb[0], rgb[1], rgb[2]};
        }
    }
    return sum / static_cast<double>(width * height);
}

Color meanOf(const Fluence& fluence) { return meanOf(fluence, 0, 0, fluence.width, fluence.height); }

double differenceOf(const Fluence& actual, const Fluence& expected, int block) {
    double wrong = 0;
    double all = 0;
    for (int y = 0; y + block <= expected.height; y += block) {
        for (int x = 0; x + block <= expected.width; x += block) {
            const Color right = meanOf(expected, x, y, block, block);
            const Color error = meanOf(actual, x, y, block, block) - right;
            wrong += dot(error, error);
            all += dot(right, right);
        }
    }
    return std::sqrt(wrong / all);
}

}  // namespace cellray
