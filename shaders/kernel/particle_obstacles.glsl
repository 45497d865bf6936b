// How far a particle is from each kind of obstacle, and how long it is sure to stay clear of it. The times are
// lower bounds that become exact near the contact, so stepping by them finds it, and never passes it.

// A particle that touches may sink a little, or rounding would hold it up for ever. One that is on its way
// out needs no such room.
FN float timeToTouch(float gap, float speed, float acceleration) {
    real rise = speed * abs(speed) - 2.0f * abs(acceleration) * arena.skin;
    real room = max(gap + arena.skin, arena.skin * 0.03125f);
    return timeToClose(gap > arena.skin || rise > 0.0f ? max(gap, 0.0f) : room, speed, acceleration);
}

// For an obstacle that lies wholly behind a line.
FN float timeToLine(IN(Mover) mover, float distance, vec2 normal) {
    real gap = distance - mover.radius;
    return timeToTouch(gap, dot2(mover.velocity, normal), leastAcceleration(mover, normal));
}

// For one that bends round the particle, with radii of `tightest` or more. It stays out of the circle of that
// radius that touches it at its nearest point.
FN float timeToHollow(IN(Mover) mover, float distance, vec2 normal, float tightest) {
    real circle = max(tightest, distance);
    real inverse = reciprocal(max(circle - mover.radius, arena.skin));
    real offCentre = min((circle - distance) * inverse, 1.0f);
    // Beyond the centre of the bend, the nearest point is only roughly known.
    real gap = (distance - mover.radius) * (distance < tightest ? 0.5f + 0.5f * offCentre : 0.375f);
    real2 gained = mover.acceleration * mover.horizon;
    real squared = dot2(mover.velocity, mover.velocity) + max(dot2(mover.velocity, gained), 0.0f) +
                   0.25f * dot2(gained, gained);
    real speed = offCentre * dot2(mover.velocity, normal);
    real acceleration = offCentre * leastAcceleration(mover, normal) - squared * inverse;
    return timeToTouch(gap, speed, acceleration);
}

FN bool touches(IN(Mover) mover, float distance) {
    real reach = mover.radius + arena.skin;
    return distance <= reach;
}

// Whether the particle, this high above a face or its continuation, passes over the face's end. If it did
// not, it would trip on the joints of a smooth floor.
FN bool clears(IN(Mover) mover, float height) {
    real least = mover.radius - kFlush * arena.skin;
    return height >= least;
}

FN Obstacle cornerAt(IN(Mover) mover, vec2 away, uint material, uint name) {
    real distance = lengthOf(away);
    real2 normal = distance > 0.0f ? unitVector(away) : vec2(0.0f, -1.0f);
    real curvature = reciprocal(mover.radius);
    real twist = curvature * curvature;
    Obstacle corner = {normal, vec2(0.0f, 0.0f), distance, curvature, twist,
                       timeToLine(mover, distance, normal), material, name, 1u, 0u};
    return corner;
}

// `toA` and `toB` lead from the particle to the ends of the face.
FN void makeFace(INOUT(Obstacle) obstacle, vec2 normal, vec2 toA, vec2 toB) {
    real a = cross2(normal, toA);
    real b = cross2(normal, toB);
    obstacle.normal = normal;
    obstacle.extent = vec2(min(a, b), max(a, b));
    obstacle.curvature = 0.0f;
    obstacle.twist = 0.0f;
}

CONST float kMinKink = 0.01f;  // As a sine. A face at less than this to a path may be what the particle slides on.

// An end that the particle's line of travel clears is no step, whichever way its face points: as under a flush joint,
// or at the mouth of a shaft of the particle's width. `away` leads from the end to the particle.
FN void alignGrazedEnd(IN(Mover) mover, vec2 away, INOUT(Obstacle) obstacle) {
    if (obstacle.isEnd == 0u || !touches(mover, obstacle.distance)) return;
    real2 heading = unitVector(mover.velocity);
    real2 sideways = turned(heading);
    real height = dot2(away, sideways);
    bool approaches = dot2(heading, obstacle.normal) < (dot2(heading, away) < 0.0f ? 0.0f : -kMinKink);
    if (!approaches || !clears(mover, abs(height))) return;
    real curvature = reciprocal(mover.radius);
    real twist = curvature * curvature;
    obstacle.normal = height < 0.0f ? -sideways : sideways;
    obstacle.extent = vec2(0.0f, 0.0f);
    obstacle.curvature = curvature;
    obstacle.twist = twist;
}

