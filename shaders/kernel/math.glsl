// Arithmetic that gives the same bits on every device. GLSL lets its own `/`, sqrt, exp and sin be several
// units in the last place off, so these are built from + - * alone.

CONST float kFar = 1e30f;

FN Float dot2(Float2 a, Float2 b) {
    real result = a.x * b.x + a.y * b.y;
    return result;
}

FN Float cross2(Float2 a, Float2 b) {
    real result = a.x * b.y - a.y * b.x;
    return result;
}

// For 1e-30 < |x| < 1e30. The guess is within 5.1%, and each Newton step squares the error.
FN Float reciprocal(Float x) {
    real y = uintBitsToFloat(0x7EF311C7u - floatBitsToUint(x));
    y = y * (2.0f - x * y);
    y = y * (2.0f - x * y);
    y = y + y * (1.0f - x * y);
    return y;
}

// For 1e-30 < x < 1e30. The guess is Lomont's ("Fast inverse square root", 2003).
FN Float inverseRoot(Float x) {
    real halved = 0.5f * x;
    real y = uintBitsToFloat(0x5F375A86u - (floatBitsToUint(x) >> 1u));
    y = y * (1.5f - halved * y * y);
    y = y * (1.5f - halved * y * y);
    y = y + y * (0.5f - halved * y * y);
    return y;
}

// 0 for anything below 1e-30.
FN Float squareRoot(Float x) {
    real root = x * inverseRoot(max(x, 1e-30f));
    return pick(x > 1e-30f, root, 0.0f);
}

FN Float2 unitVector(Float2 v) {
    real2 unit = v * inverseRoot(max(dot2(v, v), 1e-30f));
    return unit;
}

// e^x, held at e^-40 and e^40 so that no product of results is a denormal. Exactly 1 at 0.
FN Float exponential(Float x) {
    real held = clamp(x, -40.0f, 40.0f);
    real rounded = held * 1.44269504f + 128.5f;
    Int twos = Int(rounded) - 128;
    real r = (held - Float(twos) * 0.693359375f) + Float(twos) * 2.12194440e-4f;  // ln 2, in two parts
    real tail = 0.5f + r * (0.166666667f + r * (4.16666667e-2f + r * (8.36e-3f + r * 1.39e-3f)));
    real result = (1.0f + (r + r * r * tail)) * uintBitsToFloat(Uint(twos + 127) << 23u);
    return result;
}

// e^x for x <= 0, to 2 parts in 10,000: enough for a picture, at half the cost. Exactly 1 at 0.
FN Float dimming(Float x) {
    real twos = max(x, -40.0f) * 1.44269504f + 127.0f;
    Int whole = Int(twos);
    real part = twos - Float(whole);
    real result = (1.0f + part * (0.695425f + part * (0.226308f + part * 0.0780240f))) * uintBitsToFloat(Uint(whole << 23));
    return result;
}

// The unit vector at an angle given in 2^-32 of a turn. Axes and diagonals are exact.
FN Float2 directionAt(Uint angle) {
    Uint quarter = (angle + 0x20000000u) >> 30u;
    Int rest = Int(angle - (quarter << 30u));
    real x = Float(rest) * 1.46291808e-9f;
    real xx = x * x;
    real sine = x + x * xx * (-0.166666667f + xx * (8.33333333e-3f + xx * (-1.98412e-4f + xx * 2.74e-6f)));
    real cosine = 1.0f + xx * (-0.5f + xx * (4.16666667e-2f + xx * (-1.38885e-3f + xx * 2.457e-5f)));
    setIf(rest == -0x20000000, sine, -cosine);
    real2 turned = pick((quarter & 1u) == 0u, Float2(cosine, sine), Float2(-sine, cosine));
    real2 direction = pick((quarter & 2u) == 0u, turned, -turned);
    return direction;
}

// log2 of a power of two.
FN Uint numberOfBit(Uint bit) { return ((floatBitsToUint(Float(Int(bit))) >> 23u) & 255u) - 127u; }

// The "lowbias32" mixer found by Wellons's hash prospector.
FN Uint scramble(Uint x) {
    x = (x ^ (x >> 16u)) * 0x7FEB352Du;
    x = (x ^ (x >> 15u)) * 0x846CA68Bu;
    return x ^ (x >> 16u);
}

// From the top 24 bits, at least 0 and below 1.
FN Float unitFraction(Uint bits) {
    real fraction = Float(Int(bits >> 8u)) * 5.96046448e-8f;
    return fraction;
}
