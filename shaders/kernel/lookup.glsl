// Reads the tables. Each back end provides `arena`, uses(), and the functions named ...Texel, ...Row and
// entryAt, which fetch from its own buffers.

FN Piece pieceAt(Uint index) {
    Uint4 ends = pieceRow(3u * index);
    Uint4 line = pieceRow(3u * index + 1u);
    Uint4 bend = pieceRow(3u * index + 2u);
    Piece piece = {uintBitsToFloat(ends.x), uintBitsToFloat(ends.y), uintBitsToFloat(ends.z),
                   uintBitsToFloat(ends.w), uintBitsToFloat(line.x), uintBitsToFloat(line.y),
                   uintBitsToFloat(line.z), line.w, uintBitsToFloat(bend.x),
                   uintBitsToFloat(bend.y), uintBitsToFloat(bend.z), bend.w};
    return piece;
}

FN Substance substanceAt(Uint index) {
    Uint4 a = substanceRow(3u * index);
    Uint4 b = substanceRow(3u * index + 1u);
    Uint4 c = substanceRow(3u * index + 2u);
    Substance substance = {a.x, uintBitsToFloat(a.y), uintBitsToFloat(a.z), uintBitsToFloat(a.w),
                           uintBitsToFloat(b.x), uintBitsToFloat(b.y), uintBitsToFloat(b.z),
                           uintBitsToFloat(b.w), uintBitsToFloat(c.x), uintBitsToFloat(c.y),
                           uintBitsToFloat(c.z), uintBitsToFloat(c.w)};
    return substance;
}

FN Source sourceAt(Uint index) {
    Uint4 rays = sourceRow(4u * index);
    Uint4 place = sourceRow(4u * index + 1u);
    Uint4 aim = sourceRow(4u * index + 2u);
    Uint4 color = sourceRow(4u * index + 3u);
    Source source = {rays.x, rays.y, rays.z, rays.w,
                     uintBitsToFloat(place.x), uintBitsToFloat(place.y), uintBitsToFloat(place.z),
                     uintBitsToFloat(place.w), aim.x, aim.y, uintBitsToFloat(aim.z), uintBitsToFloat(aim.w),
                     uintBitsToFloat(color.x), uintBitsToFloat(color.y), uintBitsToFloat(color.z), color.w};
    return source;
}

FN Uint paintAround(Int2 cell) { return paintTexel(paintCellOf(arena, cell)); }
FN Uint shapesAround(Int2 cell) { return shapeTexel(shapeCellOf(arena, cell)); }

FN Bool listsOnly(Uint list, Uint piece) { return (list & (kAlone | kPieceMask)) == (piece | kAlone); }

FN Uint entryOfList(Uint list, Bool now) {
    Bool isStored = now && list < kAlone;
    Uint entry = pick(now, list, 0u);  // Idle lanes get the first piece.
    if (anyOf(isStored)) setIf(isStored, entry, entryAt(pick(isStored, list - kListed, 0u)));
    return entry;
}

FN Uint paintIn(Int2 cell) { return uses(kUsesPaint) ? paintAround(cell) >> kPaintShift : Uint(kVacuum); }

FN Bool isPiece(Uint surface) { return uses(kUsesShapes) && surface < kFaceX; }

FN Bool insideWorld(Float2 point) {
    return point.x >= 0.0f && point.y >= 0.0f && point.x <= arena.width && point.y <= arena.height;
}

// The grid unit that holds a point, or the nearest one in the world.
FN Int2 cellAt(Float2 point) {
    return Int2(Int(clamp(point.x, 0.0f, float(arena.columns - 1))),
                 Int(clamp(point.y, 0.0f, float(arena.rows - 1))));
}
