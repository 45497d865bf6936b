// The scene file's fields, described once. Reading, writing, checking, animation and the JSON Schema are each
// a visitor `v` of these descriptions, with three calls:
//
//     v.required(key, value, rule, help)
//     v.optional(key, value, rule, help)             a std::optional, list or map; empty when left out
//     v.optional(key, value, usual, rule, help)      `usual` when left out
#pragma once

#include <cellray/scene.hpp>
#include <concepts>

#include "scene/detector_bins.hpp"
#include "scene/field_error.hpp"
#include "scene/ranges.hpp"

namespace cellray::fields {

using namespace ranges;

inline constexpr int kVersion = 1;

/// Rules other than a Range.
struct Plain {};
struct MaterialName {};

/// T, const or not: one description serves the visitors that change a record and those that only look.
template <class Record, class T>
concept A = std::same_as<std::remove_const_t<Record>, T>;

/// Puts back a member that the file spells as other fields.
template <class T, class Value>
void store(T& member, Value&& value) {
    if constexpr (!std::is_const_v<T>) member = std::forward<Value>(value);
}

/// The names of a record's `type`, in the order of its enum or variant.
template <class Record>
inline constexpr std::array<std::string_view, 0> kTypes{};
template <>
inline constexpr auto kTypes<Material> = std::to_array<std::string_view>({"mirror", "glass", "absorber",
                                                                          "diffuse", "splitter", "ideal_lens",
                                                                          "ideal_mirror"});
template <>
inline constexpr auto kTypes<Shape> = std::to_array<std::string_view>({"segment", "polygon", "circle", "arc",
                                                                       "parabola", "lens"});
template <>
inline constexpr auto kTypes<Light> = std::to_array<std::string_view>({"point", "beam"});
static_assert(kTypes<Shape>.size() == std::variant_size_v<Geometry>);

/// The names of an enum's values, in order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> kChoices{};
template <>
inline constexpr auto kChoices<Coloring> = std::to_array<std::string_view>({"emitter", "speed", "age"});
template <>
inline constexpr auto kChoices<Alignment> = std::to_array<std::string_view>({"left", "center", "right"});

template <class Enum>
concept Choice = std::is_enum_v<Enum>;

template <class Record>
concept Typed = !kTypes<Record>.empty();

std::size_t typeOf(const Typed auto& record) { return static_cast<std::size_t>(record.type); }
inline std::size_t typeOf(const Shape& shape) { return shape.geometry.index(); }

void setType(Typed auto& record, std::size_t type) { record.type = static_cast<decltype(record.type)>(type); }
template <std::size_t Type = 0>
void setType(Shape& shape, std::size_t type) {
    if (type == Type) shape.geometry.emplace<Type>();
    if constexpr (Type + 1 < kTypes<Shape>.size()) setType<Type + 1>(shape, type);
}

void describeBand(auto& v, auto& band) {
    std::array<std::optional<Vec2>, 2> ends;
    if (band) ends.at(band->outside) = Vec2{band->from, band->to};
    v.optional("band", ends[0], kAmount, "Acts only on wavelengths [from, to], in nm.");
    v.optional("outside_band", ends[1], kAmount, "Acts only on wavelengths outside [from, to], in nm.");
    if (ends[0] && ends[1]) throw FieldError({}, R"(give "band" or "outside_band", not both)");
    for (const bool outside : {false, true}) {
        if (const auto& given = ends.at(outside)) store(band, Band{given->x, given->y, outside});
    }
}

void describe(auto& v, A<Material> auto& material) {
    switch (material.type) {
        case MaterialType::mirror:
            v.optional("reflectance", material.reflectance, 1.0, kShare, "The share of intensity kept.");
            break;
        case MaterialType::glass:
            v.optional("index", material.index, 1.5, kIndex, "The refractive index at 587.56 nm.");
            v.optional("abbe", material.abbe, kSigned, "The Abbe number: the lower, the more dispersion.");
            v.optional("absorption", material.absorption, 0.0, kAmount, "Loss per unit of length.");
            break;
        case MaterialType::absorber: break;
        case MaterialType::diffuse:
            v.optional("albedo", material.albedo, 0.8, kShare, "The share of intensity kept.");
            break;
        case MaterialType::splitter:
            v.optional("reflectance", material.reflectance, 0.5, kShare, "The share of rays reflected.");
            break;
        case MaterialType::idealLens:
        case MaterialType::idealMirror:
            v.required("focal_length", material.focalLength, kSigned, "Positive focuses.");
            break;
    }
    if (takesBand(material.type)) describeBand(v, material.band);
    v.optional("restitution", material.restitution, 1.0, kShare, "How well particles bounce off it.");
}

void describe(auto& v, A<Segment> auto& segment) {
    v.required("from", segment.from, kSigned, "One end.");
    v.required("to", segment.to, kSigned, "The other end.");
}

void describe(auto& v, A<Polygon> auto& polygon) {
    v.required("points", polygon.corners, kSigned, R"(Corners; {"through": [x, y]} after one bends its edge.)");
}

void describe(auto& v, A<Circle> auto& circle) {
    v.required("center", circle.center, kSigned, "The centre.");
    v.required("radius", circle.radius, kAmount, "The radius.");
}

void describe(auto& v, A<Arc> auto& arc) {
    v.required("from", arc.from, kSigned, "One end.");
    v.required("through", arc.through, kSigned, "Any point between the ends.");
    v.required("to", arc.to, kSigned, "The other end.");
}

void describe(auto& v, A<Parabola> auto& parabola) {
    v.required("from", parabola.from, kSigned, "One end of a chord at right angles to the axis.");
    v.required("vertex", parabola.vertex, kSigned, "The tip.");
    v.required("to", parabola.to, kSigned, "The chord's other end.");
}

void describe(auto& v, A<Lens> auto& lens) {
    v.required("center", lens.center, kSigned, "Midway between the faces, on the axis.");
    v.optional("angle", lens.angle, 0.0, kSigned, "Of the axis, in degrees.");
    v.required("diameter", lens.diameter, kAmount, "Across the axis.");
    v.required("thickness", lens.thickness, kAmount, "On the axis.");
    v.required("radii", lens.radii, kCurvatureRadius,
               "Positive has its centre further along the axis; 0 is flat.");
}

void describe(auto& v, A<Shape> auto& shape) {
    std::visit([&](auto& geometry) { describe(v, geometry); }, shape.geometry);
    v.required("material", shape.material, MaterialName{}, "A declared or built-in material.");
}

void describeEmission(auto& v, auto& emission) {
    std::optional<Color> color;
    std::optional<double> wavelength;
    std::optional<Spectrum> spectrum;
    if (const auto* rgb = std::get_if<Color>(&emission); rgb && *rgb != Color(1)) color = *rgb;
    if (const auto* line = std::get_if<Wavelength>(&emission)) wavelength = line->nanometres;
    if (const auto* broad = std::get_if<Spectrum>(&emission)) spectrum = *broad;
    v.optional("color", color, kChannel,
               R"(Linear RGB, or sRGB as "#rrggbb"; white if nothing else is given.)");
    v.optional("wavelength", wavelength, kWavelength, "In nm.");
    v.optional("spectrum", spectrum, kKelvin, R"("white", or a black body's temperature in kelvin.)");
    if ((color && wavelength) || (color && spectrum) || (wavelength && spectrum)) {
        throw FieldError({}, R"(a light takes only one of "color", "wavelength" and "spectrum")");
    }
    if (color) store(emission, *color);
    if (wavelength) store(emission, Wavelength{*wavelength});
    if (spectrum) store(emission, *spectrum);
}

void describe(auto& v, A<Light> auto& light) {
    const bool beam = light.type == LightType::beam;
    v.required("position", light.position, kSigned, "Where it is; a beam's middle.");
    v.optional("angle", light.angle, 0.0, kSigned, "Degrees from +x toward +y.");
    if (beam) v.required("width", light.width, kAmount, "Across the beam.");
    v.optional("spread", light.spread, beam ? 0.0 : 360.0, kSpread, "The whole fan, in degrees.");
    v.optional("power", light.power, 1.0, kAmount, "Of all its rays together.");
    v.optional("rays", light.rays, kRays, "Its own count, in place of a share of the scene's.");
    describeEmission(v, light.emission);
}

void describe(auto& v, A<Detector> auto& detector) {
    v.required("name", detector.name, Plain{}, "Names its readings.");
    v.required("from", detector.from, kSigned, "The end where bin 0 is.");
    v.required("to", detector.to, kSigned, "The other end.");
    v.optional("bin_size", detector.binSize, kPositive, "The width of each bin but the last.");
    v.optional("bins", detector.bins, computeDefaultBinCount(detector), kBins,
               "Parts that are read apart; equal, unless there is a bin_size.");
}

void describe(auto& v, A<Emitter> auto& emitter) {
    v.required("position", emitter.position, kSigned, "Where particles start.");
    v.optional("angle", emitter.angle, 0.0, kSigned, "Degrees from +x toward +y.");
    v.optional("spread", emitter.spread, 0.0, kSpread, "The whole fan, in degrees.");
    v.required("speed", emitter.speed, kAmount, "Length per second at the start.");
    v.optional("count", emitter.count, kCount, "Left out, 1; or endless with a rate and a lifetime.");
    v.optional("rate", emitter.rate, kPositive, "Particles a second. Left out, all start at time 0.");
    v.optional("lifetime", emitter.lifetime, kPositive, "In seconds.");
    v.optional("radius", emitter.radius, 0.0, kAmount, "Of each particle.");
    v.optional("drag", emitter.drag, 0.0, kAmount, "Per second.");
    v.optional("restitution", emitter.restitution, 1.0, kShare, "How well its particles bounce.");
    v.optional("color", emitter.color, Color(1), kChannel,
               R"(Linear RGB, above 1 only with a light; or sRGB as "#rrggbb".)");
    v.optional("color_by", emitter.colorBy, Coloring::emitter, Plain{}, "What a sprite's colour shows.");
    v.optional("trail", emitter.trail, 0.0, kAmount, "Seconds of flight drawn behind each sprite.");
    v.optional("light", emitter.light, 0.0, kAmount, "The power of each particle as a point light.");
    v.optional("rays", emitter.rays, std::uint64_t{256}, kRays, "Of each such light.");
}

void describe(auto& v, A<Label> auto& label) {
    v.required("text", label.text, Plain{}, "May have several lines.");
    v.required("position", label.position, kSigned, "On the first line's baseline.");
    v.optional("align", label.align, Alignment::left, Plain{}, "Which part of each line is at the position.");
    v.optional("size", label.size, 0.4, kPositive, "The font's size, as a length in the world.");
    v.optional("angle", label.angle, 0.0, kSigned, "Degrees from +x toward +y.");
    v.optional("color", label.color, Color(1), kShare, R"(Linear RGB, or sRGB as "#rrggbb".)");
}

void describe(auto& v, A<Keyframe> auto& key) {
    v.required("time", key.time, kSigned, "In seconds.");
    v.required("value", key.value, Plain{},
               R"(As the target is written: a number, a list of numbers, or "#rrggbb".)");
}

void describe(auto& v, A<Track> auto& track) {
    v.required("target", track.target, Plain{}, R"(Such as "lights[0].position" or "view.size".)");
    v.required("keys", track.keys, Plain{}, "In order of time.");
}

void describe(auto& v, A<Rect> auto& rect) {
    v.optional("origin", rect.origin, Vec2(0), kSigned, "The top left corner.");
    v.required("size", rect.size, kPositive, "Width and height.");
}

void describe(auto& v, A<World> auto& world) {
    v.optional("origin", world.bounds.origin, Vec2(0), kSigned, "The top left corner.");
    std::optional<Vec2> size = world.bounds.size;
    v.optional("size", size, kPositive, "Width and height. Left out, [16, 9].");
    store(world.bounds.size, size.value_or(Rect{}.size));
    std::string edges = world.edges.value_or("open");
    v.optional("edges", edges, std::string("open"), MaterialName{}, R"("open", or the walls' material.)");
    store(world.edges, lowerCase(edges) == "open" ? std::nullopt : std::optional(edges));
}

void describe(auto& v, A<Scene> auto& scene) {
    // Materials come first, because other fields name them.
    v.optional("materials", scene.materials, Plain{}, "Materials by name.");
    // Always written, because a file with no world has it fitted to the objects.
    std::optional<World> world = scene.world;
    v.optional("world", world, Plain{},
               "Where light travels. Left out, 16 x 9, grown if an object is outside.");
    store(scene.world, world.value_or(World{}));
    v.optional("view", scene.view, Plain{}, "What pictures show. Left out, the whole world.");
    v.optional("exposure", scene.exposure, kExposure, "Multiplies the light. Left out, automatic.");
    v.optional("rays", scene.rays, std::uint64_t{100'000}, kRays,
               "Shared by power among lights with no count.");
    v.optional("bounces", scene.bounces, kBounces, "The most surface events of a ray. Left out, automatic.");
    v.optional("decay", scene.decay, 0.0, kAmount, "Loss per unit of length, everywhere.");
    v.optional("light_speed", scene.lightSpeed, kPositive, "Length per second, to show light in flight.");
    v.optional("gravity", scene.gravity, Vec2(0, 9.81), kSigned, "The acceleration of particles.");
    v.optional("seed", scene.seed, std::uint32_t{0}, kSeed, "Chooses the random numbers.");
    v.optional("cells", scene.cells, Cells{}, Plain{}, "Square cells painted from the world's origin.");
    v.optional("shapes", scene.shapes, Plain{}, "Glass fills its shape; other materials are outlines.");
    v.optional("lights", scene.lights, Plain{}, "Sources of rays.");
    v.optional("detectors", scene.detectors, Plain{}, "Lines that count the power crossing them.");
    v.optional("emitters", scene.emitters, Plain{}, "Sources of particles.");
    v.optional("labels", scene.labels, Plain{}, "Text drawn over the picture.");
    v.optional("animation", scene.animation, Plain{}, "Fields that move from key to key.");
}

/// The base of a visitor that treats every field alike, in its `field(key, value, rule)`.
template <class Visitor>
struct EveryField {
    void required(std::string_view key, auto& value, auto rule, std::string_view /*help*/) {
        static_cast<Visitor*>(this)->field(key, value, rule);
    }
    void optional(std::string_view key, auto& value, auto rule, std::string_view help) {
        required(key, value, rule, help);
    }
    void optional(std::string_view key, auto& value, const auto& /*usual*/, auto rule, std::string_view help) {
        required(key, value, rule, help);
    }

private:
    EveryField() = default;
    friend Visitor;
};

}  // namespace cellray::fields
