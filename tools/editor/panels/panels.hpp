// The fixed parts of the window around the picture, and what it says over it.
#pragma once

#include <imgui.h>

#include "editor/app.hpp"

namespace cellray::editor {

/// Draws the panels and dialogs, and returns the room that they leave.
edit::Viewport drawPanels(App& app);

/// The tool's hint and the notice.
void drawMessages(const App& app, ImDrawList& list);

// These fill the current Dear ImGui window.
void drawToolbar(Toolbox& toolbox);
void drawSelection(Session& session);
void drawReading(const Session& session, const Findings& findings);
void drawInspector(Session& session, const Findings& findings);
void drawSceneControls(Session& session, const Lighting& lighting);
void drawTimeControls(Session& session);

float timeControlsHeight(const Session& session);

/// In a square of that side.
void drawIcon(const Toolbox::Entry& entry, Vec2 corner, double side, ImU32 color);

}  // namespace cellray::editor
