#include "light/brute_force.hpp"

#include <algorithm>
#include <numbers>
#include <span>

namespace cellray {
namespace {

using Point = BruteForce::Point;

constexpr Point kQuarterTurn{0, 1};
constexpr Material kVacuum{.type = MaterialType::glass, .index = 1};

Point pointOf(Vec2 v) { return {v.x, v.y}; }
Point unit(Point p) { return p / std::sqrt(std::norm(p)); }
double dot(Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); }
bool isGlass(const Material* material) { return material != nullptr && material->type == MaterialType::glass; }

double indexOf(const Material& glass, double nanometres) {
    if (!glass.abbe) return glass.index;
    const auto term = [](double wavelength) { return 1 / (wavelength * wavelength); };
    const double meanDispersion = (glass.index - 1) / *glass.abbe;
    return glass.index + meanDispersion * (term(nanometres) - term(587.56)) / (term(486.13) - term(656.27));
}

bool acts(const Material& material, double wavelength) {
    return !material.band ||
           (wavelength >= material.band->from && wavelength <= material.band->to) != material.band->outside;
}

/// `normal` is against the ray, and `offset` runs from the surface's middle to the hit.
void turn(const Material& material, Point normal, Point offset, BruteForce::Step& step) {
    // With the normal as +x, the real part is across the surface and the imaginary part along it.
    Point local = step.direction / normal;
    step.event = Event::reflect;
    switch (material.type) {
        case MaterialType::absorber: step.event = Event::absorb; return;
        case MaterialType::diffuse:
            step = {Event::scatter, step.place, normal, step.arrives, material.albedo};
            return;
        case MaterialType::mirror: step.keeps = material.reflectance; break;
        case MaterialType::idealLens: step.event = Event::refract; [[fallthrough]];
        case MaterialType::idealMirror:
            local = unit({-1, local.imag() / -local.real() - (offset / normal).imag() / material.focalLength});
            break;
        default: break;
    }
    step.direction = normal * (step.event == Event::refract ? local : -std::conj(local));
}

void refract(Point normal, double ratio, BruteForce::Step& step) {
    const Point local = step.direction / normal;
    const double sine = local.imag() * ratio;
    step.event = std::abs(sine) > 1 ? Event::tir : Event::refract;
    step.direction =
        normal * (step.event == Event::tir ? -std::conj(local) : Point{-std::sqrt(1 - sine * sine), sine});
}

}  // namespace

BruteForce::Curve BruteForce::line(Point from, Point to) {
    return {(from + to) / 2.0, to == from ? 1 : unit(to - from), 0, 0, std::abs(to - from) / 2};
}

BruteForce::Curve BruteForce::arc(Point from, Point through, Point to) {
    Curve curve = line(from, to);
    const double half = curve.end.real();
    Point local = (through - curve.origin) / curve.xAxis;
    if (half == 0 || std::abs(local.imag()) < 1e-13 * half) return curve;
    if (local.imag() > 0) curve.xAxis = -curve.xAxis, local = -local;
    const double centre = (std::norm(local) - half * half) / (2 * local.imag());
    const double radius = std::hypot(centre, half);
    const double sag = half * half / (radius + centre);
    return {
        curve.origin - curve.xAxis * kQuarterTurn * sag, curve.xAxis, 0.5 / radius, 0.5 / radius, {half, sag}};
}

