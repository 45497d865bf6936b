#include <fmt/core.h>
#include <isa-l/crc64.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cellray/particles.hpp>
#include <cellray/verify.hpp>

#include "support/progress.hpp"
#include "verify/checksum.hpp"
#include "verify/path_stream.hpp"

namespace cellray {
namespace {

using Part = Difference::Part;

// Numbers are compared as bits, since == calls 0 and -0 the same and a NaN different from itself.
std::uint32_t bitsOf(float number) { return std::bit_cast<std::uint32_t>(number); }
std::uint64_t bitsOf(double number) { return std::bit_cast<std::uint64_t>(number); }

template <class Number>
std::string exactly(Number number) {
    return fmt::format("{} ({:#0{}x})", number, bitsOf(number), 2 + 2 * sizeof(Number));
}

constexpr std::array kFields{"ray",      "light",    "vertex", "event",        "x",
                             "y",        "dx",       "dy",     "intensity",    "wavelength",
                             "normal x", "normal y", "index",  "index beyond", "dispersed at"};
constexpr std::size_t kEventField = 3;
constexpr std::array<std::size_t, 3> kDoubleFields{4, 5, 14};
using Words = std::array<std::uint64_t, kFields.size()>;

/// A vertex without its padding, in the order of kFields.
Words wordsOf(const Vertex& v) {
    static_assert(sizeof(Vertex) == 4 * (kFields.size() + kDoubleFields.size()),
                  "a new field must be compared too");
    return {v.ray,
            v.light,
            v.vertex,
            static_cast<std::uint32_t>(v.event),
            bitsOf(v.x),
            bitsOf(v.y),
            bitsOf(v.dx),
            bitsOf(v.dy),
            bitsOf(v.intensity),
            bitsOf(v.wavelength),
            bitsOf(v.normalX),
            bitsOf(v.normalY),
            bitsOf(v.index),
            bitsOf(v.indexBeyond),
            bitsOf(v.dispersedAt)};
}

std::string placeOf(const Vertex& vertex) {
    return fmt::format("ray {}, vertex {}", vertex.ray, vertex.vertex);
}

Difference differenceOf(const Vertex& first, const Vertex& second) {
    const Words a = wordsOf(first);
    const Words b = wordsOf(second);
    const auto field = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const auto show = [&](std::uint64_t word) {
        if (field == kEventField) return std::string(nameOf(static_cast<Event>(word)));
        if (field < kEventField) return std::to_string(word);
        if (std::ranges::contains(kDoubleFields, field)) return exactly(std::bit_cast<double>(word));
        return exactly(std::bit_cast<float>(static_cast<std::uint32_t>(word)));
    };
    return {Part::paths, fmt::format("{}, {}", placeOf(first), kFields.at(field)), show(a.at(field)),
            show(b.at(field)), first.ray};
}

// Each of these throws the first Difference, which also stops the tracers, or else returns a checksum.

std::uint64_t comparePaths(Tracer& first, Tracer& second, std::uint64_t& same, const Progress& progress) {
    constexpr std::size_t kVerticesAtOnce = 512;
    PathStream others(second);
    std::uint64_t checksum = 0;
    std::vector<Words> words;
    const auto check = [&](std::span<const Vertex> ours) {
        while (!ours.empty()) {
            const auto theirs = others.take(std::min(ours.size(), kVerticesAtOnce));
            if (theirs.empty())
                throw Difference{Part::paths, placeOf(ours[0]), "a vertex", "none", ours[0].ray};
            words.resize(theirs.size());
            for (std::size_t i = 0; i < theirs.size(); ++i, ++same) {
                words[i] = wordsOf(ours[i]);
                if (words[i] != wordsOf(theirs[i])) throw differenceOf(ours[i], theirs[i]);
            }
            checksum = checksumOf(std::as_bytes(std::span(words)), checksum);
            ours = ours.subspan(theirs.size());
        }
    };
    first.trace(check, {}, progress);
    const auto more = others.take(1);
    if (!more.empty()) throw Difference{Part::paths, placeOf(more[0]), "none", "a vertex", more[0].ray};
    return checksum;
}

template <class Number, class Place>
std::uint64_t compareNumbers(Part part, const std::vector<Number>& first, const std::vector<Number>& second,
                             const Place& placeOfIndex, std::uint64_t checksum) {
    const auto [a, b] =
        std::ranges::mismatch(first, second, [](Number x, Number y) { return bitsOf(x) == bitsOf(y); });
    if (a == first.end() && b == second.end()) return checksumOf(std::as_bytes(std::span(first)), checksum);
    throw Difference{part, placeOfIndex(static_cast<std::size_t>(a - first.begin())),
                     a == first.end() ? "none" : exactly(*a), b == second.end() ? "none" : exactly(*b)};
}

std::uint64_t compareReadings(Tracer& first, Tracer& second, const Progress& progress) {
    auto ours = first.measure(partOf(progress, 0, 0.5));
    auto theirs = second.measure(partOf(progress, 0.5, 1));
    ours.resize(std::max(ours.size(), theirs.size()));
    theirs.resize(ours.size());
    std::uint64_t checksum = 0;
    for (std::size_t detector = 0; detector < ours.size(); ++detector) {
        const auto place = [&](std::size_t bin) { return fmt::format("detectors[{}], bin {}", detector, bin); };
        checksum = compareNumbers(Part::readings, ours[detector], theirs[detector], place, checksum);
    }
    return checksum;
}

std::uint64_t compareParticles(const std::vector<Particle>& ours, const std::vector<Particle>& theirs) {
    const auto [a, b] = std::ranges::mismatch(ours, theirs, {}, &Particle::number, &Particle::number);
    if (a != ours.end() || b != theirs.end()) {
        const bool isOurs = b == theirs.end() || (a != ours.end() && a->number < b->number);
        throw Difference{Part::particles, fmt::format("particle {}", (isOurs ? a : b)->number),
                         isOurs ? "live" : "gone", isOurs ? "gone" : "live"};
    }
    const auto numbersOf = [](const std::vector<Particle>& particles) {
        std::vector<double> numbers;
        for (const Particle& one : particles) numbers.insert(numbers.end(), {one.x, one.y, one.vx, one.vy});
        return numbers;
    };
    const auto place = [&](std::size_t index) {
        return fmt::format("particle {}, {}", ours[index / 4].number,
                           std::array{"x", "y", "vx", "vy"}.at(index % 4));
    };
    return compareNumbers(Part::particles, numbersOf(ours), numbersOf(theirs), place, 0);
}

std::uint64_t compareFluence(Tracer& first, Tracer& second, const Frame& frame, const Progress& progress) {
    const Fluence ours = first.render(frame, partOf(progress, 0, 0.5));
    const Fluence theirs = second.render(frame, partOf(progress, 0.5, 1));
    const auto place = [&](std::size_t index) {
        return fmt::format("pixel {}, {}, {}", index / 3 % frame.width, index / 3 / frame.width,
                           std::array{"red", "green", "blue"}.at(index % 3));
    };
    return compareNumbers(Part::fluence, ours.rgb, theirs.rgb, place, 0);
}

}  // namespace

std::uint64_t checksumOf(std::span<const std::byte> bytes, std::uint64_t before) {
    return crc64_ecma_refl(before, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Comparison compare(Tracer& first, Tracer& second, const Frame& frame, const Progress& progress) {
    Comparison result;
    try {
        const std::vector<Particle> ours = particlesOf(first);
        const std::uint64_t ofParticles = compareParticles(ours, particlesOf(second));
        if (!ours.empty()) result.checksums["particles"] = ofParticles;
        result.checksums["paths"] = comparePaths(first, second, result.vertices, partOf(progress, 0, 0.3));
        result.checksums["readings"] = compareReadings(first, second, partOf(progress, 0.3, 0.4));
        result.checksums["fluence"] = compareFluence(first, second, frame, partOf(progress, 0.4, 1));
    } catch (const Difference& difference) {
        result.difference = difference;
    }
    return result;
}

}  // namespace cellray
