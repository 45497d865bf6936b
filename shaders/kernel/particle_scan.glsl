// Tries a motion against everything near its way, which the rays' cell textures list. That gives the time for
// which it is safe, or else the obstacle that it runs into now.

FN bool faceAlike(vec2 normal, vec2 otherNormal) { return dot2(normal, otherNormal) > 0.99999f; }

// Whether this speed carries a particle less than the least hop against this pull.
FN bool isTooSlowToHop(float speed, float lift) {
    real excess = speed * speed + 2.0f * lift * kLeastHop * arena.skin;
    return excess < 0.0f;
}

// A face comes before an end, and before a face that is tangent to it and bends away more. The other one then matters
// only if it protrudes.
FN bool takesPrecedence(IN(Mover) mover, IN(Obstacle) obstacle, float severity) {
    if (obstacle.isEnd != mover.worst.isEnd) return obstacle.isEnd == 0u;
    real lead = mover.worst.curvature - obstacle.curvature;
    real2 apart = obstacle.normal - mover.worst.normal;
    real excess = dot2(apart, apart) - 8.0f * arena.skin * abs(lead);
    if (excess < 0.0f) return lead > 0.0f;
    // Of a face that ends close by, only the distance tells whether it lies under the other.
    real near = kLookout * arena.skin;
    bool endsNear = min(-obstacle.extent.x, obstacle.extent.y) < near;
    bool otherEndsNear = min(-mover.worst.extent.x, mover.worst.extent.y) < near;
    real further = obstacle.distance - mover.worst.distance +
                   ((endsNear ? 0.5f : 0.0f) - (otherEndsNear ? 0.5f : 0.0f)) * arena.skin;
    return obstacle.isEnd == 0u && (endsNear || otherEndsNear) ? further < 0.0f : severity > mover.severity;
}

FN void judgeContact(INOUT(Mover) mover, IN(Obstacle) obstacle, vec2 gravity) {
    real speed = dot2(mover.velocity, obstacle.normal);
    real lift = liftFrom(obstacle, mover.velocity, mover.pull);
    // Above what rounding leaves of a motion along the obstacle.
    real slight = 1e-6f * sumOfSizes(mover.velocity) + 1e-12f;
    real weak = -1e-5f * (sumOfSizes(mover.pull) + sumOfSizes(gravity)) - 1e-12f;
    real fall = -lengthOf(gravity);
    real approach = -speed;
    bool supported = mover.support != kNoSurface;
    uint verdict = kNear;
    if (lift < weak && mover.tries < 8u && (speed <= slight || (!supported && isTooSlowToHop(speed, lift)))) {
        verdict = kPressed;
    }
    // A convex face that the particle's line of travel clears is no step, as where a disc touches a floor from below.
    real room = obstacle.distance - mover.radius + kFlush * arena.skin;
    real protrusion = speed * speed - 2.0f * obstacle.curvature * dot2(mover.velocity, mover.velocity) * room;
    bool grazes = obstacle.isEnd == 0u && obstacle.curvature > 0.0f && protrusion < 0.0f;
    if (approach > slight && !grazes) verdict = kStruck;
    // In a groove, each side leads down into the other.
    if (supported && isTooSlowToHop(lengthOf(mover.velocity), fall) &&
        dot2(alongSurface(gravity, mover.supportNormal), obstacle.normal) < weak &&
        dot2(alongSurface(gravity, obstacle.normal), mover.supportNormal) < weak) {
        verdict = kWedged;
    }
    real severity = verdict == kStruck ? approach : -lift;
    if (verdict > mover.verdict || (verdict == mover.verdict && takesPrecedence(mover, obstacle, severity))) {
        mover.verdict = verdict;
        mover.severity = severity;
        mover.worst = obstacle;
    }
}