std::vector<BruteForce::Curve> BruteForce::curvesOf(const Geometry& geometry) {
    if (const auto* s = std::get_if<Segment>(&geometry)) return {line(pointOf(s->from), pointOf(s->to))};
    if (const auto* a = std::get_if<Arc>(&geometry))
        return {arc(pointOf(a->from), pointOf(a->through), pointOf(a->to))};
    if (const auto* c = std::get_if<Circle>(&geometry)) {
        return {{pointOf(c->center) - kQuarterTurn * c->radius,
                 1,
                 0.5 / c->radius,
                 0.5 / c->radius,
                 {0, 3 * c->radius}}};
    }
    if (const auto* p = std::get_if<Parabola>(&geometry)) {
        const Curve chord = line(pointOf(p->from), pointOf(p->to));
        const double sag = ((chord.origin - pointOf(p->vertex)) / chord.xAxis).imag();
        if (sag == 0) return {chord};
        return {{pointOf(p->vertex),
                 sag > 0 ? chord.xAxis : -chord.xAxis,
                 std::abs(sag) / std::norm(chord.end),
                 0,
                 {chord.end.real(), std::abs(sag)}}};
    }
    std::vector<Curve> curves;
    if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
        const Corner* from = &polygon->corners.back();
        for (const Corner& to : polygon->corners) {
            curves.push_back(arc(pointOf(from->at), pointOf(from->through.value_or(from->at)), pointOf(to.at)));
            from = &to;
        }
        return curves;
    }
    const auto& lens = std::get<Lens>(geometry);
    const auto at = [&](int face, double height) {
        const double r = lens.radii.at(face);
        const double sag = r == 0 ? 0 : r - std::copysign(std::sqrt(r * r - height * height), r);
        return pointOf(lens.center) + std::polar(1.0, lens.angle * std::numbers::pi / 180) *
                                          Point{(face - 0.5) * lens.thickness + sag, height};
    };
    const double rim = lens.diameter / 2;
    return {arc(at(0, -rim), at(0, 0), at(0, rim)), arc(at(1, -rim), at(1, 0), at(1, rim)),
            line(at(0, rim), at(1, rim)), line(at(0, -rim), at(1, -rim))};
}

BruteForce::BruteForce(const Scene& scene)
    : scene_(scene), size_(std::max(scene.world.bounds.size.x, scene.world.bounds.size.y)) {
    for (const Shape& shape : scene.shapes) {
        bodies_.push_back({curvesOf(shape.geometry), &findMaterial(scene, shape.material)});
    }
    const Point origin = pointOf(scene.world.bounds.origin);
    const Point size = pointOf(scene.world.bounds.size);
    for (const Point corner : {origin + size.real(), origin + size - size.real()}) {
        faces_.curves.insert(faces_.curves.end(), {line(origin, corner), line(corner, origin + size)});
    }
    const double side = scene.cells.size;
    for (int y = 0; y <= scene.cells.rows; ++y) {
        for (int x = 0; x <= scene.cells.columns; ++x) {
            const Point corner = origin + Point(x, y) * side;
            const Point middle = corner + Point{side, side} / 2.0;
            for (const Point along : {Point{side, 0}, Point{0, side}}) {
                if (paintAt(middle) == paintAt(middle - Point{side, side} + along)) continue;
                faces_.curves.push_back(line(corner, corner + along));
            }
        }
    }
}

void BruteForce::intersect(const Body& body, Point from, Point direction, std::vector<Hit>& hits) {
    for (const Curve& curve : body.curves) {
        const Point p = (from - curve.origin) * std::conj(curve.xAxis);
        const Point d = direction * std::conj(curve.xAxis);
        const auto form = [&](Point u, Point v) {
            return curve.bend * u.real() * v.real() + curve.round * u.imag() * v.imag();
        };
        const double a = form(d, d);
        const double b = 2 * form(p, d) - d.imag();
        const double c = form(p, p) - p.imag();
        if (b * b - 4 * a * c < 1e-20) continue;
        const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
        for (const double t : {c / q, a == 0 ? -1 : q / a}) {
            const Point at = p + d * t;
            // Height tells the ends of a deep curve best, and width those of a flat one.
            const bool isDeep = curve.end.imag() > curve.end.real() / 2;
            const bool isOn = isDeep ? at.imag() <= curve.end.imag()
                                     : std::abs(at.real()) <= curve.end.real() && at.imag() * curve.round < 0.5;
            if (t <= 0 || !isOn) continue;
            const Point normal =
                unit({2 * curve.bend * at.real(), 2 * curve.round * at.imag() - 1}) * curve.xAxis;
            hits.push_back({t, dot(normal, direction) < 0 ? normal : -normal,
                            isGlass(body.material) ? nullptr : body.material, curve.origin});
        }
    }
}

