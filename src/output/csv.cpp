#include "output/csv.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cellray/error.hpp>
#include <cellray/particles.hpp>
#include <charconv>
#include <memory>
#include <string>
#include <utility>

#include "engine/engine.hpp"
#include "output/in_order.hpp"
#include "support/progress.hpp"

namespace cellray {
namespace {

/// Writes a number and a comma, and returns the new end. A float gets the fewest digits that read back to it.
template <class Number>
char* putField(char* at, Number number) {
    at = fmt::format_to(at, FMT_COMPILE("{}"), number);
    *at = ',';
    return at + 1;
}

/// A position is the world's origin plus a float, so it needs a double's digits only where that origin is not
/// 0.
char* putPosition(char* at, Vec2 position, Vec2 worldOrigin) {
    for (int axis = 0; axis < 2; ++axis) {
        at = worldOrigin[axis] == 0 ? putField(at, static_cast<float>(position[axis]))
                                    : putField(at, position[axis]);
    }
    return at;
}

/// Formats rows on all cores and sends them on in order. `put(at, row)` writes a row's fields, each with its
/// comma and 256 bytes at most in all, and returns their end.
template <class Row, class Put>
void writeRows(std::span<const Row> rows, const ByteSink& sink, const Put& put) {
    constexpr std::size_t kMostRowBytes = 256;
    constexpr std::size_t kRowsAtOnce = 1024;
    struct Text {
        std::unique_ptr<char[]> bytes;  // NOLINT(*-c-arrays): left uninitialised, unlike a string.
        char* end = nullptr;
    };
    const auto format = [&](std::size_t first, std::size_t count) {
        Text text;
        text.bytes.reset(text.end = new char[count * kMostRowBytes]);
        for (const Row& row : rows.subspan(first, count)) {
            text.end = put(text.end, row);
            text.end[-1] = '\n';
        }
        return text;
    };
    makeInOrder(rows.size(), kRowsAtOnce, format, [&](const Text& text) {
        sink({text.bytes.get(), text.end});
    });
}

/// Quotes by RFC 4180, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string textField(std::string text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r\n").contains(text[first])) {
        text.insert(text.begin(), '\'');
    }
    // Spreadsheets in many languages split at semicolons or tabs.
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

/// Makes 3 x 0.1 the 0.3 that a user would type, and so the same moment.
double tidied(double time) {
    const std::string text = fmt::format("{:.15g}", time);
    std::from_chars(text.data(), text.data() + text.size(), time);
    return time;
}

void writeMoment(Tracer& tracer, double time, const ByteSink& sink, const Progress& progress) {
    moveParticles(tracer, time, progress);
    const std::string moment = fmt::format("{},", time);
    const Vec2 origin = tracer.engine().baked().grid.origin;
    writeRows<Particle>(particlesOf(tracer), sink, [&](char* at, const Particle& particle) {
        at = std::ranges::copy(moment, putField(at, particle.number)).out;
        at = putPosition(at, {particle.x, particle.y}, origin);
        return putField(putField(at, particle.vx), particle.vy);
    });
}

}  // namespace

void writeVertexRows(std::span<const Vertex> vertices, Vec2 worldOrigin, const ByteSink& sink) {
    writeRows(vertices, sink, [&](char* at, const Vertex& vertex) {
        for (const std::uint32_t number : {vertex.ray, vertex.light, vertex.vertex}) at = putField(at, number);
        at = std::ranges::copy(nameOf(vertex.event), at).out;
        *at++ = ',';
        at = putPosition(at, {vertex.x, vertex.y}, worldOrigin);
        for (const float number : {vertex.dx, vertex.dy, vertex.intensity}) at = putField(at, number);
        return vertex.wavelength == 0 ? at + 1 : putField(at, vertex.wavelength);
    });
}

void writePathsCsv(Tracer& tracer, const ByteSink& sink, RayRange rays, const Progress& progress) {
    sink("ray,light,vertex,event,x,y,dx,dy,intensity,wavelength\n");
    const Vec2 origin = tracer.engine().baked().grid.origin;
    tracer.trace([&](std::span<const Vertex> vertices) { writeVertexRows(vertices, origin, sink); }, rays,
                 progress);
}

void writeReadingsCsv(const Scene& scene, const std::vector<std::vector<double>>& readings,
                      const ByteSink& sink) {
    constexpr std::size_t kPieceBytes = 1 << 16;
    std::string text = "detector,bin,power\n";
    for (std::size_t detector = 0; detector < readings.size(); ++detector) {
        const std::string name = textField(scene.detectors.at(detector).name);
        for (std::size_t bin = 0; bin < readings[detector].size(); ++bin) {
            text += fmt::format("{},{},{}\n", name, bin, readings[detector][bin]);
            if (text.size() >= kPieceBytes) sink(std::exchange(text, {}));
        }
    }
    sink(text);
}

void writeParticlesCsv(Tracer& tracer, double time, std::optional<double> step, const ByteSink& sink,
                       const Progress& progress) {
    constexpr double kMostSteps = 1e9;
    checkTime(time);
    if (step && !(*step > 0 && time / *step <= kMostSteps)) {
        throw InputError("step: must be more than 0, and give at most 1e9 steps");
    }
    sink("particle,t,x,y,vx,vy\n");
    double done = 0;
    for (std::uint64_t steps = 0; step; ++steps) {
        const double moment = tidied(static_cast<double>(steps) * *step);
        // A step such as 1 / 3 is typed rounded, and must not give the last moment twice.
        if (moment >= time - 1e-6 * std::min(*step, time)) break;
        const Progress part = partOf(progress, std::exchange(done, moment / time), moment / time);
        writeMoment(tracer, moment, sink, part);
        part(1);
    }
    writeMoment(tracer, time, sink, partOf(progress, done, 1));
}

}  // namespace cellray
