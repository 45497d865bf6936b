// Decides what a ray meets where rounding could: at the end of a primitive, along a tangent, and where several
// primitives are within epsilon of the hit. The search errs on the side of a contact; this may waive it.
//
// Near the contact, each primitive is one or two spokes: the directions in which it continues. The spoke that points
// most nearly back along the ray is the one that a ray displaced to its side would meet first, so a face that does not
// protrude never is. Lengths in constants are in epsilons.

CONST float kJunctionRadius = 2.0f;
CONST float kGlassJunctionRadius = 6.0f;  // Covers the zone in which pointAcross() probes far ahead.
CONST float kMinSpokeLength = 1.5f;       // Less than kJunctionRadius, so that a continuation is always seen.
CONST float kSpokeProbeLength = 16.0f;
CONST float kEndTolerance = 0.03125f;  // A ray aimed exactly at a free end hits it.
CONST float kMinCurveDepth = 0.0625f;  // A ray that enters a curve by less is tangent to it.
CONST float kParallelSine = 1e-3f;
CONST uint kMaxSpokeCount = 64u;

// A primitive near the contact point.
struct LocalFace {
    Float2 normal;   // Against the ray.
    Float2 tangent;  // From a toward b.
    Float2 extents;  // The lengths from the point back to a and on to b.
    Float height;    // Of the point, along the normal.
    Float curvature;  // Positive if it bends toward the ray.
    Float clearance;  // Sideways, from the ray to its nearest point.
    Uint sides;       // The sides of the ray that it occupies.
    Uint orientation;  // The low bit of its surface number.
    Bool isTransverse;
};

// A grazed primitive is found early, and rounding can put its crossing behind a face that hides it.
FN Float getContactDistance(IN(Ray) ray) { return max(min(ray.distance, ray.nearest), ray.entered); }
FN Float2 getContactPoint(IN(Ray) ray) { return pointAlong(ray, getContactDistance(ray)); }

// A ray that a cusp has sent back may meet the same primitive again.
FN Bool isAtCusp(IN(Ray) ray) { return (ray.junction.flags & kIsCusp) != 0u; }

FN Uint classifySide(Float offset) {
    real tolerance = kEndTolerance * arena.skin;
    return pick(offset > -tolerance, kBlockedLeft, 0u) | pick(offset < tolerance, kBlockedRight, 0u);
}

FN LocalFace makeLocalFace(IN(Piece) piece, Float2 point, Float2 direction) {
    real2 fromA = point - Float2(piece.ax, piece.ay);
    real2 toB = Float2(piece.bx, piece.by) - point;
    real2 gradient = computeGradient(piece, fromA);
    real inverseLength = inverseRoot(max(dot2(gradient, gradient), 1e-12f));
    real2 outward = gradient * inverseLength;
    real2 tangent = Float2(outward.y, -outward.x);
    real2 chord = fromA + toB;
    setIf(dot2(tangent, chord) < 0.0f, tangent, -tangent);
    real height = heightAbove(piece, fromA) * inverseLength;
    real curvature = 2.0f * dot2(tangent, bendOf(piece, tangent)) * inverseLength;
    real2 extents = Float2(dot2(fromA, tangent), dot2(toB, tangent));
    real slope = cross2(direction, tangent);
    real minDepth = kMinCurveDepth * arena.skin;
    real excess = slope * slope - 2.0f * curvature * max(height + minDepth, 0.5f * minDepth);
    Bool isTransverse = excess > kMinSineSquared;

    // An end tells the side that the primitive lies on, unless the curve turns back before it gets there.
    real2 endOffsets = Float2(-cross2(direction, fromA), cross2(direction, toB));
    real2 turns = extents * curvature;
    real bendOffset = -cross2(direction, outward);
    real footOffset = height * bendOffset;
    real minHeight = -kMinHeight * arena.skin;
    real tangentOffset = pick(height < minHeight, footOffset, bendOffset);
    real offsetA = pick(turns.x <= abs(slope), endOffsets.x, signOf(pick(isTransverse, -slope, tangentOffset)));
    real offsetB = pick(turns.y <= abs(slope), endOffsets.y, signOf(pick(isTransverse, slope, tangentOffset)));
    real clearance = abs(pick(extents.x < 0.0f, endOffsets.x, pick(extents.y < 0.0f, endOffsets.y, footOffset)));

    Bool rising = dot2(outward, direction) > 0.0f;
    LocalFace face = {pick(rising, -outward, outward), tangent, extents, pick(rising, -height, height),
                      pick(rising, curvature, -curvature), clearance, classifySide(offsetA) | classifySide(offsetB),
                      pick(rising, 1u, 0u), isTransverse};
    return face;
}

