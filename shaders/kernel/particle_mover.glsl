// The work on one particle. It holds all of its state, so that it can stop after any step and go on later.

// In skins.
CONST float kLeastRadius = 4.0f;  // A point keeps this clear of surfaces, so that its side is never in doubt.
CONST float kFlush = 1.5f;        // An end that stands out less than this from a surface is part of it.
CONST float kLeastHop = 8.0f;     // A lower bounce is the last.
CONST float kLookout = 128.0f;    // A scan sees at least this far beyond the particle.

// Stages.
CONST uint kBetweenLegs = 0u;
CONST uint kToScan = 1u;
CONST uint kScanningPaint = 2u;
CONST uint kScanningShapes = 3u;
CONST uint kScanned = 4u;

// What the worst obstacle does to the motion that a scan tries.
CONST uint kClear = 0u;
CONST uint kNear = 1u;  // It touches, and is not in the way.
CONST uint kPressed = 2u;
CONST uint kStruck = 3u;
CONST uint kWedged = 4u;

// What has been done to the motion since the last leg.
CONST uint kAltered = 1u;
CONST uint kSlowed = 2u;
CONST uint kBounced = 4u;

// An obstacle's name is its piece, or one of these plus its cell or its side of the world.
CONST uint kCellNames = 0x40000000u;
CONST uint kEdgeNames = 0x80000000u;

// A piece, a square of painted cells or a wall, as the particle's centre sees it.
struct Obstacle {
    vec2 normal;  // Toward the particle.
    vec2 extent;  // Where its face ends, either way along the normal turned by +90 degrees; 0 at a corner.
    float distance;
    float curvature;  // Of the line that a centre sliding on it follows; positive where that falls away.
    float twist;      // At least its square; more where it changes fast.
    float safe;       // For so long the particle cannot get into it.
    uint material;
    uint name;
    uint isEnd;  // 1 if its nearest point is an end or a corner, which may be flush with a face.
    uint padding;
};

struct Mover {
    Mote mote;
    Obstacle worst;
    vec2 position;  // The motion to try for the next leg.
    vec2 velocity;
    vec2 pull;
    vec2 acceleration;  // With drag.
    vec2 supportNormal;
    vec2 nearestNormal;
    vec2 low;  // The box that the scan covers.
    vec2 high;
    uvec2 recent;  // The last pieces that it has seen.
    ivec2 cell;    // Its place.
    uint cursor;
    int rowSkip;
    uint slot;
    uint stage;
    float radius;  // Less than the particle's own while it overlaps something.
    float drag;
    uint support;  // The name of what it slides on.
    uint phase;
    float limit;    // The leg may last no longer.
    float horizon;  // The same, and short enough to stay in the box.
    float safe;
    float nearest;  // The distance to the nearest obstacle,
    float other;    // and to the nearest that faces another way.
    uint verdict;
    float severity;
    uint changes;
    uint tries;
    uint stalls;
};

FN float sumOfSizes(vec2 v) {
    real sum = abs(v.x) + abs(v.y);
    return sum;
}

FN float lengthOf(vec2 v) { return squareRoot(dot2(v, v)); }

FN vec2 turned(vec2 v) { return vec2(-v.y, v.x); }

// The part of a vector along the surface that has this normal.
FN vec2 alongSurface(vec2 v, vec2 normal) {
    real2 part = turned(normal) * cross2(normal, v);
    return part;
}

// Parts this small move a particle by nothing, and their products would be denormal.
FN vec2 flushed(vec2 v) { return vec2(abs(v.x) < 1e-12f ? 0.0f : v.x, abs(v.y) < 1e-12f ? 0.0f : v.y); }

// The first time at which gap + speed t + acceleration t^2 / 2 is 0.
FN float timeToClose(float gap, float speed, float acceleration) {
    real b = abs(speed) < 1e-14f ? 0.0f : speed;
    real a = abs(acceleration) < 1e-20f ? 0.0f : acceleration;
    real discriminant = b * b - 2.0f * a * gap;
    // The form of the roots in which nothing cancels.
    real sum = abs(b) + squareRoot(discriminant);
    real time = (b < 0.0f ? 2.0f * gap : sum) * reciprocal(max(b < 0.0f ? sum : abs(a), 1e-20f));
    return (b < 0.0f ? discriminant < 0.0f : a >= 0.0f) ? kFar : time;
}

// The part of the acceleration along a normal, or less, until the horizon: drag wears it away.
FN float leastAcceleration(IN(Mover) mover, vec2 normal) {
    real part = dot2(mover.acceleration, normal);
    real lasting = part * max(1.0f - mover.drag * mover.horizon * 0.333333333f, 0.0f);
    return part > 0.0f ? lasting : part;
}

// A lower bound on the time until the centre has come `gap` nearer to a line with this normal.
FN float timeToCross(IN(Mover) mover, float gap, vec2 normal) {
    return timeToClose(gap, dot2(mover.velocity, normal), leastAcceleration(mover, normal));
}

// How fast a sliding particle would speed up away from the obstacle, were that not there to hold it.
FN float liftFrom(IN(Obstacle) obstacle, vec2 velocity, vec2 pull) {
    real sideways = cross2(obstacle.normal, velocity);
    real lift = dot2(pull, obstacle.normal) + obstacle.curvature * sideways * sideways;
    return lift;
}
