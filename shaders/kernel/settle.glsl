// What happens to a ray at the surface that it has arrived at.

// The event at a surface, if the ray has the light and the bounces left for it, and how the ray goes on.
struct Outcome {
    Uint event;
    Float2 direction;
    Float index;
    Float attenuation;
    Float dispersion;
    Bool disperses;  // The surface treats wavelengths differently.
    Bool isSpecular;
};

FN Uint randomOf(IN(Ray) ray) {
    return scramble(scramble(ray.number ^ arena.seed) + ray.events * kGoldenTurn + ray.splittersPassed * kSilverTurn);
}

FN void meetGlass(INOUT(Ray) ray, Bool now, IN(Piece) piece, IN(Substance) met, INOUT(Outcome) outcome) {
    Bool enters = now && met.kind == kGlass && (ray.surface | 1u) != kEdgeY;
    if (uses(kUsesGlassShapes)) {
        Bool onFace = now && isPiece(ray.surface) && piece.kind == kGlass;
        setIf(onFace, ray.glassPassed, ray.surface);
        setIf(onFace, ray.glassPassedFrom, Float2(piece.ax, piece.ay));
        setIf(onFace, ray.glassPassedAt, max(ray.glassPassedAt, ray.distance));
        // Unless the ray enters glass here, an opaque cell or the world's edge is in the same place.
        setIf(onFace, outcome.event, kNoEvent);
        enters = enters && (!onFace || (insideWorld(ray.across) && (ray.junction.flags & kIsMiss) == 0u));
    }
    setIf(enters, outcome.index, indexOf(met, ray.wavelength));
    setIf(enters, outcome.attenuation, arena.decay + met.absorption);
    if (uses(kUsesSpectra)) setIf(enters, outcome.dispersion, met.dispersion);
    real fromLight = ray.distance * abs(dot2(ray.direction, ray.normal));
    Bool startsIn = enters && (ray.events == 0u || ray.surface == kBirth) && fromLight < arena.skin;
    setIf(startsIn, ray.index, outcome.index);
    setIf(startsIn, ray.attenuation, outcome.attenuation);
    if (uses(kUsesSpectra)) setIf(startsIn, ray.dispersion, outcome.dispersion);

    Bool bends = outcome.index != ray.index;
    if (!anyOf(bends)) return;
    real sine = refractedSine(ray.direction, ray.normal, ray.index, outcome.index);
    Bool passes = bends && abs(sine) <= 1.0f;
    setIf(bends, outcome.event, pick(passes, kRefract, kTotalReflection));
    setIf(passes, outcome.direction, leaving(-ray.normal, sine));
    if (uses(kUsesSpectra)) outcome.disperses = bends && isDispersive(ray, sine, outcome.dispersion, outcome.index);
}

// Applies an ideal element, and the ideal lenses that lie on the surface: a mirrored ray crosses those twice.
FN void applyIdealElements(IN(Ray) ray, Bool now, IN(Substance) met, INOUT(Outcome) outcome) {
    Bool isLens = met.kind == kIdealLens;
    Bool hasLenses = (ray.junction.flags & kLensesSummed) != 0u;
    Bool focuses = now && (isLens || met.kind == kIdealMirror || hasLenses);
    if (!anyOf(focuses)) return;
    real2 offset = (ray.hit - Float2(met.middleX, met.middleY)) * pick(isLens && hasLenses, 0.0f, met.power);
    real crossingCount = pick(hasLenses, pick(isLens || met.kind == kDiffuse, 1.0f, 2.0f), 0.0f);
    offset = offset + ray.junction.lensOffset * crossingCount;
    setIf(focuses && isLens, outcome.event, kRefract);
    setIf(focuses, outcome.direction, focused(pick(isLens, ray.direction, outcome.direction), ray.normal, offset));
    outcome.isSpecular = outcome.isSpecular && !focuses;
}

