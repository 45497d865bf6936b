#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "scene/box.hpp"

namespace cellray::ray_optics {

/// Finds which of many boxes meet another, by halving them at the median.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Box>& boxes) : order_(boxes.size()), nodes_(2 * boxes.size()) {
        std::ranges::iota(order_, 0);
        if (!boxes.empty()) build(boxes, 0, 0, boxes.size());
    }

    /// Calls `found` with the place of each in the list. Returns the steps taken.
    template <class Found>
    std::size_t search(const Box& box, const Found& found) const {
        return order_.empty() ? 0 : search(box, found, 0, 0, order_.size());
    }

private:
    // A node over n boxes is followed by the 2n - 2 nodes below it.
    void build(const std::vector<Box>& boxes, std::size_t node, std::size_t first, std::size_t count) {
        Box& all = nodes_[node];
        const auto part = std::span(order_).subspan(first, count);
        for (const std::size_t i : part) all.add(boxes[i]);
        if (count == 1) return;
        const std::size_t half = count / 2;
        const int axis = all.size().x > all.size().y ? 0 : 1;
        std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](std::size_t i) { return boxes[i].low[axis] + boxes[i].high[axis]; });
        build(boxes, node + 1, first, half);
        build(boxes, node + 2 * half, first + half, count - half);
    }

    template <class Found>
    std::size_t search(const Box& box, const Found& found, std::size_t node, std::size_t first,
                       std::size_t count) const {
        if (!nodes_[node].meets(box)) return 1;
        if (count == 1) {
            found(order_[first]);
            return 1;
        }
        const std::size_t half = count / 2;
        const std::size_t steps = search(box, found, node + 1, first, half);
        return steps + search(box, found, node + 2 * half, first + half, count - half);
    }

    std::vector<std::size_t> order_;
    std::vector<Box> nodes_;
};

}  // namespace cellray::ray_optics
