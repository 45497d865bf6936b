// Cuts a line into aligned strips 64 (or 128), 8 and 1 columns wide. Crossing a strip is one deposit, into the bin
// for that strip, the row where the line enters it, and its rise across it. The resolve then halves strips
// down to pixels: a fast discrete Radon transform (Press, PNAS 2006) run backwards.
//
// Bins are laid out in bands of four wide strips, which never exchange light. A band is a list of vectors;
// a vector has four bins for each row, one for each wide strip, so the resolve does all four at once.

CONST int kMostBands = 16;  // Along one side of a tile.
CONST int kNarrowRise = 10;  // The most that a narrow strip's bin can rise.

FN int wideRiseAt(int level) { return (17 << (level - 4)) + 1; }  // By kOverlap.
FN int bandShiftOf(IN(Canvas) canvas) { return canvas.wideLevel + 2; }

// An odd number of cache lines, so that neighbouring vectors do not compete for one cache set.
FN int rowsOf(IN(Canvas) canvas, int transposed) {
    return (((transposed != 0 ? canvas.width : canvas.height) + 2 * canvas.pad + 3) & ~3) | 4;
}

// The vector for the first strip of a level and no rise, among those for one direction of travel.
FN Int levelVector(IN(Canvas) canvas, int level, Int direction) {
    int singleVectors = 1 << canvas.wideLevel;
    int narrowVectors = (singleVectors >> kNarrow) * (2 * kNarrowRise + 1);
    if (level == kNarrow) return (direction & (canvas.narrowDirections - 1)) * narrowVectors + (singleVectors + kNarrowRise);
    return (direction & (canvas.wideDirections - 1)) * (2 * wideRiseAt(canvas.wideLevel) + 1) +
           (singleVectors + canvas.narrowDirections * narrowVectors + wideRiseAt(canvas.wideLevel));
}

// `strip` counts those of its level within a wide one.
FN Int vectorOf(IN(Canvas) canvas, int level, Int direction, Int strip, Int rise) {
    return level == 0 ? strip : levelVector(canvas, level, direction) + strip * (2 * kNarrowRise + 1) + rise;
}

FN Int directionOf(IN(Line) line) { return pick(line.start < line.end, 0, 1); }

FN Int columnAfter(Float place) { return pick(Float(Int(place)) < place, Int(place) + 1, Int(place)); }

// The columns from x up to y, which a line crosses in wide strips; both are its first column if there are none.
// Only strips that it crosses in full take a line, so no light runs on past its ends.
FN Int2 wideColumnsOf(IN(Canvas) canvas, IN(Line) line) {
    int width = 1 << canvas.wideLevel;
    real from = min(line.start, line.end);
    real to = max(line.start, line.end);
    // A wide strip that begins right at a point light would turn its fan into moire.
    Int clearance = pick((line.kind & kFromLight) != 0u, 5 * width / 8, 0);
    Bool forward = line.start < line.end;
    Int first = (max(columnAfter(from), pick(forward, Int(from) + clearance, 0)) + (width - 1)) & -width;
    Int end = (Int(to) - pick(forward, 0, clearance)) & -width;
    return pick(first < end && widestLevelOf(line) > kNarrow, Int2(first, end), Int2(Int(from), Int(from)));
}

FN Uint bandsBetween(IN(Canvas) canvas, Int column, Int endColumn) {
    int shift = bandShiftOf(canvas);
    Uint bands = (Uint(2u) << Uint(max(endColumn - 1, 0) >> shift)) - (Uint(1u) << Uint(column >> shift));
    return pick(column < endColumn, bands, 0u);
}

// A bit for each band where a line has narrower strips, and above those, for each where it has wide ones.
FN Uint bandsOf(IN(Canvas) canvas, IN(Line) line) {
    Int2 wide = wideColumnsOf(canvas, line);
    return bandsBetween(canvas, Int(min(line.start, line.end)), wide.x) |
           bandsBetween(canvas, wide.y, columnAfter(max(line.start, line.end))) |
           (bandsBetween(canvas, wide.x, wide.y) << uint(kMostBands));
}

FN uint bitOfBand(IN(Canvas) canvas, int bandStart, bool wide) {
    return 1u << uint((bandStart >> bandShiftOf(canvas)) + (wide ? kMostBands : 0));
}

// A line's crossing of one strip. It is shared among four bins by how far past their rows it enters and
// leaves: rounding to the nearest would give moire.
struct Stroke {
    Int bin;
    Int riseStep;  // To the bin that rises one more.
    Float amount;
    Float entry;
    Float exit;
};

// `vector` is the strip's for no rise, and `lane` tells which wide strip it lies in. `from` and `to` are in columns from the line's start.
FN Stroke strokeAcross(IN(Line) line, Int vector, Int lane, int rows, Float from, Float to, Float share) {
    real entry = line.row + from * line.slope;
    real exit = line.row + to * line.slope;
    real exponent = -line.fade * abs(0.5f * (from + to));
    real amount = line.amount * share * dimming(exponent);
    Int entryRow = Int(entry);
    Int exitRow = Int(exit);
    real pastEntry = entry - Float(entryRow);
    real pastExit = exit - Float(exitRow);
    Stroke stroke = {(vector + exitRow - entryRow) * (4 * rows) + (entryRow << 2) + (lane & 3), 4 * rows,
                     amount, pastEntry, pastExit};
    return stroke;
}

