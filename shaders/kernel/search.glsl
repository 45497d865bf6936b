// Finds a ray's next contact among the pieces of outline. A ray stops epsilon short of an outline, whose ends count as
// epsilon longer, so its side of one is never in doubt. junction.glsl waives the contacts that are near misses.

CONST float kMinHeight = 0.4f;  // In epsilons: how far a ray's origin is kept from every solid outline.

// False for a filter that the ray passes with no change of colour.
FN Bool isVisible(IN(Ray) ray, IN(Piece) piece) {
    Bool filtered = (piece.kind & kFiltered) != 0u;
    if (!uses(kUsesFilters) || !anyOf(filtered)) return true;
    Substance material = substanceAt(piece.material);
    return !filtered || isInBand(material, ray.wavelength) || (ray.dispersedAt == kFar && isSelective(material, ray.wavelength));
}

// A ray leaves an ideal lens from just before it, so one within `slack` of the origin has acted already, unless the
// ray has since been reflected by what the lens lies on.
FN Bool isLensAhead(IN(Ray) ray, IN(Piece) piece, Float distance, Float slack) {
    Bool isParallel = abs(cross2(Float2(piece.normalX, piece.normalY), ray.normal)) < 1e-3f;
    real minDistance = pick(isParallel, ray.lensSide, 1.0f) * slack;
    return distance > minDistance;
}

// Takes a crossing as the ray's next surface if it comes before the best so far.
FN void offer(INOUT(Ray) ray, Bool now, IN(Piece) piece, IN(Crossings) crossings, Float root, Uint surface) {
    Uint kind = piece.kind & ~kFiltered;
    real slack = arena.skin * crossings.secant;  // A skin, measured along the ray.
    real2 q = crossings.foot + ray.direction * root;
    now = now && surface != ray.left && isOnPiece(piece, q, slack);
    if (!anyOf(now)) return;
    real halfSlack = 0.5f * slack;
    real distance = crossings.closest + root;
    distance = clamp(distance, crossings.earliest, crossings.latest);
    real stop = distance - slack;
    // The surface that a light lies on is no event.
    Bool ahead = distance > ray.entered && (ray.events != 0u || distance > slack);
    if (uses(kUsesIdeal)) {
        // Half of the slack puts a solid outline in the same position first, and the ray's next origin within the slack.
        Bool isLens = kind == kIdealLens;
        setIf(isLens, stop, distance - halfSlack);
        ahead = (!isLens && ahead) ||
                (isLens && (distance > ray.entered || ray.entered == 0.0f) && isLensAhead(ray, piece, distance, slack));
    }
    if (uses(kUsesSplitters)) ahead = ahead && (kind != kSplitter || distance > max(halfSlack, ray.splittersUntil));
    real earliestStop = crossings.earliest - 0.5f * kMarginSkins * arena.skin;
    stop = max(stop, earliestStop);
    ahead = ahead && (stop > ray.waivedStop || (stop == ray.waivedStop && distance > ray.waivedDistance));
    if (uses(kUsesGlassShapes)) {
        // Looking at a glass face twice does no harm, so take those that are barely behind as well.
        real behind = ray.entered - halfSlack;
        // But not its copies, or a stack of equal shapes would cost the square of their number.
        Bool isNew = surface > ray.glassPassed && (piece.ax != ray.glassPassedFrom.x || piece.ay != ray.glassPassedFrom.y);
        Bool unseen = distance > ray.glassPassedAt || (distance == ray.glassPassedAt && isNew);
        // Nor the face just come through at a corner: along the other face, what lies beyond is in doubt.
        unseen = unseen && (surface != ray.leftBefore || distance > slack);
        Bool glass = kind == kGlass;
        setIf(glass, stop, distance);
        ahead = (!glass && ahead) || (glass && distance > behind && unseen);
    }
    Bool sooner = stop < ray.stop ||
                  (stop == ray.stop && (distance < ray.distance || (distance == ray.distance && surface < ray.chosen)));
    Bool crosses = now && ahead;
    setIf(crosses, ray.nearest, min(ray.nearest, distance));
    Bool takes = crosses && sooner;
    setIf(takes, ray.chosen, surface);
    setIf(takes, ray.distance, distance);
    setIf(takes, ray.stop, stop);
}

