#include "editor/panels/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "editor/panels/widgets.hpp"
#include "gl/context.hpp"

namespace cellray::editor {
namespace {

constexpr float kToolbarHeight = 52;
constexpr float kSideWidth = 284;
constexpr float kStatusHeight = 26;

void drawMenu(App& app, const char* menu) {
    if (!ImGui::BeginMenu(menu)) return;
    for (const Command& command : app.commands()) {
        if (command.menu == menu && ImGui::MenuItem(command.name.c_str(), command.shortcut.text().c_str(),
                                                    command.checked != nullptr && *command.checked,
                                                    !command.enabled || command.enabled())) {
            app.run(command);
        }
    }
    ImGui::EndMenu();
}

void drawScenesMenu(Files& files) {
    if (!ImGui::BeginMenu("Scenes")) return;
    for (const std::string& name : bundledSceneNames()) {
        std::string label = name;
        std::ranges::replace(label, '-', ' ');
        label[0] = static_cast<char>(std::toupper(label[0]));
        if (ImGui::MenuItem(label.c_str())) files.openBundled(name);
    }
    ImGui::EndMenu();
}

void drawMenus(App& app) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(14), scaled(7)});
    if (ImGui::BeginMenuBar()) {
        for (const char* menu : {"File", "Edit", "View"}) drawMenu(app, menu);
        drawScenesMenu(app.files);
        drawMenu(app, "Help");
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
}

void drawSide(App& app) {
    app.toolbox.tool().options();
    drawInspector(app.session, app.findings());
    drawSelection(app.session);
    drawReading(app.session, app.findings());
    drawSceneControls(app.session, app.lighting());
}

std::string statusText(const App& app) {
    const Lighting& lighting = app.lighting();
    const std::string& reason = app.backendReason();
    const auto progress = lighting.finalProgress();
    return fmt::format("{}{}   ·   {} rays{}   ·   {} rays/s   ·   {:.0f} ms a frame",
                       lighting.tracer().deviceName(), reason.empty() ? "" : " (" + reason + ")",
                       shortCount(lighting.quality().rays),
                       progress ? fmt::format(", refining {:.0f}%", 100 * *progress) : "",
                       shortCount(lighting.raysPerSecond()), 1000 * app.frameSeconds());
}

void drawStatus(App& app) {
    ImGui::PushFont(smallFont());
    for (const auto& [backend, name] : {std::pair{Backend::gpu, "GPU"}, std::pair{Backend::cpu, "CPU"}}) {
        ImGui::BeginDisabled(backend == Backend::gpu && !gl::hasCompute());
        if (choiceButton(name, app.backend() == backend) && app.backend() != backend) {
            app.session.attempt([&, chosen = backend] { app.useBackend(chosen); });
        }
        ImGui::EndDisabled();
        tooltip("Both back ends give the same picture");
        ImGui::SameLine(0, scaled(backend == Backend::gpu ? 2 : 10));
    }
    for (Exports::Running& running : app.exports.running()) {
        ImGui::PushID(&running);
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color::kChosen);
        const std::string text =
            fmt::format("{}  {:.0f}%", running.file.filename().string(), 100 * running.task.progress());
        ImGui::ProgressBar(static_cast<float>(running.task.progress()), {scaled(220), 0}, text.c_str());
        ImGui::PopStyleColor();
        ImGui::SameLine();
        if (ImGui::Button("Cancel")) running.task.cancel();
        ImGui::SameLine();
        ImGui::PopID();
    }
    ImGui::TextDisabled("%s", statusText(app).c_str());
    ImGui::PopFont();
}

void drawQuestion(std::deque<Question>& questions) {
    const Question question = questions.front();
    if (!beginDialog("question", question.title, 460)) return;
    const bool settled = !ImGui::IsWindowAppearing();
    ImGui::TextWrapped("%s", question.text.c_str());
    ImGui::Spacing();
    const Question::Answer* given = nullptr;
    for (const Question::Answer& answer : question.answers) {
        const bool first = &answer == &question.answers.front();
        const float width = std::max(scaled(90), ImGui::CalcTextSize(answer.label.c_str()).x + scaled(24));
        if (choiceButton(answer.label.c_str(), first, {width, 0})) given = &answer;
        ImGui::SameLine();
    }
    if (settled && enterPressed()) given = &question.answers.front();
    if (settled && escapePressed()) given = &question.answers.back();
    if (given != nullptr) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (given == nullptr) return;
    questions.pop_front();
    if (given->action) given->action();
}

