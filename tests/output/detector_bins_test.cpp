#include <gmock/gmock.h>

#include <cellray/cellray.hpp>

#include "picture/looks.hpp"

namespace cellray {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

std::vector<double> measureBins(const Scene& scene) {
    Tracer tracer({.backend = Backend::cpu});
    tracer.load(scene);
    return tracer.measure().at(0);
}

/// The detector is 1.1 long, and receives a power of 1 per unit of length.
Scene parseDetectorScene(const std::string& fields) {
    return parseScene(R"({"cellray": 1,
        "lights": [{"type": "beam", "position": [1, 1], "width": 2, "power": 2, "rays": 2000}],
        "detectors": [{"name": "d", "from": [5, 0], "to": [5, 1.1], )" +
                      fields + "}]}")
        .scene;
}

TEST(DetectorBins, ImportedBinsAreBinSizeWideFromP1) {
    const Scene scene = parseScene(R"({"version": 5, "objs": [
        {"type": "Beam", "p1": {"x": 0, "y": 0}, "p2": {"x": 0, "y": 100}},
        {"type": "Detector", "p1": {"x": 50, "y": 100}, "p2": {"x": 50, "y": 0}, "irradMap": true, "binSize": 42}]})")
                            .scene;
    EXPECT_THAT(measureBins(scene), Pointwise(DoubleNear(1e-4), {4.0, 4.0, 2.0}));
    EXPECT_TRUE(parseScene(formatScene(scene)).scene == scene);
}

TEST(DetectorBins, BinSizeSetsTheDefaultCount) {
    EXPECT_THAT(measureBins(parseDetectorScene(R"("bin_size": 0.5)")),
                Pointwise(DoubleNear(1e-4), {0.5, 0.5, 0.1}));
    EXPECT_EQ(parseDetectorScene(R"("bin_size": 0.1)").detectors[0].bins, 11);
    EXPECT_EQ(parseDetectorScene(R"("bin_size": 7)").detectors[0].bins, 1);
}

TEST(DetectorBins, ExplicitCountLosesNoPower) {
    EXPECT_THAT(measureBins(parseDetectorScene(R"("bin_size": 0.5, "bins": 2)")),
                Pointwise(DoubleNear(1e-4), {0.5, 0.6}));
    EXPECT_THAT(measureBins(parseDetectorScene(R"("bin_size": 1, "bins": 3)")),
                Pointwise(DoubleNear(1e-4), {1.0, 0.1, 0.0}));
}

TEST(DetectorBins, InvalidBinSizeIsRejected) {
    for (const char* fields : {R"("bin_size": 0)", R"("bin_size": -1)", R"("bin_size": 1e-9)"}) {
        EXPECT_THAT([&] { parseDetectorScene(fields); },
                    ThrowsMessage<InputError>(HasSubstr("detectors[0].bin_size")));
    }
}

TEST(DetectorBins, TicksAreAtTheBinEdges) {
    std::vector<double> tickPositions;
    for (const Edge& edge : detectorEdges({"d", {0, 0}, {0, 10}, 3, 4}, 0.01)) {
        if (edge.from.y == edge.to.y) tickPositions.push_back(edge.from.y);
    }
    EXPECT_THAT(tickPositions, Pointwise(DoubleNear(1e-12), {0.0, 4.0, 8.0, 10.0}));
}

}  // namespace
}  // namespace cellray
