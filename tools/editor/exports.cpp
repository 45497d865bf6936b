#include "editor/exports.hpp"

#include <cellray/error.hpp>

#include "edit/saving.hpp"

namespace cellray::editor {
namespace fs = std::filesystem;
namespace {

/// A device that can draw a window may still give no context without one. The pictures are the same.
Tracer headlessTracer(Backend backend) {
    try {
        return Tracer({.backend = backend});
    } catch (const NoDeviceError&) {
        return Tracer({.backend = Backend::cpu});
    }
}

}  // namespace

Exports::~Exports() {
    for (Running& one : running_) {
        if (one.screenshot) report(one);
    }
}

ExportOptions Exports::likeWindow() const {
    const auto pixels = session_.camera.viewport.pixels();
    return {.width = pixels.x,
            .height = pixels.y,
            .view = session_.camera.view(),
            .style = {.geometry = session_.showGeometry, .stops = session_.stops},
            .time = session_.playback.time};
}

void Exports::start(const fs::path& file, const ExportOptions& options, Backend backend, bool screenshot) {
    Scene scene = session_.followed ? session_.shown() : session_.scene();
    scene.view = session_.camera.chosenView();
    running_.emplace_back(file, screenshot,
                          [scene = std::move(scene), file, options, backend](const Progress& progress) {
                              Tracer tracer = headlessTracer(backend);
                              return exportScene(scene, file, options, tracer, progress);
                          });
}

void Exports::screenshot(const fs::path& stem, Backend backend) {
    try {
        start(edit::claimNumberedFile(stem, ".png"), likeWindow(), backend, true);
    } catch (const RunError& error) {
        session_.warn(error.what());
    }
}

bool Exports::collect() {
    return running_.remove_if([&](Running& one) {
        const bool done = one.task.done();
        if (done) report(one);
        return done;
    }) > 0;
}

void Exports::report(Running& ended) {
    try {
        std::string text = "Wrote " + ended.file.string();
        for (const std::string& note : ended.task.take()) text += "\n" + note;
        return session_.tell(text);
    } catch (const Cancelled&) {
        session_.tell("Cancelled " + ended.file.filename().string());
    } catch (const std::exception& error) {
        session_.questions.push_back({"The export failed", error.what()});
    }
    std::error_code ignored;
    if (ended.screenshot) fs::remove(ended.file, ignored);
}

}  // namespace cellray::editor
