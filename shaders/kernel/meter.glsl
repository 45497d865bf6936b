// Metering for the automatic exposure. Every pixel counts, since a sample would miss a short ray. Pixels are
// summed in blocks of one column, from the top, so that all back ends round alike.

CONST int kMeterBlockRows = 64;
CONST float kMeterLogBias = 127.0f;
// These bounds keep a block's sums clear of denormals and of overflow.
CONST float kMinMeterLevel = 1e-37f;
CONST float kMaxMeterLevel = 1e34f;

// Adds level to levelSum, and level * (log2(level) + kMeterLogBias) to logSum, where level is the largest channel.
FN void meterPixel(float red, float green, float blue, INOUT(float) levelSum, INOUT(float) logSum) {
    real peak = min(max(red, max(green, blue)), kMaxMeterLevel);
    real level = pick(peak >= kMinMeterLevel, peak, 0.0f);
    uint bits = floatBitsToUint(level);
    real fraction = float(int(bits & 0x7fffffu)) * 1.1920929e-7f;
    // log2(1 + fraction), within 0.001.
    real fractionLog = fraction + fraction * (1.0f - fraction) * (0.42286f - 0.15922f * fraction);
    levelSum = levelSum + level;
    logSum = logSum + level * (float(int(bits >> 23u)) + fractionLog);
}