FN Stroke wideStroke(IN(Canvas) canvas, IN(Line) line, int column, int rows) {
    real from = float(column) - line.start;
    real to = float(column + (1 << canvas.wideLevel)) - line.start;
    return strokeAcross(line, levelVector(canvas, kWide, directionOf(line)), column >> canvas.wideLevel, rows, from, to, 1.0f);
}

// The part of a line in one band, and how far the walk along its narrower strips has got.
struct Walk {
    Float from;
    Float to;
    Int column;
    Int endColumn;
    Int2 wide;
    Int firstWhole;  // The first and last columns where a narrow strip can start.
    Int lastNarrow;
    Int narrowVector;  // These are worked out here since llvmpipe moves nothing out of a loop by itself.
    Int runDither;     // In 2^-16.
    int wideLevel;
};

FN Int outside(Int2 wide, Int column) { return pick(column >= wide.x, max(column, wide.y), column); }

FN Walk walkOf(IN(Canvas) canvas, IN(Line) line, int bandStart) {
    real from = max(min(line.start, line.end), float(bandStart));
    real to = min(max(line.start, line.end), float(bandStart + (1 << bandShiftOf(canvas))));
    Int2 wide = wideColumnsOf(canvas, line);
    Walk walk = {from,
                 to,
                 outside(wide, Int(from)),
                 pick(from < to, columnAfter(to), 0),
                 wide,
                 columnAfter(from),
                 pick(widestLevelOf(line) < kNarrow, -1, Int(to) - 8),
                 levelVector(canvas, kNarrow, directionOf(line)),
                 Int((line.dither * kRunDither) >> 16u),
                 canvas.wideLevel};
    return walk;
}

FN Bool hasMore(IN(Walk) walk) { return walk.column < walk.endColumn; }

// Takes a narrow strip if one comes next, or else a single column.
FN Stroke nextStroke(IN(Line) line, INOUT(Walk) walk, int rows, uint method) {
    Int column = walk.column;
    Bool single = true;
    if (method != kPlainLines) single = column < walk.firstWhole || (column & 7) != 0 || column > walk.lastNarrow;
    Int level = pick(single, 0, kNarrow);
    Int run = 1;
    if (method == kSampledStrips) {
        // A run is at most 8 long, and aligned.
        Int singles = min((column | 7) + 1, walk.endColumn) - column;
        Int narrows = (min((column | 63) + 1, walk.lastNarrow + 8) - column) >> kNarrow;
        run = max(pick(single, singles, narrows), 1);
    }
    setIf(hasMore(walk), walk.column, outside(walk.wide, column + (run << level)));
    if (method == kSampledStrips) column = column + (((walk.runDither * run) >> 16) << level);

    real from = max(Float(column), walk.from) - line.start;
    real to = min(Float(column + (Int(1) << level)), walk.to) - line.start;
    real middle = 0.5f * (from + to);
    real share = pick(single, max(to - from, 0.0f), 1.0f) * Float(run);
    Int within = column & ((1 << walk.wideLevel) - 1);
    Int vector = pick(single, within, walk.narrowVector + (within >> kNarrow) * (2 * kNarrowRise + 1));
    Stroke stroke = strokeAcross(line, vector, column >> walk.wideLevel, rows, pick(single, middle, from), pick(single, middle, to), share);
    setIf(single, stroke.riseStep, 0);
    setIf(single, stroke.exit, 0.0f);
    return stroke;
}

// A line's draws, each at least 0 and below 1.
struct Grain {
    Float entry;
    Float exit;
    Float amount;
};

FN Grain grainOf(IN(Line) line) {
    Grain grain = {unitFraction(line.dither * kEntryDither), unitFraction(line.dither * kExitDither),
                   unitFraction(line.dither * kAmountDither)};
    return grain;
}

struct Deposit {
    Int bin;
    Uint amount;
};

FN int cornersOf(uint method) { return method >= kDitheredStrips ? 1 : (method == kPlainLines ? 2 : 4); }

// Sums are integers, so that their order cannot matter. Dither keeps the rounding of faint light fair.
FN Deposit depositOf(IN(Stroke) stroke, IN(Grain) grain, uint method, int corner) {
    Bool lowerEntry = (corner & 1) != 0;
    Bool lowerExit = (corner & 2) != 0;
    real amount = stroke.amount;
    if (method >= kDitheredStrips) {
        lowerEntry = stroke.entry > grain.entry;
        lowerExit = stroke.exit > grain.exit;
    } else {
        amount = amount * pick(lowerEntry, stroke.entry, 1.0f - stroke.entry) *
                 pick(lowerExit, stroke.exit, 1.0f - stroke.exit);
    }
    amount = amount + grain.amount;
    Deposit deposit = {stroke.bin + pick(lowerEntry, 4 - stroke.riseStep, 0) + pick(lowerExit, stroke.riseStep, 0),
                       Uint(Int(amount))};
    return deposit;
}

// A bin holds the low 31 bits of its sum, and each carry out of them is listed.
FN bool carries(uint before, uint amount) { return int(before ^ (before + amount)) < 0; }
