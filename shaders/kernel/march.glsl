// Walks the cell textures by exact DDA, jumping over squares of like cells. A ray only ever steps from a cell
// to one that shares a side with it, so it cannot slip between painted cells.

// Coordinates are flipped (~) along an axis that the ray travels down, so that ahead is always greater.
// This gives the last grid unit of a square of `side` cells that starts in the cell around `unit`.
FN Int2 farCorner(Int2 unit, int shift, Uint side) {
    Int span = Int(side - 1u) << shift;
    int within = (1 << shift) - 1;
    return Int2((unit.x | within) + span, (unit.y | within) + span);
}

// Takes a ray to the piece that it has chosen, if that comes before the exit from its square of cells, and
// otherwise out through `ray.surface`. Returns whether it marches on.
FN Bool crossSquare(INOUT(Ray) ray, Bool now, Float exit, Int2 exitCell, Int2 nextCell) {
    if (uses(kUsesShapes)) {
        Bool meets = now && ray.stop <= exit;
        setIf(meets, ray.phase, kFound);
        setIf(meets, ray.surface, ray.chosen);
        setIf(meets, ray.exitCell, exitCell);
        setIf(meets, ray.exit, exit);
        now = now && !meets;
    }
    setIf(now, ray.cell, nextCell);
    setIf(now, ray.entered, exit);
    if (uses(kUsesStacks)) setIf(now, ray.holderEnd, 0u);
    setIf(now, ray.phase, pick(ray.surface < kEdgeX, kMarching, kFound));
    return now && ray.surface < kEdgeX;
}

// Steps from cell to cell until the paint changes, the world ends, there is a list to read, or the ray gets to
// the piece that it has chosen. A cell that lists only the piece last tried needs no reading.
FN void march(INOUT(Ray) ray, Float2 inverse, INOUT(int) budget) {
    Int2 flip = Int2(pick(ray.direction.x < 0.0f, -1, 0), pick(ray.direction.y < 0.0f, -1, 0));
    Uint quadrant = (Uint(flip.x) & kSkipBits) + (Uint(flip.y) & (2u * kSkipBits));
    Int2 last = Int2((arena.columns - 1) | flip.x, (arena.rows - 1) | flip.y);
    Bool going = ray.phase == kMarching;
    do {
        --budget;
        Int2 far = last;
        Int2 cell = ray.cell;
        Int2 unit = cell ^ flip;
        Bool looksCloser = going;
        if (uses(kUsesBlocks)) {
            Uint block = blockTexel(blockOf(arena, cell));
            Bool clear = block != 0u && (block >> kPaintShift) == ray.paint;
            setIf(clear, far, min(far, farCorner(unit, arena.blockShift, (block >> quadrant) & kLongestSkip)));
            setIf(clear, cell, Int2(0, 0));  // Spares the cache.
            looksCloser = going && !clear;
        }
        if (uses(kUsesPaint)) {
            Uint texel = paintAround(cell);
            Bool changes = looksCloser && (texel >> kPaintShift) != ray.paint;
            setIf(changes, ray.phase, kFound);
            going = going && !changes;
            setIf(looksCloser, far, min(far, farCorner(unit, arena.paintShift, (texel >> quadrant) & kLongestSkip)));
        }
        Uint shapes = 0u;
        if (uses(kUsesLists)) {
            shapes = shapesAround(cell);
            Uint side = pick(shapes >= kListed, 1u, (shapes >> quadrant) & kLongestSkip);
            setIf(looksCloser, far, min(far, farCorner(unit, arena.shapeShift, side)));
        }
        real exitX = distanceToLine(min(Float(abs(far.x + 1)), arena.width), ray.origin.x, inverse.x);
        real exitY = distanceToLine(min(Float(abs(far.y + 1)), arena.height), ray.origin.y, inverse.y);
        real exit = max(min(exitX, exitY), ray.entered);
        real2 point = pointAlong(ray, exit);
        Int2 within = clamp(Int2(Int(point.x), Int(point.y)) ^ flip, unit, far);
        Bool stepsX = exitX <= exitY;
        Bool atEdge = (stepsX && far.x == last.x) || (!stepsX && far.y == last.y);
        Int2 beyond = pick(atEdge, far, far + Int2(1, 1));
        Int2 nextCell = Int2(pick(stepsX, beyond.x, within.x), pick(stepsX, within.y, beyond.y)) ^ flip;
        setIf(going, ray.surface, pick(stepsX, kFaceX, kFaceY) + pick(atEdge, kEdgeX - kFaceX, 0u));

        if (uses(kUsesLists)) {
            Bool reads = going && looksCloser && shapes >= kListed && !listsOnly(shapes, ray.tried);
            setIf(reads, ray.cursor, shapes);
            setIf(reads, ray.phase, kReading);
            setIf(reads, ray.exit, exit);
            setIf(reads, ray.exitCell, within ^ flip);
            setIf(reads, ray.nextCell, nextCell);
            going = going && !reads;
        }
        going = crossSquare(ray, going, exit, within ^ flip, nextCell);
    } while (manyOf(going) && budget > 0);
}
