#include "picture/canvas.hpp"

#include <agg_rasterizer_scanline_aa_nogamma.h>
#include <agg_scanline_p.h>
#include <agg_vcgen_stroke.h>

#include <algorithm>
#include <glm/common.hpp>

#include "picture/tone.hpp"
#include "support/plane.hpp"

namespace cellray {
namespace {

/// How far a chord may stray from its curve, in pixels.
constexpr double kFlatness = 0.06;
/// Enough for the longest edge (2^45) at the smallest pixel (2^-44).
constexpr int kMaxSubdivisionDepth = 100;
/// In pixels. Longer visible chords are subdivided, because clipping them in one step loses precision.
constexpr double kMaxChordLength = 65536;
/// Long outlines are stroked in parts, which bounds the rasterizer's memory.
constexpr std::size_t kEdgesPerStroke = 32;
/// The rasterizer holds four million cells (pixels of outline), and silently drops all that follow.
constexpr double kMaxCellCount = 3e6;

enum class Blend : std::uint8_t { over, replace };

void paint(std::span<Pixel> run, Pixel color, std::uint8_t coverage, Blend blend) {
    const Pixel top = scaled(color, coverage);
    const std::uint8_t kept = 255 - (blend == Blend::over ? top.a : coverage);
    if (kept == 0) {
        std::ranges::fill(run, top);
        return;
    }
    for (Pixel& pixel : run) pixel = top + scaled(pixel, kept);
}

/// An upper bound on the cells that a chord enters. Its parts beside `clip` are projected onto the sides.
double estimateCellCount(Vec2 from, Vec2 to, const Box& clip) {
    if (std::max(from.y, to.y) < clip.low.y || std::min(from.y, to.y) > clip.high.y) return 0;
    const Vec2 start = clamp(from, clip.low, clip.high);
    const Vec2 end = clamp(to, clip.low, clip.high);
    constexpr double kRounding = 0.5 / int{agg::poly_subpixel_scale};
    const Vec2 steps = abs(floor(end + kRounding) - floor(start + kRounding));
    if (start.y == from.y && end.y == to.y) return steps.x + steps.y;
    const double visibleWidth = std::abs((to.x - from.x) * (end.y - start.y) / (to.y - from.y));
    return std::min(steps.x, visibleWidth + 1) + steps.y + 1;
}

}  // namespace

Box worldBox(const Frame& frame, const Region& region, double margin) {
    const Vec2 corner(region.x, region.y);
    return {frame.origin + (corner - margin) * frame.pixel,
            frame.origin + (corner + Vec2(region.width, region.height) + margin) * frame.pixel};
}

struct Canvas::Rasterizer {
    Frame frame;
    Surface surface;
    agg::rasterizer_scanline_aa_nogamma<agg::rasterizer_sl_clip_dbl> coverage;
    agg::scanline32_p8 scanline;
    agg::vcgen_stroke stroker;
    std::vector<Vec2> chain;  ///< In the surface's pixels.

    Rasterizer(const Frame& whole, const Surface& part) : frame(whole), surface(part) {
        coverage.clip_box(0, 0, part.region.width, part.region.height);
        stroker.line_join(agg::miter_join_round);
        stroker.miter_limit(1.5);
        stroker.line_cap(agg::round_cap);
    }

    [[nodiscard]] Vec2 toPixels(Vec2 point) const {
        return (point - frame.origin) / frame.pixel - Vec2(surface.region.x, surface.region.y);
    }

    /// Only ends of invisible chords are far enough away to be clamped, and those chords stay invisible.
    [[nodiscard]] Vec2 toClampedPixels(Vec2 point) const {
        return clamp(toPixels(point), -2 * kMaxChordLength, 2 * kMaxChordLength);
    }

    [[nodiscard]] bool needsSubdivision(const Edge& edge) const {
        const Vec2 chord = edge.to - edge.from;
        const double maxLength = kMaxChordLength * frame.pixel;
        if (glm::dot(chord, chord) > maxLength * maxLength) return true;
        if (edge.kind == Edge::Kind::line) return false;
        const double bulge = cross(chord, edge.control - edge.from) / (2 * kFlatness * frame.pixel);
        return bulge * bulge > glm::dot(chord, chord);
    }

    /// Appends chords to `chain`. Out of sight, one chord serves for a whole curve.
    void flatten(const Edge& edge, const Box& sight, int depth = 0) {
        if (depth < kMaxSubdivisionDepth && needsSubdivision(edge) && Box::around({&edge, 1}).meets(sight)) {
            const auto [first, second] = halve(edge);
            flatten(first, sight, depth + 1);
            return flatten(second, sight, depth + 1);
        }
        chain.push_back(toClampedPixels(edge.to));
    }

    /// Adds the outline to `coverage`, clipped to `clip`. Returns false as soon as it may exceed kMaxCellCount.
    bool tryAddOutline(std::span<const Edge> edges, const Box& clip) {
        const Box sight = worldBox(frame, surface.region, 1);
        double cellCount = 0;
        Vec2 previous{};
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (i == 0 || edges[i].from != edges[i - 1].to) {
                previous = toClampedPixels(edges[i].from);
                coverage.move_to_d(previous.x, previous.y);
            }
            chain.clear();
            flatten(edges[i], sight);
            for (const Vec2 point : chain) {
                cellCount += estimateCellCount(previous, point, clip);
                coverage.line_to_d(point.x, point.y);
                previous = point;
            }
            if (cellCount > kMaxCellCount && clip.size() != Vec2(1)) return false;
        }
        return true;
    }

