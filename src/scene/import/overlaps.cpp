// Areas are compared along level lines, which is exact on each line and not upset by shared faces.
#include "scene/import/overlaps.hpp"

#include <cellray/error.hpp>
#include <cmath>

#include "scene/edge_queries.hpp"
#include "scene/import/box_tree.hpp"

namespace cellray::ray_optics {
namespace {

constexpr int kLines = 48;
/// The share of a shape's area that may be put down to rounding in the file.
constexpr double kSlack = 1e-4;

std::vector<Box> boxesOf(const std::vector<Edge>& edges) {
    std::vector<Box> boxes;
    boxes.reserve(edges.size());
    for (const Edge& edge : edges) boxes.push_back(Box::around({&edge, 1}));
    return boxes;
}

struct Region {
    explicit Region(const Geometry& shape)
        : edges(edgesOf(shape)), box(Box::around(edges)), tree(boxesOf(edges)) {}
    std::vector<Edge> edges;
    Box box;
    BoxTree tree;
};

/// Lengths inside two shapes, summed over lines.
struct Cover {
    double first = 0;
    double second = 0;
    double both = 0;
};

class Surveyor {
public:
    explicit Surveyor(std::size_t steps) : stepsLeft_(steps) {}

    Cover cover(const Region& first, const Region& second, double top, double bottom) {
        Cover sum;
        for (int line = 0; line < kLines; ++line) {
            // Off the middle of its band, to miss the round numbers that corners lie on.
            const double y = top + (bottom - top) * (line + 0.4142) / kLines;
            crossings_.clear();
            addCrossings(first, y, 1);
            addCrossings(second, y, 2);
            std::ranges::sort(crossings_);
            int inside = 0;
            for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
                inside ^= crossings_[i].second;
                const double length = crossings_[i + 1].first - crossings_[i].first;
                if ((inside & 1) != 0) sum.first += length;
                if ((inside & 2) != 0) sum.second += length;
                if (inside == 3) sum.both += length;
            }
        }
        return sum;
    }

    bool isInside(const Region& inner, const Region& outer) {
        const Cover sum = cover(inner, outer, inner.box.low.y, inner.box.high.y);
        return sum.both > (1 - kSlack) * sum.first;
    }

    void spend(std::size_t steps) {
        if (steps > stepsLeft_) throw InputError("too much of the glass overlaps to work out its indices");
        stepsLeft_ -= steps;
    }

private:
    void addCrossings(const Region& region, double y, int bit) {
        spend(region.tree.search({{-HUGE_VAL, y}, {HUGE_VAL, y}}, [&](std::size_t edge) {
            visitCrossings(region.edges[edge], y, [&](double x) { crossings_.emplace_back(x, bit); });
        }));
    }

    std::size_t stepsLeft_;
    std::vector<std::pair<double, int>> crossings_;
};

}  // namespace

Overlaps findOverlaps(std::span<const Geometry> shapes) {
    const std::vector<Region> regions(shapes.begin(), shapes.end());
    std::vector<Box> boxes;
    std::size_t edges = 0;
    for (const Region& region : regions) {
        boxes.push_back(region.box);
        edges += region.edges.size();
    }
    const BoxTree tree(boxes);
    Surveyor surveyor(50'000'000 + 1000 * edges);
    Overlaps overlaps{.holders = std::vector<std::vector<std::size_t>>(shapes.size())};
    const auto compare = [&](std::size_t earlier, std::size_t later) {
        const Box common{max(boxes[earlier].low, boxes[later].low),
                         min(boxes[earlier].high, boxes[later].high)};
        if (common.size().x <= 0 || common.size().y <= 0) return;
        const Cover sum = surveyor.cover(regions[earlier], regions[later], common.low.y, common.high.y);
        if (sum.both <= 1e-6 * std::min(sum.first, sum.second)) return;
        if (surveyor.isInside(regions[later], regions[earlier])) {
            overlaps.holders[later].push_back(earlier);
        } else if (surveyor.isInside(regions[earlier], regions[later])) {
            overlaps.holders[earlier].push_back(later);
        } else {
            overlaps.partial.emplace_back(earlier, later);
        }
    };
    for (std::size_t later = 0; later < shapes.size(); ++later) {
        surveyor.spend(tree.search(boxes[later], [&](std::size_t other) {
            if (other < later) compare(other, later);
        }));
    }
    std::ranges::sort(overlaps.partial);
    return overlaps;
}

}  // namespace cellray::ray_optics
