// The sliders for the scene as a whole.
#include <algorithm>
#include <cmath>

#include "edit/materials.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/widgets.hpp"

namespace cellray::editor {
namespace {

/// A row for the part of the scene that `partOf` picks.
void sceneRow(Session& session, const char* name, const auto& partOf, const edit::Range& range = {}) {
    auto value = std::invoke(partOf, session.scene());
    if (fieldRow({name, &value, range}))
        session.change([&](Scene& scene) { std::invoke(partOf, scene) = value; });
}

/// All of the scene's rays, since imported scenes give each light a count of its own.
void drawRays(Session& session) {
    const Scene& now = session.scene();
    if (now.lights.empty() ||
        !std::ranges::all_of(now.lights, [](const Light& it) { return it.rays.has_value(); })) {
        return sceneRow(session, "Rays", &Scene::rays, {1, 1e8, true});
    }
    const auto total = [&] {
        double rays = 0;
        for (const Light& light : session.scene().lights) rays += static_cast<double>(light.rays.value_or(0));
        return rays;
    };
    double wanted = total();
    if (!numberRow("Rays", wanted, {1, 1e8, true}, true)) return;
    // From the counts at the start of the drag, whose ratios would not outlast rounding at every frame.
    session.document.cancel();
    const double before = total();
    session.change([&](Scene& scene) {
        for (Light& light : scene.lights) {
            const double rays = std::round(static_cast<double>(light.rays.value_or(0)) * wanted / before);
            light.rays = static_cast<std::uint64_t>(std::clamp(rays, 1.0, 1e18));
        }
    });
}

void drawIndex(Session& session) {
    const std::string glass = edit::mainGlass(session.scene(), session.selection).value_or("glass");
    Material material = findMaterial(session.scene(), glass);
    const std::string help = "The refractive index of " + glass;
    if (fieldRow({"Index", &material.index, edit::kIndexRange, help.c_str()})) {
        session.change([&](Scene& scene) { edit::setMaterial(scene, glass, material); });
    }
}

void drawMode(Session& session) {
    const Scene& scene = session.scene();
    const auto paints = [&](MaterialType type) {
        return std::ranges::any_of(
            scene.cells.legend, [&](const Paint& it) { return findMaterial(scene, it.material).type == type; });
    };
    const bool mirror = paints(MaterialType::mirror);
    const bool glass = paints(MaterialType::glass);
    if (!mirror && !glass) return;
    rowName("Cells");
    const ImVec2 half{(ImGui::GetContentRegionAvail().x - scaled(2)) / 2, 0};
    bool flip = false;
    if (mirror && glass) {
        flip = ImGui::Button("Swap mirror and glass", {-FLT_MIN, 0});
    } else {
        flip = choiceButton("Mirror", mirror, half) && glass;
        ImGui::SameLine(0, scaled(2));
        flip = (choiceButton("Glass", glass, half) && mirror) || flip;
    }
    if (flip) session.flipCells();
}

void drawBounces(Session& session, const Tracer& tracer) {
    std::optional<double> bounces = session.scene().bounces;
    const double automatic = tracer.getBounceLimit().count;
    if (fieldRow({"Bounces", &bounces, {0, 60, false, "", std::min(automatic, 60.0)}})) {
        session.change([&](Scene& scene) {
            scene.bounces = bounces.transform([](double count) {
                return static_cast<std::uint32_t>(std::clamp(std::round(count), 0.0, 4e9));
            });
        });
    }
    if (tracer.getBounceLimit().trappedFraction > 0)
        ImGui::TextDisabled("Trapped light ends after %.0f bounces", automatic);
}

void drawLight(Session& session, const Lighting& lighting) {
    heading("Scene");
    drawRays(session);
    if (const auto light = session.currentLight()) {
        sceneRow(
            session, "Spread", [&](auto& scene) -> auto& { return scene.lights[*light].spread; },
            edit::kSpread);
    }
    drawBounces(session, lighting.tracer());
    sceneRow(session, "Decay", &Scene::decay, {0, edit::roundNumberBelow(10 / session.scale().world)});
    drawIndex(session);
    const double usual = edit::rounded(lighting.exposure(), 3);
    sceneRow(session, "Exposure", &Scene::exposure, {usual / 50, usual * 50, true, "", usual});
    if (session.imageSettings && numberRow("Stops", session.stops, {-5, 5})) {
        session.stops = std::clamp(session.stops, -limits::kMaxStops, limits::kMaxStops);
    }
    drawMode(session);
    tickBox("Virtual images", session.showExtensions);
    tooltip("Dashed lines continue the rays backward to where they seem to come from");
}

/// One slider for a field of every emitter.
void emittersRow(Session& session, const char* name, double Emitter::*field, const edit::Range& range) {
    double value = session.scene().emitters.front().*field;
    if (!numberRow(name, value, range)) return;
    session.change([&](Scene& scene) {
        for (Emitter& emitter : scene.emitters) emitter.*field = value;
    });
}

void drawParticles(Session& session) {
    if (session.scene().emitters.empty()) return;
    heading("All particles");
    const double strong = edit::rounded(2 * session.scale().world, 1);
    sceneRow(session, "Gravity", [](auto& scene) -> auto& { return scene.gravity.y; }, {0, strong});
    sceneRow(session, "Sideways", [](auto& scene) -> auto& { return scene.gravity.x; },
             {-strong / 2, strong / 2});
    emittersRow(session, "Drag", &Emitter::drag, {0, 5});
    emittersRow(session, "Restitution", &Emitter::restitution, {0, 1});
}

void drawWorld(Session& session) {
    heading("World");
    sceneRow(
        session, "Size", [](auto& scene) -> auto& { return scene.world.bounds.size; });
    std::vector<std::string> walls = edit::materialNames(session.scene());
    walls.insert(walls.begin(), "open");
    if (std::string edges = session.scene().world.edges.value_or(walls[0]); nameRow("Edges", edges, walls)) {
        session.change(
            [&](Scene& scene) { scene.world.edges = edges == walls[0] ? std::nullopt : std::optional(edges); });
    }
    tickBox("Snap to grid and angles", session.snapping);
}

}  // namespace

void drawSceneControls(Session& session, const Lighting& lighting) {
    drawParticles(session);
    drawLight(session, lighting);
    drawWorld(session);
}

}  // namespace cellray::editor