// Whether the point is outside the world or in an opaque cell.
FN Bool isSolid(Float2 point) {
    Bool solid = !insideWorld(point);
    if (uses(kUsesPaint)) solid = solid || substanceAt(paintIn(cellAt(point))).kind != kGlass;
    return solid;
}

FN Bool endsAtContact(IN(LocalFace) face) {
    real minLength = kMinSpokeLength * arena.skin;
    return min(face.extents.x, face.extents.y) < minLength;
}

// For a face that ends at the point: a point beside its spoke, in front of it for a `side` of 1 and behind for -1.
FN Float2 getPointBeside(IN(LocalFace) face, Float2 point, float side) {
    real along = pick(face.extents.x < face.extents.y, kSpokeProbeLength, -kSpokeProbeLength) * arena.skin;
    real2 beside = point + face.tangent * along + face.normal * (0.5f * side * arena.skin - face.height);
    return beside;
}

// Whether the face ends near the point, with a wall or an opaque cell on the ray's other side.
FN Bool isAttached(IN(LocalFace) face, Float2 point, Float2 direction) {
    real along = pick(face.extents.x < face.extents.y, -face.extents.x, face.extents.y);
    real2 step = direction * (0.5f * arena.skin);
    real2 across = Float2(-step.y, step.x) * pick(face.sides == kBlockedLeft, -1.0f, 1.0f);
    real2 beside = point + face.tangent * along - face.normal * face.height + across;
    real2 before = beside - step;
    real2 after = beside + step;
    return endsAtContact(face) && (isSolid(before) || isSolid(after));
}

// Looks for other primitives near the hit of `found`, and for any between the ray's stop and its departure point.
FN void screenNeighbors(INOUT(Ray) ray, IN(Piece) found, INOUT(int) budget) {
    Bool inPhase = ray.phase == kScreening;
    Bool isGlass = found.kind == kGlass;
    real radius = pick(isGlass, kGlassJunctionRadius, kJunctionRadius + 1.0f) * arena.skin;
    real2 stop = pointAlong(ray, ray.stop);
    real2 departure = getMirrorDeparture(ray);
    real2 step = departure - stop;
    Bool reading = inPhase;
    do {
        --budget;
        Uint entry = nextEntry(ray, reading);
        Uint index = entry & kPieceMask;
        Piece piece = pieceAt(index);
        Bool isOther = reading && index != ray.surface >> 1u && (entry & kBuried) == 0u;
        real2 start = Float2(piece.ax, piece.ay);
        real2 q = ray.hit - start;
        Bool isNear = isOther && abs(heightAbove(piece, q)) < radius && (piece.kind == kGlass) == isGlass;
        if (anyOf(isNear)) {
            // Parallel glass faces need no choice: the probe beyond them tells the medium.
            Bool matters = !isGlass || abs(cross2(computeGradient(piece, q), ray.normal)) > kParallelSine;
            setIf(isNear && matters && isOnPiece(piece, q, radius), ray.junction.flags, kIsAmbiguous);
        }
        if (uses(kUsesOutlines) && anyOf(isOther && ray.clearance > 0.0f)) {
            real2 fromStop = stop - start;
            real2 fromDeparture = departure - start;
            real2 heights = Float2(heightAbove(piece, fromStop), heightAbove(piece, fromDeparture));
            real sag = 0.25f * dot2(step, bendOf(piece, step));
            real above = min(heights.x, heights.y) - sag;
            real minHeight = kMinHeight * arena.skin;
            setIf(isOther && above < minHeight && max(heights.x, heights.y) > -minHeight, ray.clearance, 0.0f);
        }
        reading = reading && ray.cursor != kListRead;
    } while (anyOf(reading) && budget > 0);
    Bool done = inPhase && !reading;
    setIf(done, ray.cursor, kListUnread);
    setIf(done, ray.phase, pick(ray.junction.flags != 0u, kResolving, pick(isGlass, kProbing, kArrived)));
}

