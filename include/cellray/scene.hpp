// The scene model. x runs right and y down, angles are degrees from +x toward +y, lengths are in any one
// unit, wavelengths in nanometres and times in seconds.
#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cellray {

using Vec2 = glm::dvec2;
using Color = glm::dvec3;  ///< Linear RGB with sRGB's primaries.

namespace limits {
inline constexpr std::uint64_t kFileBytes = std::uint64_t{256} << 20;
inline constexpr int kNesting = 64;
inline constexpr std::uint64_t kRays = 4'000'000'000;
inline constexpr std::uint32_t kBounces = 1'000'000;
inline constexpr std::uint64_t kShapeEdges = 1'000'000;
inline constexpr std::uint64_t kLiveParticles = 16'000'000;
inline constexpr int kPictureSide = 16'384;
inline constexpr int kCellsSide = 8'192;
inline constexpr int kPaints = 255;
inline constexpr std::uint32_t kBins = 1'000'000;  ///< Of all detectors together.
}  // namespace limits

struct Rect {
    Vec2 origin{0, 0};  ///< The top left corner.
    Vec2 size{16, 9};
    bool operator==(const Rect&) const = default;
};

struct World {
    Rect bounds;
    std::optional<std::string> edges;  ///< The material of the four walls; none is open.
    bool operator==(const World&) const = default;
};

enum class MaterialType : std::uint8_t { mirror, glass, absorber, diffuse, splitter, idealLens, idealMirror };

/// Whether a material of that type can be a filter.
inline bool takesBand(MaterialType type) {
    using enum MaterialType;
    return type == mirror || type == idealMirror || type == splitter || type == absorber;
}

/// The wavelengths that a filter acts on, ends included.
struct Band {
    double from = 0;
    double to = 0;
    bool outside = false;  ///< Acts on all the others instead.
    bool operator==(const Band&) const = default;
};

/// Each type reads only its own fields.
struct Material {
    MaterialType type = MaterialType::mirror;
    double reflectance = 1;      ///< mirror: the intensity kept. splitter: the share of rays turned.
    double index = 1.5;          ///< glass, at 587.56 nm.
    std::optional<double> abbe;  ///< glass; none has no dispersion.
    double absorption = 0;       ///< glass, per unit of length.
    double albedo = 0.8;         ///< diffuse.
    double focalLength = 1;      ///< idealLens, idealMirror.
    std::optional<Band> band;    ///< mirror, idealMirror, splitter, absorber; on shapes only.
    double restitution = 1;      ///< For particles.
    bool operator==(const Material&) const = default;
};

/// One entry of the painted cells' legend.
struct Paint {
    std::string symbol;  ///< One character, in UTF-8.
    std::string material;
    bool operator==(const Paint&) const = default;
};

/// The image file that cells were read from, which writeScene refers to while they are unchanged. It is not
/// part of their value, so all references compare equal.
struct CellImageReference {
    std::shared_ptr<const struct CellImage> source;  ///< Null if there is none.
    bool operator==(const CellImageReference&) const { return true; }
};

/// Square cells laid from the world's origin. Those that the grid does not reach are empty.
struct Cells {
    double size = 1;
    std::vector<Paint> legend;
    int columns = 0;
    int rows = 0;
    std::vector<std::uint8_t> grid;  ///< Row by row: 0 is empty, and k is legend[k - 1].
    CellImageReference image{};
    bool operator==(const Cells&) const = default;
};

struct Segment {
    Vec2 from{};
    Vec2 to{};
    bool operator==(const Segment&) const = default;
};

struct Corner {
    Vec2 at{};
    std::optional<Vec2> through;  ///< Bends the edge to the next corner into an arc.
    bool operator==(const Corner&) const = default;
};

struct Polygon {
    std::vector<Corner> corners;
    bool operator==(const Polygon&) const = default;
};

struct Circle {
    Vec2 center{};
    double radius = 1;
    bool operator==(const Circle&) const = default;
};

struct Arc {
    Vec2 from{};
    Vec2 through{};
    Vec2 to{};
    bool operator==(const Arc&) const = default;
};

struct Parabola {
    Vec2 from{};  ///< With `to`, the ends of a chord at right angles to the axis.
    Vec2 vertex{};
    Vec2 to{};
    bool operator==(const Parabola&) const = default;
};

struct Lens {
    Vec2 center{};
    double angle = 0;  ///< Of the axis.
    double diameter = 1;
    double thickness = 0.25;        ///< On the axis.
    std::array<double, 2> radii{};  ///< Positive has its centre further along the axis; 0 is flat.
    bool operator==(const Lens&) const = default;
};

using Geometry = std::variant<Segment, Polygon, Circle, Arc, Parabola, Lens>;

