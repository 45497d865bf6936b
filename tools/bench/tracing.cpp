// Tracing alone, on one core, beside the classic march, and beside Embree on the same mirrors stood up as
// quads.
#include <embree3/rtcore.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numeric>

#include "bench/bench.hpp"
#include "bench/fixed_step.hpp"

namespace cellray::bench {
namespace {

constexpr int kMostFixedStepCells = 1000;  // Along a side. Past this the classic march takes minutes.

/// The segments, the faces between painted and empty cells, and the world's walls. Faces in one line are
/// joined.
std::vector<Segment> facesOf(const Scene& scene) {
    const Cells& cells = scene.cells;
    const auto solid = [&](glm::ivec2 at) {
        return at.x >= 0 && at.y >= 0 && at.x < cells.columns && at.y < cells.rows &&
               cells.grid[std::size_t{1} * at.y * cells.columns + at.x] != 0;
    };
    const auto [origin, size] = scene.world.bounds;
    std::vector<Segment> faces(scene.shapes.size());
    std::ranges::transform(scene.shapes, faces.begin(),
                           [](const Shape& shape) { return std::get<Segment>(shape.geometry); });
    for (const glm::ivec2 along : {glm::ivec2{1, 0}, glm::ivec2{0, 1}}) {
        const Vec2 side = size * Vec2(along);
        faces.push_back({origin, origin + side});
        faces.push_back({origin + size - side, origin + size});
        const auto isFace = [&](glm::ivec2 at) { return solid(at) != solid(at - 1 + along); };
        for (int y = 0; y <= cells.rows; ++y) {
            for (int x = 0; x <= cells.columns; ++x) {
                const glm::ivec2 from{x, y};
                if (!isFace(from) || isFace(from - along)) continue;
                glm::ivec2 to = from;
                while (isFace(to)) to += along;
                faces.push_back({scene.world.bounds.origin + Vec2(from) * cells.size,
                                 scene.world.bounds.origin + Vec2(to) * cells.size});
            }
        }
    }
    return faces;
}

class Embree {
public:
    explicit Embree(const Scene& scene)
        : legs_(scene.bounces.value() + 1), gap_(static_cast<float>(scene.world.bounds.size.x * 1e-6)) {
        const std::vector<Segment> faces = facesOf(scene);
        RTCGeometry quads = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_QUAD);
        auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 4 * faces.size()));
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof(unsigned), faces.size()));
        std::iota(indices, indices + 4 * faces.size(), 0);
        // Tall quads make the builder's surface areas measure perimeters, which is right in a plane.
        const double height = scene.world.bounds.size.x;
        for (const auto& [from, to] : faces) {
            corners =
                std::ranges::copy(
                    std::array<glm::vec3, 4>{{{from, -height}, {to, -height}, {to, height}, {from, height}}},
                    corners)
                    .out;
        }
        rtcCommitGeometry(quads);
        rtcAttachGeometry(scene_, quads);
        rtcReleaseGeometry(quads);
        rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(scene_);
    }
    Embree(const Embree&) = delete;
    Embree& operator=(const Embree&) = delete;
    ~Embree() {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    /// Follows the rays in packets of that size, and returns how many segments they made.
    template <int kLanes>
    [[nodiscard]] std::uint64_t trace(std::span<const Vertex> starts) const {
        std::uint64_t segments = 0;
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        for (; starts.size() >= kLanes; starts = starts.subspan(kLanes)) {
            alignas(64) RTCRayHitNt<kLanes> packet{};
            alignas(64) std::array<int, kLanes> valid{};
            valid.fill(-1);
            auto& [ray, hit] = packet;
            for (int i = 0; i < kLanes; ++i) {
                ray.org_x[i] = starts[i].x, ray.org_y[i] = starts[i].y;
                ray.dir_x[i] = starts[i].dx, ray.dir_y[i] = starts[i].dy;
                ray.mask[i] = ~0U;
            }
            for (std::uint32_t leg = 0; leg < legs_; ++leg) {
                std::ranges::fill(ray.tfar, std::numeric_limits<float>::infinity());
                std::ranges::fill(hit.geomID, RTC_INVALID_GEOMETRY_ID);
                intersect(valid.data(), context, packet);
                for (int i = 0; i < kLanes; ++i) {
                    if (hit.geomID[i] == RTC_INVALID_GEOMETRY_ID) valid[i] = 0;
                    if (valid[i] == 0) continue;
                    ++segments;
                    const float run = ray.tfar[i] - gap_;
                    ray.org_x[i] += run * ray.dir_x[i];
                    ray.org_y[i] += run * ray.dir_y[i];
                    const glm::vec2 normal{hit.Ng_x[i], hit.Ng_y[i]};
                    const float turn = 2 * dot({ray.dir_x[i], ray.dir_y[i]}, normal) / dot(normal, normal);
                    ray.dir_x[i] -= turn * normal.x;
                    ray.dir_y[i] -= turn * normal.y;
                }
            }
        }
        return segments;
    }

private:
    template <int kLanes>
    void intersect(const int* valid, RTCIntersectContext& context, RTCRayHitNt<kLanes>& packet) const {
        void* rays = &packet;
        if constexpr (kLanes == 1) rtcIntersect1(scene_, &context, static_cast<RTCRayHit*>(rays));
        if constexpr (kLanes == 4) rtcIntersect4(valid, scene_, &context, static_cast<RTCRayHit4*>(rays));
        if constexpr (kLanes == 8) rtcIntersect8(valid, scene_, &context, static_cast<RTCRayHit8*>(rays));
        if constexpr (kLanes == 16) rtcIntersect16(valid, scene_, &context, static_cast<RTCRayHit16*>(rays));
    }

    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
    std::uint32_t legs_;
    float gap_;
};