// A tiny face keeps its longer spoke.
FN Float getMinSpokeLength(IN(LocalFace) face) {
    real minLength = min(kMinSpokeLength * arena.skin, max(face.extents.x, face.extents.y));
    return minLength;
}

// From the contact to a point just beyond the face, along its tangent or against it.
FN Float2 computeProbeOffset(IN(LocalFace) face, Bool forward) {
    real extent = min(0.5f * pick(forward, face.extents.y, face.extents.x), kSpokeProbeLength * arena.skin);
    real depth = face.height - 0.5f * face.curvature * extent * extent + 0.5f * arena.skin;
    real2 offset = face.tangent * pick(forward, extent, -extent) - face.normal * depth;
    return offset;
}

// Takes the face's most backward spoke past `minCosine`, if it precedes the best so far. Of opaque faces that are
// tangent to each other, the one with the higher rank wins, then the one in front, then the later.
FN void offerSpoke(INOUT(Junction) best, Bool now, IN(LocalFace) face, Uint surface, Uint rank, Float2 direction,
                   Bool isGlass) {
    real minLength = getMinSpokeLength(face);
    // The second term orders two spokes that mirror each other about the ray.
    real cosine = dot2(direction, face.tangent) + 1e-5f * cross2(direction, face.tangent);
    Bool hasBackward = face.extents.x >= minLength && -cosine > best.minCosine;
    Bool hasForward = face.extents.y >= minLength && cosine > best.minCosine;
    Bool takesForward = hasForward && (!hasBackward || cosine < 0.0f);
    cosine = pick(takesForward, cosine, -cosine);
    now = now && (hasForward || hasBackward);

    real sine = cross2(face.normal, best.normal);
    real curvatureSum = abs(face.curvature) + abs(best.curvature);
    real excess = sine * sine - (kParallelSine * kParallelSine + 16.0f * arena.skin * curvatureSum);
    Bool isTangent = !isGlass && best.surface != kNoSurface && excess < 0.0f;
    real lead = face.curvature - best.curvature;
    real tolerance = 1e-3f * curvatureSum + 1e-10f;
    Bool covers = lead > tolerance || (lead >= -tolerance && surface > best.surface);
    Bool outranks = rank > best.rank || (rank == best.rank && covers);
    Bool wins = now && ((isTangent && outranks) || (!isTangent && cosine < best.cosine));
    setIf(now, best.cosine, min(best.cosine, cosine));
    setIf(wins, best.surface, surface);
    setIf(wins, best.rank, rank);
    setIf(wins, best.normal, face.normal);
    setIf(wins, best.curvature, face.curvature);
    if (uses(kUsesGlassShapes)) setIf(wins, best.probe, computeProbeOffset(face, takesForward));
}

// The medium that a ray goes on in is the one beyond the most forward spoke, even if that runs along the ray.
FN void offerLastSpoke(INOUT(Junction) best, Bool now, IN(LocalFace) face, Float2 direction) {
    real minLength = getMinSpokeLength(face);
    real cosine = dot2(direction, face.tangent);
    Bool takesForward = face.extents.y >= minLength && (face.extents.x < minLength || cosine > 0.0f);
    cosine = pick(takesForward, cosine, -cosine);
    Bool wins = now && cosine > best.maxCosine && (face.isTransverse || face.curvature == 0.0f);
    setIf(wins, best.maxCosine, cosine);
    setIf(wins, best.lastProbe, computeProbeOffset(face, takesForward));
}