const Material* BruteForce::paintAt(Point place) const {
    const Cells& cells = scene_.cells;
    const Point at = (place - pointOf(scene_.world.bounds.origin)) / cells.size;
    if (at.real() < 0 || at.imag() < 0 || at.real() >= cells.columns || at.imag() >= cells.rows)
        return &kVacuum;
    const int paint = cells.grid[static_cast<int>(at.imag()) * cells.columns + static_cast<int>(at.real())];
    return paint == 0 ? &kVacuum : &findMaterial(scene_, cells.legend[paint - 1].material);
}

/// Null beyond an open edge.
const Material* BruteForce::materialAt(Point place) const {
    const auto& [origin, size] = scene_.world.bounds;
    const Point at = place - pointOf(origin);
    if (at.real() < 0 || at.imag() < 0 || at.real() > size.x || at.imag() > size.y) {
        return scene_.world.edges ? &findMaterial(scene_, *scene_.world.edges) : nullptr;
    }
    const Material* material = paintAt(place);
    if (!isGlass(material)) return material;
    std::vector<Hit> hits;
    for (const Body& body : bodies_) {
        if (!isGlass(body.material)) continue;
        hits.clear();
        intersect(body, place, std::polar(1.0, 1.0), hits);
        if (hits.size() % 2 == 1) material = body.material;
    }
    return material;
}

std::optional<double> BruteForce::indexAt(Point place, double wavelength) const {
    const Material* material = materialAt(place);
    return isGlass(material) ? std::optional(indexOf(*material, wavelength)) : std::nullopt;
}

std::optional<BruteForce::Step> BruteForce::step(Point from, Point direction, double wavelength,
                                                 double filterWavelength, double passes) const {
    std::vector<Hit> hits;
    intersect(faces_, from, direction, hits);
    for (const Body& body : bodies_) {
        if (acts(*body.material, filterWavelength)) intersect(body, from, direction, hits);
    }
    std::erase_if(hits, [&](const Hit& hit) {
        return hit.outline != nullptr && hit.outline->type == MaterialType::splitter &&
               (hit.outline->reflectance == 0 || (hit.distance < passes && hit.outline->reflectance < 1));
    });
    std::ranges::sort(hits, {}, &Hit::distance);

    const double together = 1e-9 * size_;
    const Material* medium = materialAt(from);
    Step step{.direction = direction};
    double travelled = 0;
    for (auto first = hits.begin(); first != hits.end() && isGlass(medium);) {
        const auto end = std::find_if(
            first, hits.end(), [&](const Hit& hit) { return hit.distance > first->distance + together; });
        const std::span here(first, end);
        const Hit& hit = *std::ranges::max_element(here, {}, [](const Hit& h) { return h.outline != nullptr; });
        first = end;
        step.place = from + direction * hit.distance;
        step.arrives *= std::exp((scene_.decay + medium->absorption) * (travelled - hit.distance));
        travelled = hit.distance;
        if (end != hits.end() && (end->distance - travelled) * -dot(direction, hit.normal) < 4e-6 * size_)
            break;
        const Material* beyond =
            materialAt(step.place + direction * ((end == hits.end() ? size_ : end->distance - travelled) / 2));
        const auto outlines = std::ranges::count_if(here, &Hit::outline);
        if (outlines + static_cast<int>(!isGlass(beyond)) > 1) return std::nullopt;
        if (outlines == 1 || (beyond != nullptr && !isGlass(beyond))) {
            turn(outlines == 1 ? *hit.outline : *beyond, hit.normal, step.place - hit.middle, step);
            return step;
        }
        if (beyond == nullptr) return step;
        const double ratio = indexOf(*medium, wavelength) / indexOf(*beyond, wavelength);
        if (ratio != 1) {
            refract(hit.normal, ratio, step);
            return step;
        }
        medium = beyond;
    }
    return std::nullopt;
}

}  // namespace cellray
