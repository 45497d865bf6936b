#include <algorithm>
#include <cellray/fluence.hpp>
#include <cmath>

namespace cellray {

Frame frameOf(const Rect& view, int width, int height) {
    const Vec2 pixels{width, height};
    const double pixel = std::max(view.size.x / width, view.size.y / height);
    return {view.origin + (view.size - pixels * pixel) / 2.0, pixel, width, height};
}

Frame frameOf(const Rect& view, int longerSide) {
    const double pixel = std::max(view.size.x, view.size.y) / longerSide;
    const auto side = [&](double length) { return std::max(static_cast<int>(std::lround(length / pixel)), 1); };
    return frameOf(view, side(view.size.x), side(view.size.y));
}

}  // namespace cellray