FN void consider(INOUT(Mover) mover, IN(Obstacle) obstacle, vec2 gravity) {
    bool isSupport = obstacle.name == mover.support;
    // The leg's limit already keeps it on a face.
    if (!isSupport || obstacle.extent.x == obstacle.extent.y) mover.safe = min(mover.safe, obstacle.safe);
    if (!faceAlike(obstacle.normal, mover.nearestNormal)) {
        mover.other = min(mover.other, max(obstacle.distance, mover.nearest));
    }
    if (obstacle.distance < mover.nearest) {
        mover.nearest = obstacle.distance;
        mover.nearestNormal = obstacle.normal;
    }
    if (!isSupport && touches(mover, obstacle.distance)) judgeContact(mover, obstacle, gravity);
}

FN void considerEdge(INOUT(Mover) mover, float distance, vec2 normal, uint side, vec2 gravity) {
    if (arena.edgeMaterial == kVacuum) {
        real beyond = distance + arena.skin;
        mover.safe = min(mover.safe, timeToCross(mover, beyond, normal));
    } else {
        consider(mover, obstacleOfWall(mover, distance, normal, side), gravity);
    }
}

// How far to look: as far as the textures promise like cells, which makes a scan cheap.
FN float reachOf(IN(Mover) mover, float fullRadius) {
    uint quadrant =
        (mover.velocity.x < 0.0f ? kSkipBits : 0u) + (mover.velocity.y < 0.0f ? 2u * kSkipBits : 0u);
    ivec2 unit = cellAt(mover.position);
    uint units = 4u * uint(arena.columns + arena.rows);
    if (uses(kUsesPaint)) {
        units = min(units, max((paintAround(unit) >> quadrant) & kLongestSkip, 3u) << uint(arena.paintShift));
    }
    if (uses(kUsesShapes)) {
        uint shapes = shapesAround(unit);
        uint cells = shapes >= kListed ? 0u : (shapes >> quadrant) & kLongestSkip;
        units = min(units, max(cells, 2u) << uint(arena.shapeShift));
    }
    // One that overlaps something looks again soon, to get back its size.
    real soon = 0.25f * fullRadius + 16.0f * arena.skin;
    real reach = max(float(int(units)), min(mover.radius, 1e4f));
    return mover.radius < fullRadius ? min(soon, reach) : reach;
}

FN void enterStage(INOUT(Mover) mover, uint wanted) {
    uint stage = wanted == kScanningPaint && !uses(kUsesPaint) ? kScanningShapes : wanted;
    mover.stage = stage == kScanningShapes && !uses(kUsesShapes) ? kScanned : stage;
    mover.cell = cellAt(mover.low) >> (mover.stage == kScanningPaint ? arena.paintShift : arena.shapeShift);
    mover.rowSkip = int(kLongestSkip);
    mover.cursor = kListUnread;
    mover.recent = uvec2(kNoSurface, kNoSurface);
}

FN void beginScan(INOUT(Mover) mover, vec2 gravity, float fullRadius) {
    mover.velocity = flushed(mover.velocity);
    mover.pull = flushed(mover.pull);
    mover.acceleration = mover.pull - mover.velocity * mover.drag;
    real speed = -max(abs(mover.velocity.x), abs(mover.velocity.y));
    real gain = -max(abs(mover.acceleration.x), abs(mover.acceleration.y));
    mover.horizon = min(min(mover.limit, kLongestLeg), timeToClose(reachOf(mover, fullRadius), speed, gain));

    // The way lies in the triangle of the start, the end with no acceleration, and the end with all of it.
    real2 coasted = mover.position + mover.velocity * mover.horizon;
    real2 pulled = coasted + mover.acceleration * mover.horizon * (0.5f * mover.horizon);
    real margin = mover.radius + (kLookout + 2.0f) * arena.skin;
    mover.low = min(mover.position, min(coasted, pulled)) - vec2(margin, margin);
    mover.high = max(mover.position, max(coasted, pulled)) + vec2(margin, margin);

    mover.safe = mover.horizon;
    mover.nearest = kFar;
    mover.other = kFar;
    mover.nearestNormal = vec2(0.0f, 0.0f);
    mover.verdict = kClear;
    mover.severity = 0.0f;
    real2 beyond = vec2(arena.width, arena.height) - mover.position;
    considerEdge(mover, mover.position.x, vec2(1.0f, 0.0f), 0u, gravity);
    considerEdge(mover, mover.position.y, vec2(0.0f, 1.0f), 1u, gravity);
    considerEdge(mover, beyond.x, vec2(-1.0f, 0.0f), 2u, gravity);
    considerEdge(mover, beyond.y, vec2(0.0f, -1.0f), 3u, gravity);
    enterStage(mover, kScanningPaint);
}