/// Glass fills its shape; any other material is a two-sided outline.
struct Shape {
    Geometry geometry;
    std::string material = "mirror";
    bool operator==(const Shape&) const = default;
};

struct Wavelength {
    double nanometres = 550;
    bool operator==(const Wavelength&) const = default;
};

/// Light from 380 to 780 nm.
struct Spectrum {
    std::optional<double> kelvin;  ///< A black body; none is white.
    bool operator==(const Spectrum&) const = default;
};

using Emission = std::variant<Color, Wavelength, Spectrum>;

enum class LightType : std::uint8_t { point, beam };

struct Light {
    LightType type = LightType::point;
    Vec2 position{};
    double angle = 0;
    double spread = 360;  ///< 0 is a laser, or a parallel beam.
    double width = 0;     ///< beam.
    double power = 1;
    std::optional<std::uint64_t> rays;  ///< None shares the scene's rays by power.
    Emission emission = Color{1, 1, 1};
    bool operator==(const Light&) const = default;
};

struct Detector {
    std::string name;
    Vec2 from{};
    Vec2 to{};
    std::uint32_t bins = 1;
    /// The width of each bin but the last, which covers the remainder. None makes all bins equal.
    std::optional<double> binSize = std::nullopt;
    bool operator==(const Detector&) const = default;
};

enum class Coloring : std::uint8_t { emitter, speed, age };

struct Emitter {
    Vec2 position{};
    double angle = 0;
    double spread = 0;
    double speed = 0;
    std::optional<std::uint64_t> count;  ///< None is 1, or endless with both a rate and a lifetime.
    std::optional<double> rate;          ///< Particles a second; none starts them all at time 0.
    std::optional<double> lifetime;
    double radius = 0;
    double drag = 0;
    double restitution = 1;
    Color color{1, 1, 1};
    Coloring colorBy = Coloring::emitter;
    double trail = 0;          ///< Seconds of flight drawn behind each sprite.
    double light = 0;          ///< The power of each live particle as a point light.
    std::uint64_t rays = 256;  ///< Of each such light.
    bool operator==(const Emitter&) const = default;
};

enum class Alignment : std::uint8_t { left, center, right };

struct Label {
    std::string text;   ///< May have several lines.
    Vec2 position{};    ///< On the first line's baseline.
    double size = 0.4;  ///< The font's size, as a length in the world.
    double angle = 0;
    Color color{1, 1, 1};
    Alignment align = Alignment::left;  ///< Which part of each line is level with `position`.
    bool operator==(const Label&) const = default;
};

struct Keyframe {
    double time = 0;
    std::vector<double> value;  ///< One number for each of the target's.
    bool operator==(const Keyframe&) const = default;
};

/// Moves one field linearly from key to key, and holds it before the first and after the last.
struct Track {
    std::string target;  ///< As in the file: "lights[0].position", "view.size".
    std::vector<Keyframe> keys;
    bool operator==(const Track&) const = default;
};

struct Scene {
    World world;
    std::map<std::string, Material> materials;  ///< These come before built-in ones of the same name.
    Cells cells;
    std::vector<Shape> shapes;
    std::vector<Light> lights;
    std::vector<Detector> detectors;
    std::vector<Emitter> emitters;
    std::vector<Label> labels;
    std::vector<Track> animation;
    std::uint64_t rays = 100'000;
    std::optional<std::uint32_t> bounces;  ///< None is automatic; see Tracer::getBounceLimit.
    double decay = 0;                      ///< Per unit of length.
    Vec2 gravity{0, 9.81};
    std::uint32_t seed = 0;
    std::optional<double> lightSpeed;  ///< Shows rays only up to the optical length lightSpeed * time.
    std::optional<Rect> view;          ///< What pictures show; none is the whole world.
    std::optional<double> exposure;    ///< Multiplies fluence before the tone curve; none is automatic.
    bool operator==(const Scene&) const = default;
};

/// The materials that exist without being declared.
const std::map<std::string, Material>& builtInMaterials();

/// The declared or built-in material of that name. Throws InputError if there is none.
const Material& findMaterial(const Scene& scene, const std::string& name);

/// Throws InputError, naming the field as a file would, unless the scene can be traced.
void validate(const Scene& scene);

/// If a shape or detector lies wholly outside the world, grows the world to contain the scene's objects with a
/// margin, as reading a file with no `world` does. Painted cells keep their positions. Returns false, and
/// changes nothing, if that world would exceed the limits. Throws InputError if the scene is not valid.
bool fitWorld(Scene& scene);

/// Sets every animated field to its value at `time`.
void animate(Scene& scene, double time);

}  // namespace cellray
