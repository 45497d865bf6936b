// A ray's wavelength and colour. Each ray of a broadband light has one wavelength, but is drawn in the light's own
// colour until a surface treats wavelengths differently. That is unbiased, and keeps a few white rays white.

CONST uint kGoldenTurn = 0x9E3779B9u;
CONST uint kSilverTurn = 0x6A09E667u;
CONST uint kRoot17Turn = 0x1F83D9ABu;  // The fractional parts of those square roots.
CONST uint kRoot19Turn = 0x5BE0CD19u;

FN Float between(Uint first, Uint second, Float part) {
    real value = uintBitsToFloat(first) * max(1.0f - part, 0.0f) + uintBitsToFloat(second) * part;
    return value;
}

// `quantile` is the fraction of the spectrum's power that lies below the wavelength.
FN void sampleSpectrum(INOUT(Ray) ray, Bool now, Uint spectrum, Float quantile) {
    Uint row = 0u;
    for (uint step = kSpectrumSteps >> 1u; step > 0u; step >>= 1u) {
        setIf(uintBitsToFloat(spectrumRow(spectrum + row + step).w) <= quantile, row, row + step);
    }
    Uint4 below = spectrumRow(spectrum + row);
    Uint4 above = spectrumRow(spectrum + row + 1u);
    Uint4 mean = spectrumRow(spectrum + (kSpectrumSteps + 1u));
    real width = uintBitsToFloat(above.w) - uintBitsToFloat(below.w);
    real part = (quantile - uintBitsToFloat(below.w)) * reciprocal(max(width, 1e-12f));
    real wavelength = kViolet + (Float(Int(row)) + part) * kSpectrumStep;
    setIf(now, ray.wavelength, wavelength);
    setIf(now, ray.dispersed0, ray.channel0 * between(below.x, above.x, part));
    setIf(now, ray.dispersed1, ray.channel1 * between(below.y, above.y, part));
    setIf(now, ray.dispersed2, ray.channel2 * between(below.z, above.z, part));
    setIf(now, ray.channel0, ray.channel0 * uintBitsToFloat(mean.x));
    setIf(now, ray.channel1, ray.channel1 * uintBitsToFloat(mean.y));
    setIf(now, ray.channel2, ray.channel2 * uintBitsToFloat(mean.z));
    setIf(now, ray.dispersedAt, kFar);
}

// Picks red, green or blue in proportion. In a scene with filters those are the picture's channels.
FN void sampleChannel(INOUT(Ray) ray, Bool now, Float quantile) {
    real redAndGreen = ray.channel0 + ray.channel1;
    real total = redAndGreen + ray.channel2;
    real threshold = quantile * total;
    Bool isRed = threshold < ray.channel0;
    Bool isBlue = threshold >= redAndGreen && ray.channel2 > 0.0f;
    setIf(now, ray.wavelength, pick(isRed, -kRedChannel, pick(isBlue, -kBlueChannel, -kGreenChannel)));
    setIf(now, ray.dispersed0, pick(isRed, total, 0.0f));
    setIf(now, ray.dispersed1, pick(isRed || isBlue, 0.0f, total));
    setIf(now, ray.dispersed2, pick(isBlue, total, 0.0f));
    setIf(now, ray.dispersedAt, kFar);
}

// Rays of equal power take their wavelengths by the golden ratio, so that any few neighbours make white.
FN void assignColor(INOUT(Ray) ray, IN(Source) source, Uint i) {
    ray.wavelength = source.wavelength;
    ray.channel0 = source.channel0;
    ray.channel1 = source.channel1;
    ray.channel2 = source.channel2;
    ray.dispersed0 = source.channel0;
    ray.dispersed1 = source.channel1;
    ray.dispersed2 = source.channel2;
    ray.dispersedAt = 0.0f;
    if (!uses(kUsesSpectra | kUsesFilters)) return;
    real quantile = unitFraction(0x80000000u + i * kGoldenTurn + source.sequenceIndex * kRoot17Turn);
    Bool spectral = source.spectrum != kNoSpectrum;
    if (uses(kUsesSpectra) && anyOf(spectral)) sampleSpectrum(ray, spectral, pick(spectral, source.spectrum, 0u), quantile);
    if (uses(kUsesFilters)) sampleChannel(ray, source.wavelength < 0.0f, quantile);
}

// Not done at the surface itself, because the segment that ends there is yet to be drawn.
FN void updateColor(INOUT(Ray) ray) {
    Bool isDispersed = ray.dispersedAt != kFar;
    setIf(isDispersed, ray.channel0, ray.dispersed0);
    setIf(isDispersed, ray.channel1, ray.dispersed1);
    setIf(isDispersed, ray.channel2, ray.dispersed2);
}

// Whether a filter acts on the wavelength.
FN Bool isInBand(IN(Substance) material, Float wavelength) {
    Bool inside = abs(wavelength) >= abs(material.bandFrom) && abs(wavelength) <= abs(material.bandTo);
    return inside != (material.bandTo < 0.0f);
}

// Whether a filter acts on only a part of the broadband light that the wavelength is from.
FN Bool isSelective(IN(Substance) material, Float wavelength) {
    real shortest = pick(wavelength < 0.0f, kBlueChannel, kViolet);
    real longest = pick(wavelength < 0.0f, kRedChannel, kRed);
    real from = abs(material.bandFrom);
    real to = abs(material.bandTo);
    return (from > shortest && from <= longest) || (to >= shortest && to < longest);
}

// Whether wavelengths part at a glass face: not at normal incidence, nor if all of them are totally reflected.
// `sine` is that of the refracted ray, and `dispersion` and `index` are those beyond the face.
FN Bool isDispersive(IN(Ray) ray, Float sine, Float dispersion, Float index) {
    // 1 / wavelength^2 spans 5.3 per square micrometre over the spectrum.
    real variation = 5.3f * (abs(ray.dispersion) * reciprocal(ray.index) + abs(dispersion) * reciprocal(index));
    real minSine = abs(sine) * (1.0f - variation);
    return ray.wavelength > 0.0f && variation > 0.0f && abs(sine) > 1e-4f && minSine <= 1.0f;
}
