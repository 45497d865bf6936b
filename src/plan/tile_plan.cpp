#include "plan/tile_plan.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "bake/spectra.hpp"

namespace cellray {
namespace {

using namespace kernel;

// By how many rays cross a pixel, on average. Below the first, single rays can be told apart, and plain
// lines are no slower than a resolve. Above each of the others, that method's noise no longer shows.
constexpr double kMostForLines = 8;
constexpr double kLeastForDither = 300;
constexpr double kLeastForSampling = 15000;
constexpr double kAddsWorthWideResolve = 10;  // For each pixel and channel.
constexpr double kLeastLegForWidest = 300;    // In columns. Shorter legs would cross few such strips.

constexpr double kSteepestFade = 4;  // Across a strip; past this its dim end would be lost in rounding.
constexpr int kEdgePad = kRowGuard + 1;
constexpr int kOpenMargin = 11;  // With the widest strip's rise, room for any that reaches into the tile.
constexpr std::size_t kTileBytes = std::size_t{790} << 20;
constexpr std::size_t kBufferBytes = std::size_t{128} << 20;

int bandColumnsOf(const Canvas& canvas) { return 1 << bandShiftOf(canvas); }

uint methodFor(Drawing drawing, double raysPerPixel) {
    switch (drawing) {
        case Drawing::lines: return kPlainLines;
        case Drawing::strips: return kBilinearStrips;
        case Drawing::ditheredStrips: return kDitheredStrips;
        case Drawing::sampledStrips: return kSampledStrips;
        case Drawing::automatic: break;
    }
    if (raysPerPixel <= kMostForLines) return kPlainLines;
    if (raysPerPixel < kLeastForDither) return kBilinearStrips;
    return raysPerPixel < kLeastForSampling ? kDitheredStrips : kSampledStrips;
}

/// The widest strips that save more adds than their resolve costs.
int levelFor(const Canvas& picture, Drawing drawing, double rays, const Work& typical) {
    if (picture.method == kPlainLines) return 0;
    const double addsSaved = rays * typical.wideColumns * (1 / 8.0 - 1 / 64.0) * cornersOf(picture.method);
    const double resolving = kAddsWorthWideResolve * picture.width * picture.height * picture.channels;
    if (drawing == Drawing::automatic && addsSaved < resolving) return kNarrow;
    return picture.method == kSampledStrips && typical.columns > kLeastLegForWidest * typical.legs ? kWidest
                                                                                                   : kWide;
}

void layOutBins(Canvas& canvas, int widestLevel) {
    canvas.wideLevel = std::max(widestLevel, kWide);
    canvas.topLevel = widestLevel;
    while (canvas.topLevel > 0 && fadeAcross(canvas, canvas.topLevel) > kSteepestFade)
        canvas.topLevel = canvas.topLevel > kNarrow ? kNarrow : 0;
    if (canvas.topLevel == 0) canvas.method = kPlainLines;
    canvas.narrowDirections = directionsAt(canvas, kNarrow);
    canvas.wideDirections = directionsAt(canvas, canvas.wideLevel);
    const int level = canvas.topLevel;
    canvas.vectors = 1 + vectorOf(canvas, level, 1, ((1 << canvas.wideLevel) - 1) >> level, mostRiseAt(level));
}

/// As large as keeps the carries of the whole picture to a few hundred thousand.
float chooseUnit(const Canvas& canvas, const Lighting& lighting, const Survey& survey) {
    const auto deposits = [&](Work work) {
        return (canvas.topLevel > kNarrow ? 16 : 8) * work.legs + work.columns / (1 << canvas.topLevel);
    };
    const double unit =
        0x1p48 / std::max({lighting.totalWeight * deposits(survey.typical), deposits(survey.brightest), 1.0});
    // One deposit must stay below 2^31: it can be 3 channels of a run of 8, times the secant (1.46), times
    // e^kMostSpareFade.
    return std::ldexp(1.0F, std::clamp(std::ilogb(unit), 8, canvas.method == kSampledStrips ? 25 : 28));
}

TilePlan layOut(const Canvas& picture, const Baked& baked, int x, int y, int width, int height) {
    TilePlan tile{.x = x, .y = y, .canvas = picture};
    Canvas& canvas = tile.canvas;
    canvas.left += static_cast<float>(x) * canvas.pixel;
    canvas.top += static_cast<float>(y) * canvas.pixel;
    canvas.width = std::min(width, picture.width - x);
    canvas.height = std::min(height, picture.height - y);
    const Vec2 worldFrom = -Vec2{canvas.left, canvas.top} * double{canvas.scale};
    const Vec2 worldTo = worldFrom + baked.grid.size * double{canvas.scale};
    const bool holdsWorld = std::min(worldFrom.x, worldFrom.y) > -1 && worldTo.x < canvas.width + 1 &&
                            worldTo.y < canvas.height + 1;
    canvas.pad = holdsWorld || canvas.topLevel == 0 ? kEdgePad : mostRiseAt(canvas.topLevel) + kOpenMargin;
    for (const int transposed : {0, 1}) {
        tile.firstTransposed = tile.resolvedPerChannel;
        const int rows = rowsOf(canvas, transposed);
        const std::size_t perVector = std::size_t{4} * rows;
        for (int start = 0; start < (transposed != 0 ? canvas.height : canvas.width);
             start += bandColumnsOf(canvas)) {
            tile.bands.push_back(
                {transposed, start, rows, perVector * canvas.vectors, tile.resolvedPerChannel});
            tile.resolvedPerChannel += perVector << canvas.wideLevel;
        }
    }
    return tile;
}

bool fits(const TilePlan& tile) {
    const Canvas& canvas = tile.canvas;
    const std::size_t perBin = sizeof(uint) * canvas.channels;
    std::size_t largest = tile.resolvedPerChannel * perBin;
    std::size_t total = largest + std::size_t{28} * canvas.width * canvas.height;  // A texture and its copy.
    total += 2 * tile.largestSheet() * perBin;
    for (const BinBand& band : tile.bands) {
        largest = std::max(largest, band.bins * perBin);
        total += band.bins * perBin;
    }
    return largest <= kBufferBytes && total <= kTileBytes &&
           std::max(canvas.width, canvas.height) <= kMostBands * bandColumnsOf(canvas);
}

/// The fewest tiles that fit.
std::vector<TilePlan> cutIntoTiles(const Canvas& picture, const Baked& baked) {
    const auto sideOf = [band = bandColumnsOf(picture)](int whole, int tiles) {
        return ((whole + tiles - 1) / tiles + band - 1) / band * band;
    };
    const auto resolve = std::make_shared<const ResolvePlan>(planResolve(picture));
    for (int across = 1, down = 1;; ++(picture.width / across >= picture.height / down ? across : down)) {
        const int width = sideOf(picture.width, across);
        const int height = sideOf(picture.height, down);
        std::vector<TilePlan> tiles;
        for (int y = 0; y < picture.height; y += height) {
            for (int x = 0; x < picture.width; x += width)
                tiles.emplace_back(layOut(picture, baked, x, y, width, height)).resolve = resolve;
        }
        if (std::ranges::all_of(tiles, fits)) return tiles;
    }
}

/// A sum may be as small as 1e-8 or as large as 1e15, so the colours are brought near 1 and the scale is kept
/// apart.
void setChannelColors(TilePlan& tile, const Lighting& lighting, double pixelSize) {
    const double perSum = 1 / (tile.canvas.unit * pixelSize);
    const double largest = std::ranges::max(lighting.channelColors | std::views::transform(largestOf));
    const double scale = std::ldexp(1.0, std::clamp(std::ilogb(largest * perSum), -100, 100));
    tile.fluenceScale = {scale, scale < 1 ? 0x1p-125 / scale : 0};
    for (int channel = 0; channel < tile.canvas.channels; ++channel) {
        const Color fluence = lighting.channelColors.at(channel) / (tile.canvas.unit * pixelSize * scale);
        for (int part = 0; part < 3; ++part) {
            tile.channelColors.at(channel)[part] =
                fluence[part] < 1e-29 ? 0 : static_cast<float>(std::min(fluence[part], 1e22));
        }
    }
}

}  // namespace

Canvas canvasOf(const Baked& baked, const Frame& frame) {
    const Vec2 corner = baked.grid.fromWorld(frame.origin);
    // A pixel smaller than this is far below what a float can place.
    const double scale = std::clamp(baked.grid.unit / frame.pixel, 1e-9, 1e9);
    return {.left = tame(corner.x),
            .top = tame(corner.y),
            .scale = tame(scale),
            .unit = 0x1p28F,
            .width = frame.width,
            .height = frame.height,
            .pad = kEdgePad,
            .method = kPlainLines,
            .topLevel = kWide,
            .channels = baked.lighting.channels,
            .decay = baked.arena.decay,
            .reach = baked.reach,
            .pixel = tame(1 / scale),
            .wideLevel = kWide,
            .channelsPerRay = baked.lighting.channelsPerRay};
}

std::vector<TilePlan> planTiles(const Baked& baked, const Frame& frame, const Survey& survey, Drawing drawing) {
    Canvas picture = canvasOf(baked, frame);
    const double pixels = static_cast<double>(frame.width) * frame.height;
    const auto rays = static_cast<double>(baked.lighting.rays);
    picture.method = methodFor(drawing, rays * survey.typical.columns / pixels);
    const auto tilesWith = [&](int level) {
        Canvas canvas = picture;
        layOutBins(canvas, level);
        canvas.unit = chooseUnit(canvas, baked.lighting, survey);
        return cutIntoTiles(canvas, baked);
    };
    const int level = levelFor(picture, drawing, rays, survey.typical);
    std::vector<TilePlan> tiles = tilesWith(level);
    const bool isWidest = tiles[0].canvas.topLevel == kWidest;
    if (level == kWidest && (!isWidest || tiles.size() > 1)) {
        // Each tile traces all the rays again, which would cost more than the widest strips save.
        std::vector<TilePlan> wide = tilesWith(kWide);
        if (!isWidest || wide.size() < tiles.size()) tiles = std::move(wide);
    }

    for (TilePlan& tile : tiles) setChannelColors(tile, baked.lighting, frame.pixel);
    return tiles;
}

}  // namespace cellray
