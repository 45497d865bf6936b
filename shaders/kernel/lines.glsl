// Turns legs into lines on a tile of the picture.
//
// A line is seen along its major axis, whose pixels are its columns: one that runs more down than across
// is transposed. Each goes into one channel; the channels are mixed into RGB at the very end.

CONST uint kPlainLines = 0u;
CONST uint kBilinearStrips = 1u;
CONST uint kDitheredStrips = 2u;
CONST uint kSampledStrips = 3u;  // Dithered, and with one strip standing for each run of narrow ones.

CONST int kNarrow = 3;  // Strips are 2^level columns wide: single, narrow, or of the canvas's wide level.
CONST int kWide = 6;
CONST int kWidest = 7;
CONST float kOverlap = 0.0625f;  // Slopes this near to 1 are shared by both orientations.
CONST float kMostFade = 0.0125f;  // Across a strip that is taken to be equally bright all along.
CONST float kMostSpareFade = 0.58f;  // Bounds how much brighter a leg is before its start; see chooseUnit().
CONST int kRowGuard = 3;          // Rows that deposits may spill into.

struct Canvas {
    float left;  // In grid units.
    float top;
    float scale;  // Pixels in a grid unit.
    float unit;   // What the strongest ray adds to a bin.
    int width;
    int height;
    int pad;  // Rows kept beyond each side of the tile.
    uint method;
    int topLevel;
    int channels;
    float decay;  // The scene's, per grid unit.
    float reach;  // The optical path length that is drawn.
    int narrowDirections;  // 2 where bins are kept apart by direction of travel, for the decay; else 1.
    int wideDirections;
    int vectors;  // Of bins, in one channel of a band.
    float pixel;  // 1 / scale
    int wideLevel;  // kWide or kWidest. Bins are laid out by it even where topLevel is lower.
    int channelsPerRay;  // 1, or all 3.
    int unused0;
    int unused1;
};

struct Line {
    Float start;  // The columns where the light starts and ends.
    Float end;
    Float row;  // At the start.
    Float slope;
    Float amount;  // For one column, at the start.
    Float fade;    // Per column.
    Uint dither;
    Uint kind;  // 1 if transposed, plus 2 * channel, plus 8 * the widest level, plus kFromLight.
};

CONST uint kFromLight = 64u;

FN Int transposedOf(IN(Line) line) { return Int(line.kind & 1u); }
FN Int channelOf(IN(Line) line) { return Int((line.kind >> 1u) & 3u); }
FN Int widestLevelOf(IN(Line) line) { return Int((line.kind >> 3u) & 7u); }

// Additive recurrences in the ray's number, in 2^-32: neighbouring rays draw unlike values.
// The first two are Roberts's R2 sequence; the others are the roots of 3, 7, 11 and 13. The roots of 2 and 5
// would keep step with the angles and wavelengths that lights give their rays.
CONST uint kEntryDither = 0xC13FA9A9u;
CONST uint kExitDither = 0x91E10DA5u;
CONST uint kAmountDither = 0xBB67AE85u;
CONST uint kOrientationDither = 0xA54FF53Bu;
CONST uint kChannelDither = 0x510E527Fu;
CONST uint kRunDither = 0x9B05688Cu;

FN Uint ditherOf(IN(Ray) ray, IN(Leg) leg) { return ray.number + leg.number * 0x2545F491u; }

// A leg is drawn as up to this many lines.
FN int linesPerLeg(IN(Canvas) canvas) {
    return canvas.method >= kDitheredStrips ? 1 : (canvas.method == kPlainLines ? 1 : 2) * canvas.channelsPerRay;
}

// The two orientations blur differently, so a hard switch would leave a seam on the diagonals.
FN Float shareAcross(IN(Canvas) canvas, Float2 direction) {
    real lead = abs(direction.x) - abs(direction.y);
    real blend = 0.5f + lead * (0.75f / kOverlap);
    return canvas.method == kPlainLines ? pick(lead >= 0.0f, 1.0f, 0.0f) : clamp(blend, 0.0f, 1.0f);
}

FN Float shownSpan(IN(Leg) leg, float reach) {
    if (reach == kFar) return leg.span;
    real span = (reach - leg.optical) * reciprocal(leg.index);
    return min(span, leg.span);
}

// Without this, rounding at a wall on a strip's edge would pick each ray's strips at random.
FN Float snapped(Float column) {
    real scaled = column * 256.0f + 0.5f;
    real result = Float(Int(scaled)) * 0.00390625f;
    return result;
}

