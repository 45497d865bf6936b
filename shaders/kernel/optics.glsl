// How each kind of surface turns a ray. Normals are unit vectors against the arriving direction.

// Flips the normal part of a vector and scales it by `restitution`, which is 1 for light.
FN Float2 rebound(Float2 velocity, Float2 normal, Float restitution) {
    real2 result = velocity - normal * ((1.0f + restitution) * dot2(velocity, normal));
    return result;
}

// Takes off the rounding error that a unit vector has picked up: one Newton step from 1.
FN Float2 trimmed(Float2 nearlyUnit) {
    real excess = dot2(nearlyUnit, nearlyUnit) - 1.0f;
    real2 unit = nearlyUnit - nearlyUnit * (0.5f * excess);
    return pick(abs(excess) > 2.5e-7f, unit, nearlyUnit);
}

FN Float2 mirrored(Float2 direction, Float2 normal) { return trimmed(rebound(direction, normal, 1.0f)); }

// The direction that leaves along `axis`, with that sine of the angle from it toward +90 degrees.
FN Float2 leaving(Float2 axis, Float sine) {
    real squared = (1.0f - sine) * (1.0f + sine);
    real2 direction = axis * squareRoot(max(squared, 1e-12f)) + Float2(-axis.y, axis.x) * sine;
    return trimmed(direction);
}

// Snell's law. Beyond 1 either way, the reflection is total.
FN Float refractedSine(Float2 direction, Float2 normal, Float from, Float to) {
    real sine = cross2(direction, normal) * from * reciprocal(to);
    return sine;
}

// In 2D, Lambert's cosine law makes the sine uniform.
FN Float2 scattered(Float2 normal, Uint random) {
    real sine = 2.0f * unitFraction(random) - 0.99999994f;
    return leaving(normal, sine);
}

// An ideal lens takes height / focal length off the slope. `offset` runs from its middle to the ray, in focal lengths.
FN Float2 focused(Float2 direction, Float2 normal, Float2 offset) {
    real2 height = offset - normal * dot2(offset, normal);
    real2 bent = direction - height * abs(dot2(direction, normal));
    return unitVector(clamp(bent, Float2(-1e12f, -1e12f), Float2(1e12f, 1e12f)));
}
