// Where and how each ray starts.

FN Uint sourceOf(Uint number, INOUT(int) budget) {
    Uint first = 0u;
    uint count = arena.sources;
    while (count > 1u) {
        uint lower = count >> 1u;
        setIf(sourceRow(4u * (first + lower)).x <= number, first, first + lower);
        count -= lower;
        --budget;
    }
    return first;
}

// (i + 0.5) / rays, in 2^-32.
FN Uint fractionOf(IN(Source) source, Uint i) {
    Uint high = 0u;
    Uint low = 0u;
    umulExtended(i, source.strideLow, high, low);
    Uint rounding = ((low >> 2u) + (((source.strideHigh & 1u) + 1u) << 29u) + (source.strideLow >> 3u)) >> 30u;
    Uint fraction = i * source.strideHigh + high + (source.strideHigh >> 1u) + rounding;
    return pick(source.strideHigh == 0u, 0x80000000u, fraction);
}

// Where in its spread a beam's ray i lies, in 2^-32.
FN Uint computeBeamAngleFraction(IN(Source) source, Uint i) {
    return 0x80000000u + i * kSilverTurn + source.sequenceIndex * kRoot19Turn;
}

// Starts the first segment of a ray that comes in a little before the world's edge, so that a detector there counts it.
FN void extendFirstSegment(INOUT(Ray) ray, Bool now) {
    real extension = 32.0f * arena.skin;
    real exponent = min(arena.decay * extension, 1.0f);
    real intensity = ray.intensity * exponential(exponent);
    real optical = ray.optical - extension;
    setIf(now, ray.legStart, -extension);
    setIf(now, ray.intensity, intensity);
    setIf(now, ray.optical, optical);
}

// Carries a ray that starts outside the world to where it comes in, if it does.
FN void enterWorld(INOUT(Ray) ray, Bool outside) {
    real2 size = Float2(arena.width, arena.height);
    real2 inverse = inverseOf(ray.direction);
    real2 low = -ray.origin * inverse;
    real2 high = (size - ray.origin) * inverse;
    real entry = max(max(min(low.x, high.x), min(low.y, high.y)), 0.0f);
    real leave = min(pick(inverse.x == 0.0f, kFar, max(low.x, high.x)), pick(inverse.y == 0.0f, kFar, max(low.y, high.y)));
    real inside = leave - entry;
    real2 away = ray.origin - clamp(ray.origin, Float2(0.0f, 0.0f), size);
    Bool besideX = abs(away.x) > arena.skin;
    Bool besideY = abs(away.y) > arena.skin;
    Bool misses = inside <= arena.skin || (inverse.x == 0.0f && besideX) || (inverse.y == 0.0f && besideY);
    Bool enters = outside && !misses;
    setIf(outside && misses, ray.surface, kOutside);
    setIf(enters && substanceAt(arena.edgeMaterial).kind != kGlass && (besideX || besideY), ray.surface, kWalledOut);
    real exponent = -arena.decay * entry;
    real intensity = max(ray.intensity, 1e-18f) * exponential(exponent);
    real optical = ray.optical + entry;
    setIf(enters, ray.origin, clamp(pointAlong(ray, entry), Float2(0.0f, 0.0f), size));
    setIf(enters, ray.intensity, intensity);
    setIf(enters, ray.optical, optical);
    extendFirstSegment(ray, enters && (besideX || besideY));
}

// The cell that a ray on a cell's border heads into.
FN Float2 justAhead(IN(Ray) ray) {
    real2 ahead = ray.origin + Float2(signOf(ray.direction.x), signOf(ray.direction.y)) * arena.skin;
    return ahead;
}

// Begins a ray's flight at `origin`. Its colour, intensity, optical path length and event count are set already.
FN void launchRay(INOUT(Ray) ray, Float2 origin, Float2 direction) {
    aim(ray, true, origin, direction);
    resetSearch(ray, true);
    ray.legStart = 0.0f;
    ray.index = 1.0f;
    ray.dispersion = 0.0f;
    ray.attenuation = arena.decay;
    ray.surface = kBirth;
    ray.left = kNoSurface;
    ray.leftBefore = kNoSurface;
    ray.shapeEntry = 0u;
    ray.holderEntry = 0u;
    ray.tried = kNoSurface;
    ray.exit = 0.0f;
    ray.distance = 0.0f;
    ray.beyond = kVacuum;
    ray.inside = 0u;
    ray.cursor = kListUnread;
    ray.glassPassed = 0u;
    ray.glassPassedFrom = Float2(0.0f, 0.0f);
    ray.contactStop = 0.0f;
    ray.contactDistance = 0.0f;
    ray.waivedDistance = 0.0f;
    ray.clearance = 0.0f;
    ray.lensSide = 1.0f;
    ray.padding = 0u;
    Junction junction = {Float2(0.0f, 0.0f), Float2(0.0f, 0.0f), Float2(0.0f, 0.0f), Float2(0.0f, 0.0f),
                         0.0f, 0.0f, 0.0f, 0.0f, kNoSurface, 0u, 0u, 0u};
    ray.junction = junction;
    Bool outside = !insideWorld(ray.origin) || !insideWorld(justAhead(ray));
    if (anyOf(outside)) enterWorld(ray, outside);
    ray.cell = cellAt(justAhead(ray));
    ray.exitCell = ray.cell;
    ray.nextCell = ray.cell;
    ray.paint = paintIn(ray.cell);
    ray.hit = ray.origin;
    ray.normal = Float2(0.0f, 0.0f);
    // The sideways step keeps the probe off a joint in the glass that runs along the ray.
    ray.across = ray.origin + (ray.direction + Float2(-ray.direction.y, ray.direction.x) * 0.25f) * arena.skin;
    ray.phase = uses(kUsesGlassShapes) ? kProbing : kArrived;
}

// Sets all that a ray has from its light but its position and direction. Returns the light.
FN Source emitRay(INOUT(Ray) ray, Uint number, INOUT(int) budget) {
    ray.number = number;
    ray.source = sourceOf(number, budget);
    Source source = sourceAt(ray.source);
    assignColor(ray, source, number - source.firstRay);
    ray.power = source.power;
    ray.events = 0u;
    ray.intensity = 1.0f;
    ray.optical = 0.0f;
    return source;
}

FN void startRay(INOUT(Ray) ray, Uint number, int legs, INOUT(int) budget) {
    Source source = emitRay(ray, number, budget);
    Uint i = number - source.firstRay;
    Uint fraction = fractionOf(source, i);
    Bool isBeam = source.acrossX != 0.0f || source.acrossY != 0.0f;
    Uint high = 0u;
    Uint low = 0u;
    umulExtended(pick(isBeam, computeBeamAngleFraction(source, i), fraction), source.halfSpread, high, low);
    real offset = Float(Int(fraction - 0x80000000u)) * 2.32830644e-10f;
    real2 birthplace = Float2(source.x, source.y) + Float2(source.acrossX, source.acrossY) * offset;
    ray.birthplace = birthplace;
    ray.legsLeft = legs;
    launchRay(ray, birthplace, directionAt(source.angle - source.halfSpread + 2u * high + (low >> 31u)));
}
