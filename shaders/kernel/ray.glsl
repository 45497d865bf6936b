// A ray in flight. It holds all of its state, so that work on it can stop after any step and go on later.

// Events, as cellray::Event numbers them.
CONST uint kEmit = 0u;
CONST uint kReflect = 1u;
CONST uint kRefract = 2u;
CONST uint kTotalReflection = 3u;
CONST uint kScatter = 4u;
CONST uint kAbsorb = 5u;
CONST uint kEscape = 6u;
CONST uint kLimit = 7u;
CONST uint kFade = 8u;
CONST uint kNoEvent = 9u;  // The ray goes straight on, with another rate of absorption or another colour.

// Phases.
CONST uint kMarching = 0u;  // Looking for the next surface.
CONST uint kReading = 1u;   // The same, in a cell's list of pieces.
CONST uint kFound = 2u;
CONST uint kScreening = 3u;  // Looking for other primitives near it.
CONST uint kResolving = 4u;  // Choosing among them; see junction.glsl.
CONST uint kProbing = 5u;    // Looking for the medium beyond it.
CONST uint kArrived = 6u;
CONST uint kEnded = 7u;

// A surface is 2 * piece, plus 1 if the ray crosses it along its normal; or one of these.
CONST uint kFaceX = 0xFFFFFFF0u;  // Of a painted cell, met by a step in x.
CONST uint kFaceY = 0xFFFFFFF1u;
CONST uint kEdgeX = 0xFFFFFFF2u;  // Of the world.
CONST uint kEdgeY = 0xFFFFFFF3u;
CONST uint kBirth = 0xFFFFFFF4u;
CONST uint kOutside = 0xFFFFFFF5u;  // The ray never gets into the world.
CONST uint kWalledOut = 0xFFFFFFF6u;
CONST uint kNoSurface = 0xFFFFFFF7u;

CONST uint kListUnread = 0xFFFFFFFFu;
CONST uint kListRead = 0xFFFFFFFEu;

CONST float kFaintest = 1e-5f;

// Junction::flags.
CONST uint kBlockedLeft = 1u;  // The side where cross2(direction, offset) > 0.
CONST uint kBlockedRight = 2u;
CONST uint kBlocked = 3u;
CONST uint kIsAmbiguous = 4u;
CONST uint kLensesSummed = 8u;
CONST uint kProbingSpoke = 16u;
CONST uint kSpokeChosen = 32u;
CONST uint kIsCusp = 64u;
CONST uint kIsMiss = 128u;

// The best face so far at a junction, and what the others contribute.
struct Junction {
    Float2 normal;
    Float2 probe;       // From the contact to a point just beyond the face.
    Float2 lastProbe;   // The same for the most forward glass spoke, beyond which the ray goes on.
    Float2 lensOffset;  // Power times the offset from the middle, summed over coincident ideal lenses.
    Float cosine;       // Between the ray and the spoke.
    Float minCosine;    // Glass spokes up to this one are inner joints.
    Float maxCosine;    // Of that most forward spoke.
    Float curvature;
    Uint surface;
    Uint rank;
    Uint flags;
    Uint spokeCount;  // Of the glass spokes probed.
};

// Distances run along `direction` from `origin`.
struct Ray {
    Junction junction;
    Float2 origin;
    Float2 direction;
    Float2 birthplace;
    Float2 hit;     // Where the surface is met,
    Float2 normal;  // and its normal there, against the ray.
    Float2 across;  // The point that tells what lies beyond it.
    Float2 glassPassedFrom;  // Where the piece of `glassPassed` starts.
    Int2 cell;
    Int2 exitCell;  // The last grid unit on the ray's way through a square that it has not yet left,
    Int2 nextCell;  // and the first beyond.
    Uint number;
    Uint source;
    Uint events;
    Uint phase;
    Float wavelength;  // Negated for a channel of a `color`, which only filters tell apart.
    Float power;
    Float channel0;  // The colour that it is drawn in: its light's, until it is dispersed,
    Float channel1;
    Float channel2;
    Float dispersed0;  // and then that of its wavelength.
    Float dispersed1;
    Float dispersed2;
    Float dispersedAt;  // The optical path length there, or kFar.
    Float dispersion;   // Cauchy's B of the medium.
    Float legStart;   // The distance at which the present leg began,
    Float intensity;  // the intensity there,
    Float optical;    // and the optical path length up to there.
    Float index;
    Float attenuation;
    Uint paint;       // Of the cell.
    Float entered;    // The distance at which it came into the cell.
    Uint cursor;      // In the cell's list.
    Float exit;       // The distance at which it leaves the square of its list, or of its stop.
    Uint surface;     // The last that it has got to.
    Uint tried;       // The last piece.
    Uint chosen;      // The nearest surface among the pieces so far,
    Float distance;   // how far it is,
    Float stop;       // and how far the ray may go: an outline is met a skin early.
    Float nearest;    // The least distance of any contact.
    Float contactStop;  // `stop` and `distance` as the search found them.
    Float contactDistance;
    Float waivedStop;  // Contacts up to this pair, in lexicographic order, are near misses.
    Float waivedDistance;
    Float clearance;  // From the hit to where a mirrored ray is epsilon above the surface; 0 if that is obstructed.
    Float lensSide;   // -1 after a reflection that leaves the origin on the surface, and so behind a lens on it; else 1.
    Uint left;        // The surface of the last event, as it would be crossed from here,
    Uint leftBefore;  // and the same for the event before.
    Uint glassPassed;       // The last glass face that turned out to be no event,
    Float glassPassedAt;    // and its distance.
    Float splittersUntil;   // Splitters up to here have let the ray through,
    Uint splittersPassed;   // so many times since the last event.
    Uint beyond;            // The glass shape on the far side of the surface.
    Uint inside;            // While probing: whether the point is in the shape being read.
    Uint shapeEntry;        // While probing: where that shape's entries start.
    Uint holderEntry;       // The entries of a shape that the ray is in, up to holderEnd, which is 0 for none.
    Uint holderEnd;
    Int legsLeft;           // In this round.
    Uint padding;
};

