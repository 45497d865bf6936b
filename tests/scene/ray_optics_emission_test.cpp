// Expected values follow from Ray Optics Simulation's rule: whole rays, each of power at most 1.
#include <fmt/format.h>

#include <cmath>
#include <glm/trigonometric.hpp>

#include "scene/support.hpp"

namespace cellray {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kPointSource = R"("type": "PointSource", "x": 0, "y": 0)";
constexpr const char* kAngleSource = R"("type": "AngleSource", "p1": {"x": 0, "y": 0}, "p2": {"x": 1, "y": 0})";

std::string formatBeam(double width) {
    return fmt::format(R"("type": "Beam", "p1": {{"x": 0, "y": 0}}, "p2": {{"x": 0, "y": {}}})", width);
}

SceneFile importObject(const std::string& fields, const std::string& settings = "") {
    return parseScene(fmt::format(R"({{"version": 5, {} "objs": [{{{}}}]}})", settings, fields));
}

Light importLight(const std::string& fields, const std::string& settings = "") {
    return importObject(fields, settings).scene.lights.at(0);
}

double computeRayAngle(const Light& light, std::uint64_t index) {
    const double fraction = (static_cast<double>(index) + 0.5) / static_cast<double>(light.rays.value());
    return light.angle + light.spread * (fraction - 0.5);
}

TEST(RayOpticsEmission, RayPowerIsClampedInTheDefaultColorMode) {
    EXPECT_EQ(importLight(formatBeam(100)).power, 10);
    EXPECT_EQ(importLight(formatBeam(100), R"("lengthScale": 2,)").power, 5);
    EXPECT_EQ(importLight(kPointSource).power, 50);
    EXPECT_EQ(importLight(kAngleSource).power, 6);
}

TEST(RayOpticsEmission, PowerIsProportionalToBrightnessBelowTheClamp) {
    EXPECT_DOUBLE_EQ(importLight(formatBeam(100) + R"(, "brightness": 0.05)").power, 5);
    EXPECT_DOUBLE_EQ(importLight(formatBeam(100), R"("rayModeDensity": 2, "lengthScale": 2,)").power, 50);
    EXPECT_DOUBLE_EQ(importLight(kPointSource, R"("rayModeDensity": 2,)").power, 250);
}

TEST(RayOpticsEmission, SingleRayIsNotClamped) {
    const char* ray = R"("type": "SingleRay", "p1": {"x": 0, "y": 0}, "p2": {"x": 1, "y": 0}, "brightness": 3)";
    EXPECT_EQ(importLight(ray).power, 3);
}

TEST(RayOpticsEmission, OtherColorModesRaiseTheDensity) {
    const Light point =
        importLight(kPointSource + std::string(R"(, "brightness": 0.501)"), R"("colorMode": "linear",)");
    EXPECT_EQ(point.rays, 251);
    EXPECT_NEAR(point.power, 250.5, 1e-9);
    const Light beam = importLight(formatBeam(100), R"("colorMode": "reinhard",)");
    EXPECT_EQ(beam.rays, 50);
    EXPECT_NEAR(beam.power, 50, 1e-9);
}

TEST(RayOpticsEmission, ImageModesUseTheirOwnDensity) {
    EXPECT_EQ(importLight(kPointSource, R"("mode": "images", "rayModeDensity": 7,)").rays, 500);
    EXPECT_EQ(importLight(kPointSource, R"("mode": "observer", "imageModeDensity": 0.2,)").power, 100);
    EXPECT_EQ(importLight(kPointSource, R"("mode": "extended", "imageModeDensity": 7,)").rays, 50);
}

TEST(RayOpticsEmission, DivergingBeamSplitsBrightnessAmongItsFan) {
    // 10 positions, each with 7 rays that are 7.2 degrees apart.
    const std::string beam = formatBeam(100) + R"(, "emisAngle": 50)";
    EXPECT_EQ(importLight(beam).rays, 70);
    EXPECT_DOUBLE_EQ(importLight(beam).power, 50);
    EXPECT_DOUBLE_EQ(importLight(beam + R"(, "brightness": 1)").power, 70);
    double cosineSum = 0;
    for (int step = -3; step <= 3; ++step) cosineSum += std::cos(glm::radians(7.2 * step));
    EXPECT_NEAR(importLight(beam + R"(, "lambert": true)").power, 50 * cosineSum / 7, 1e-9);
}

TEST(RayOpticsEmission, BeamEmitsWholeRays) {
    EXPECT_EQ(importLight(formatBeam(104)).power, 10);
    EXPECT_EQ(importLight(formatBeam(104) + R"(, "random": true)").power, 11);
    const Light beam = importLight(formatBeam(106));
    EXPECT_EQ(beam.power, 11);
    EXPECT_DOUBLE_EQ(beam.width, 110) << "rays are at y = 5, 15, ... 105";
    EXPECT_DOUBLE_EQ(beam.position.y, 55);
}

TEST(RayOpticsEmission, LightWithNoRayHasNoPower) {
    for (const SceneFile& file :
         {importObject(formatBeam(4)), importObject(formatBeam(100), R"("rayModeDensity": 0,)"),
          importObject(kAngleSource + std::string(R"(, "emisAngle": 0)"))}) {
        EXPECT_EQ(file.scene.lights.at(0).power, 0);
        EXPECT_THAT(file.notes, ElementsAre(HasSubstr("emits no ray")));
    }
}

TEST(RayOpticsEmission, FansHaveTheOriginalRayAngles) {
    const Light fan = importLight(kAngleSource);
    ASSERT_EQ(fan.rays, 6);
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(computeRayAngle(fan, i), -18.0005 + 7.2 * i, 1e-9);
    EXPECT_NEAR(std::remainder(computeRayAngle(importLight(kPointSource), 0) - 90, 7.2), 0, 1e-9);
}

TEST(RayOpticsEmission, FanCoversItsWholeSpread) {
    const Light fan = importLight(kAngleSource + std::string(R"(, "emisAngle": 21, "symmetric": false)"));
    EXPECT_EQ(fan.rays, 3);
    EXPECT_LE(fan.angle - fan.spread / 2, 0);
    EXPECT_NEAR(fan.angle + fan.spread / 2, 21, 1e-9);
}

}  // namespace
}  // namespace cellray
