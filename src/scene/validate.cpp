#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/animation.hpp"
#include "scene/color.hpp"
#include "scene/dispersion.hpp"
#include "scene/emitters.hpp"
#include "scene/fields.hpp"
#include "scene/json.hpp"
#include "scene/outline.hpp"

namespace cellray {
namespace {

using namespace fields;

void need(bool holds, const char* key, const char* cause) {
    if (!holds) throw FieldError({key}, cause);
}

void needAtMost(double total, std::uint64_t limit, const char* key, const char* what) {
    if (total <= static_cast<double>(limit)) return;
    throw FieldError({key}, fmt::format("{} {} in all is past the limit of {}", total, what, limit));
}

bool isIdeal(const Material& material) {
    return material.type == MaterialType::idealLens || material.type == MaterialType::idealMirror;
}

/// Checks each field against its range, then each record as a whole.
class Checker : public EveryField<Checker> {
public:
    explicit Checker(const Scene& scene) : scene_(scene) {}

    void field(std::string_view key, const auto& value, auto rule) {
        within(key, [&] { check(value, rule); });
    }

private:
    static void check(double number, Range range) { range.check(number); }
    static void check(std::unsigned_integral auto count, Range range) {
        range.check(static_cast<double>(count));
    }
    static void check(Vec2 pair, Range range) { check(std::array{pair.x, pair.y}, range); }
    static void check(Color color, Range range) { checkColor(color, range); }
    void check(const Spectrum& spectrum, Range range) { check(spectrum.kelvin, range); }
    static void check(const std::string& /*text*/, auto /*rule*/) {}
    static void check(Choice auto /*choice*/, Plain /*rule*/) {}
    static void check(const std::vector<double>& /*keyValue*/, Plain /*rule*/) {}

    template <std::size_t Size>
    static void check(const std::array<double, Size>& numbers, Range range) {
        for (const double number : numbers) range.check(number);
    }

    static void check(const std::vector<Corner>& corners, Range range) {
        std::size_t points = 0;
        for (const Corner& corner : corners) {
            within(points++, [&] { check(corner.at, range); });
            if (corner.through) within(points++, [&] { check(*corner.through, range); });
        }
        if (corners.size() < 2 || points < 3)
            throw FieldError({}, "a polygon needs three corners, or two and an arc");
    }

    template <class T>
    void check(const std::optional<T>& value, auto rule) {
        if (value) check(*value, rule);
    }

    template <class Record>
    void check(const std::vector<Record>& records, Plain rule) {
        for (std::size_t i = 0; i < records.size(); ++i) within(i, [&] { check(records[i], rule); });
    }

    void check(const std::map<std::string, Material>& materials, Plain rule) {
        for (const auto& named : materials) field(named.first, named.second, rule);
    }

    void check(const Cells& cells, Plain /*rule*/) {
        field("size", cells.size, kPositive);
        within("legend", [&] { checkLegend(cells.legend); });
        need(std::min(cells.columns, cells.rows) >= 0 &&
                 std::max(cells.columns, cells.rows) <= limits::kCellsSide &&
                 cells.grid.size() == static_cast<std::size_t>(cells.columns) * cells.rows,
             "rows", "the grid must hold columns times rows cells, at most 8192 a side");
        std::uint8_t highest = 0;
        for (const std::uint8_t paint : cells.grid) highest = std::max(highest, paint);
        need(highest <= cells.legend.size(), "rows", "a cell's paint is not in the legend");
        const Vec2 across = scene_.world.bounds.size / cells.size;
        if (!cells.grid.empty() && std::max(across.x, across.y) > limits::kCellsSide * (1 + 1e-12)) {
            throw FieldError({"size"},
                             fmt::format("the world is {:.6g} by {:.6g} cells, past the limit of {} a side",
                                         across.x, across.y, limits::kCellsSide));
        }
    }

    void checkLegend(const std::vector<Paint>& legend) {
        if (legend.size() > limits::kPaints) throw FieldError({}, "a legend holds at most 255 materials");
        std::set<std::string_view> symbols;
        for (const Paint& paint : legend) {
            within(paint.symbol, [&] {
                if (std::ranges::count_if(paint.symbol, startsCharacter) != 1 || paint.symbol == "." ||
                    paint.symbol == " " || !symbols.insert(paint.symbol).second) {
                    throw FieldError(
                        {}, R"(a symbol is one character of its own, and "." and " " are always empty)");
                }
                checkSolid(paint.material);
            });
        }
    }

    void checkSolid(const std::string& name) {
        const Material& material = materialOf(name);
        if (isIdeal(material) || material.type == MaterialType::splitter ||
            (material.band && takesBand(material.type))) {
            throw FieldError(
                {}, quote(name) + " is a splitter, a filter or an ideal element, which goes only on shapes");
        }
    }

    template <class Record>
    void check(const Record& record, auto /*rule*/) {
        describe(*this, record);
        if constexpr (requires { checkWhole(record); }) checkWhole(record);
    }

    void checkWhole(const World& world) {
        const auto& [origin, size] = world.bounds;
        const double longer = std::max(size.x, size.y);
        need(std::min(size.x, size.y) >= 1e-6 * longer, "size", "one side is over a million times the other");
        checkWhole(world.bounds);
        if (world.edges) {
            within("edges", [&] { checkSolid(*world.edges); });
            need(lowerCase(*world.edges) != "open", "edges",
                 R"(a material named "open" cannot be told from no walls)");
        }
    }