// Clips a leg to the tile. Returns whether any of it is left.
FN Bool clipLine(IN(Canvas) canvas, IN(Leg) leg, Bool transposed, Float weight, INOUT(Line) line) {
    real2 from = (leg.from - Float2(canvas.left, canvas.top)) * canvas.scale;
    real2 direction = pick(transposed, Float2(leg.direction.y, leg.direction.x), leg.direction);
    setIf(transposed, from, Float2(from.y, from.x));
    int wide = 1 << canvas.wideLevel;
    Int visible = pick(transposed, canvas.height, canvas.width);
    real columns = Float((visible + (wide - 1)) & -wide);
    real lowest = float(kRowGuard) - 0.5f;
    real highest = Float(pick(transposed, canvas.width, canvas.height) + 2 * canvas.pad - kRowGuard) - 0.5f;
    real secant = reciprocal(max(abs(direction.x), 0.5f));
    real forward = pick(direction.x > 0.0f, 1.0f, -1.0f);
    real climb = direction.y * secant;
    real columnsPerRow = reciprocal(max(abs(climb), 1e-9f));
    real row = from.y + (float(canvas.pad) - 0.5f);

    real perColumn = secant * canvas.pixel;
    line.fade = leg.attenuation * perColumn;
    real absorption = (leg.attenuation - canvas.decay) * perColumn;
    real acrossWide = absorption * float(wide);
    Int level = pick(absorption > kMostFade / 8.0f, 0, pick(acrossWide > kMostFade, kNarrow, canvas.wideLevel));
    level = min(level, canvas.topLevel);

    // Distances from here on are in columns from the leg's start.
    real span = shownSpan(leg, canvas.reach) * canvas.scale * abs(direction.x);
    // A leg that ends on the tile's far side may as well fill the wide strip there, out of sight.
    real fadeAcross = line.fade * float(wide);
    real farSide = Float(visible) - 0.015625f;
    real farthest = max(from.x, from.x + forward * span);
    real nearest = min(from.x, from.x + forward * span);
    Bool fills = level > kNarrow && fadeAcross < kMostSpareFade && span > 0.0f && nearest < farSide && farthest >= farSide;
    real spare = pick(fills, float(wide), 0.0f);
    span = span + pick(forward > 0.0f, spare, 0.0f);
    real earliest = pick(forward < 0.0f && leg.number != 0u, -spare, 0.0f);
    real toFirstRow = pick(climb >= 0.0f, lowest - row, row - highest) * columnsPerRow;
    real skipped = max(max(pick(forward > 0.0f, -from.x, from.x - columns), toFirstRow), earliest);
    real start = from.x + forward * skipped;
    row = row + climb * skipped;
    // The end is found from the clamped start, so that no rounding can take a line out of its bins.
    real toLastRow = pick(climb >= 0.0f, highest - max(row, lowest), min(row, highest) - lowest) * columnsPerRow;
    real shown = min(span - skipped, toLastRow);
    real end = start + forward * shown;

    line.start = snapped(clamp(start, 0.0f, columns));
    line.end = snapped(clamp(end, 0.0f, columns));
    line.row = clamp(row, lowest, highest);
    line.slope = climb * forward;
    real exponent = -line.fade * skipped;
    line.amount = canvas.unit * weight * leg.intensity * secant;
    if (anyOf(exponent != 0.0f)) setIf(exponent != 0.0f, line.amount, max(line.amount, 1e-9f) * exponential(exponent));
    line.kind = pick(transposed, 1u, 0u) + 8u * Uint(level) +
                pick(leg.number == 0u && skipped == 0.0f, kFromLight, 0u);
    return shown > 0.0f && line.start != line.end && line.amount > 1e-6f;
}

// The line number `which` of a leg, if there is one.
FN Bool lineOf(IN(Canvas) canvas, IN(Ray) ray, IN(Leg) leg, int which, INOUT(Line) line) {
    Uint dither = ditherOf(ray, leg);
    real across = shareAcross(canvas, leg.direction);
    Bool transposed = across == 0.0f;
    Int channel = which;
    real weight = 1.0f;
    if (canvas.method >= kDitheredStrips) {
        // One orientation and one channel stand for all.
        real firstTwo = ray.channel0 + ray.channel1;
        weight = firstTwo + ray.channel2;
        real draw = unitFraction(dither * kChannelDither) * weight;
        channel = pick(draw < ray.channel0, 0, pick(draw < firstTwo, 1, canvas.channels - 1));
        transposed = unitFraction(dither * kOrientationDither) >= across;
    } else {
        if (canvas.method == kBilinearStrips) {
            channel = which >> 1;
            transposed = (which & 1) != 0;
            weight = pick(transposed, 1.0f - across, across);
        }
        if (canvas.channelsPerRay == 1) channel = pick(ray.channel1 > 0.0f, 1, pick(ray.channel2 > 0.0f, 2, 0));
        weight = weight * pick(channel == 0, ray.channel0, pick(channel == 1, ray.channel1, ray.channel2));
    }
    if (!anyOf(weight > 1e-12f)) return false;
    Bool shows = clipLine(canvas, leg, transposed, weight, line);
    line.dither = dither;
    line.kind = line.kind + 2u * Uint(channel);
    return shows && weight > 1e-12f;
}