bool isFlatMirrors(const Scene& scene) {
    const auto isMirror = [&](const std::string& name) { return findMaterial(scene, name) == Material{}; };
    const auto isFlatMirror = [&](const Shape& shape) {
        return std::holds_alternative<Segment>(shape.geometry) && isMirror(shape.material);
    };
    return std::ranges::all_of(scene.shapes, isFlatMirror) && scene.decay == 0 &&
           isMirror(scene.world.edges.value_or("absorber")) &&
           std::ranges::all_of(scene.cells.legend, isMirror, &Paint::material);
}

std::uint64_t marchAll(const Scene& scene, std::span<const Vertex> starts, double step) {
    for (const Vertex& start : starts) {
        MarchedRay ray{(Vec2{start.x, start.y} - scene.world.bounds.origin) / scene.cells.size,
                       {start.dx, start.dy}};
        for (std::uint32_t leg = 0; leg <= scene.bounces; ++leg) marchToMirror(scene.cells, step, ray);
    }
    return starts.size() * (scene.bounces.value() + 1);
}

void run(const Settings& settings) {
    printHeader({"Scene", "Tracer, on one core", "Segments", "Time", "Segments/s", "cellray's lead"});
    for (NamedScene& named :
         settings.scenesOr({"pillars", "4096x4096-cells", "10-mirrors", "1000-mirrors", "100000-mirrors"})) {
        Scene& scene = named.scene;
        scene.rays = settings.rays.value_or(settings.quick ? 30'000 : 100'000);
        scene.detectors.clear();
        Tracer tracer({.backend = Backend::cpu, .threads = 1});
        tracer.load(scene);
        std::vector<Vertex> starts;
        std::uint64_t segments = 0;
        tracer.trace([&](std::span<const Vertex> some) {
            for (const Vertex& vertex : some) vertex.vertex == 0 ? starts.push_back(vertex) : void(++segments);
        });
        double ours = 0;
        const auto report = [&](const std::string& who, const std::function<void()>& work) {
            const Time time = bestOf(settings.repeats, work);
            const auto made = static_cast<double>(segments);
            if (ours == 0) ours = made / time.cpu;
            printRow({named.name, who, amount(made), duration(time),
                      fmt::format("{} ({})", amount(made / time.wall), amount(made / time.cpu)),
                      ratio(ours * time.cpu / made)});
        };
        report("cellray", [&] { traceOnly(tracer); });
        if (!settings.peers || !isFlatMirrors(scene)) continue;
        if (scene.shapes.empty() && scene.cells.columns <= kMostFixedStepCells) {
            for (const double step : {0.5, 0.15, 0.05}) {
                report(fmt::format("Fixed steps of {} cells", step),
                       [&] { segments = marchAll(scene, starts, step); });
            }
        }
        const Embree embree(scene);
        report("Embree, single rays", [&] { segments = embree.trace<1>(starts); });
        report("Embree, packets of 4", [&] { segments = embree.trace<4>(starts); });
        report("Embree, packets of 8", [&] { segments = embree.trace<8>(starts); });
        report("Embree, packets of 16", [&] { segments = embree.trace<16>(starts); });
    }
}

const Benchmark kBenchmark("tracing",
                           "Tracing alone on one core; on flat mirrors, beside Embree and fixed steps", run);

}  // namespace
}  // namespace cellray::bench