    static void checkWhole(const Rect& rect) {
        need(std::max(std::abs(rect.origin.x), std::abs(rect.origin.y)) <=
                 1e9 * std::min(rect.size.x, rect.size.y),
             "origin", "is over 1e9 times the size, which leaves too few digits for places inside");
    }

    static void checkWhole(const Detector& detector) {
        if (const double length = computeLengthInBins(detector); length > limits::kBins) {
            throw FieldError({"bin_size"}, fmt::format("length / bin_size must be <= {}, got {:.10g}",
                                                       limits::kBins, length));
        }
    }

    static void checkWhole(const Emitter& emitter) {
        // With a light, the colour also scales that light's power.
        if (emitter.light == 0) within("color", [&] { checkColor(emitter.color, kShare); });
    }

    static void checkWhole(const Material& material) {
        if (isIdeal(material)) need(std::abs(material.focalLength) >= kTiny, "focal_length", "must not be 0");
        if (material.band && takesBand(material.type)) {
            need(material.band->from <= material.band->to, material.band->outside ? "outside_band" : "band",
                 "the shorter wavelength comes first");
        }
        if (material.type != MaterialType::glass || !material.abbe) return;
        need(*material.abbe > 0 || (*material.abbe < 0 && material.index < 1), "abbe",
             "must be above 0; leave it out for no dispersion");
        for (const double wavelength : {kWavelength.least, kWavelength.most}) {
            const double index = Cauchy::through(material.index, *material.abbe).at(wavelength);
            need(index >= 1e-3 && index <= 1e4, "abbe",
                 "is so small that the index is absurd at some wavelengths");
        }
    }

    void checkWhole(const Shape& shape) {
        within("material", [&] {
            const Material& material = materialOf(shape.material);
            if (material.type == MaterialType::glass && !isClosed(shape.geometry)) {
                throw FieldError(
                    {}, quote(shape.material) + " is glass, which fills a polygon, a circle or a lens");
            }
            if (isIdeal(material) && !std::holds_alternative<Segment>(shape.geometry)) {
                throw FieldError({},
                                 quote(shape.material) + " is an ideal element, which goes only on a segment");
            }
        });
        if (mayNotExist(shape.geometry)) checkOutline(shape.geometry);
    }

    /// Spares the commonest shapes the cost of their outline.
    static bool mayNotExist(const Geometry& geometry) {
        if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
            return std::ranges::any_of(polygon->corners, [](const Corner& c) { return c.through.has_value(); });
        }
        return !std::holds_alternative<Segment>(geometry) && !std::holds_alternative<Circle>(geometry);
    }

    void checkOutline(const Geometry& geometry) {
        edges_.clear();
        try {
            appendEdges(geometry, edges_);
        } catch (const InputError& error) {
            throw FieldError({}, error.what());
        }
        for (const Edge& edge : edges_) {
            if (!(std::abs(edge.control.x) + std::abs(edge.control.y) <= 16 * kHuge)) {
                throw FieldError({}, "its curve is too large or too small to compute");
            }
        }
    }

    /// Neighbouring shapes mostly share a material.
    const Material& materialOf(const std::string& name) {
        if (lastName_ == nullptr || *lastName_ != name) lastMaterial_ = &findMaterial(scene_, name);
        lastName_ = &name;
        return *lastMaterial_;
    }

    const Scene& scene_;
    std::vector<Edge> edges_;
    const std::string* lastName_ = nullptr;
    const Material* lastMaterial_ = nullptr;
};

/// The sums are doubles, which cannot overflow and are exact far past the limits.
void checkTotals(const Scene& scene) {
    std::size_t edges = 0;
    for (const Shape& shape : scene.shapes) {
        const auto* polygon = std::get_if<Polygon>(&shape.geometry);
        edges += polygon != nullptr ? polygon->corners.size() : 1;
    }
    needAtMost(static_cast<double>(edges), limits::kShapeEdges, "shapes", "edges");

    double bins = 0;
    for (const Detector& detector : scene.detectors) bins += detector.bins;
    needAtMost(bins, limits::kBins, "detectors", "bins");

    double rays = 0;
    std::uint64_t sharing = 0;
    for (const Light& light : scene.lights) {
        rays += static_cast<double>(light.rays.value_or(0));
        if (!light.rays) ++sharing;
    }
    if (sharing > 0) rays += static_cast<double>(std::max(scene.rays, sharing));
    needAtMost(rays, limits::kRays, "lights", "rays");

    double particles = 0;
    for (const Emitter& emitter : scene.emitters) {
        particles += mostLiveParticles(emitter);
        if (emitter.light > 0) rays += mostLiveParticles(emitter) * static_cast<double>(emitter.rays);
    }
    needAtMost(particles, limits::kLiveParticles, "emitters", "live particles (count, or rate times lifetime)");
    needAtMost(rays, limits::kRays, "emitters", "rays of lights and glowing particles");
}

}  // namespace

void ranges::Range::refuse(double value) const {
    throw FieldError({}, fmt::format("must be from {:.10g} to {:.10g}, not {}", least, most, value));
}

void validate(const Scene& scene) {
    Checker checker(scene);
    describe(checker, scene);
    checkTotals(scene);
    validateAnimation(scene);
}

}  // namespace cellray