// Whether a face that slopes toward the particle's line of travel ends before it protrudes, as a brace under a floor does.
FN bool endsBelowPath(IN(Mover) mover, IN(Obstacle) face) {
    if (!touches(mover, face.distance)) return false;
    real2 heading = unitVector(mover.velocity);
    real approach = -dot2(heading, face.normal);
    real along = cross2(face.normal, heading);
    real height = face.distance * abs(along) - (along > 0.0f ? face.extent.y : -face.extent.x) * approach;
    return approach > kMinKink && clears(mover, height);
}

FN Obstacle obstacleOfSquare(IN(Mover) mover, vec2 low, vec2 high, uint material, uint name) {
    real2 away = mover.position - clamp(mover.position, low, high);
    Obstacle square = cornerAt(mover, away, material, name);
    real2 normalX = vec2(away.x < 0.0f ? -1.0f : 1.0f, 0.0f);
    real2 normalY = vec2(0.0f, away.y < 0.0f ? -1.0f : 1.0f);
    real safeX = clears(mover, abs(away.x)) ? timeToLine(mover, abs(away.x), normalX) : 0.0f;
    real safeY = clears(mover, abs(away.y)) ? timeToLine(mover, abs(away.y), normalY) : 0.0f;
    square.safe = max(square.safe, max(safeX, safeY));
    if (away.x == 0.0f || away.y == 0.0f) square.isEnd = 0u;
    if (square.isEnd == 0u ||
        (touches(mover, square.distance) && clears(mover, max(abs(away.x), abs(away.y))))) {
        real2 toLow = low - mover.position;
        real2 toHigh = high - mover.position;
        makeFace(square, abs(away.x) > abs(away.y) ? normalX : normalY, toLow, toHigh);
    }
    alignGrazedEnd(mover, away, square);
    return square;
}

// The nearest point of the whole line or conic that a piece is part of.
struct Foot {
    vec2 normal;  // Out of the bend.
    float height;
    float aside;  // How far the particle is from the normal, if the search has not converged.
    float curvature;
    float sharpest;  // The greatest curvature on and near the piece.
    float twist;     // As a multiple of the curvature's square.
};

// One step of Newton's method toward the point t linear + t^2 square that is nearest to q.
FN float nearerOnParabola(vec2 linear, vec2 square, vec2 q, float t) {
    real2 tangent = linear + square * (2.0f * t);
    real2 miss = (linear + square * t) * t - q;
    real squared = dot2(tangent, tangent);
    real slope = max(squared + 2.0f * dot2(miss, square), 0.125f * squared + 1e-20f);
    real next = clamp(t - dot2(miss, tangent) * reciprocal(slope), -0.25f, 1.25f);
    return next;
}

FN Foot footOnParabola(IN(Piece) piece, vec2 q, vec2 chord) {
    // Q is size times the outer product of `across` with itself.
    real size = max(piece.xx + piece.yy, 1e-20f);
    real2 row = (piece.xx > piece.yy ? vec2(piece.xx, piece.xy) : vec2(piece.xy, piece.yy)) * reciprocal(size);
    real2 across = unitVector(row);
    real width = dot2(chord, across);
    real facing = cross2(across, vec2(piece.normalX, piece.normalY));
    real2 square = turned(across) * (-size * width * width * reciprocal(abs(facing) < 1e-7f ? 1e-7f : facing));
    real2 linear = chord - square;

    real t = clamp(dot2(q, chord) * reciprocal(max(dot2(chord, chord), 1e-20f)), 0.0f, 1.0f);
    t = nearerOnParabola(linear, square, q, nearerOnParabola(linear, square, q, t));
    t = nearerOnParabola(linear, square, q, nearerOnParabola(linear, square, q, t));
    real2 tangent = linear + square * (2.0f * t);
    real2 away = q - (linear + square * t) * t;
    real shrink = inverseRoot(max(dot2(tangent, tangent), 1e-16f));
    real2 normal = turned(tangent) * shrink;

    real area = max(abs(cross2(linear, square)), 1e-16f);
    real vertex =
        clamp(-0.5f * dot2(linear, square) * reciprocal(max(dot2(square, square), 1e-20f)), -0.25f, 1.25f);
    real2 slowest = linear + square * (2.0f * vertex);
    real most = inverseRoot(max(dot2(slowest, slowest), 1e-16f));
    real curvature = 2.0f * area * shrink * shrink * shrink;
    real sharpest = 2.0f * area * most * most * most;
    real twist = clamp(6.0f * abs(dot2(tangent, square)) * reciprocal(area), 1.0f, 1e6f);
    Foot foot = {normal, dot2(away, normal), abs(cross2(away, normal)), curvature, sharpest, twist};
    return foot;
}

