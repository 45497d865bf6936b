#pragma once

#include <cellray/fluence.hpp>
#include <cellray/scene.hpp>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cellray {

enum class Backend : std::uint8_t { gpu, cpu };

/// From `absorb` on, an event ends its ray.
enum class Event : std::uint8_t { emit, reflect, refract, tir, scatter, absorb, escape, limit, fade };

std::string_view nameOf(Event event);

/// Direction and intensity are those leaving the vertex; on a ray's last vertex, those arriving.
struct Vertex {
    std::uint32_t ray = 0;
    std::uint32_t light = 0;
    std::uint32_t vertex = 0;
    Event event = Event::emit;
    double x = 0, y = 0;  ///< The world's origin plus a float.
    float dx = 0, dy = 0;
    float intensity = 1;
    float wavelength = 0;            ///< 0 for a light that has a `color`.
    float normalX = 0, normalY = 0;  ///< Of the surface, on the side that the ray came from; 0 at `emit`.
    float index = 1;                 ///< Refractive index of the medium that the ray goes on in.
    float indexBeyond = 1;           ///< The same across the surface; differs from `index` only at `tir`.
    /// The optical path length from the light at which the ray took the colour of its own wavelength, at
    /// dispersive glass or a filter. Infinite while it has its light's colour.
    double dispersedAt = std::numeric_limits<double>::infinity();
    bool operator==(const Vertex&) const = default;
};

struct RayRange {
    std::uint64_t first = 0;
    std::uint64_t count = limits::kRays;  ///< Cut to the rays that there are.
};

struct BounceLimit {
    std::uint32_t count = 0;
    /// With an automatic limit, about how much of the light never ends, and so is cut off by it. Otherwise 0.
    double trappedFraction = 0;
};

/// Called with the share of the work done, 0 to 1. To cancel, throw from it.
using Progress = std::function<void(double)>;

/// How a picture's light is drawn. All give the same fluence, up to blur and noise.
enum class Drawing : std::uint8_t {
    automatic,       ///< By the amount of work.
    lines,           ///< Pixel by pixel: the sharpest, and the slowest for many rays.
    strips,          ///< Through strips 64 pixels wide.
    ditheredStrips,  ///< The same at a quarter of the cost, with noise that shows at low ray counts.
    sampledStrips    ///< Cheaper again: up to 128 wide, with more noise near the ends of rays.
};

/// Only `drawing` changes a bit of any result.
struct TracerOptions {
    Backend backend = Backend::gpu;
    bool useCurrentContext = false;  ///< Work in the caller's GL context, not in a headless one.
    int threads = 0;                 ///< Of the CPU back end; 0 is all cores.
    std::uint32_t batchRays = 0;     ///< Rays in flight at once; 0 suits the device.
    Drawing drawing = Drawing::automatic;
};

/// A rectangle of a larger picture.
struct Tile {
    int x = 0;
    int y = 0;
    Fluence fluence;
};

/// Traces scenes on one back end. Use it from one thread at a time.
class Tracer {
public:
    /// Throws NoDeviceError if the GPU back end can get no OpenGL 4.3 context.
    explicit Tracer(const TracerOptions& options = {});
    Tracer(Tracer&&) noexcept;
    Tracer& operator=(Tracer&&) noexcept;
    ~Tracer();

    /// Takes the scene as it is at `time`, and bakes only what differs from the one before. Its
    /// particles are simulated up to then; see particles.hpp.
    /// Throws InputError if it is not valid.
    void load(const Scene& scene, double time = 0);

    [[nodiscard]] Backend backend() const;
    [[nodiscard]] std::string deviceName() const;
    /// The device's strings and limits, by name.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> deviceFacts() const;
    [[nodiscard]] std::uint64_t rayCount() const;
    /// The scene's `bounces`, or the limit chosen for it: the same on both back ends and at all times.
    [[nodiscard]] BounceLimit getBounceLimit() const;
    /// Messages for the user about the loaded scene, such as that light is trapped.
    [[nodiscard]] std::vector<std::string> getNotes() const;

    /// Streams paths in order of ray and vertex. A ray may go on in the next call of `sink`.
    void trace(const std::function<void(std::span<const Vertex>)>& sink, RayRange rays = {},
               const Progress& progress = {});
    std::vector<Vertex> paths(RayRange rays = {});

    /// What a ray adds to a picture as it leaves the vertex, at an intensity of 1: its power times its colour.
    [[nodiscard]] Color rayColor(const Vertex& vertex) const;

    Fluence render(const Frame& frame, const Progress& progress = {});

    /// The same picture in bounded memory: tiles left to right, then top to bottom.
    void renderTiles(const Frame& frame, const std::function<void(const Tile&)>& sink,
                     const Progress& progress = {});

    /// The power in each bin of each detector.
    std::vector<std::vector<double>> measure(const Progress& progress = {});

    /// The same for only the light that has arrived by the loaded time, if the scene has a `lightSpeed`.
    std::vector<std::vector<double>> measureArrived(const Progress& progress = {});

    /// The engine behind this tracer, for cellray's own programs.
    class Engine& engine();

private:
    std::unique_ptr<class Engine> engine_;
};

}  // namespace cellray
