// Frame times of the real window at 1280x720, driven through its own queue of input. It needs a display.
// An argument keeps to the rows whose case or back end contains it.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "editor/app.hpp"
#include "scene/outline.hpp"

namespace cellray::editor {
namespace {

constexpr int kWarmFrames = 40;
constexpr int kTimedFrames = 100;
constexpr double kIdleSeconds = 4;

struct Case {
    const char* name;
    Scene scene;
    char tool;
    std::optional<Vec2> grip;  ///< Where the button goes down; none only moves the pointer.
    int button = GLFW_MOUSE_BUTTON_LEFT;
    bool panels = true;
};

std::vector<Case> cases() {
    const Scene playground = bundledScene(kStartScene);
    Scene lenses{.shapes = {{Circle{{8, 4.5}, 1.5}, "glass"}, {Lens{{12, 3}, 20, 3, 0.8, {4, -4}}, "glass"}},
                 .lights = {{.position = {2, 4}}},
                 .bounces = 8,
                 .decay = 0.1};
    lenses.world.edges = "mirror";
    constexpr int kSide = 2048;
    const Scene large{
        .world = {{{0, 0}, {kSide, kSide}}},
        .cells = {1, {{"#", "mirror"}}, kSide, kSide, std::vector<std::uint8_t>(std::size_t{kSide} * kSide)},
        .lights = {{.position = {300, 300}}}};
    Scene crowd{.world = {{{0, 0}, {400, 250}}}, .lights = {{.position = {100, 100}}}};
    for (int x = 0; x < 400; ++x) {
        for (int y = 0; y < 250; ++y) crowd.shapes.push_back({Circle{{x + 0.5, y + 0.5}, 0.1}});
    }
    return {{"start scene, moving the light", playground, 'L', std::nullopt},
            {"the same with no panels", playground, 'L', std::nullopt, 0, false},
            {"start scene, painting", playground, 'B', Vec2{8, 4.5}},
            {"start scene, panning", playground, 'V', Vec2{8, 4.5}, GLFW_MOUSE_BUTTON_MIDDLE},
            {"mirror room, dragging a lens", lenses, 'V', Vec2{8, 4.5}},
            {"painting on 2048x2048 cells", large, 'B', Vec2{1024, 1024}},
            {"dragging one of 100,000 shapes", crowd, 'V', Vec2{200.5, 125.5}}};
}

void drain(App& app) {
    do {
        app.turn();
    } while (!app.window.events.empty());
}

double quantile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

void measure(App& app, const Case& test, Backend backend, const std::string& row) {
    app.useBackend(backend);
    app.files.adopt(test.scene, "benchmark");
    app.session.showPanels = test.panels;
    auto& events = app.window.events;
    events.insert(events.end(), {input::Key{test.tool, true}, input::Key{test.tool, false}});
    drain(app);
    const edit::Viewport viewport = app.session.camera.viewport;
    const Vec2 start =
        test.grip ? app.session.camera.toWindow(*test.grip) : viewport.origin + viewport.size / 2.0;
    events.emplace_back(input::Motion{start});
    if (test.grip) events.emplace_back(input::Button{test.button, true});
    drain(app);

    std::clock_t clockBefore = 0;
    std::vector<double> seconds;
    std::vector<double> rays;
    std::vector<double> resolutions;
    for (int frame = -kWarmFrames; frame < kTimedFrames; ++frame) {
        if (frame == 0) clockBefore = std::clock();
        const double turn = frame + kWarmFrames;
        events.emplace_back(
            input::Motion{start + Vec2{directionOf(5 * turn).y * 260, directionOf(7.3 * turn).y * 180}});
        const double began = now();
        drain(app);
        if (frame < 0) continue;
        seconds.push_back(now() - began);
        rays.push_back(app.lighting().quality().rays);
        resolutions.push_back(app.lighting().quality().resolution);
    }
    const double processor = static_cast<double>(std::clock() - clockBefore) / CLOCKS_PER_SEC / kTimedFrames;
    fmt::print("| {} | {:.0f} | {:.1f} | {:.1f} | {:.1f} | {:.0f} | {:.0f}% |\n", row,
               1 / quantile(seconds, 0.5), 1000 * quantile(seconds, 0.5), 1000 * quantile(seconds, 0.95),
               1000 * processor, quantile(rays, 0.5), 100 * quantile(resolutions, 0.5));
    app.toolbox.abandon();
    events.emplace_back(input::Button{test.button, false});
    drain(app);
}

double idleShareOfACore(App& app) {
    app.useBackend(Backend::cpu);
    app.files.adopt(bundledScene(kStartScene), "benchmark");
    app.window.events.emplace_back(input::Damage{});
    while (app.turn() || !app.lighting().finished()) {
    }
    const std::clock_t before = std::clock();
    const double began = now();
    while (now() < began + kIdleSeconds) app.turn();
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (now() - began);
}

void run(std::string_view only) {
    App app(EditorOptions{});
    app.session.questions.clear();
    glfwSetWindowSize(app.window.handle(), 1280, 720);
    glfwSwapInterval(0);
    fmt::print(
        "| Case | Back end | Frames/s | Median ms | 95% ms | CPU ms | Rays | Resolution "
        "|\n|---|---|---|---|---|---|---|---|\n");
    for (const auto& [backend, name] : {std::pair{Backend::cpu, "cpu"}, std::pair{Backend::gpu, "gpu"}}) {
        for (const Case& test : cases()) {
            const std::string row = fmt::format("{} | {}", test.name, name);
            if (row.contains(only)) measure(app, test, backend, row);
        }
    }
    fmt::print("\nIdle: {:.2f}% of a core\n", 100 * idleShareOfACore(app));
}

}  // namespace
}  // namespace cellray::editor

int main(int count, char** arguments) {
    try {
        cellray::editor::run(count > 1 ? arguments[1] : "");
    } catch (const std::exception& error) {
        std::fputs(fmt::format("window_bench: {}\n", error.what()).c_str(), stderr);
        return 1;
    }
}
