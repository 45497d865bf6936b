#include "edit/form.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/transform.hpp"
#include "scene/outline.hpp"
#include "support/plane.hpp"

namespace cellray::edit {
namespace {

using Role = Handle::Role;

constexpr Range kShare{0, 1};
constexpr Range kWavelength{380, 780, false, " nm"};
constexpr Range kCount{1, 1e6, true, "", 1000};

Range lengths(Scale scale) { return {scale.world / 1000, scale.world, true}; }
Range signedLengths(Scale scale) { return {-scale.world, scale.world}; }

void addPoint(Form& form, std::string name, Vec2& point, std::optional<Vec2> pivot = {}) {
    form.fields.push_back({std::move(name), Place{&point}});
    form.handles.push_back({Role::point, point, [&point](Vec2 to) { point = to; }, pivot});
}

void addEnds(Form& form, Vec2& from, Vec2& to) {
    addPoint(form, "From", from, to);
    addPoint(form, "To", to, from);
}

void addPose(Form& form, Vec2& position, double& angle, double reach) {
    form.fields.push_back({"Position", Place{&position}});
    form.fields.push_back({"Angle", Direction{&angle}});
    form.handles.push_back({Role::aim, position + directionOf(angle) * reach,
                            [&](Vec2 to) { angle = tidy(angleOf(to - position)); }, position});
}

/// A length that spans `center` both ways, with a handle at one end.
void addSpan(Form& form, std::string name, double& length, Vec2 center, Vec2 along, Scale scale) {
    form.fields.push_back({std::move(name), &length, lengths(scale)});
    form.handles.push_back({Role::size, center + along * (length / 2),
                            [=, &length](Vec2 to) { length = tidy(2 * std::abs(dot(to - center, along))); }});
}

Form describe(Segment& segment, Scale /*scale*/) {
    Form form{"Segment"};
    addEnds(form, segment.from, segment.to);
    return form;
}

Form describe(Polygon& polygon, Scale /*scale*/) {
    Form form{"Polygon"};
    int number = 0;
    for (Corner& corner : polygon.corners) {
        addPoint(form, fmt::format("Corner {}", ++number), corner.at);
        if (corner.through) addPoint(form, "Through", *corner.through);
    }
    return form;
}

Form describe(Circle& circle, Scale scale) {
    return {"Circle",
            {{"Centre", Place{&circle.center}}, {"Radius", &circle.radius, lengths(scale)}},
            {{Role::size, circle.center + Vec2{circle.radius, 0},
              [&](Vec2 to) { circle.radius = tidy(distance(to, circle.center)); }}}};
}

Form describe(Arc& arc, Scale /*scale*/) {
    Form form{"Arc"};
    addEnds(form, arc.from, arc.to);
    addPoint(form, "Through", arc.through);
    return form;
}

Form describe(Parabola& parabola, Scale /*scale*/) {
    Form form{"Parabola"};
    addEnds(form, parabola.from, parabola.to);
    addPoint(form, "Vertex", parabola.vertex);
    // The vertex has to stay on the axis, which the ends fix.
    const auto normalOf = [&] { return normalize(perpendicular(parabola.to - parabola.from)); };
    const double height = dot(parabola.vertex - parabola.from, normalOf());
    const auto setHeight = [=, &parabola](double to) {
        parabola.vertex = tidy((parabola.from + parabola.to) / 2.0 + normalOf() * to);
    };
    for (Handle& end : form.handles) {
        end.moveTo = [=, moveEnd = end.moveTo](Vec2 to) {
            moveEnd(to);
            setHeight(height);
        };
    }
    form.handles.back().moveTo = [=, &parabola](Vec2 to) { setHeight(dot(to - parabola.from, normalOf())); };
    return form;
}

/// Moves a face's middle along the axis while its rim and the other face stay.
void bulge(Lens& lens, std::size_t face, Vec2 to) {
    const double rim = lens.diameter / 2;
    const double side = face == 0 ? -1 : 1;
    const Vec2 outward = directionOf(lens.angle) * side;
    const double radius = -side * lens.radii.at(face);
    const double sag = radius == 0 ? 0 : rim * std::tan(std::asin(rim / radius) / 2);
    double wanted = std::clamp(sag + dot(to - lens.center, outward) - lens.thickness / 2, -rim, rim);
    if (std::abs(wanted) < rim / 100) wanted = 0;
    lens.radii.at(face) = wanted == 0 ? 0 : -side * (rim * rim + wanted * wanted) / (2 * wanted);
    lens.thickness += wanted - sag;
    lens.center += outward * ((wanted - sag) / 2);
}

Form describe(Lens& lens, Scale scale) {
    Form form{"Lens"};
    const Vec2 axis = directionOf(lens.angle);
    addPose(form, lens.center, lens.angle, lens.thickness / 2 + scale.reach);
    addSpan(form, "Diameter", lens.diameter, lens.center, -perpendicular(axis), scale);
    form.fields.push_back({"Thickness", &lens.thickness, lengths(scale)});
    for (std::size_t face = 0; face < 2; ++face) {
        form.fields.push_back({fmt::format("Radius {}", face + 1), &lens.radii.at(face), signedLengths(scale),
                               "Positive has its centre further along the axis; 0 is flat"});
        form.handles.push_back({Role::size, lens.center + axis * lens.thickness * (face == 0 ? -0.5 : 0.5),
                                [&lens, face](Vec2 to) { bulge(lens, face, to); }});
    }
    return form;
}

Form describe(Shape& shape, Scale scale) {
    return std::visit([&](auto& geometry) { return describe(geometry, scale); }, shape.geometry);
}

void addEmission(Form& form, Emission& emission) {
    static const std::vector<Emission> kStarts{Color{1, 1, 1}, Wavelength{}, Spectrum{}, Spectrum{3000}};
    auto* spectrum = std::get_if<Spectrum>(&emission);
    const bool hot = spectrum != nullptr && spectrum->kelvin;
    form.fields.push_back({"Light", Choice{{"Colour", "One wavelength", "White spectrum", "Black body"},
                                           emission.index() + (hot ? 1 : 0),
                                           [&](std::size_t option) { emission = kStarts.at(option); }}});
    if (auto* color = std::get_if<Color>(&emission)) form.fields.push_back({"Colour", color});
    if (auto* line = std::get_if<Wavelength>(&emission)) {
        form.fields.push_back({"Wavelength", &line->nanometres, kWavelength});
    }
    if (hot) form.fields.push_back({"Temperature", &*spectrum->kelvin, {1000, 20000, true, " K"}});
}

Form describe(Light& light, Scale scale) {
    Form form{light.type == LightType::beam ? "Beam" : light.spread == 0 ? "Laser" : "Lamp"};
    addPose(form, light.position, light.angle, scale.reach);
    if (light.type == LightType::beam) {
        addSpan(form, "Width", light.width, light.position, -perpendicular(directionOf(light.angle)), scale);
    }
    form.fields.push_back({"Spread", &light.spread, kSpread});
    form.fields.push_back({"Power", &light.power, {0.01, 100, true}});
    addEmission(form, light.emission);
    form.fields.push_back({"Own rays", &light.rays, kCount, "Otherwise it shares the scene's rays by power"});
    return form;
}

Form describe(Detector& detector, Scale scale) {
    Form form{"Detector", {{"Name", Text{&detector.name}}}};
    addEnds(form, detector.from, detector.to);
    form.fields.push_back({"Bins", &detector.bins, {1, 1000, true}});
    if (detector.binSize) {
        form.fields.push_back({"Bin size", &detector.binSize, lengths(scale), "Otherwise all bins are equal"});
    }
    return form;
}

Form describe(Emitter& emitter, Scale scale) {
    Form form{"Emitter"};
    addPose(form, emitter.position, emitter.angle, scale.reach);
    const Choice coloring{{"Emitter", "Speed", "Age"},
                          static_cast<std::size_t>(emitter.colorBy),
                          [&](std::size_t option) { emitter.colorBy = static_cast<Coloring>(option); }};
    form.fields.insert(form.fields.end(),
                       {{"Spread", &emitter.spread, kSpread},
                        {"Speed", &emitter.speed, {0, 2 * scale.world}},
                        {"Drag", &emitter.drag, {0, 5}},
                        {"Restitution", &emitter.restitution, kShare},
                        {"Radius", &emitter.radius, {0, scale.world / 40}},
                        {"Count", &emitter.count, kCount},
                        {"Rate", &emitter.rate, {1, 1e5, true, " /s", 100}},
                        {"Lifetime", &emitter.lifetime, {0.1, 60, true, " s", 5}},
                        {"Colour", &emitter.color},
                        {"Colour by", coloring},
                        {"Trail", &emitter.trail, {0, 1, false, " s"}},
                        {"Glow", &emitter.light, {0, 1}, "The power of each particle as a light"}});
    if (emitter.light > 0) form.fields.push_back({"Rays each", &emitter.rays, {1, 1e4, true}});
    return form;
}

Form describe(Label& label, Scale scale) {
    Form form{"Label", {{"Text", Text{&label.text, true}}}};
    addPose(form, label.position, label.angle, scale.reach);
    form.fields.push_back({"Size", &label.size, lengths(scale)});
    form.fields.push_back({"Colour", &label.color});
    return form;
}

void addFilter(Form& form, std::optional<Band>& band) {
    const auto choose = [&band](std::size_t option) {
        const Band old = band.value_or(Band{500, 570});
        band = option == 0 ? std::nullopt : std::optional(Band{old.from, old.to, option == 2});
    };
    const std::size_t chosen = !band ? 0 : band->outside ? 2 : 1;
    form.fields.push_back({"Acts on", Choice{{"All light", "A band", "All but a band"}, chosen, choose}});
    if (!band) return;
    form.fields.push_back({"Band from", &band->from, kWavelength});
    form.fields.push_back({"Band to", &band->to, kWavelength});
}

}  // namespace

Form formOf(Object& object, Scale scale) {
    return std::visit([&](auto& thing) { return describe(thing, scale); }, object);
}

Form formOf(Material& material, Scale scale) {
    const auto choose = [&material](std::size_t option) {
        material = {.type = static_cast<MaterialType>(option), .restitution = material.restitution};
        if (material.type == MaterialType::splitter) material.reflectance = 0.5;
    };
    Form form{
        "Material",
        {{"Type", Choice{{"Mirror", "Glass", "Absorber", "Diffuse", "Splitter", "Ideal lens", "Ideal mirror"},
                         static_cast<std::size_t>(material.type),
                         choose}}}};
    const Field focalLength{"Focal length", &material.focalLength, signedLengths(scale)};
    switch (material.type) {
        case MaterialType::mirror:
        case MaterialType::splitter:
            form.fields.push_back({"Reflectance", &material.reflectance, kShare});
            addFilter(form, material.band);
            break;
        case MaterialType::glass:
            form.fields.push_back({"Index", &material.index, kIndexRange});
            form.fields.push_back(
                {"Abbe no.", &material.abbe, {5, 100, true, "", 30}, "The lower, the more it spreads colours"});
            form.fields.push_back({"Absorption", &material.absorption, {0, 16 / scale.world}});
            break;
        case MaterialType::absorber: addFilter(form, material.band); break;
        case MaterialType::diffuse: form.fields.push_back({"Albedo", &material.albedo, kShare}); break;
        case MaterialType::idealLens: form.fields.push_back(focalLength); break;
        case MaterialType::idealMirror:
            form.fields.push_back(focalLength);
            addFilter(form, material.band);
            break;
    }
    form.fields.push_back({"Restitution", &material.restitution, kShare, "How well particles bounce off it"});
    return form;
}

}  // namespace cellray::edit