// Adds an ideal lens that the ray crosses. The test is half-open, so only one of two abutting lenses counts.
FN void addLens(INOUT(Ray) ray, Bool now, IN(Piece) piece, Float2 point) {
    real2 toA = Float2(piece.ax, piece.ay) - point;
    real2 toB = Float2(piece.bx, piece.by) - point;
    now = now && (cross2(ray.direction, toA) > 0.0f) != (cross2(ray.direction, toB) > 0.0f);
    Substance lens = substanceAt(piece.material);
    real2 sum = ray.junction.lensOffset + (point - Float2(lens.middleX, lens.middleY)) * lens.power;
    setIf(now, ray.junction.lensOffset, sum);
    setIf(now, ray.junction.flags, ray.junction.flags | kLensesSummed);
}

FN void addPrimitive(INOUT(Ray) ray, Bool now, Uint index, Uint foundKind) {
    Piece piece = pieceAt(index);
    Uint kind = piece.kind & ~kFiltered;
    Bool isGlass = !uses(kUsesOutlines) || (uses(kUsesGlassShapes) && foundKind == kGlass);
    Bool isLens = kind == kIdealLens;
    Bool isFound = index == ray.surface >> 1u;
    real2 point = getContactPoint(ray);
    real2 q = point - Float2(piece.ax, piece.ay);
    real radius = pick(isGlass, kGlassJunctionRadius, kJunctionRadius) * arena.skin;
    now = now && (kind == kGlass) == isGlass && (isFound || (abs(heightAbove(piece, q)) < radius && isOnPiece(piece, q, radius)));
    if (!anyOf(now)) return;
    now = now && isVisible(ray, piece);

    LocalFace face = makeLocalFace(piece, point, ray.direction);
    real cosine = -dot2(face.normal, ray.direction);
    real originHeight = face.height + cosine * getContactDistance(ray);
    real2 fromStop = pointAlong(ray, ray.stop) - Float2(piece.ax, piece.ay);
    real stopHeight = heightAbove(piece, fromStop) * pick(face.orientation != 0u, -1.0f, 1.0f);
    Bool isReceding = stopHeight < -0.25f * arena.skin;
    Bool isPassed = (isLens && !isLensAhead(ray, piece, originHeight, arena.skin)) ||
                    (kind == kSplitter && getContactDistance(ray) <= ray.splittersUntil);
    // Painted cells and walls have no spokes, but hide those that the ray could reach only through them.
    real2 front = getPointBeside(face, point, 1.0f);
    Bool isOccluded = endsAtContact(face) && (isSolid(front) || (isGlass && paintIn(cellAt(front)) != ray.paint));
    Bool isAxisParallel = min(abs(face.normal.x), abs(face.normal.y)) < kParallelSine;
    Bool isEmbedded = isOccluded && (isAxisParallel || isSolid(getPointBeside(face, point, -1.0f)));
    now = now && (isGlass || ((isFound || !isPassed) && !isEmbedded));

    Bool straddles = face.sides == kBlocked;
    Bool isAhead = isFound || isGlass || !isReceding;
    real halfEpsilon = 0.5f * arena.skin;
    Bool isHere = isAhead && (isFound || abs(face.height) < halfEpsilon);
    Bool blocks = now && ((straddles && isHere) || (!straddles && face.clearance < arena.skin));
    setIf(blocks, ray.junction.flags, ray.junction.flags | pick(!isGlass && isAttached(face, point, ray.direction), kBlocked, face.sides));

    Bool isCoincident = isAhead && !isGlass && abs(cross2(face.normal, ray.normal)) < kParallelSine;
    if (uses(kUsesIdeal)) addLens(ray, now && isLens && isCoincident, piece, point);
    Bool isCrossable = face.isTransverse && !isOccluded && (straddles || endsAtContact(face));
    // A ray leaves a lens from its stop, which only the search's own lens has at the right height.
    Bool competes = now && isCrossable && (isHere || isCoincident) && (!isLens || foundKind == kIdealLens);
    Uint rank = pick(straddles, 2u, 0u) + pick(isLens, 0u, 1u);
    offerSpoke(ray.junction, competes, face, index + index + face.orientation, rank, ray.direction, isGlass);
    // A face that runs on past the junction, clear of it, bounds a thin layer and is an event of its own.
    Bool isSeparate = !isHere && min(face.extents.x, face.extents.y) > radius;
    if (uses(kUsesGlassShapes)) offerLastSpoke(ray.junction, now && !isSeparate, face, ray.direction);
}