FN bool isParabola(IN(Piece) piece) { return usesParabolas() && (piece.xx != piece.yy || piece.xy != 0.0f); }

FN Foot footOn(IN(Piece) piece, vec2 q, vec2 chord) {
    if (isParabola(piece)) return footOnParabola(piece, q, chord);
    real2 normal = vec2(piece.normalX, piece.normalY);
    real height = heightAbove(piece, q);
    real curvature = 0.0f;
    if (isCurved(piece)) {
        // For a circle this is the exact distance, however flat the arc.
        curvature = 2.0f * piece.xx;
        real2 gradient = normal + q * curvature;
        real squared = dot2(gradient, gradient);
        real shrink = inverseRoot(max(squared, 1e-20f));
        if (squared > 1e-20f) normal = gradient * shrink;
        real divisor = 1.0f + squared * shrink;
        height = 2.0f * height * reciprocal(divisor);
    }
    Foot foot = {normal, height, 0.0f, curvature, curvature, 1.0f};
    return foot;
}

FN Obstacle obstacleOfPiece(IN(Mover) mover, IN(Piece) piece, uint name) {
    real2 toA = vec2(piece.ax, piece.ay) - mover.position;
    real2 toB = vec2(piece.bx, piece.by) - mover.position;
    real2 chord = vec2(piece.bx, piece.by) - vec2(piece.ax, piece.ay);
    real2 q = -toA;
    Foot foot = footOn(piece, q, chord);
    bool hollow = isCurved(piece) && foot.height < 0.0f;
    real2 normal = foot.height < 0.0f ? -foot.normal : foot.normal;
    real height = abs(foot.height);
    real tightest = reciprocal(max(foot.sharpest, 1e-15f));

    bool fromA = dot2(toA, toA) < dot2(toB, toB);
    real2 away = fromA ? q : -toB;
    Obstacle obstacle = cornerAt(mover, away, piece.material, name);
    real2 rest = fromA ? chord : -chord;
    if (isCurved(piece) && (dot2(rest, away) > 0.0f || (hollow && isParabola(piece)))) {
        obstacle.safe = timeToHollow(mover, obstacle.distance, obstacle.normal, tightest);
    }

    real2 onCurve = q - foot.normal * foot.height;
    real along = dot2(onCurve, chord);
    real nearestEnd = obstacle.distance + arena.skin;
    bool facing = along >= 0.0f && along <= dot2(chord, chord) && cross2(chord, foot.normal) > 0.0f &&
                  height <= nearestEnd;
    bool passing = clears(mover, height) && foot.aside < arena.skin;
    real surely = height - min(foot.aside, 0.5f * max(height - mover.radius, 0.0f));
    real safe = hollow ? timeToHollow(mover, surely, normal, tightest) : timeToLine(mover, height, normal);
    obstacle.safe = facing ? safe : max(obstacle.safe, passing ? safe : 0.0f);
    if (facing) {
        obstacle.distance = height;
        obstacle.isEnd = 0u;
    }
    if (facing || (passing && touches(mover, obstacle.distance))) {
        makeFace(obstacle, normal, toA, toB);
        if (isCurved(piece)) {
            // The centre runs on a line that is longer or shorter than the face by this factor.
            real curvature = hollow ? -foot.curvature : foot.curvature;
            real stretch = max(1.0f + curvature * mover.radius, 0.01f);
            real most = reciprocal(arena.skin);
            real bend = clamp(curvature * reciprocal(stretch), -most, most);
            real twist = bend * bend * foot.twist;
            real2 extent = obstacle.extent * min(stretch, 1.0f);
            obstacle.curvature = bend;
            obstacle.twist = twist;
            obstacle.extent = extent;
        }
    }
    if (facing && !isCurved(piece) && endsBelowPath(mover, obstacle)) {
        obstacle.isEnd = 1u;
        away = dot2(mover.velocity, chord) > 0.0f ? -toB : q;
    }
    alignGrazedEnd(mover, away, obstacle);
    return obstacle;
}

FN Obstacle obstacleOfWall(IN(Mover) mover, float distance, vec2 normal, uint side) {
    Obstacle wall = {normal, vec2(-1e9f, 1e9f), distance, 0.0f, 0.0f,
                     timeToLine(mover, distance, normal), arena.edgeMaterial, kEdgeNames + side, 0u, 0u};
    return wall;
}
