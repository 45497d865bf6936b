// What lies beyond a glass face. Asking the cell, and not counting entries and exits, means that touching
// and overlapping glass need no special care, and that no mistake outlives the next face.

// In a stack of glass most faces are no event, and reading the list for each would cost the square of their
// number. So one of the uppermost shapes around the point, all of one glass, becomes the ray's holder, and hides
// the rest until the ray leaves it or the cell. A random one leaves about half of the faces each time.
// Returns whether shapes further down the list could still be chosen.
FN Bool considerHolder(INOUT(Ray) ray, Bool holds, Uint material, Uint firstEntry, Uint endEntry) {
    Bool isFirst = ray.holderEnd == 0u;
    Bool isAlike = isFirst || material == ray.beyond;
    Uint salt = (floatBitsToUint(ray.distance) << 1u) - firstEntry;  // The sign of a zero may differ by device.
    Bool wins = holds && isAlike && (isFirst || scramble(salt + endEntry) > scramble(salt + ray.holderEnd));
    setIf(wins, ray.beyond, material);
    setIf(wins, ray.holderEntry, ray.shapeEntry);
    setIf(wins, ray.holderEnd, endEntry);
    return !holds || isAlike;
}

// Takes in the next entry of a list that starts at `firstEntry`, in a cell whose right side is at `right`.
FN void probeEntry(INOUT(Ray) ray, INOUT(Bool) reading, Uint firstEntry, Float right) {
    Uint next = ray.cursor + 1u;
    Uint entry = nextEntry(ray, reading);
    Piece piece = pieceAt(entry & kPieceMask);
    Bool flips = flipsInside(piece, ray.across, right) != ((entry & kFlipsInside) != 0u);
    setIf(reading && piece.kind == kGlass && flips && (entry & kBuried) == 0u, ray.inside, ray.inside ^ 1u);
    Bool endsShape = reading && (entry & kLastOfShape) != 0u;
    Bool holds = endsShape && ray.inside != 0u;
    Bool goesOn = !holds;
    if (uses(kUsesStacks)) {
        goesOn = considerHolder(ray, holds, piece.material, firstEntry, next);
        setIf(endsShape, ray.shapeEntry, next);
        setIf(endsShape, ray.inside, 0u);
    } else {
        setIf(holds, ray.beyond, piece.material);
    }
    reading = reading && goesOn && ray.cursor != kListRead;
}

// Sets `beyond` to the material of the last glass shape that holds the point `across`.
FN void probe(INOUT(Ray) ray, INOUT(int) budget) {
    Bool probing = ray.phase == kProbing;
    Int2 cell = cellAt(ray.across);
    Uint shapes = shapesAround(cell);
    Bool begins = probing && ray.cursor == kListUnread;
    setIf(begins, ray.beyond, coverTexel(shapeCellOf(arena, cell)));
    setIf(begins, ray.cursor, pick(shapes >= kListed, shapes, kListRead));
    setIf(begins, ray.inside, 0u);
    if (uses(kUsesStacks)) {
        setIf(begins, ray.shapeEntry, shapes);
        setIf(begins, ray.holderEnd, 0u);
    }
    real right = Float(farCorner(cell, arena.shapeShift, 1u).x + 1);
    Bool reading = probing && ray.cursor != kListRead;
    if (anyOf(reading)) {
        do {
            --budget;
            probeEntry(ray, reading, shapes, right);
        } while (anyOf(reading) && budget > 0);
    }
    Bool done = probing && !reading;
    if (uses(kUsesStacks)) {
        Int2 apart = cell ^ ray.cell;
        setIf(done && ((apart.x | apart.y) >> arena.shapeShift) != 0, ray.holderEnd, 0u);
        // The point lies beyond the faces in the next half skin as well, and a stack can have hundreds there.
        real passed = ray.distance + 0.5f * arena.skin;
        setIf(done && ray.shapeEntry - shapes >= kLeastStack, ray.glassPassedAt, passed);
    }
    setIf(done, ray.cursor, kListUnread);
    setIf(done, ray.phase, kArrived);
}

// Cauchy's equation, through the index at kYellow.
FN Float indexOf(IN(Substance) glass, Float wavelength) {
    if (!anyOf(glass.dispersion != 0.0f)) return glass.index;
    real micrometres = wavelength * 1e-3f;
    real squared = micrometres * micrometres;
    real index = glass.index + glass.dispersion * (reciprocal(squared) - 2.89664688f);
    return pick(glass.dispersion != 0.0f && wavelength > 0.0f, max(index, 1e-3f), glass.index);
}

// The material that the ray runs into: an opaque one, or the medium beyond a face. `paint` is its cell's.
FN Uint materialMet(IN(Ray) ray, IN(Piece) piece, Uint paint) {
    Bool onPiece = isPiece(ray.surface);
    Uint material = paint;
    if (uses(kUsesGlassShapes)) {
        Bool covered = ray.beyond != kVacuum;
        if (uses(kUsesPaint)) {
            setIf(onPiece, material, paintIn(cellAt(ray.across)));
            covered = covered && substanceAt(material).kind == kGlass;
        }
        setIf(covered, material, ray.beyond);
    }
    if (uses(kUsesShapes)) setIf(onPiece && piece.kind != kGlass, material, piece.material);
    return pick((ray.surface | 1u) == kEdgeY, arena.edgeMaterial, material);
}