FN void concludeOpaque(INOUT(Ray) ray, Bool now) {
    Bool blocked = (ray.junction.flags & kBlocked) == kBlocked;
    // Past an earlier contact, the found primitive's own is still to be examined.
    real lead = ray.distance - ray.nearest;
    Bool repeats = now && !blocked && lead > arena.skin;
    setIf(repeats, ray.nearest, ray.distance);
    setIf(repeats, ray.junction.flags, 0u);
    Bool passes = now && !blocked && !repeats;
    setIf(passes, ray.waivedStop, ray.contactStop);
    setIf(passes, ray.waivedDistance, ray.contactDistance);
    setIf(passes, ray.phase, kMarching);
    setIf(passes, ray.tried, kNoSurface);
    resetSearch(ray, passes);

    // With no transverse face this is a cusp, which sends a ray straight back.
    Bool hits = now && blocked;
    Bool hasFace = ray.junction.surface != kNoSurface;
    Bool changes = hits && hasFace && ray.junction.surface != ray.surface;
    setIf(changes, ray.surface, ray.junction.surface);
    real sine = cross2(ray.junction.normal, ray.normal);
    setIf(hits && (!hasFace || abs(sine) > kParallelSine), ray.distance, getContactDistance(ray));
    real2 hit = pointAlong(ray, ray.distance);
    real2 normal = normalAt(pieceAt(pick(hits, ray.surface >> 1u, 0u)), hit);
    normal = pick(hasFace, pick((ray.surface & 1u) != 0u, -normal, normal), -ray.direction);
    Bool turns = hits && abs(cross2(normal, ray.normal)) > kParallelSine;
    setIf(turns, ray.clearance, 0.0f);
    setIf(turns, ray.junction.flags, pick(hasFace, 0u, kIsCusp));
    setIf(changes || turns, ray.hit, hit);
    setIf(changes || turns, ray.normal, normal);
    setIf(hits, ray.phase, kArrived);
}

// Probes beyond the best spoke. With none left, or at a near miss, the face is no event. A ray that starts at
// the junction is not sure of its medium, and probes even then.
FN void concludeGlass(INOUT(Ray) ray, Bool now) {
    real radius = kJunctionRadius * arena.skin;
    Bool blocked = (ray.junction.flags & kBlocked) == kBlocked || ray.distance < radius;
    Bool probes = now && blocked && ray.junction.surface != kNoSurface && ray.junction.spokeCount < kMaxSpokeCount;
    real2 beyond = getContactPoint(ray) + ray.junction.probe;
    setIf(probes, ray.across, beyond);
    setIf(probes, ray.junction.spokeCount, ray.junction.spokeCount + 1u);
    setIf(now, ray.junction.flags, ray.junction.flags | pick(probes, kProbingSpoke, kIsMiss));
    setIf(now, ray.phase, pick(probes, kProbing, kArrived));
}

