// The geometry of one piece of outline.

FN Bool isCurved(IN(Piece) piece) { return uses(kUsesCurves) && (piece.xx > 0.0f || piece.yy > 0.0f); }

FN Float2 bendOf(IN(Piece) piece, Float2 q) {
    return Float2(dot2(Float2(piece.xx, piece.xy), q), dot2(Float2(piece.xy, piece.yy), q));
}

// About the distance from the piece to the point a + q, positive on the side of its normal.
FN Float heightAbove(IN(Piece) piece, Float2 q) {
    real height = dot2(Float2(piece.normalX, piece.normalY), q);
    if (uses(kUsesCurves)) height = height + dot2(q, bendOf(piece, q));
    return height;
}

FN Float2 computeGradient(IN(Piece) piece, Float2 q) {
    real2 gradient = Float2(piece.normalX, piece.normalY);
    if (uses(kUsesCurves)) gradient = gradient + bendOf(piece, q) * 2.0f;
    return gradient;
}

// The unit normal at a point on the piece or very near it, which is moved onto it.
FN Float2 normalAt(IN(Piece) piece, INOUT(Float2) point) {
    real2 q = point - Float2(piece.ax, piece.ay);
    real2 normal = Float2(piece.normalX, piece.normalY);
    real height = heightAbove(piece, q);
    if (uses(kUsesCurves) && anyOf(isCurved(piece))) {
        normal = computeGradient(piece, q);
        real shrink = pick(isCurved(piece), inverseRoot(max(dot2(normal, normal), 1e-12f)), 1.0f);
        normal = normal * shrink;
        height = height * shrink;
    }
    point = point - normal * clamp(height, -arena.skin, arena.skin);
    return normal;
}

// A quick test that is true of every piece that the ray can meet.
FN Bool comesNear(IN(Piece) piece, Float2 origin, Float2 direction) {
    real2 a = Float2(piece.ax, piece.ay);
    real2 b = Float2(piece.bx, piece.by);
    real2 chord = b - a;
    real margin = kMarginSkins * arena.skin + kMostBulge * abs(dot2(Float2(piece.normalX, piece.normalY), chord));
    real2 toA = a - origin;
    real2 toB = b - origin;
    real2 sides = Float2(cross2(direction, toA), cross2(direction, toB));
    real farther = max(dot2(direction, toA), dot2(direction, toB));
    return min(sides.x, sides.y) < margin && min(max(sides.x, sides.y), farther) > -margin;
}

CONST float kMinSine = 2.5e-7f;  // A ray nearer than this to parallel does not cross.
CONST float kMinSineSquared = 6.25e-14f;

// Where a line meets the whole line or conic that a piece is part of.
struct Crossings {
    Float2 foot;      // The point of the line that is nearest to the piece's a, from a,
    Float closest;  // and the distance to it.
    Float first;    // From the foot. The line runs along the normal here if `rising`,
    Float second;   // and the other way here.
    Float secant;   // 1 / cos(angle of incidence)
    Float earliest;  // The distances that a hit lies between.
    Float latest;
    Bool rising;
    Int count;
};

FN Crossings crossingsOf(IN(Piece) piece, Float2 origin, Float2 direction) {
    // Solving from the foot keeps a small, far piece from drowning in the distance to it.
    real2 toPiece = Float2(piece.ax, piece.ay) - origin;
    real closest = dot2(toPiece, direction);
    real2 foot = direction * closest - toPiece;
    real constant = heightAbove(piece, foot);
    real linear = dot2(Float2(piece.normalX, piece.normalY), direction);
    real secant = 0.0f;
    real divisor = -linear;
    real second = 0.0f;
    Int count = pick(abs(linear) > kMinSine, 1, 0);
    Bool curved = isCurved(piece);
    if (uses(kUsesCurves) && anyOf(curved)) {
        real2 bend = bendOf(piece, direction);
        real square = dot2(direction, bend);
        linear = linear + 2.0f * dot2(foot, bend);
        real discriminant = linear * linear - 4.0f * square * constant;
        setIf(curved, count, pick(discriminant > kMinSineSquared, pick(square > 1e-20f, 2, 1), 0));
        secant = inverseRoot(max(discriminant, kMinSineSquared));
        real cosine = discriminant * secant;
        // The form of the roots in which nothing cancels.
        setIf(curved, divisor, -0.5f * (linear + pick(linear > 0.0f, cosine, -cosine)));
        second = clamp(divisor, -1e9f, 1e9f) * reciprocal(max(square, 1e-20f));
        // A line that passes within epsilon of the conic touches it once, or tangent shapes would leave a gap.
        real band = 4.0f * square * arena.skin;
        real shallow = 0.03125f * band;
        Bool touches = curved && piece.kind != kGlass && band > kMinSineSquared && discriminant > -band && discriminant < shallow;
        if (uses(kUsesOutlines) && anyOf(touches)) {
            setIf(touches, count, 1);
            setIf(touches, constant, linear);
            real twice = -2.0f * square;
            setIf(touches, divisor, twice);
            // This stops the ray where it is two epsilons off, before a cusp gets too narrow to turn in.
            real lead = 2.83f * inverseRoot(max(band, kMinSineSquared));
            setIf(touches, secant, lead);
        }
    }
    real inverse = reciprocal(pick(count == 0, 1.0f, divisor));
    real first = constant * inverse;
    secant = pick(curved, secant, abs(inverse));

    // A grazing ray is within a skin of the conic for a long way, and must not meet the piece far from where it is:
    // a wall may stand between. Seen along such a ray, no curve reaches past its ends.
    Bool grazes = secant > 4.0f;
    real2 toB = Float2(piece.bx, piece.by) - origin;
    real besideB = dot2(toB, direction);
    Crossings crossings = {foot, closest, first, second, secant, pick(grazes, min(closest, besideB), -kFar),
                           pick(grazes, max(closest, besideB), kFar), linear > 0.0f, count};
    return crossings;
}

// Whether the point a + q, on the piece's line or conic, is on the piece or within `slack` of an end.
FN Bool isOnPiece(IN(Piece) piece, Float2 q, Float slack) {
    real2 chord = Float2(piece.bx, piece.by) - Float2(piece.ax, piece.ay);
    real least = -slack * piece.chord;
    real most = (piece.chord + slack) * piece.chord;
    real along = dot2(q, chord);
    return along >= least && along <= most && (!isCurved(piece) || cross2(chord, q) >= least);
}

// The piece's part in the even-odd test of a point in a cell whose right side is at `right`. It counts the
// crossings of a half-line toward +x with the chord, and the bulge beyond the chord. An end that lies right
// of the cell is joined to y = -infinity; that makes the sum over the pieces outside the cell the same for
// all points in it, so that the baker can fold it into kFlipsInside.
FN Bool flipsInside(IN(Piece) piece, Float2 point, Float right) {
    real2 q = point - Float2(piece.ax, piece.ay);
    real2 chord = Float2(piece.bx, piece.by) - Float2(piece.ax, piece.ay);
    real side = cross2(chord, q);
    Bool bulgeSide = side > 0.0f || (side == 0.0f && chord.x > 0.0f);
    Bool aBelow = piece.ay > point.y;
    Bool bBelow = piece.by > point.y;
    Bool crosses = aBelow != bBelow && bulgeSide == bBelow;
    Bool inBulge = isCurved(piece) && bulgeSide && heightAbove(piece, q) < 0.0f;
    Bool joins = (aBelow && piece.ax > right) != (bBelow && piece.bx > right);
    return (crosses != inBulge) != joins;
}
