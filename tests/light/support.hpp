#pragma once

#include <gmock/gmock.h>

#include <cellray/tracer.hpp>
#include <numbers>
#include <string>
#include <vector>

namespace cellray {

inline constexpr double kDegree = std::numbers::pi / 180;

inline constexpr std::array kDrawings{Drawing::lines, Drawing::strips, Drawing::ditheredStrips,
                                      Drawing::sampledStrips};

using Path = std::vector<Vertex>;

/// A scene from the fields of its file.
Scene sceneOf(const std::string& fields);

/// Adds specks just outside the world, enough that rays find all shapes through the shape texture.
Scene withManyPieces(Scene scene);

/// A CPU tracer that holds the scene.
Tracer cpuTracer(const Scene& scene, Drawing drawing = Drawing::automatic, double time = 0);

std::vector<Path> pathsOf(const Scene& scene);

/// The path of one ray, sent into the scene in place of its own lights. Both ways of finding shapes must
/// give it the same events.
Path shoot(Scene scene, Vec2 from, double degrees, const Emission& emission = Color{1});

/// As "emit reflect escape".
std::string eventsOf(const Path& path);

inline Vec2 placeOf(const Vertex& vertex) { return {vertex.x, vertex.y}; }
inline Vec2 headingOf(const Vertex& vertex) { return {vertex.dx, vertex.dy}; }
double degreesOf(Vec2 direction);
double lengthOf(const Path& path);

/// Where the line that a ray leaves a vertex on has that y.
inline double xWhere(const Vertex& vertex, double y) {
    return vertex.x + (y - vertex.y) * vertex.dx / vertex.dy;
}

testing::AssertionResult isNear(Vec2 actual, Vec2 expected, double tolerance = 1e-4);

/// The mean over a rectangle of pixels, or over all.
Color meanOf(const Fluence& fluence, int x, int y, int width, int height);
Color meanOf(const Fluence& fluence);

/// The root mean square of the difference between the means of square blocks, over that of `expected`.
double differenceOf(const Fluence& actual, const Fluence& expected, int block);

}  // namespace cellray