void drawKeys(App& app) {
    if (!beginDialog("keys", "Keys", 760)) return;
    std::vector<std::pair<std::string, std::string>> rows{{"Wheel", "Zoom"},
                                                          {"Right drag", "Pan"},
                                                          {"Shift+wheel", "Turn by 5°"},
                                                          {"Ctrl+wheel", "Turn by 1°"},
                                                          {"Shift+drag", "Keep to steps of 15°"},
                                                          {"Double click", "Add or drop a corner"},
                                                          {"Arrows", "Nudge, or pan"}};
    for (const Command& command : app.commands()) {
        if (command.shortcut.key != 0 && !command.name.empty())
            rows.emplace_back(command.shortcut.text(), command.name);
    }
    ImGui::Columns(3, nullptr, false);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i > 0 && i % ((rows.size() + 2) / 3) == 0) ImGui::NextColumn();
        const float left = ImGui::GetCursorPosX();
        ImGui::TextDisabled("%s", rows[i].first.c_str());
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + scaled(88));
        ImGui::TextUnformatted(rows[i].second.c_str());
    }
    ImGui::Columns();
    if (choiceButton("OK", true, {scaled(90), 0}) || enterPressed() || escapePressed()) {
        app.showKeys = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

/// One at a time.
void drawDialog(App& app) {
    if (app.fileDialog.isOpen()) return app.fileDialog.draw();
    if (app.exportDialog.isOpen()) return app.exportDialog.draw(app.backend());
    if (app.showKeys) return drawKeys(app);
    if (!app.session.questions.empty()) drawQuestion(app.session.questions);
}

/// Centred above `bottom`; returns its top.
double drawBanner(const std::string& text, ImU32 color, const edit::Viewport& viewport, double bottom,
                  ImDrawList& list) {
    const Vec2 padding{scaled(10), scaled(4)};
    const auto room = static_cast<float>(viewport.size.x - 4 * padding.x);
    const Vec2 size = fromImGui(ImGui::CalcTextSize(text.c_str(), nullptr, false, room)) + 2.0 * padding;
    const Vec2 corner =
        round(Vec2{viewport.origin.x + (viewport.size.x - size.x) / 2, bottom - scaled(8) - size.y});
    list.AddRectFilled(toImGui(corner), toImGui(corner + size), color::kShade, scaled(6));
    list.AddText(nullptr, 0, toImGui(corner + padding), color, text.c_str(), nullptr, room);
    return corner.y;
}

}  // namespace

edit::Viewport drawPanels(App& app) {
    const Vec2 room = fromImGui(ImGui::GetIO().DisplaySize);
    edit::Viewport viewport{{0, 0}, room};
    if (app.session.showPanels) {
        const double top = std::round(ImGui::GetFrameHeight() + scaled(kToolbarHeight));
        const Vec2 aside = round(Vec2{scaled(kSideWidth), scaled(kStatusHeight)});
        viewport = {{0, top}, max(room - aside - Vec2{0, top}, 1.0)};
        const Vec2 end = viewport.origin + viewport.size;
        constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

        beginPanel("top", {0, 0}, {room.x, top}, {scaled(6), scaled(2)}, kFixed | ImGuiWindowFlags_MenuBar);
        drawMenus(app);
        drawToolbar(app.toolbox);
        ImGui::End();
        const double transport = std::round(timeControlsHeight(app.session));
        beginPanel("side", {end.x, top}, {aside.x, viewport.size.y - transport}, {scaled(12), scaled(6)});
        drawSide(app);
        ImGui::End();
        beginPanel("time", {end.x, end.y - transport}, {aside.x, transport}, {scaled(12), scaled(2)}, kFixed);
        drawTimeControls(app.session);
        ImGui::End();
        beginPanel("status", {0, end.y}, {room.x, aside.y}, {scaled(6), scaled(4)}, kFixed);
        drawStatus(app);
        ImGui::End();
    }
    drawDialog(app);
    return viewport;
}

void drawMessages(const App& app, ImDrawList& list) {
    const Session& session = app.session;
    const edit::Viewport& viewport = session.camera.viewport;
    double bottom = viewport.origin.y + viewport.size.y;
    const bool roomy = viewport.size.x > scaled(kSideWidth);
    if (session.showPanels && roomy)
        bottom = drawBanner(app.toolbox.tool().hint, color::kQuiet, viewport, bottom, list);
    if (const auto& notice = session.notice) {
        drawBanner(notice->text, notice->alarm ? color::kAlarm : color::kText, viewport, bottom, list);
    }
}

}  // namespace cellray::editor
