#include "editor/session.hpp"

#include <algorithm>
#include <cellray/error.hpp>
#include <cmath>
#include <utility>

#include "edit/materials.hpp"
#include "editor/theme.hpp"
#include "editor/window.hpp"

namespace cellray::editor {

void Session::open(Scene scene, const std::optional<ImageSettings>& settings) {
    document = edit::Document(std::move(scene));
    ++scenesOpened_;
    followed.reset();
    camera.reset(document.scene());
    selection.clear();
    gauges.clear();
    probe.reset();
    modeSwitch_ = {};
    playback = settings ? Playback{.time = settings->time} : Playback{.playing = dependsOnTime()};
    stops = settings ? settings->style.stops : 0;
    if (settings || imageSettings) showGeometry = !settings || settings->style.geometry;
    imageSettings = settings;
    const auto& legend = document.scene().cells.legend;
    brush.material = legend.empty() ? "mirror" : legend.front().material;
}

bool Session::change(const std::function<void(Scene&)>& action) {
    try {
        document.change(action);
        return true;
    } catch (const InputError& error) {
        warn(error.what());
        return false;
    }
}

void Session::changeSelected(const std::function<edit::Object(edit::Object)>& action) {
    change([&](Scene& draft) {
        for (const edit::Item item : selection) replace(draft, item, action(objectAt(draft, item)));
    });
}

void Session::forgetMissing() {
    std::erase_if(selection, [&](edit::Item item) { return !exists(scene(), item); });
    if (probe && probe->light >= scene().lights.size()) probe.reset();
    if (!edit::hasMaterial(scene(), brush.material.value_or(""))) brush.material = "mirror";
    camera.setWorld(scene().world.bounds);
}

void Session::updateShown() {
    const bool animated = !scene().animation.empty();
    const Inputs inputs{document.revision(), followed, animated ? playback.time : 0};
    if (inputs == shownFor_) return;
    const bool timeMoved = std::exchange(shownFor_, inputs).time != inputs.time;
    ++shownRevision_;
    const auto light = currentLight();
    altered_ = animated || (followed && light);
    if (!altered_) return;
    shown_ = scene();
    animate(shown_, playback.time);
    const auto movesView = [](const Track& track) { return track.target.starts_with("view"); };
    if (timeMoved && std::ranges::any_of(shown_.animation, movesView)) camera.reset(shown_);
    shown_.animation.clear();
    if (followed && light) shown_.lights[*light].position = *followed;
}

Scene Session::sceneWithView() const {
    Scene copy = scene();
    copy.view = camera.chosenView();
    return copy;
}

std::vector<edit::Object> Session::selectedObjects() const {
    std::vector<edit::Object> objects;
    objects.reserve(selection.size());
    for (const edit::Item item : selection) objects.push_back(objectAt(scene(), item));
    return objects;
}

std::optional<edit::Item> Session::onlySelected(edit::Kind kind) const {
    if (selection.size() != 1 || selection.begin()->kind != kind) return std::nullopt;
    return *selection.begin();
}

std::optional<std::size_t> Session::currentLight() const {
    const auto selected = selection.lower_bound({edit::Kind::light});
    if (selected != selection.end() && selected->kind == edit::Kind::light) return selected->index;
    return scene().lights.empty() ? std::nullopt : std::optional<std::size_t>(0);
}

bool Session::dependsOnTime() const {
    return scene().lightSpeed || !scene().emitters.empty() || !scene().animation.empty();
}

double Session::reach(float size) const { return scaled(size) * camera.pointSize(); }

edit::Scale Session::scale() const { return {edit::longerSide(scene().world.bounds), reach(56)}; }

double Session::gridStep() const {
    if (scene().cells.grid.empty()) return edit::roundNumberBelow(reach(44));
    // Lines then fall on the cells' sides.
    return scene().cells.size * std::exp2(std::floor(std::log2(reach(40) / scene().cells.size)));
}

edit::Snap Session::snap() const {
    const bool shift = ImGui::GetIO().KeyShift;
    return {snapping ? gridStep() : edit::roundNumberBelow(camera.pointSize()), snapping || shift ? 15 : 0.1,
            snapping && !scene().cells.grid.empty() ? scene().world.bounds.origin : Vec2{}, shift};
}

void Session::togglePlay() {
    if (!dependsOnTime()) {
        change([&](Scene& draft) { draft.lightSpeed = usualLightSpeed(); });
        tell("The light is in flight. Untick In flight to see all of it again");
        playback.time = 0;
    }
    if (flightIsOver()) playback.time = 0;
    playback.playing = !playback.playing;
}

void Session::step() {
    constexpr double kFrame = 1.0 / 30;
    playback.playing = false;
    if (dependsOnTime()) playback.time += kFrame * playback.speed;
}

void Session::advance(double seconds) {
    playback.playing = playback.playing && dependsOnTime() && !flightIsOver();
    // The time since the frame before counts only if it was playing then, too.
    if (std::exchange(wasPlaying_, playback.playing) && playback.playing)
        playback.time += seconds * playback.speed;
}

bool Session::flightIsOver() const {
    return scene().emitters.empty() && scene().animation.empty() &&
           scene().lightSpeed.value_or(0) * playback.time >= longestFlight();
}

double Session::usualLightSpeed() const { return edit::rounded(edit::longerSide(camera.view()) / 6, 1); }

double Session::longestFlight() const { return edit::rounded(4 * edit::longerSide(scene().world.bounds), 2); }

void Session::setBrushSize(double cells) { brush.size = static_cast<int>(std::clamp(cells, 1.0, 256.0)); }

void Session::flipCells() {
    const std::uint64_t before = document.revision();
    const auto& legend = scene().cells.legend;
    const auto entry = std::ranges::find(legend, brush.material, &Paint::material) - legend.begin();
    if (!change([&](Scene& draft) { modeSwitch_.flip(draft); })) return;
    brush.material = entry < std::ssize(legend)
                         ? legend[entry].material
                         : edit::ModeSwitch::opposite(scene(), brush.material.value_or("glass"));
    tell(document.revision() == before
             ? "No cells are mirror or glass yet. The brush now paints " + *brush.material
         : legend.size() > 1 ? "Painted mirror and glass have changed places"
         : findMaterial(scene(), legend[0].material).type == MaterialType::glass
             ? "Refraction mode: the cells are glass"
             : "Reflection mode: the cells are mirrors");
}

void Session::tell(std::string text) { notice = {std::move(text), false, now() + 4}; }

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        warn(error.what());
    }
}

void Session::warn(std::string text) { notice = {std::move(text), true, now() + 8}; }

}  // namespace cellray::editor
