// What each type of object becomes.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/detector_bins.hpp"
#include "scene/fields.hpp"
#include "scene/import/draft.hpp"
#include "scene/import/values.hpp"
#include "support/plane.hpp"

namespace cellray::ray_optics {
namespace {

using namespace ranges;

Segment lineOf(Json object) { return {pointAt(object, "p1"), pointAt(object, "p2")}; }

Circle circleOf(Json object) {
    const auto [center, rim] = lineOf(object);
    return {center, distance(center, rim)};
}

double brightnessOf(Json object, double usual = 0.5) { return numberAt(object, "brightness", usual, kAmount); }

void addLight(Json object, Draft& draft, Light light) {
    if (light.power == 0 && brightnessOf(object) > 0)
        draft.remark("a light has power 0, because it emits no ray at the file's ray density");
    light.emission = draft.rayColor;
    if (draft.colors) {
        const double wavelength = numberAt(object, "wavelength", 540, kWavelength);
        light.emission = Wavelength{wavelength};
        if (wavelength < 380 || wavelength > 780)
            draft.remark("light outside 380 to 780 nm is traced but cannot be seen");
    }
    draft.scene.lights.push_back(light);
}

void addSingleRay(Json object, Draft& draft) {
    const auto [from, to] = lineOf(object);
    const double power = brightnessOf(object, 1);
    addLight(object, draft,
             {.position = from, .angle = computeAngle(to - from), .spread = 0, .power = power, .rays = 1});
}

void addPointSource(Json object, Draft& draft) {
    addLight(object, draft, makePointSource(pointOf(object), brightnessOf(object), draft.emission));
}

void addAngleSource(Json object, Draft& draft) {
    const auto [from, to] = lineOf(object);
    const double spread = std::clamp(numberAt(object, "emisAngle", 36.001), 0.0, 360.0);
    const double firstAngle = computeAngle(to - from) - (flagAt(object, "symmetric", true) ? spread / 2 : 0);
    addLight(object, draft, makeAngleSource(from, firstAngle, spread, brightnessOf(object), draft.emission));
}

void addBeam(Json object, Draft& draft) {
    const BeamParameters beam{.line = lineOf(object),
                              .brightness = brightnessOf(object),
                              .spread = std::clamp(numberAt(object, "emisAngle", 0), 0.0, 360.0),
                              .lambertian = flagAt(object, "lambert"),
                              .random = flagAt(object, "random")};
    if (beam.lambertian && beam.spread > 0)
        draft.remark("a Lambertian beam keeps its power, but shines evenly over its spread");
    addLight(object, draft, makeBeam(beam, draft.emission));
}

Material filtered(Json object, const Draft& draft, Material material) {
    if (!draft.colors || !flagAt(object, "filter")) return material;
    const double middle = numberAt(object, "wavelength", 540, kAmount);
    const double reach = numberAt(object, "bandwidth", 10, kAmount);
    if (middle > 0)
        material.band = Band{std::max(0.0, middle - reach), middle + reach, flagAt(object, "invert")};
    return material;
}

void addSurface(Json object, Draft& draft, Geometry geometry, MaterialType type) {
    draft.addShape(std::move(geometry), filtered(object, draft, {.type = type}));
}

void addMirror(Json object, Draft& draft) { addSurface(object, draft, lineOf(object), MaterialType::mirror); }
void addBlocker(Json object, Draft& draft) {
    addSurface(object, draft, lineOf(object), MaterialType::absorber);
}

void addCircleBlocker(Json object, Draft& draft) {
    addSurface(object, draft, circleOf(object), MaterialType::absorber);
}

void addAperture(Json object, Draft& draft) {
    addSurface(object, draft, Segment{pointAt(object, "p1"), pointAt(object, "p3")}, MaterialType::absorber);
    addSurface(object, draft, Segment{pointAt(object, "p2"), pointAt(object, "p4")}, MaterialType::absorber);
}

template <class Curve>
void addCurvedMirror(Json object, Draft& draft) {
    if (!has(object, "p3")) return draft.remark("left out, being unfinished");
    const auto [from, to] = lineOf(object);
    const auto middle = bend(from, pointAt(object, "p3"), to);
    addSurface(object, draft, middle ? Geometry(Curve{from, *middle, to}) : Segment{from, to},
               MaterialType::mirror);
}

template <MaterialType Type>
void addIdeal(Json object, Draft& draft) {
    const double focalLength =
        std::clamp(numberAt(object, "focalLength", 100, {-HUGE_VAL, HUGE_VAL}), -kHuge, kHuge);
    if (std::abs(focalLength) < kTiny) object.at("focalLength").fail("must not be 0");
    const Material material{.type = Type, .focalLength = focalLength};
    draft.addShape(lineOf(object), takesBand(Type) ? filtered(object, draft, material) : material);
}

void addBeamSplitter(Json object, Draft& draft) {
    const Material splitter{.type = MaterialType::splitter,
                            .reflectance = 1 - numberAt(object, "transRatio", 0.5, kShare)};
    draft.addShape(lineOf(object), filtered(object, draft, splitter));
}

void addDetector(Json object, Draft& draft) {
    const auto [from, to] = lineOf(object);
    Detector detector{fmt::format("detector {}", draft.scene.detectors.size() + 1), from, to};
    if (flagAt(object, "irradMap")) {
        detector.binSize = numberAt(object, "binSize", 1, kPositive);
        const double binCount = std::ceil(computeLengthInBins(detector));
        detector.bins = static_cast<std::uint32_t>(std::clamp(binCount, 1.0, kBins.most));
        if (binCount > kBins.most) {
            detector.binSize.reset();
            draft.remark(
                fmt::format("a detector's bins are wider than binSize, as the limit is {}", kBins.most));
        }
    }
    if (!flagAt(object, "twoSided", true)) draft.remark("a one-sided detector counts light from both sides");
    draft.scene.detectors.push_back(std::move(detector));
}

Cauchy curveOf(Json object, const Draft& draft) {
    return {numberAt(object, "refIndex", 1.5, kIndex), draft.colors ? numberAt(object, "cauchyB", 0.004) : 0};
}

void addGlassShape(Json object, Draft& draft, std::optional<Geometry> outline) {
    if (!outline) return draft.remark("left out, having no shape that can exist");
    if (flagAt(object, "partialReflect", true))
        draft.remark("glass refracts without its faint partial reflection");
    draft.glass.push_back({std::move(*outline), curveOf(object, draft), draft.object});
}

void addCircleGlass(Json object, Draft& draft) { addGlassShape(object, draft, circleOf(object)); }

void addPlaneGlass(Json object, Draft& draft) {
    const Segment line = lineOf(object);
    addGlassShape(object, draft, distance(line.from, line.to) < kTiny ? std::nullopt : std::optional(line));
}

void addGlass(Json object, Draft& draft) {
    if (flagAt(object, "notDone")) return draft.remark("left out, being unfinished");
    addGlassShape(object, draft, has(object, "path") ? polygonOfPath(object.at("path")) : std::nullopt);
}

void addSphericalLens(Json object, Draft& draft) {
    if (has(object, "path")) return addGlass(object, draft);
    addGlassShape(object, draft, polygonOfLens(object, curveOf(object, draft)));
}

void addTextLabel(Json object, Draft& draft) {
    std::string_view text = textAt(object, "text", "");
    if (text.starts_with("{{") && text.ends_with("}}")) {
        text = text.substr(2, text.size() - 4);
        draft.remark("a label shows its translation key, because the file does not hold its text");
    }
    const double size = std::max(1e-6, numberAt(object, "fontSize", 24));
    // Our font is a quarter wider than the usual one there, and the point is at the foot of the descenders.
    Label label{.text = std::string(text), .size = size / 1.25, .angle = -numberAt(object, "angle", 0)};
    label.position = pointOf(object) - perpendicular(directionOf(label.angle)) * (size / 4);
    const std::string_view alignment = textAt(object, "alignment", "left");
    if (alignment == "center") label.align = Alignment::center;
    if (alignment == "right") label.align = Alignment::right;
    if (!text.empty()) draft.scene.labels.push_back(std::move(label));
}

void addCropBox(Json object, Draft& draft) {
    Box box;
    for (const char* corner : {"p1", "p4"}) box.addPoint(pointAt(object, corner));
    if (!draft.scene.view && box.size().x > 0 && box.size().y > 0) draft.scene.view = Rect{box.low, box.size()};
}

void addDecoration(Json object, Draft& draft) { ++draft.decorations[std::string(object.at("type").text())]; }

struct ObjectType {
    void (*add)(Json, Draft&);
    bool affectsLight = true;
};

const std::map<std::string_view, ObjectType>& objectTypes() {
    static const std::map<std::string_view, ObjectType> types{
        {"SingleRay", {addSingleRay}},
        {"Beam", {addBeam}},
        {"PointSource", {addPointSource}},
        {"AngleSource", {addAngleSource}},
        {"Mirror", {addMirror}},
        {"ArcMirror", {addCurvedMirror<Arc>}},
        {"ParabolicMirror", {addCurvedMirror<Parabola>}},
        {"IdealMirror", {addIdeal<MaterialType::idealMirror>}},
        {"IdealLens", {addIdeal<MaterialType::idealLens>}},
        {"BeamSplitter", {addBeamSplitter}},
        {"Blocker", {addBlocker}},
        {"CircleBlocker", {addCircleBlocker}},
        {"Aperture", {addAperture}},
        {"Detector", {addDetector}},
        {"Glass", {addGlass}},
        {"CircleGlass", {addCircleGlass}},
        {"PlaneGlass", {addPlaneGlass}},
        {"SphericalLens", {addSphericalLens}},
        {"TextLabel", {addTextLabel, false}},
        {"CropBox", {addCropBox, false}},
        {"Ruler", {addDecoration, false}},
        {"Protractor", {addDecoration, false}},
        {"LineArrow", {addDecoration, false}},
        {"Drawing", {addDecoration, false}},
        {"Handle", {addDecoration, false}},
    };
    return types;
}

/// A later release may add an option that changes the light.
void remarkOnUnknownFields(Json object, Draft& draft) {
    static constexpr auto kKnown =
        std::to_array<std::string_view>({"type",      "name",        "locked",
                                         "x",         "y",           "p1",
                                         "p2",        "p3",          "p4",
                                         "path",      "notDone",     "defBy",
                                         "params",    "brightness",  "wavelength",
                                         "emisAngle", "symmetric",   "lambert",
                                         "random",    "filter",      "invert",
                                         "bandwidth", "focalLength", "transRatio",
                                         "refIndex",  "cauchyB",     "partialReflect",
                                         "irradMap",  "binSize",     "twoSided"});
    for (const Json field : object.members()) {
        if (std::ranges::find(kKnown, field.key()) != kKnown.end()) continue;
        return draft.remark(fmt::format("the unknown field {} has no effect", quote(field.key())));
    }
}

void addControlPoints(Json object, Box& extent) {
    if (has(object, "x")) extent.addPoint(pointOf(object));
    for (const char* key : {"p1", "p2", "p3", "p4"}) {
        if (has(object, key)) extent.addPoint(pointAt(object, key));
    }
    if (!has(object, "path")) return;
    for (const Json point : object.at("path").items()) extent.addPoint(pointOf(point));
}

}  // namespace

void Draft::addShape(Geometry geometry, const Material& material) {
    const Band band = material.band.value_or(Band{-1, -1});
    std::string& name = materialNames_[{static_cast<double>(material.type), material.reflectance,
                                        material.index, material.abbe.value_or(0), material.focalLength,
                                        band.from, band.to, band.outside ? 1.0 : 0.0}];
    if (name.empty()) {
        const auto& builtIn = builtInMaterials();
        const auto same =
            std::ranges::find_if(builtIn, [&](const auto& named) { return named.second == material; });
        name = same != builtIn.end()
                   ? same->first
                   : fmt::format("{}_{}", fields::kTypes<Material>.at(fields::typeOf(material)),
                                 scene.materials.size() + 1);
        if (same == builtIn.end()) scene.materials[name] = material;
    }
    scene.shapes.push_back({std::move(geometry), name});
}

std::string addObject(Json object, Draft& draft) {
    const std::string_view name = object.at("type").text();
    const auto type = objectTypes().find(name);
    if (type == objectTypes().end()) return "an object of type " + quote(name);
    if (numberAt(object, "refIndex", 1) <= 0) return fmt::format("a {} with no positive index", name);
    addControlPoints(object, draft.extent);
    if (type->second.affectsLight) remarkOnUnknownFields(object, draft);
    type->second.add(object, draft);
    return "";
}

}  // namespace cellray::ray_optics