    /// Fills the part of the surface in `clip`, in halves if the rasterizer cannot hold all its outline.
    void fillClipped(std::span<const Edge> edges, const Box& clip, agg::filling_rule_e rule, Tint tint,
                     Blend blend) {
        coverage.clip_box(clip.low.x, clip.low.y, clip.high.x, clip.high.y);  // Also empties `coverage`.
        if (tryAddOutline(edges, clip)) return sweep(rule, tint, blend);
        const int axis = clip.size().y > 1 ? 1 : 0;
        Box first = clip;
        Box second = clip;
        first.high[axis] = second.low[axis] = std::floor((clip.low[axis] + clip.high[axis]) / 2);
        fillClipped(edges, first, rule, tint, blend);
        fillClipped(edges, second, rule, tint, blend);
    }

    void fill(std::span<const Edge> edges, agg::filling_rule_e rule, Tint tint, Blend blend) {
        const Vec2 size(surface.region.width, surface.region.height);
        fillClipped(edges, {Vec2(0), size}, rule, tint, blend);
        coverage.clip_box(0, 0, size.x, size.y);
    }

    void strokeChain() {
        const bool closed = chain.size() > 3 && chain.front() == chain.back();
        stroker.remove_all();
        for (const Vec2 point : chain) stroker.add_vertex(point.x, point.y, agg::path_cmd_line_to);
        if (closed) stroker.add_vertex(0, 0, unsigned{agg::path_cmd_end_poly} | agg::path_flags_close);
        if (chain.size() > 1) coverage.add_path(stroker);
        chain.clear();
    }

    void stroke(std::span<const Edge> edges, double width, Tint tint) {
        const Box sight = worldBox(frame, surface.region, width + 1);
        stroker.width(width);
        while (!edges.empty()) {
            const auto part = edges.first(std::min(edges.size(), kEdgesPerStroke));
            edges = edges.subspan(part.size());
            if (!Box::around(part).meets(sight)) continue;
            chain.clear();
            for (std::size_t i = 0; i < part.size(); ++i) {
                if (chain.empty()) chain.push_back(toClampedPixels(part[i].from));
                flatten(part[i], sight);
                if (i + 1 == part.size() || part[i].to != part[i + 1].from) strokeChain();
            }
            sweep(agg::fill_non_zero, tint, Blend::over);
        }
    }

    /// Paints what `coverage` holds, and empties it.
    void sweep(agg::filling_rule_e rule, Tint tint, Blend blend) {
        const Pixel color = toPixel(premultiplied(tint));
        coverage.filling_rule(rule);
        if (coverage.rewind_scanlines()) {
            scanline.reset(coverage.min_x(), coverage.max_x());
            while (coverage.sweep_scanline(scanline)) paintScanline(color, blend);
        }
        coverage.reset();
    }

    void paintScanline(Pixel color, Blend blend) const {
        if (scanline.y() < 0 || scanline.y() >= surface.region.height) return;
        const std::span<Pixel> row = surface.row(scanline.y());
        auto span = scanline.begin();
        for (unsigned left = scanline.num_spans(); left > 0; --left, ++span) {
            // A negative length marks a run of one coverage.
            const int from = std::max(span->x, 0);
            const int to = std::min(span->x + std::abs(span->len), surface.region.width);
            if (span->len < 0 && from < to) paint(row.subspan(from, to - from), color, *span->covers, blend);
            for (int x = from; span->len > 0 && x < to; ++x) {
                paint(row.subspan(x, 1), color, span->covers[x - span->x], blend);
            }
        }
    }
};

Canvas::Canvas(const Frame& frame, const Surface& surface)
    : rasterizer_(std::make_unique<Rasterizer>(frame, surface)) {}

Canvas::~Canvas() = default;

void Canvas::stroke(std::span<const Edge> edges, double width, Tint tint) {
    rasterizer_->stroke(edges, width, tint);
}

void Canvas::replaceInside(std::span<const Edge> edges, Tint tint) {
    rasterizer_->fill(edges, agg::fill_even_odd, tint, Blend::replace);
}

void Canvas::fillLetters(std::span<const Edge> edges, Tint tint) {
    rasterizer_->fill(edges, agg::fill_non_zero, tint, Blend::over);
}

void Canvas::dot(Vec2 at, double area, Tint tint) {
    const Surface& surface = rasterizer_->surface;
    const Pixel color = toPixel(premultiplied(tint));
    const Vec2 centre = rasterizer_->toPixels(at) - 0.5;
    for (const Vec2 step : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        const Vec2 pixel = floor(centre) + step;
        const bool inside =
            pixel.x >= 0 && pixel.y >= 0 && pixel.x < surface.region.width && pixel.y < surface.region.height;
        if (!inside) continue;
        const Vec2 share = 1.0 - abs(centre - pixel);
        paint(surface.row(static_cast<int>(pixel.y)).subspan(static_cast<std::size_t>(pixel.x), 1), color,
              static_cast<std::uint8_t>(255 * std::min(1.0, area * share.x * share.y)), Blend::over);
    }
}

}  // namespace cellray
