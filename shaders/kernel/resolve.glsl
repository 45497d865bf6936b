// Turns bins into fluence.

// A bin that has carried is rewritten as its whole sum, negated, as a float.
FN uint withCarries(uint bin, uint carried) {
    real sum = float(carried) * 2147483648.0f + float(int(bin & 0x7FFFFFFFu));
    return floatBitsToUint(sum) | 0x80000000u;
}

FN float sumIn(uint bin) { return int(bin) < 0 ? uintBitsToFloat(bin & 0x7FFFFFFFu) : float(int(bin)); }

// The resolve is a list of weighted sums of shifted vectors. This is one term.
struct Tap {
    int vector;
    int shift;  // In rows.
    float weight;
    int unused;
};

// One vector of a stage's output: first its taps on bins, then those on the output of the stage before.
struct Gather {
    int firstTap;
    int firstSheetTap;
    int endTap;
    int unused;
};

FN float withTap(float sum, float value, float weight) {
    real result = sum + value * weight;
    return result;
}

// Where the last stage leaves a pixel, among the bands of one orientation and channel.
FN int resolvedAt(int column, int row, int rows, int wideLevel) {
    int strip = column >> wideLevel;
    int vector = ((strip >> 2) << wideLevel) + (column - (strip << wideLevel));
    return (vector * rows + row) * 4 + (strip & 3);
}

FN vec3 withChannel(vec3 color, float across, float down, vec3 channelColor) {
    real3 result = color + channelColor * (across + down);
    return result;
}

// Multiplies by `scale.x`, a power of two that would have made the channel colours denormal. Parts below `scale.y`
// become 0, as their products would be denormal.
FN vec3 scaleFluence(vec3 color, vec2 scale) {
    real3 result = vec3(color.x < scale.y ? 0.0f : color.x, color.y < scale.y ? 0.0f : color.y,
                        color.z < scale.y ? 0.0f : color.z) * scale.x;
    return result;
}