// Moves an origin off a solid outline: that of a light on it, to the side that the ray heads into, and one that
// rounding has brought near, as it does in a ray that bounces along a wall.
FN void clearOrigin(INOUT(Ray) ray, Bool now, IN(Piece) piece) {
    real2 q = ray.origin - Float2(piece.ax, piece.ay);
    real height = heightAbove(piece, q);
    real minHeight = kMinHeight * arena.skin;
    now = now && abs(height) < minHeight && piece.kind != kGlass;
    if (!anyOf(now)) return;
    now = now && ray.waivedStop == -kFar;  // A waived contact is known by its distance from the origin.
    Uint kind = piece.kind & ~kFiltered;
    real2 gradient = computeGradient(piece, q);
    real climb = dot2(gradient, ray.direction);
    real onSurface = 0.125f * arena.skin;  // As after a reflection from a flush cell.
    Bool rises = pick((ray.events == 0u || abs(height) < onSurface) && abs(climb) > kMinSine, climb, height) >= 0.0f;
    real2 moved = ray.origin + unitVector(gradient) * (pick(rises, 0.5f, -0.5f) * arena.skin - height);
    setIf(now && kind != kSplitter && kind != kIdealLens && isOnPiece(piece, q, minHeight), ray.origin, moved);
}

FN void offerPiece(INOUT(Ray) ray, Bool acts, IN(Piece) piece, Uint index) {
    acts = acts && isVisible(ray, piece);
    if (uses(kUsesOutlines)) clearOrigin(ray, acts, piece);
    Crossings crossings = crossingsOf(piece, ray.origin, ray.direction);
    Uint surface = index + index + pick(crossings.rising, 1u, 0u);
    offer(ray, acts && crossings.count > 0, piece, crossings, crossings.first, surface);
    Bool twice = acts && crossings.count > 1;
    if (uses(kUsesCurves) && anyOf(twice)) offer(ray, twice, piece, crossings, crossings.second, surface ^ 1u);
}

FN Uint nextEntry(INOUT(Ray) ray, Bool now) {
    Uint entry = entryOfList(ray.cursor, now);
    setIf(now, ray.cursor, pick((entry & kLastInCell) != 0u, kListRead, ray.cursor + 1u));
    return entry;
}

// While the ray is in its holder, earlier glass lies under that, and later glass of the same kind changes nothing.
FN Bool isHidden(IN(Ray) ray, Uint entry, IN(Piece) piece) {
    return ray.holderEnd != 0u && piece.kind == kGlass &&
           (entry >= ray.holderEnd || (entry < ray.holderEntry && piece.material == ray.beyond));
}

// Tries the pieces of the ray's cell, each against the whole of the ray.
FN void readList(INOUT(Ray) ray, INOUT(int) budget) {
    Bool reading = ray.phase == kReading;
    do {
        --budget;
        Uint place = ray.cursor;
        Uint entry = nextEntry(ray, reading);
        Uint index = entry & kPieceMask;
        Piece piece = pieceAt(index);
        Bool acts = reading && (entry & kBuried) == 0u;
        if (uses(kUsesStacks)) acts = acts && !isHidden(ray, place, piece);
        offerPiece(ray, acts, piece, index);
        setIf(acts, ray.tried, index);
        reading = reading && ray.cursor != kListRead;
    } while (manyOf(reading) && budget > 0);
    crossSquare(ray, ray.phase == kReading && !reading, ray.exit, ray.exitCell, ray.nextCell);
}

// Where pieces are few, trying them all beats finding them in the shape texture, as rays keep in step.
FN void readAllPieces(INOUT(Ray) ray, Bool now, INOUT(int) budget) {
    Uint near = 0u;
    uint number = 0u;
    do {
        --budget;
        setIf(now && comesNear(pieceAt(number), ray.origin, ray.direction), near, near | (1u << number));
    } while (++number < arena.pieces);
    if (anyOf(near != 0u)) {
        do {
            --budget;
            Uint rest = near & (near - 1u);
            Uint index = pick(near != 0u, numberOfBit(near ^ rest), 0u);
            Piece piece = pieceAt(index);
            offerPiece(ray, near != 0u, piece, index);
            near = rest;
        } while (anyOf(near != 0u));
    }
    setIf(now, ray.cursor, kListRead);
}

FN void search(INOUT(Ray) ray, INOUT(int) budget) {
    real2 inverse = inverseOf(ray.direction);
    if (!uses(kUsesLists)) {
        Bool begins = ray.phase == kMarching && ray.cursor == kListUnread;
        if (uses(kUsesFewPieces) && anyOf(begins)) readAllPieces(ray, begins, budget);
        march(ray, inverse, budget);
        return;
    }
    do {
        budget -= 2;
        if (anyOf(ray.phase == kMarching)) march(ray, inverse, budget);
        if (anyOf(ray.phase == kReading)) readList(ray, budget);
    } while (manyOf(ray.phase <= kReading) && budget > 0);
}
