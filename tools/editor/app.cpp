#include "editor/app.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cellray/error.hpp>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "editor/marks.hpp"
#include "editor/panels/panels.hpp"
#include "gl/context.hpp"

namespace cellray::editor {
namespace {

constexpr double kIdleWait = 0.25;
/// Dear ImGui lays out a popup in its first frame and shows it in the next.
constexpr int kFramesToSettle = 3;
/// After a longer frame the animation slows down, rather than jump.
constexpr double kLongestStep = 0.25;

}  // namespace

App::App(EditorOptions options)
    : frameGoal_(gl::isSoftware() ? 1.0 / 34 : 1.0 / 64), shortestFrame_(gl::isSoftware() ? 1.0 / 60 : 0) {
    chooseBackend(options.backend);
    if (options.bundled) {
        files.adopt(std::move(options.contents.scene), options.name);
        if (options.name == kStartScene) toolbox.choose(Toolbox::kFollow);
    } else {
        files.adopt(std::move(options.contents), options.name);
    }
    if (const auto time = options.time) {
        session.playback = {.time = *time, .playing = *time == 0 && session.dependsOnTime()};
    }
    files.offerRecovery();
    interface_.holdPresses(kFramesToSettle);
}

void App::chooseBackend(std::optional<Backend> named) {
    if (named == Backend::gpu && !gl::hasCompute())
        throw NoDeviceError("the GPU back end needs OpenGL 4.3, which this display lacks");
    useBackend(named.value_or(gl::hasCompute() && !gl::isSoftware() ? Backend::gpu : Backend::cpu));
    if (named || backend() == Backend::gpu) return;
    backendReason_ = gl::hasCompute() ? "faster than this software OpenGL" : "this display has no OpenGL 4.3";
    if (!gl::hasCompute()) session.tell("This display has no OpenGL 4.3, so light is traced on the CPU");
}

void App::useBackend(Backend backend) {
    lighting_ = std::make_unique<Lighting>(backend);
    backendReason_.clear();
}

void App::quit() {
    const auto leave = [this] {
        files.leave([this] {
            files.close();
            quit_ = true;
        });
    };
    if (std::ranges::all_of(exports.running(), &Exports::Running::screenshot)) return leave();
    session.questions.push_back(
        {"An export is still running", "Quitting cancels it.", {{"Quit", leave}, {"Cancel"}}});
}

bool App::turn() {
    window.gather(secondsToWait());
    keepUp();
    if (!window.visible() && std::ranges::any_of(window.events, [](const auto& it) {
            return std::holds_alternative<input::Close>(it);
        })) {
        glfwRestoreWindow(window.handle());  // So that its question can be seen.
    }
    if (!window.events.empty()) framesDue_ = kFramesToSettle;
    if (secondsToWait() > 0) return false;
    framesDue_ = std::max(framesDue_ - 1, 0);
    frame();
    return true;
}

double App::secondsToWait() {
    if (!window.visible()) return kIdleWait;
    if (framesDue_ > 0 || !window.events.empty()) return 0;
    double wait = lighting_->finished() ? kIdleWait : lighting_->resumeAt() - now();
    if (session.playback.playing) wait = std::min(wait, lastFrameAt_ + shortestFrame_ - now());
    return std::max(wait, 0.0);
}

void App::keepUp() {
    const bool editing = toolbox.editGoesOn() || ImGui::IsAnyItemActive();
    if (!editing) session.document.commit();
    bool news = !toolbox.dragging() && !ImGui::IsAnyMouseDown() && files.keepUp();
    session.forgetMissing();
    session.updateShown();
    news = analysis_.update(session) || news;
    if (session.notice && now() > session.notice->until) {
        session.notice.reset();
        news = true;
    }
    const bool progressIsOld = !exports.running().empty() && now() > lastFrameAt_ + kIdleWait;
    if (exports.collect() || news) framesDue_ = kFramesToSettle;
    if (progressIsOld) framesDue_ = std::max(framesDue_, 1);
    window.setTitle(files.title());
}

void App::frame() {
    const double began = now();
    session.advance(std::min(began - std::exchange(lastFrameAt_, began), kLongestStep));
    const FrameInput input = interface_.beginFrame();
    const Dialogs dialogsBefore = dialogs();
    session.camera.viewport = drawPanels(*this);
    session.camera.viewport.pixelsPerPoint = window.pixelsPerPoint();
    session.forgetMissing();
    toolbox.handle(input);
    session.updateShown();
    if (dialogsBefore == Dialogs{}) obey(input);
    if (dialogs() != dialogsBefore) interface_.holdPresses(kFramesToSettle + 1);
    session.forgetMissing();
    session.updateShown();

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const edit::Viewport& viewport = session.camera.viewport;
    list.PushClipRect(toImGui(viewport.origin), toImGui(viewport.origin + viewport.size));
    const Sketch sketch(session.camera, list);
    drawMarks(session, findings(), sketch);
    toolbox.draw(sketch);
    drawMessages(*this, list);
    list.PopClipRect();

    drawPicture();
    Interface::drawFrame();
    // A real GPU waits here for the display, which is no work; a software one draws here.
    const double beforePresenting = now();
    window.present();
    const double seconds = now() - began;
    if (lighting_->moving() || session.playback.playing)
        frameSeconds_ = frameSeconds_ == 0 ? seconds : std::lerp(frameSeconds_, seconds, 0.3);
    const double rest = (gl::isSoftware() ? seconds : beforePresenting - began) - lightSeconds_;
    overhead_ = std::lerp(overhead_, std::min(rest, frameGoal_), 0.3);
}

App::Dialogs App::dialogs() const {
    return {session.questions.empty() ? "" : session.questions.front().title, fileDialog.isOpen(),
            exportDialog.isOpen(), showKeys};
}

void App::obey(const FrameInput& input) {
    if (input.close) quit();
    if (input.dropped) files.open(*input.dropped);
    if (!input.key || ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive()) return;
    if (toolbox.dragging()) {
        if (input.key->key == GLFW_KEY_ESCAPE) toolbox.abandon();
        return;
    }
    for (const Command& command : commands_) {
        if (command.shortcut.matches(*input.key) && (command.repeats || !input.key->repeated)) run(command);
    }
}

void App::run(const Command& command) {
    session.document.commit();
    if (!command.enabled || command.enabled()) command.run();
    session.forgetMissing();
}

void App::drawPicture() {
    const edit::Viewport& viewport = session.camera.viewport;
    const auto pixels = viewport.pixels();
    const double began = now();
    bool fresh = false;
    lighting_->show(session);
    session.attempt([&] { fresh = lighting_->work(std::max(frameGoal_ - overhead_, frameGoal_ / 2.5)); });
    lightSeconds_ = now() - began;
    // The panels were laid out before this picture was made, and have yet to report it.
    if (fresh && lighting_->finished()) framesDue_ = std::max(framesDue_, 1);
    const double exposure = session.shown().exposure.value_or(lighting_->exposure()) * std::exp2(session.stops);
    screen_.setLight(lighting_->picture(), std::min<double>(exposure, std::numeric_limits<float>::max()),
                     fresh);
    const Frame frame = frameOf(session.camera.view(), pixels.x, pixels.y);
    if (session.showGeometry) screen_.setGeometry(session.shown(), session.shownRevision(), frame);

    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(color::kPanel);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const Vec2 lowerLeft{viewport.origin.x, ImGui::GetIO().DisplaySize.y - viewport.origin.y - viewport.size.y};
    const glm::ivec2 corner(round(lowerLeft * viewport.pixelsPerPoint));
    glViewport(corner.x, corner.y, pixels.x, pixels.y);
    screen_.drawLight(frame);
    if (!session.showGeometry) return;
    screen_.drawGeometry();
    session.attempt([&] { lighting_->drawParticles(frame); });
}

}  // namespace cellray::editor

void cellray::runEditor(EditorOptions options) {
    editor::App app(std::move(options));
    while (!app.hasQuit()) app.turn();
}
