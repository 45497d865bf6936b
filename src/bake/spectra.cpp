#include "bake/spectra.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace cellray {
namespace {

/// The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley (JCGT 2(2), 2013), in linear
/// sRGB. Every wavelength is outside that gamut, so some part is negative.
Color observe(double nanometres) {
    const auto lobe = [&](double peak, double below, double above) {
        const double t = (nanometres - peak) * (nanometres < peak ? below : above);
        return std::exp(-0.5 * t * t);
    };
    const Color xyz{0.362 * lobe(442.0, 0.0624, 0.0374) + 1.056 * lobe(599.8, 0.0264, 0.0323) -
                        0.065 * lobe(501.1, 0.0490, 0.0382),
                    0.821 * lobe(568.8, 0.0213, 0.0247) + 0.286 * lobe(530.9, 0.0613, 0.0322),
                    1.217 * lobe(437.0, 0.0845, 0.0278) + 0.681 * lobe(459.0, 0.0385, 0.0725)};
    return {dot(xyz, {3.2406, -1.5372, -0.4986}), dot(xyz, {-0.9689, 1.8758, 0.0415}),
            dot(xyz, {0.0557, -0.2040, 1.0570})};
}

/// Past 660 nm the true hue stays red, but the fit's faint tails drift toward green.
Color observeSteadily(double nanometres) {
    constexpr double kDeepRed = 660;
    if (nanometres <= kDeepRed) return observe(nanometres);
    return observe(kDeepRed) * std::exp((kDeepRed - nanometres) / 15);
}

/// Planck's law, as a share of its value at the red end, where it cannot underflow.
double powerAt(const Spectrum& spectrum, double nanometres) {
    if (!spectrum.kelvin) return 1;
    constexpr double kRed = kernel::kRed;
    const double second = 1.438777e7 / *spectrum.kelvin;  // Planck's second radiation constant, in nm K.
    return std::pow(kRed / nanometres, 5) * std::exp(second / kRed - second / nanometres) *
           std::expm1(-second / kRed) / std::expm1(-second / nanometres);
}

}  // namespace

Color colorOf(Wavelength wavelength) {
    const Color color = glm::max(observe(std::clamp(wavelength.nanometres, 400.0, 645.0)), 0.0);
    return color / largestOf(color);
}

double appendSpectrum(const Spectrum& spectrum, std::vector<kernel::vec4>& rows) {
    constexpr std::size_t kRows = kernel::kSpectrumSteps + 1;
    const auto wavelengthAt = [](double row) { return kernel::kViolet + row * kernel::kSpectrumStep; };
    std::array<Color, kRows> colors{};
    std::array<double, kRows> below{};
    Color seen{0};
    Color shown{0};
    for (std::size_t row = 0; row < kRows; ++row) {
        const auto at = static_cast<double>(row);
        colors.at(row) = glm::max(observeSteadily(wavelengthAt(at)), 0.0);
        if (row == 0) continue;
        const double power = powerAt(spectrum, wavelengthAt(at - 0.5));
        below.at(row) = below.at(row - 1) + power;
        seen += power * observeSteadily(wavelengthAt(at - 0.5));
        shown += power * (colors.at(row - 1) + colors.at(row)) / 2.0;
    }

    // Cutting off the negative parts shifts the sum; a gain for each channel shifts it back.
    seen = spectrum.kelvin ? glm::max(seen, 0.0) : Color{1};
    const Color gain = seen / dot(seen, {0.2126, 0.7152, 0.0722}) * below.back() / glm::max(shown, 1e-100);
    double largest = 0;
    for (Color& color : colors) largest = std::max(largest, largestOf(color *= gain));
    for (std::size_t row = 0; row < kRows; ++row) {
        const Color color = colors.at(row) / largest;
        rows.emplace_back(tame(color.r), tame(color.g), tame(color.b), tame(below.at(row) / below.back()));
    }
    const Color mean = shown * gain / (below.back() * largest);
    rows.emplace_back(tame(mean.r), tame(mean.g), tame(mean.b), 0);
    return largest;
}

}  // namespace cellray
