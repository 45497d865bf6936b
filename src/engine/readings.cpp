#include "engine/readings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/rounds.hpp"

namespace cellray {
namespace {

/// Sums are integers, so rays whose powers differ by more than 2 to this power are counted in separate passes.
constexpr int kPowerClassBits = 12;

/// For each class of power, the range that holds its rays. Class k has powers up to 2^(-k kPowerClassBits).
std::map<int, RayRange> groupRaysByPower(const Baked& baked) {
    const std::vector<kernel::Source>& sources = baked.sources.values;
    std::map<int, RayRange> ranges;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].power == 0) continue;
        const int powerClass = (-std::ilogb(std::nextafter(sources[i].power, 0.0F)) - 1) / kPowerClassBits;
        RayRange& range = ranges.try_emplace(powerClass, sources[i].firstRay).first->second;
        range.count = (i + 1 < sources.size() ? sources[i + 1].firstRay : baked.lighting.rays) - range.first;
    }
    return ranges;
}

}  // namespace

std::vector<std::vector<double>> measureDetectors(Engine& engine, float reach, const Progress& progress) {
    const Baked& baked = engine.baked();
    const std::vector<kernel::Sensor>& sensors = baked.sensors.values;
    if (sensors.empty()) return {};

    // As fine as lets every leg of every ray cross one bin without overflow.
    const double legs = static_cast<double>(baked.lighting.rays + 1) * (baked.arena.bounces + 1);
    const int unitBits = std::min(std::ilogb(0x1p62 / legs), 30);
    std::vector<double> powers(sensors.back().firstBin + sensors.back().bins);
    const std::map<int, RayRange> ranges = groupRaysByPower(baked);
    double passCount = 0;
    for (const auto& [powerClass, range] : ranges) {
        const int shift = powerClass * kPowerClassBits;
        const kernel::DetectorUniforms uniforms{std::ldexp(1.0F, unitBits + shift),
                                                std::ldexp(1.0F, -shift - kPowerClassBits),
                                                std::ldexp(1.0F, -shift), reach};
        std::vector<std::uint64_t> sums(powers.size());
        for (Rounds rounds(engine, range, engine.device().linesPerRound()); !rounds.done();) {
            rounds.runNext([&](const Round& round) { return engine.device().measure(round, uniforms, sums); });
            if (progress) progress((passCount + rounds.progress()) / static_cast<double>(ranges.size()));
        }
        ++passCount;
        for (std::size_t bin = 0; bin < sums.size(); ++bin)
            powers[bin] += static_cast<double>(sums[bin]) / uniforms.unit * baked.lighting.strongestRay;
    }

    std::vector<std::vector<double>> readings;
    readings.reserve(sensors.size());
    for (const kernel::Sensor& sensor : sensors)
        readings.emplace_back(powers.begin() + sensor.firstBin, powers.begin() + sensor.firstBin + sensor.bins);
    return readings;
}

}  // namespace cellray