FN Outcome outcomeOf(INOUT(Ray) ray, Bool now, IN(Piece) piece, IN(Substance) met) {
    Outcome outcome = {pick(met.kind == kGlass, kNoEvent, pick(met.kind == kAbsorber, kAbsorb, kReflect)),
                       mirrored(ray.direction, ray.normal), ray.index, ray.attenuation, ray.dispersion, false,
                       met.kind != kDiffuse};
    if (uses(kUsesGlass)) meetGlass(ray, now, piece, met, outcome);
    if (uses(kUsesFilters)) {
        Bool filters = now && met.bandTo != 0.0f;
        outcome.disperses = outcome.disperses || (filters && isSelective(met, ray.wavelength));
        setIf(filters && !isInBand(met, ray.wavelength), outcome.event, kNoEvent);
    }
    // A glass face that lies on something opaque leaves the event to that.
    Bool meets = now && outcome.event == kReflect;
    Bool scatters = meets && met.kind == kDiffuse;
    if (uses(kUsesDiffuse) && anyOf(scatters)) {
        setIf(scatters, outcome.event, kScatter);
        setIf(scatters, outcome.direction, scattered(ray.normal, randomOf(ray)));
    }
    Bool splits = meets && met.kind == kSplitter;
    if (uses(kUsesSplitters) && anyOf(splits)) {
        Bool passes = splits && unitFraction(randomOf(ray)) >= met.turns;
        real secant = reciprocal(max(abs(dot2(ray.direction, ray.normal)), 1e-7f));
        setIf(passes, outcome.event, kNoEvent);
        real past = ray.distance + 2.0f * arena.skin * secant;
        setIf(passes, ray.splittersUntil, past);
        setIf(passes, ray.splittersPassed, ray.splittersPassed + 1u);
    }
    if (uses(kUsesIdeal)) applyIdealElements(ray, meets && outcome.event != kNoEvent, met, outcome);
    setIf((ray.surface == kBirth && met.kind != kGlass) || ray.surface == kWalledOut, outcome.event, kAbsorb);
    setIf(((ray.surface | 1u) == kEdgeY && met.kind == kGlass) || ray.surface == kOutside, outcome.event, kEscape);
    return outcome;
}

FN void closeLeg(INOUT(Ray) ray, Bool now, IN(Outcome) outcome, INOUT(Leg) leg) {
    leg.from = pointAlong(ray, ray.legStart);
    leg.to = ray.hit;
    leg.direction = ray.direction;
    leg.span = max(ray.distance - ray.legStart, 0.0f);
    leg.intensity = ray.intensity;
    leg.attenuation = ray.attenuation;
    leg.index = ray.index;
    leg.optical = ray.optical;
    leg.number = ray.events;
    real exponent = -ray.attenuation * leg.span;
    Bool dims = now && ray.attenuation > 0.0f;
    if (anyOf(dims)) setIf(dims, ray.intensity, max(ray.intensity, 1e-18f) * exponential(exponent));
    real optical = ray.optical + leg.span * ray.index;
    setIf(now, ray.optical, optical);
    setIf(now, ray.legStart, ray.legStart + leg.span);
    leg.event = pick(outcome.event < kAbsorb && ray.events == arena.bounces, kLimit, outcome.event);
    setIf(outcome.event <= kAbsorb && ray.intensity < kFaintest, leg.event, kFade);
    leg.indexBeyond = pick(leg.event < kAbsorb, outcome.index, ray.index);
}

// Sends the ray on from its hit, back into the side that it came from or through to the other.
FN void depart(INOUT(Ray) ray, Bool now, IN(Piece) piece, IN(Outcome) outcome, Bool goesBack) {
    real2 origin = ray.hit;
    setIf(now, ray.legStart, 0.0f);
    if (uses(kUsesShapes)) {
        Bool onPiece = now && isPiece(ray.surface);
        setIf(now, ray.leftBefore, ray.left);
        Uint surface = pick((ray.junction.flags & kSpokeChosen) != 0u, ray.junction.surface, ray.surface);
        setIf(now, ray.left, pick(onPiece && !isAtCusp(ray), surface ^ pick(goesBack, 1u, 0u), kNoSurface));
        // A ray leaves an outline from its stop, which is safe but up to two epsilons to the side, unless there is
        // room for the exact path.
        Bool offOutline = onPiece && piece.kind != kGlass;
        if (uses(kUsesOutlines) && anyOf(offOutline)) {
            Bool hasRoom = offOutline && goesBack && ray.clearance > 0.0f;
            // Any other ray is exact too if it leaves steeply, within the radius that is free of neighbours.
            real cosine = dot2(outcome.direction, ray.normal);
            Bool isSteep = hasRoom && !outcome.isSpecular && ray.junction.flags == 0u && cosine > 0.45f;
            real clearance = arena.skin * reciprocal(max(cosine, 0.45f));
            real2 lifted = ray.hit + pick(isSteep, outcome.direction * clearance, ray.normal * arena.skin);
            setIf(isSteep, ray.legStart, -clearance);
            real2 departure = pick(outcome.isSpecular, getMirrorDeparture(ray), lifted);
            setIf(offOutline, origin, pick(hasRoom, departure, pointAlong(ray, ray.stop)));
            setIf(hasRoom && outcome.isSpecular, ray.legStart, -ray.clearance);
            setIf(hasRoom && outcome.isSpecular, ray.cell, cellAt(departure));
        }
        if (uses(kUsesIdeal)) setIf(now, ray.lensSide, pick(goesBack && !offOutline, -1.0f, 1.0f));
    }
    if (uses(kUsesPaint)) {
        Bool offFace = now && goesBack && (ray.surface | 1u) == kFaceY;
        setIf(offFace, ray.cell, ray.cell + Int2(Int(ray.normal.x), Int(ray.normal.y)));
    }
    setIf(now, ray.events, ray.events + 1u);
    real passed = ray.glassPassedAt - ray.distance;
    aim(ray, now, origin, outcome.direction);
    // Looking again at the faces of a stack just behind would take the ray in and out once more.
    if (uses(kUsesStacks)) setIf(now && !goesBack && passed > 0.0f, ray.glassPassedAt, passed);
}

