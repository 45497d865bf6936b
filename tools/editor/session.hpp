// What the tools and panels share.
#pragma once

#include <cellray/scene_file.hpp>
#include <deque>
#include <functional>
#include <string>

#include "edit/brush.hpp"
#include "edit/camera.hpp"
#include "edit/document.hpp"
#include "edit/explain.hpp"
#include "edit/transform.hpp"

namespace cellray::editor {

struct Playback {
    double time = 0;
    double speed = 1;
    bool playing = false;
};

/// A line over the picture that goes away by itself.
struct Notice {
    std::string text;
    bool alarm = false;
    double until = 0;
};

/// Enter gives the first answer and Escape the last.
struct Question {
    struct Answer {
        std::string label;
        std::function<void()> action{};
    };
    std::string title;
    std::string text;
    std::vector<Answer> answers{{"OK"}};
};

/// A ruler's two ends, or a protractor's vertex and the ends of its arms.
using Gauge = std::vector<Vec2>;

class Session {
public:
    edit::Document document;
    edit::Camera camera;
    edit::Selection selection;
    Playback playback;
    edit::Brush brush{"mirror", 2};
    std::optional<Vec2> followed;  ///< Where the pointer holds the current light, which is no edit.
    std::optional<edit::Probe> probe;
    std::vector<Gauge> gauges;
    std::optional<ImageSettings> imageSettings;  ///< Of the PNG that the scene was opened from.
    double stops = 0;                            ///< As in PictureStyle; applies to the display and to exports.
    bool snapping = false;
    bool showGeometry = true;
    bool showPanels = true;
    bool showExtensions = false;
    bool showConstruction = false;
    std::optional<Notice> notice;
    std::deque<Question> questions;

    /// Starts over with another scene, at the time and in the style of `settings`.
    void open(Scene scene, const std::optional<ImageSettings>& settings = {});
    [[nodiscard]] std::uint64_t scenesOpened() const { return scenesOpened_; }

    [[nodiscard]] const Scene& scene() const { return document.scene(); }
    /// Refuses, and tells why, if the result would not be valid.
    bool change(const std::function<void(Scene&)>& action);
    void changeSelected(const std::function<edit::Object(edit::Object)>& action);
    /// Drops what points at objects that are gone.
    void forgetMissing();

    /// Brings `shown` up to date: the scene at this time, with the current light where the pointer holds it.
    void updateShown();
    [[nodiscard]] const Scene& shown() const { return altered_ ? shown_ : scene(); }
    [[nodiscard]] std::uint64_t shownRevision() const { return shownRevision_; }
    /// The scene with the view that the window has.
    [[nodiscard]] Scene sceneWithView() const;

    [[nodiscard]] std::vector<edit::Object> selectedObjects() const;
    /// The selection, if it is one object of that kind.
    [[nodiscard]] std::optional<edit::Item> onlySelected(edit::Kind kind) const;
    /// The selected light, or else the first.
    [[nodiscard]] std::optional<std::size_t> currentLight() const;
    [[nodiscard]] bool dependsOnTime() const;

    /// A length on a plain display, in the world.
    [[nodiscard]] double reach(float size) const;
    [[nodiscard]] edit::Scale scale() const;
    [[nodiscard]] double gridStep() const;
    /// Unless snapping is on, to round numbers that are finer than the pointer.
    [[nodiscard]] edit::Snap snap() const;

    /// With nothing else to play, sends the light on its flight.
    void togglePlay();
    void step();
    void advance(double seconds);
    /// What a scene is given to watch its light fly, and the path after which that has been seen.
    [[nodiscard]] double usualLightSpeed() const;
    [[nodiscard]] double longestFlight() const;

    void setBrushSize(double cells);
    void flipCells();
    void tell(std::string text);
    void warn(std::string text);
    /// Turns a failure into a warning: the window, and the work in it, must outlive it.
    void attempt(const std::function<void()>& action);

private:
    [[nodiscard]] bool flightIsOver() const;

    struct Inputs {
        std::uint64_t revision = 0;
        std::optional<Vec2> followed;
        double time = 0;
        bool operator==(const Inputs&) const = default;
    };

    edit::ModeSwitch modeSwitch_;
    std::uint64_t scenesOpened_ = 0;
    Scene shown_;
    Inputs shownFor_;
    bool altered_ = false;
    bool wasPlaying_ = false;
    std::uint64_t shownRevision_ = 0;
};

}  // namespace cellray::editor
