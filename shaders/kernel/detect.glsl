// The power that legs carry across detectors.

struct Sensor {
    float x;
    float y;
    float endX;
    float endY;
    float alongX;  // A unit vector.
    float alongY;
    float startMargin;  // How far past each end a ray still counts; negative at an end that another detector owns.
    float endMargin;
    float span;
    float binsPerUnit;
    uint firstBin;
    uint bins;
};

// Which light a pass over the detectors counts, and in what unit.
struct DetectorUniforms {
    float unit;      // The count for a ray of Ray::power 1.
    float minPower;  // Rays count if their power is above this,
    float maxPower;  // and at most this.
    float reach;     // The optical path length that counts.
};

struct Passage {
    Float fromX;
    Float fromY;
    Float toX;
    Float toY;
    Float amount;    // At the start.
    Float exponent;  // Of the decay over all of it.
    Uint dither;
    Float span;
};

// An amount of 0 is not counted.
FN Passage passageOf(IN(Ray) ray, IN(Leg) leg, IN(DetectorUniforms) uniforms) {
    real span = max(shownSpan(leg, uniforms.reach), 0.0f);
    real2 to = leg.to;
    if (uniforms.reach != kFar) setIf(span < leg.span, to, leg.from + leg.direction * span);
    Bool counts = ray.power > uniforms.minPower && ray.power <= uniforms.maxPower;
    real amount = uniforms.unit * pick(counts, ray.power, 0.0f) * leg.intensity;
    real exponent = -leg.attenuation * span;
    Passage passage = {leg.from.x, leg.from.y, to.x, to.y, amount, exponent, ditherOf(ray, leg), span};
    return passage;
}

// A leg that ends on a detector counts, and one that starts on it does not: so a detector can lie on a
// screen, a mirror or a glass face and count each ray once. An amount of 0 is a miss.
FN Deposit readingOf(IN(Sensor) sensor, IN(Passage) passage, float skin) {
    real2 along = Float2(sensor.alongX, sensor.alongY);
    real2 from = Float2(passage.fromX, passage.fromY) - Float2(sensor.x, sensor.y);
    real2 to = Float2(passage.toX, passage.toY) - Float2(sensor.x, sensor.y);
    Bool isBehind = cross2(along, from) < 0.0f;
    real before = abs(cross2(along, from));
    real after = pick(isBehind, -cross2(along, to), cross2(along, to));
    real near = 2.0f * skin;
    Bool crosses = before > near && after <= near && passage.amount > 0.0f;
    Deposit reading = {0, 0u};
    if (!anyOf(crosses)) return reading;
    // Each end's offset from the segment has the same bits for every detector that shares the end.
    real2 step = Float2(passage.toX, passage.toY) - Float2(passage.fromX, passage.fromY);
    real2 fromEnd = Float2(passage.fromX, passage.fromY) - Float2(sensor.endX, sensor.endY);
    real2 outside = Float2(-cross2(step, from), cross2(step, fromEnd)) * pick(isBehind, -1.0f, 1.0f);
    real2 margins = Float2(sensor.startMargin, sensor.endMargin) * passage.span;
    crosses = crosses && (outside.x < margins.x || (outside.x == margins.x && sensor.startMargin > 0.0f)) &&
              (outside.y < margins.y || (outside.y == margins.y && sensor.endMargin > 0.0f));
    if (!anyOf(crosses)) return reading;
    real approach = before - after;
    real share = min(before * reciprocal(max(approach, 1e-12f)), 1.0f);
    real place = dot2(along, from) + (dot2(along, to) - dot2(along, from)) * share;
    real bin = clamp(place, 0.0f, sensor.span) * sensor.binsPerUnit;
    real exponent = passage.exponent * share;
    real amount = max(passage.amount, 1e-9f) * exponential(exponent) + unitFraction(passage.dither * kAmountDither);
    reading.bin = int(sensor.firstBin) + min(Int(bin), int(sensor.bins) - 1);
    reading.amount = pick(crosses, Uint(Int(amount)), 0u);
    return reading;
}
