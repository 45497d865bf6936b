#include "scene/import/ray_optics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/import/draft.hpp"
#include "scene/import/overlaps.hpp"
#include "scene/import/values.hpp"
#include "scene/list_summary.hpp"
#include "scene/world_fit.hpp"

namespace cellray::ray_optics {
namespace {

using namespace ranges;

void checkVersion(Json root) {
    const bool numbered = root.is(JsonKind::object) && has(root, "version");
    const double version = numbered ? numberOf(root.at("version")) : 0;
    if (version == 5) return;
    (numbered ? root.at("version") : root)
        .fail(version < 5
                  ? "this Ray Optics Simulation file is from before version 5; open it in that program and "
                    "save it there once"
                  : fmt::format("this Ray Optics Simulation file has version {}, and cellray reads version 5",
                                version));
}

/// The colour of rays when colours are not simulated: the theme's, unless that needs a light ground to show.
Color rayColorOf(Json root) {
    Color color{1, 1, 0.5};
    std::optional<Json> theme = root;
    for (const char* key : {"theme", "ray", "color"}) theme = theme ? theme->find(key) : std::nullopt;
    if (theme) {
        const Color own{numberAt(*theme, "r", 1, kAmount), numberAt(*theme, "g", 1, kAmount),
                        numberAt(*theme, "b", 0.5, kAmount)};
        if (const double most = std::max({own.x, own.y, own.z}); most > 0.2) color = own / most;
    }
    for (int i = 0; i < 3; ++i) color[i] = std::round(std::pow(color[i], 2.2) * 100) / 100;
    return color;
}

/// These modes draw the points where rays converge, in place of the rays.
bool isImageMode(Json root) {
    const std::string_view mode = textAt(root, "mode", "rays");
    return mode == "images" || mode == "observer";
}

EmissionSettings readEmissionSettings(Json root) {
    return {.density = isImageMode(root) ? numberAt(root, "imageModeDensity", 1, kAmount)
                                         : numberAt(root, "rayModeDensity", 0.1, kAmount),
            .lengthScale = numberAt(root, "lengthScale", 1, kPositive),
            .raisesDensity = textAt(root, "colorMode", "default") != "default"};
}

Rect savedView(Json root) {
    const double scale = numberAt(root, "scale", 1, kPositive);
    const Vec2 origin = has(root, "origin") ? pointAt(root, "origin") : Vec2(0);
    return {-origin / scale,
            Vec2{numberAt(root, "width", 1500, kPositive), numberAt(root, "height", 900, kPositive)} / scale};
}

/// No larger than it must be, because the tracer's precision is a share of it.
Rect worldOf(const Draft& draft, const Rect& view) {
    Box box = draft.extent;
    box.add({view.origin, view.origin + view.size});
    // An arc that leaves its ends almost in line can be a circle of any size.
    const Vec2 reach(4 * std::max(box.size().x, box.size().y));
    const Box most{box.low - reach, box.high + reach};
    const auto add = [&](const Geometry& geometry) {
        for (const Edge& edge : edgesOf(geometry)) {
            for (int i = 0; i <= 4; ++i) box.addPoint(clamp(pointOn(edge, i / 4.0), most.low, most.high));
        }
    };
    for (const Shape& shape : draft.scene.shapes) add(shape.geometry);
    for (const DraftGlass& glass : draft.glass) add(glass.outline);
    return addMargin(box);
}

std::pair<double, double> wavelengthRange(const std::vector<Light>& lights) {
    std::vector<double> all;
    for (const Light& light : lights) {
        if (const auto* line = std::get_if<Wavelength>(&light.emission)) all.push_back(line->nanometres);
    }
    if (all.empty()) return {kLineF, kLineC};
    return {std::ranges::min(all), std::ranges::max(all)};
}

/// There the indices of overlapping glass multiply; here the later shape holds.
void placeGlass(Draft& draft, std::vector<std::string>& notes) {
    const Rect& world = draft.scene.world.bounds;
    const Rect pastWorld = addMargin({world.origin, world.origin + world.size});
    std::vector<Geometry> outlines;
    for (DraftGlass& glass : draft.glass) {
        if (const auto* line = std::get_if<Segment>(&glass.outline))
            glass.outline = halfPlane(*line, pastWorld);
        outlines.push_back(std::move(glass.outline));
    }
    const Overlaps overlaps = findOverlaps(outlines);

    // The file's order, except that each comes after all that hold it.
    std::vector<std::array<std::size_t, 3>> order;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        const auto& holders = overlaps.holders[i];
        order.push_back({holders.empty() ? i : std::max(i, std::ranges::max(holders)), holders.size(), i});
    }
    std::ranges::sort(order);
    const auto [shortest, longest] = wavelengthRange(draft.scene.lights);
    for (const auto& [lastHolder, depth, i] : order) {
        Cauchy curve = draft.glass[i].curve;
        for (const std::size_t holder : overlaps.holders[i])
            curve = product(curve, draft.glass[holder].curve, shortest, longest);
        if (!std::isfinite(curve.a + curve.b))
            throw InputError("the indices of nested glass multiply past all bounds");
        draft.addShape(std::move(outlines[i]), glassOf(curve));
    }
    if (overlaps.partial.empty()) return;
    notes.push_back("where glass overlaps in part, the later one holds and the indices do not multiply: " +
                    summarizeList(overlaps.partial, [&](auto pair) {
                        return fmt::format("objs[{}] with objs[{}]", draft.glass[pair.first].object,
                                           draft.glass[pair.second].object);
                    }));
}

void setRayBudget(Json root, Scene& scene) {
    const bool splits = std::ranges::any_of(
        scene.materials, [](const auto& named) { return named.second.type == MaterialType::splitter; });
    double rays = 1;
    for (Light& light : scene.lights) {
        // A splitter sends each ray one way, so it takes many along one line to show every branch.
        if (splits && light.type == LightType::point && light.spread == 0) light.rays = 256;
        rays += static_cast<double>(light.rays.value_or(0));
    }
    // Rays have no limit there unless the file sets one. This one bounds the work if all are trapped.
    const double affordable = std::clamp(std::pow(10, std::floor(std::log10(5e6 / rays))), 100.0, 10'000.0);
    const double depth = numberAt(root, "maxRayDepth", HUGE_VAL, {0, HUGE_VAL});
    scene.bounces = static_cast<std::uint32_t>(depth <= kBounces.most ? depth : affordable);
}

/// There a ray of power 1 is drawn at full strength, and so is any stronger one. Automatic exposure would lose
/// the rays that matter beside light that is trapped in glass or between mirrors.
double exposureOf(const Draft& draft) {
    double weakest = kHuge;
    for (const Light& light : draft.scene.lights) {
        if (light.power > 0)
            weakest = std::min(weakest, light.power / static_cast<double>(light.rays.value_or(1)));
    }
    return draft.emission.lengthScale / (weakest < kHuge ? std::max(1.0, weakest) : 1);
}

void addNotes(Json root, const Draft& draft, std::vector<std::string>& notes) {
    std::vector<std::string> leftOut;
    leftOut.reserve(draft.decorations.size());
    for (const auto& [type, count] : draft.decorations) leftOut.push_back(fmt::format("{} {}", count, type));
    if (has(root, "backgroundImage")) leftOut.emplace_back("the background image");
    if (const auto mode = textAt(root, "mode", "rays"); mode != "rays") {
        leftOut.push_back(fmt::format("what the {} mode draws besides the rays", quote(mode)));
    }
    if (!leftOut.empty())
        notes.push_back(fmt::format("left out, with no effect on light: {}", fmt::join(leftOut, ", ")));
    for (const auto& [text, objects] : draft.remarks) {
        if (notes.size() == 50) {
            notes.emplace_back("and more of the same kinds");
            break;
        }
        notes.push_back(text + ": " +
                        summarizeList(objects, [](std::size_t i) { return fmt::format("objs[{}]", i); }));
    }
}

}  // namespace

bool recognise(Json root) {
    if (root.is(JsonKind::list)) {  // The earliest files are a bare list of objects.
        const auto items = root.items();
        return items.size > 0 && (*items.begin()).is(JsonKind::object) && has(*items.begin(), "p1");
    }
    return root.is(JsonKind::object) && !has(root, "cellray") && has(root, "objs");
}

SceneFile importScene(Json root, const ReadOptions& options) {
    checkVersion(root);
    Draft draft;
    draft.colors = flagAt(root, "simulateColors");
    draft.emission = readEmissionSettings(root);
    draft.rayColor = rayColorOf(root);
    for (const Json object : root.at("objs").items()) {
        if (const std::string unsupported = addObject(object, draft); !unsupported.empty()) {
            if (!options.skipUnsupported) {
                object.fail("cellray cannot trace " + unsupported +
                            "; --skip-unsupported opens the file without it");
            }
            draft.remark("skipped " + unsupported + ", so the light differs");
        }
        ++draft.object;
    }

    SceneFile result{.format = SceneFormat::rayOptics};
    addNotes(root, draft, result.notes);
    Scene& scene = draft.scene;
    if (!scene.view) scene.view = savedView(root);
    if (!isImageMode(root)) scene.exposure = exposureOf(draft);
    setRayBudget(root, scene);
    try {
        validate(Scene{.view = scene.view});
        scene.world.bounds = worldOf(draft, *scene.view);
        placeGlass(draft, result.notes);
        validate(scene);
    } catch (const InputError& error) {
        root.at("objs").fail(fmt::format("these do not make a scene that can be traced ({})", error.what()));
    }
    result.scene = std::move(scene);
    return result;
}

}  // namespace cellray::ray_optics