// Goes through the box row by row, past a square of `side` cells, and past the rows that such squares cover.
FN void passSquare(INOUT(Mover) mover, int side, int shift) {
    ivec2 last = cellAt(mover.high) >> shift;
    mover.cell.x += side;
    mover.rowSkip = min(mover.rowSkip, side);
    if (mover.cell.x > last.x) {
        mover.cell = ivec2(cellAt(mover.low).x >> shift, mover.cell.y + mover.rowSkip);
        mover.rowSkip = int(kLongestSkip);
    }
    if (mover.cell.y > last.y) enterStage(mover, mover.stage + 1u);
}

FN void scanPaint(INOUT(Mover) mover, vec2 gravity, INOUT(int) budget) {
    while (mover.stage == kScanningPaint && budget > 0) {
        --budget;
        ivec2 unit = mover.cell << arena.paintShift;
        uint texel = paintAround(unit);
        int side = int(texel & kLongestSkip);
        if (texel >> kPaintShift != kVacuum) {
            ivec2 end = (mover.cell + ivec2(side, side)) << arena.paintShift;
            uint name = kCellNames + uint(mover.cell.y * arena.paintColumns + mover.cell.x);
            real2 low = vec2(float(unit.x), float(unit.y));
            real2 high = vec2(float(end.x), float(end.y));
            consider(mover, obstacleOfSquare(mover, low, high, texel >> kPaintShift, name), gravity);
        }
        passSquare(mover, side, arena.paintShift);
    }
}

// Whether a piece can reach into the box. A curve strays from its chord by less than a third of that.
FN bool mayBeInBox(IN(Mover) mover, uint piece) {
    uvec4 ends = pieceRow(3u * piece);
    real2 a = vec2(uintBitsToFloat(ends.x), uintBitsToFloat(ends.y));
    real2 b = vec2(uintBitsToFloat(ends.z), uintBitsToFloat(ends.w));
    real2 chord = b - a;
    real bulge = uses(kUsesCurves) ? 0.333f * sumOfSizes(chord) : 0.0f;
    real2 apart = max(min(a, b) - mover.high, mover.low - max(a, b));
    return max(apart.x, apart.y) <= bulge;
}

FN void scanShapes(INOUT(Mover) mover, vec2 gravity, INOUT(int) budget) {
    while (mover.stage == kScanningShapes && budget > 0) {
        // The cheap steps have a loop of their own, so that lanes do the costly one together.
        uint piece = kNoSurface;
        while (mover.stage == kScanningShapes && piece == kNoSurface && budget > 0) {
            --budget;
            int side = 1;
            if (mover.cursor == kListUnread) {
                uint shapes = shapesAround(mover.cell << arena.shapeShift);
                if (shapes >= kListed) mover.cursor = shapes;
                if (shapes < kListed) side = int(shapes & kLongestSkip);
            }
            if (mover.cursor != kListUnread) {
                uint entry = entryOfList(mover.cursor, true);
                mover.cursor = (entry & kLastInCell) != 0u ? kListUnread : mover.cursor + 1u;
                // Neighbouring cells list the same pieces.
                uint listed = entry & kPieceMask;
                bool seen = listed == mover.recent.x || listed == mover.recent.y;
                if (!seen && mayBeInBox(mover, listed)) piece = listed;
            }
            if (mover.cursor == kListUnread) passSquare(mover, side, arena.shapeShift);
        }
        budget -= 2;
        if (piece != kNoSurface) {
            consider(mover, obstacleOfPiece(mover, pieceAt(piece), piece), gravity);
            mover.recent = uvec2(piece, mover.recent.x);
        }
    }
}