// A straight run of a ray.
struct Leg {
    Float2 from;
    Float2 to;
    Float2 direction;
    Float span;
    Float intensity;  // At `from`.
    Float attenuation;
    Float index;
    Float indexBeyond;
    Float optical;  // Path length at `from`.
    Uint number;    // The ray's events before it.
    Uint event;     // At `to`.
};

// A row of the path table.
struct PathPoint {
    Uint ray;
    Uint source;
    Uint number;
    Uint event;
    Float x;
    Float y;
    Float dx;
    Float dy;
    Float intensity;
    Float wavelength;
    Float normalX;
    Float normalY;
    Float index;
    Float indexBeyond;
    Float dispersedAt;
};

// Goes with the first leg that ends in an event: only then is the ray's first medium certain.
FN PathPoint emissionOf(IN(Ray) ray, IN(Leg) leg) {
    PathPoint point = {ray.number, ray.source, 0u, kEmit, ray.birthplace.x, ray.birthplace.y,
                       leg.direction.x, leg.direction.y, 1.0f, ray.wavelength, 0.0f, 0.0f, leg.index, leg.index, kFar};
    return point;
}

FN PathPoint endOf(IN(Ray) ray, IN(Leg) leg) {
    PathPoint point = {ray.number, ray.source, leg.number + 1u, leg.event, leg.to.x, leg.to.y,
                       ray.direction.x, ray.direction.y, ray.intensity, ray.wavelength,
                       ray.normal.x, ray.normal.y, ray.index, leg.indexBeyond, ray.dispersedAt};
    return point;
}

FN Float2 pointAlong(IN(Ray) ray, Float distance) {
    real2 point = ray.origin + ray.direction * distance;
    return point;
}

// Starts the search for the next surface.
FN void aim(INOUT(Ray) ray, Bool now, Float2 origin, Float2 direction) {
    setIf(now, ray.origin, origin);
    // Parts this small move a ray by nothing, and their squares would be denormal.
    setIf(now, ray.direction.x, pick(abs(direction.x) < 1e-12f, 0.0f, direction.x));
    setIf(now, ray.direction.y, pick(abs(direction.y) < 1e-12f, 0.0f, direction.y));
    setIf(now, ray.phase, kMarching);
    setIf(now, ray.entered, 0.0f);
    setIf(now, ray.glassPassedAt, -kFar);
    setIf(now, ray.splittersUntil, -kFar);
    setIf(now, ray.splittersPassed, 0u);
    setIf(now, ray.holderEnd, 0u);
    setIf(now, ray.waivedStop, -kFar);
}

FN void resetSearch(INOUT(Ray) ray, Bool now) {
    setIf(now, ray.chosen, kNoSurface);
    setIf(now, ray.stop, kFar);
    setIf(now, ray.nearest, kFar);
}

// 1 / direction; 0 stands for infinity.
FN Float2 inverseOf(Float2 direction) {
    Bool upright = direction.x == 0.0f;
    Bool level = direction.y == 0.0f;
    return Float2(pick(upright, 0.0f, reciprocal(pick(upright, 1.0f, direction.x))),
                  pick(level, 0.0f, reciprocal(pick(level, 1.0f, direction.y))));
}

FN Float distanceToLine(Float line, Float origin, Float inverse) {
    real distance = (line - origin) * inverse;
    return pick(inverse == 0.0f, kFar, distance);
}

FN Float signOf(Float x) { return pick(x > 0.0f, 1.0f, pick(x < 0.0f, -1.0f, 0.0f)); }
