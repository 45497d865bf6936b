#include "engine/paths.hpp"

#include <numeric>

#include "cpu/vertex.hpp"
#include "engine/rounds.hpp"

namespace cellray {
namespace {

// A batch's points are all held until its last ray ends. The first bound keeps them in the cache.
constexpr std::uint32_t kPointsPerBatch = 1U << 17U;
constexpr std::uint32_t kMostPointsPerBatch = 1U << 22U;
constexpr std::uint64_t kFewestRays = 256;  // The least that makes a round worth its cost.

/// A vertex knows its ray and its number, so a count of each ray's vertices gives its index.
void sortInto(std::vector<Vertex>& vertices, std::span<const kernel::PathPoint> points,
              std::span<const Vertex> exteriorVertices, RayRange batch, const Engine& engine) {
    std::vector<std::uint32_t> starts(batch.count);
    for (const kernel::PathPoint& point : points) ++starts.at(point.ray - batch.first);
    for (const Vertex& vertex : exteriorVertices) ++starts.at(vertex.ray - batch.first);
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    vertices.resize(points.size() + exteriorVertices.size());
    const ExteriorTracer& exterior = engine.getExterior();
    for (const kernel::PathPoint& point : points) {
        Vertex& vertex = vertices.at(starts[point.ray - batch.first] + point.number);
        vertex = makeVertex(point, engine.baked().grid);
        if (point.number == 0 && point.ray < exterior.getRayEnd()) exterior.refineEmission(vertex);
    }
    for (const Vertex& vertex : exteriorVertices)
        vertices.at(starts[vertex.ray - batch.first] + vertex.vertex) = vertex;
}

}  // namespace

void streamPaths(Engine& engine, const std::function<void(std::span<const Vertex>)>& sink, RayRange rays,
                 const Progress& progress) {
    const std::uint64_t first = std::min(rays.first, engine.baked().lighting.rays);
    const std::uint64_t end = first + std::min(rays.count, engine.baked().lighting.rays - first);
    std::vector<kernel::PathPoint> points;
    std::vector<Vertex> exteriorVertices;
    std::vector<Vertex> vertices;
    // The bounce limit says little of how long paths are, so each batch is sized by the one before.
    std::uint64_t batchSize = kFewestRays;
    for (std::uint64_t next = first; next < end;) {
        points.clear();
        exteriorVertices.clear();
        Rounds rounds(engine, {next, std::min(batchSize, end - next)}, kPointsPerBatch);
        const auto overflows = [&] { return points.size() > kMostPointsPerBatch; };
        do {
            rounds.runNext([&](const Round& round) { return engine.device().tracePaths(round, points); },
                           &exteriorVertices);
            if (progress) progress(static_cast<double>(next - first) / static_cast<double>(end - first));
        } while (!rounds.betweenBatches() && !overflows());
        const RayRange batch{next, rounds.getNextRay() - next};
        if (!rounds.betweenBatches()) {
            batchSize = std::max<std::uint64_t>(batch.count / 16, 1);
            continue;
        }
        sortInto(vertices, points, exteriorVertices, batch, engine);
        sink(vertices);
        next += batch.count;
        const auto fitting = [&](std::uint64_t pointCount) {
            return pointCount * batch.count / vertices.size();
        };
        batchSize = std::max({fitting(kPointsPerBatch), std::min(fitting(kMostPointsPerBatch / 2), kFewestRays),
                              std::uint64_t{1}});
    }
    if (progress) progress(1);
}

}  // namespace cellray