// Returns whether a leg has ended. If none has, the surface was no event.
FN Bool settle(INOUT(Ray) ray, Bool now, IN(Piece) piece, INOUT(Leg) leg) {
    Uint paint = paintIn(ray.cell);
    Substance met = substanceAt(materialMet(ray, piece, paint));
    Outcome outcome = outcomeOf(ray, now, piece, met);

    Bool disperses = now && outcome.disperses && ray.dispersedAt == kFar;
    Bool endsLeg = now && (outcome.event != kNoEvent || outcome.attenuation != ray.attenuation || disperses);
    closeLeg(ray, endsLeg, outcome, leg);
    if (uses(kUsesSpectra | kUsesFilters)) setIf(disperses, ray.dispersedAt, ray.optical);
    Bool crosses = now && (leg.event == kRefract || leg.event == kNoEvent);
    setIf(crosses, ray.paint, paint);
    setIf(crosses, ray.index, outcome.index);
    setIf(crosses, ray.attenuation, outcome.attenuation);
    if (uses(kUsesSpectra)) setIf(crosses, ray.dispersion, outcome.dispersion);
    setIf(now, ray.phase, pick(leg.event == kNoEvent, kMarching, kEnded));
    Bool turns = now && leg.event < kAbsorb;
    setIf(turns, ray.intensity, ray.intensity * met.keeps);
    depart(ray, turns, piece, outcome, !crosses);
    if (uses(kUsesShapes)) {
        resetSearch(ray, now);
        // A straight piece cannot be met twice in a row.
        setIf(now, ray.tried, pick(isPiece(ray.surface) && !isCurved(piece) && !isAtCusp(ray), ray.surface >> 1u, kNoSurface));
    }
    return endsLeg;
}

FN Bool isBusy(IN(Ray) ray) { return ray.phase != kEnded && ray.legsLeft > 0; }

// Works on a busy ray until a surface is settled or the budget of loop passes is spent, and returns whether
// `leg` holds a new leg. A ray that gets further than the optical path length `reach` ends there.
FN Bool advance(INOUT(Ray) ray, float reach, INOUT(Leg) leg, INOUT(int) budget) {
    budget -= 12;
    if (uses(kUsesSpectra | kUsesFilters)) updateColor(ray);
    if (anyOf(ray.phase <= kReading)) search(ray, budget);
    Piece piece = {0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0u, 0.0f, 0.0f, 0.0f, 0u};
    Bool onPiece = ray.phase >= kFound && isPiece(ray.surface);
    if (uses(kUsesShapes) && anyOf(onPiece)) piece = pieceAt(pick(onPiece, ray.surface >> 1u, 0u));
    locateHit(ray, piece);
    if (screensInline() && anyOf(ray.phase == kScreening)) screenNeighbors(ray, piece, budget);
    if (uses(kUsesShapes) && !kDefersJunctions && anyOf(isAtJunction(ray))) {
        budget = callCold(advanceJunction(ray, budget));
        piece = pieceAt(pick(onPiece, ray.surface >> 1u, 0u));
    }
    if (uses(kUsesGlassShapes) && anyOf(ray.phase == kProbing)) probe(ray, budget);
    Bool endsLeg = settle(ray, ray.phase == kArrived && !isAtJunction(ray) && ray.legsLeft > 0, piece, leg);
    setIf(endsLeg, ray.legsLeft, ray.legsLeft - 1);
    setIf(endsLeg && ray.optical >= reach, ray.phase, kEnded);
    return endsLeg;
}
