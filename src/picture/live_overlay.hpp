#pragma once

#include <optional>

#include "picture/overlay.hpp"

namespace cellray {

/// The layer of drawOverlay for a scene that is being edited. When only shapes change, only their rows are
/// redrawn.
class LiveOverlay {
public:
    LiveOverlay() = default;
    LiveOverlay(const LiveOverlay&) = delete;
    LiveOverlay& operator=(const LiveOverlay&) = delete;

    /// Returns whether anything was redrawn.
    bool update(const Scene& scene, const Frame& frame);

    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Image& layer() const { return layer_; }

private:
    Scene drawn_;
    Frame frame_;
    std::optional<Overlay> overlay_;
    Image layer_;
};

}  // namespace cellray
