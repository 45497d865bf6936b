#include "editor/panels/export_dialog.hpp"

#include <algorithm>
#include <array>
#include <cellray/error.hpp>
#include <cmath>
#include <utility>

#include "editor/panels/widgets.hpp"
#include "editor/theme.hpp"
#include "scene/cell_image.hpp"

namespace cellray::editor {
namespace {

struct Format {
    const char* name;
    std::string_view ending;
    bool moves = false;
    bool canBeTransparent = false;
};

constexpr std::array kFormats{
    Format{"PNG picture", ".png", false, true}, Format{"SVG drawing", ".svg", false, true},
    Format{"MP4 video", ".mp4", true},          Format{"WebM video", ".webm", true},
    Format{"GIF animation", ".gif", true},      Format{"Numbered PNG frames", "-%04d.png", true, true},
    Format{"PFM: the light as numbers", ".pfm"}};

enum Area : std::uint8_t { kWindow, kWorld, kSceneView };

}  // namespace

void ExportDialog::open() {
    open_ = true;
    const bool isNewScene = std::exchange(sceneNumber_, session_.scenesOpened()) != session_.scenesOpened();
    const auto& settings = session_.imageSettings;
    if (!isNewScene || !settings) return;
    area_ = kSceneView;
    longerSide_ = std::max(settings->width, settings->height);
    fps_ = settings->animationFps.value_or(fps_);
    print_ = settings->style.theme == Theme::print;
    geometry_ = settings->style.geometry;
    transparent_ = settings->style.transparent;
}

void ExportDialog::draw(Backend backend) {
    if (!open_ || !beginDialog("export", "Export", 400)) return;
    const bool typing = ImGui::GetIO().WantTextInput;
    drawRows();
    ImGui::Spacing();
    const bool accepted = choiceButton("Export...", true, {scaled(90), 0}) || (enterPressed() && !typing);
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {scaled(90), 0}) || (escapePressed() && !typing) || accepted) {
        open_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (accepted) chooseFile(backend);
}

void ExportDialog::drawRows() {
    edit::Choice formats{{}, format_, [&](std::size_t option) { format_ = option; }};
    for (const Format& format : kFormats) formats.options.push_back(format.name);
    fieldRow({"Format", formats});
    fieldRow(
        {"Shows", edit::Choice{{"What the window does", "The whole world", "The scene's own or keyframed view"},
                               area_,
                               [&](std::size_t option) { area_ = option; }}});
    numberRow("Longer side", longerSide_, {100, limits::kPictureSide, true, " px"}, true);
    longerSide_ = std::clamp<double>(longerSide_, 1, limits::kPictureSide);
    const Format& format = kFormats.at(format_);
    if (format.moves) {
        numberRow("Length", seconds_, {0.5, 120, true, " s"});
        numberRow("Frame rate", fps_, {5, 60, false, " /s"});
    }
    if (format.ending == ".pfm") return;
    tickBox("Show the geometry", geometry_);
    tickBox("Dark rays on white, for print", print_);
    if (format.canBeTransparent) tickBox("Transparent background", transparent_);
    if (format.ending == ".svg") tickBox("Arrowheads", arrows_);
    if (format.ending.ends_with(".png")) tickBox("Embed the scene", embedScene_);
}

ExportOptions ExportDialog::options() const {
    const Format& format = kFormats.at(format_);
    ExportOptions options{.width = static_cast<int>(longerSide_)};
    if (area_ != kSceneView)
        options.view = area_ == kWindow ? session_.camera.visible() : session_.scene().world.bounds;
    if (const auto& settings = session_.imageSettings) {
        options.animationFps = settings->animationFps;
        if (area_ == kSceneView && options.width == std::max(settings->width, settings->height)) {
            options.width = settings->width;
            options.height = settings->height;
        }
    }
    if (format.ending != ".pfm") {
        options.style = {print_ ? Theme::print : Theme::dark, geometry_,
                         transparent_ && format.canBeTransparent, session_.stops};
    }
    options.arrows = arrows_ && format.ending == ".svg";
    options.embedScene = embedScene_;
    options.inputFiles = files_.getInputFiles();
    if (format.moves) {
        options.frames = {0, static_cast<std::uint32_t>(std::clamp(std::round(seconds_ * fps_), 1.0, 1e9)),
                          fps_};
    } else {
        options.time = session_.playback.time;
    }
    return options;
}

void ExportDialog::chooseFile(Backend backend) {
    const std::string ending(kFormats.at(format_).ending);
    std::filesystem::path suggestion = files_.pathWith(ending);
    const std::vector<std::filesystem::path>& inputs = files_.getInputFiles();
    if (std::ranges::count(inputs, suggestion) > 0 || suggestion == getCellImagePath(session_.scene())) {
        suggestion = files_.pathWith("-export" + ending);
    }
    chooser_.ask(
        {"Export to", "Export", suggestion, {suggestion.extension()}, true},
        [this, backend](const std::filesystem::path& file) { exports_.start(file, options(), backend); });
}

}  // namespace cellray::editor
