// Where a ray meets the surface that it has found.

CONST float kMostOvershoot = 64.0f;  // In skins. Less would move the hits of rays a degree from grazing.
CONST float kCornerProbeLength = 32.0f;  // In epsilons.

// Where a mirrored ray is epsilon above the surface.
FN Float2 getMirrorDeparture(IN(Ray) ray) {
    real2 point = ray.hit + rebound(ray.direction, ray.normal, 1.0f) * ray.clearance;
    return point;
}

// Sets `clearance`, unless the ray grazes or its departure point may be among primitives that the hit's cell does not
// list. Returns whether the contact may be a near miss, or lie behind another.
FN Bool prepareDeparture(INOUT(Ray) ray, Bool now, IN(Piece) piece, Int2 hitCell) {
    real cosine = max(abs(dot2(ray.direction, ray.normal)), 1e-7f);
    real bend = arena.skin * (piece.xx + piece.yy);
    real clearance = arena.skin * reciprocal(cosine);
    setIf(now, ray.clearance, clearance);
    real2 departure = getMirrorDeparture(ray);
    Int2 departureMove = cellAt(departure) ^ ray.cell;
    Int2 hitMove = hitCell ^ ray.cell;
    Int moved = departureMove.x | departureMove.y;
    Bool isListed = cosine > 0.16f || ((moved | hitMove.x | hitMove.y) >> arena.shapeShift) == 0;
    if (uses(kUsesPaint)) isListed = isListed && (moved >> arena.paintShift) == 0;
    real steepness = cosine * cosine - 8.0f * bend;
    Bool hasRoom = isListed && insideWorld(departure) && steepness > 1e-4f && ray.contactStop == ray.stop;
    setIf(now && !hasRoom, ray.clearance, 0.0f);

    real2 chord = Float2(piece.bx, piece.by) - Float2(piece.ax, piece.ay);
    real2 q = ray.hit - Float2(piece.ax, piece.ay);
    real fromMiddle = abs(dot2(q, chord) - 0.5f * piece.chord * piece.chord);
    real interior = (0.5f * piece.chord - arena.skin) * piece.chord;
    real lead = ray.distance - ray.nearest;
    return now && (steepness < 0.0f || fromMiddle > interior || lead > arena.skin);
}

// A point clear of the face that the ray has hit. At a corner, a step along the normal may cross the next
// face as well, so there the point keeps close to the ray's own line.
FN Float2 pointAcross(IN(Ray) ray, Bool onPiece, IN(Piece) piece) {
    real2 fromA = ray.hit - Float2(piece.ax, piece.ay);
    real2 fromB = ray.hit - Float2(piece.bx, piece.by);
    real fromCorner = min(max(abs(fromA.x), abs(fromA.y)), max(abs(fromB.x), abs(fromB.y)));
    real near = 4.0f * arena.skin;
    Bool atCorner = onPiece && (fromCorner < near || (ray.events == 0u && ray.distance < near));
    real2 point = ray.hit + (ray.direction * pick(atCorner, kCornerProbeLength, 1.0f) - ray.normal) * arena.skin;
    return point;
}

// Fills in where the surface that was found is met, and which way it faces. `piece` is the surface's, if it
// has one.
FN void locateHit(INOUT(Ray) ray, IN(Piece) piece) {
    Bool found = ray.phase == kFound;
    Bool onPiece = found && isPiece(ray.surface);
    Bool onCell = found && !onPiece;
    Bool isFace = ray.surface < kEdgeX;
    if (anyOf(onCell)) {
        real2 low = Float2(Float(ray.cell.x), Float(ray.cell.y));
        real2 high = min(low + Float2(1.0f, 1.0f), Float2(arena.width, arena.height));
        real2 hit = clamp(pointAlong(ray, ray.entered), low, high);
        // The ray is in the cell behind a face, but in the cell before an edge.
        Bool upright = (ray.surface & 1u) == 0u;
        Bool forward = pick(upright, ray.direction.x, ray.direction.y) > 0.0f;
        real2 side = pick(forward == isFace, low, high);
        real back = pick(forward, -1.0f, 1.0f);
        setIf(onCell, ray.hit, pick(upright, Float2(side.x, hit.y), Float2(hit.x, side.y)));
        setIf(onCell, ray.normal, pick(upright, Float2(back, 0.0f), Float2(0.0f, back)));
        setIf(onCell, ray.distance, ray.entered);
    }
    if (uses(kUsesShapes) && anyOf(onPiece)) {
        setIf(onPiece, ray.contactStop, ray.stop);
        setIf(onPiece, ray.contactDistance, ray.distance);
        // A grazing ray stops long before its hit, and a wall may cross the piece between the two.
        real farthest = min(ray.nearest, ray.exit) + kMostOvershoot * arena.skin;
        setIf(onPiece, ray.distance, min(ray.distance, farthest));
        real2 hit = pointAlong(ray, max(ray.distance, ray.entered));
        real2 normal = normalAt(piece, hit);
        setIf(onPiece, ray.hit, hit);
        setIf(onPiece, ray.normal, pick((ray.surface & 1u) != 0u, -normal, normal));
        setIf(onPiece, ray.stop, max(ray.stop, ray.entered));
        Int2 stopCell = cellAt(pointAlong(ray, ray.stop));
        setIf(onPiece, ray.cell, clamp(stopCell, min(ray.cell, ray.exitCell), max(ray.cell, ray.exitCell)));
    }
    setIf(found, ray.phase, kArrived);
    setIf(found, ray.cursor, kListUnread);
    if (uses(kUsesGlassShapes)) {
        setIf(found, ray.beyond, kVacuum);
        setIf(found, ray.across, pointAcross(ray, onPiece, piece));
        setIf((onPiece && piece.kind == kGlass) || (uses(kUsesPaint) && onCell && isFace), ray.phase, kProbing);
    }
    if (uses(kUsesShapes)) setIf(found, ray.junction.flags, 0u);
    if (uses(kUsesShapes) && anyOf(onPiece)) {
        Int2 hitCell = cellAt(ray.hit);
        Bool onOutline = onPiece && piece.kind != kGlass;
        setIf(onPiece, ray.clearance, 0.0f);
        setIf(onPiece, ray.junction.spokeCount, 0u);
        Bool isMarginal = false;
        if (uses(kUsesOutlines) && anyOf(onOutline)) isMarginal = prepareDeparture(ray, onOutline, piece, hitCell);
        Uint texel = shapesAround(hitCell);
        Bool screens = onPiece && texel >= kListed && !listsOnly(texel, ray.surface >> 1u);
        setIf(isMarginal, ray.junction.flags, kIsAmbiguous);
        setIf(isMarginal, ray.phase, kResolving);
        setIf(screens, ray.cursor, texel);
        setIf(screens, ray.phase, kScreening);
    }
}