FN void resolveJunction(INOUT(Ray) ray, INOUT(int) budget) {
    Bool inPhase = ray.phase == kResolving;
    Uint foundKind = pieceAt(pick(inPhase, ray.surface >> 1u, 0u)).kind;
    Bool begins = inPhase && ray.cursor == kListUnread;
    Uint texel = shapesAround(cellAt(getContactPoint(ray)));
    setIf(begins, ray.cursor, pick(texel >= kListed, texel, kListRead));
    setIf(begins, ray.junction.surface, kNoSurface);
    setIf(begins, ray.junction.cosine, kFar);
    setIf(begins, ray.junction.maxCosine, -kFar);
    setIf(begins, ray.junction.lensOffset, Float2(0.0f, 0.0f));
    setIf(begins && ray.junction.spokeCount == 0u, ray.junction.minCosine, -kFar);
    Bool reading = inPhase && ray.cursor != kListRead;
    do {
        --budget;
        Uint entry = nextEntry(ray, reading);
        addPrimitive(ray, reading && (entry & kBuried) == 0u, entry & kPieceMask, foundKind);
        reading = reading && ray.cursor != kListRead;
    } while (anyOf(reading) && budget > 0);
    Bool done = inPhase && !reading;
    setIf(done, ray.cursor, kListUnread);
    if (uses(kUsesOutlines)) concludeOpaque(ray, done && foundKind != kGlass);
    if (uses(kUsesGlassShapes)) concludeGlass(ray, done && foundKind == kGlass);
}

// A glass spoke with another medium beyond it gives the normal, and the last spoke then gives the medium. One with
// the same medium is an inner joint, and the next spoke is tried.
FN void judgeGlassSpoke(INOUT(Ray) ray, Bool now) {
    Piece piece = pieceAt(pick(now, ray.surface >> 1u, 0u));
    Substance medium = substanceAt(materialMet(ray, piece, ray.paint));
    real attenuation = arena.decay + medium.absorption;
    Bool differs = now && medium.kind == kGlass && insideWorld(ray.across) &&
                   (indexOf(medium, ray.wavelength) != ray.index || attenuation != ray.attenuation);
    real2 ahead = getContactPoint(ray) + ray.junction.lastProbe;
    setIf(differs, ray.across, ahead);
    setIf(differs && ray.junction.surface != ray.surface, ray.hit, getContactPoint(ray));
    setIf(differs, ray.normal, ray.junction.normal);
    setIf(now, ray.junction.minCosine, ray.junction.cosine);
    setIf(now, ray.junction.flags, (ray.junction.flags & ~kProbingSpoke) | pick(differs, kSpokeChosen, 0u));
    setIf(now, ray.holderEnd, 0u);
    setIf(now, ray.phase, pick(differs, kProbing, kResolving));
}

// Among many shapes, too many hits need screening for it to wait.
FN bool screensInline() { return uses(kDefersJunctions ? kUsesLists : kUsesShapes); }

FN Bool hasProbedSpoke(IN(Ray) ray) {
    return uses(kUsesGlassShapes) && ray.phase == kArrived && (ray.junction.flags & kProbingSpoke) != 0u;
}

FN Bool isAtJunction(IN(Ray) ray) {
    Bool awaitsScreening = !screensInline() && ray.phase == kScreening;
    return uses(kUsesShapes) && (awaitsScreening || ray.phase == kResolving || hasProbedSpoke(ray));
}

// Does the next step for a ray that is at a junction. Returns the budget that is left.
COLD_FN int advanceJunction(INOUT(Ray) ray, int budget) {
    if (kDefersJunctions && !screensInline() && anyOf(ray.phase == kScreening)) {
        screenNeighbors(ray, pieceAt(ray.surface >> 1u), budget);
    }
    if (uses(kUsesGlassShapes) && anyOf(hasProbedSpoke(ray))) judgeGlassSpoke(ray, hasProbedSpoke(ray));
    if (anyOf(ray.phase == kResolving)) resolveJunction(ray, budget);
    return budget;
}
