// The arithmetic that the same bits on every device rest on.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

#include "gl/program.hpp"
#include "kernel/common.hpp"
#include "light/support.hpp"
#include "output/sandbox.hpp"

namespace cellray {
namespace {

/// The worst relative error over floats from `least` to `most`, in units of the last place of 1.
double worstError(float least, float most, auto ours, auto exact) {
    double worst = 0;
    for (auto bits = std::bit_cast<std::uint32_t>(least); bits <= std::bit_cast<std::uint32_t>(most);
         bits += 9973) {
        const auto x = std::bit_cast<float>(bits);
        worst = std::max(worst, std::abs(ours(x) / exact(double{x}) - 1) * 0x1p23);
    }
    return worst;
}

TEST(KernelMath, IsWithinTwoUnitsInTheLastPlace) {
    for (const float sign : {1.0F, -1.0F}) {
        EXPECT_LT(worstError(
                      sign * 1e-29F, sign * 1e29F, [](float x) { return kernel::reciprocal(x); },
                      [](double x) { return 1 / x; }),
                  2);
        EXPECT_LT(worstError(
                      sign * 1e-9F, sign * 40, [](float x) { return kernel::exponential(x); },
                      [](double x) { return std::exp(x); }),
                  2);
    }
    EXPECT_LT(worstError(
                  1e-29F, 1e29F, [](float x) { return kernel::inverseRoot(x); },
                  [](double x) { return 1 / std::sqrt(x); }),
              2);
    EXPECT_LT(worstError(
                  1e-29F, 1e29F, [](float x) { return kernel::squareRoot(x); },
                  [](double x) { return std::sqrt(x); }),
              2);
    EXPECT_EQ(kernel::exponential(0), 1);
    EXPECT_EQ(kernel::squareRoot(0), 0);
}

TEST(KernelMath, DirectionsAreTrueAndExactOnAxesAndDiagonals) {
    for (std::uint64_t angle = 0; angle < 1ULL << 32U; angle += 99'991) {
        const double radians = static_cast<double>(angle) * 0x1p-31 * std::numbers::pi;
        ASSERT_TRUE(isNear(kernel::directionAt(angle), {std::cos(radians), std::sin(radians)}, 0x1p-22));
    }
    for (std::uint32_t eighth = 0; eighth < 8; ++eighth) {
        const kernel::vec2 d = kernel::directionAt(eighth << 29U);
        EXPECT_EQ(eighth % 2 == 0 ? d.x * d.y : d.x * d.x - d.y * d.y, 0);
    }
}

/// What a shader does that a driver may round in a way of its own. llvmpipe forgives all of it.
std::string inexactStepsOf(const std::string& source) {
    const std::set<std::string> mustBePrecise{"OpFAdd", "OpFSub", "OpFMul", "OpVectorTimesScalar"};
    const std::set<std::string> inexact{
        "OpFDiv", "OpDot", "OpFMod", "OpFRem", "OpMatrixTimesVector", "OpVectorTimesMatrix"};
    const std::set<std::string> exactBuiltIns{"FAbs", "FMin",   "FMax",     "FClamp",   "Floor",
                                              "SAbs", "SMin",   "SMax",     "SClamp",   "UMin",
                                              "UMax", "UClamp", "FindILsb", "FindUMsb", "FindSMsb"};
    const test::Sandbox sandbox;
    sandbox.write("pass.comp", source);
    const auto result = sandbox.run("glslangValidator -G -Od -g pass.comp -o pass.spv && spirv-dis pass.spv");
    if (result.status != 0) return "it does not compile: " + result.out + result.error;
    std::set<std::string> precise;
    std::string place;
    std::string faults;
    std::istringstream lines(result.out);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream text(line);
        std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
        words.resize(6);
        if (words[0] == "OpDecorate" && words[2] == "NoContraction") precise.insert(words[1]);
        if (words[2] == "OpFunction") place = words[0].substr(0, words[0].find('_'));
        if (inexact.contains(words[2]) || (mustBePrecise.contains(words[2]) && !precise.contains(words[0])) ||
            (words[2] == "OpExtInst" && !exactBuiltIns.contains(words[5]))) {
            faults += fmt::format("{}: {}\n", place, line);
        }
    }
    return faults;
}

/// Each macro that the source asks after, and one that it does not.
std::set<std::string> variantsOf(const std::string& source) {
    std::set<std::string> macros{"PLAIN"};
    for (const std::string question : {"#ifdef ", "#ifndef ", "defined("}) {
        for (auto at = source.find(question); at != std::string::npos; at = source.find(question, at)) {
            at += question.size();
            macros.insert(source.substr(at, source.find_first_of(" )\n", at) - at));
        }
    }
    return macros;
}

TEST(GpuShaders, EveryComputePassUsesOnlyExactArithmetic) {
    int passes = 0;
    for (const auto& [path, text] : shaderFiles()) {
        if (!std::string_view(path).ends_with(".comp")) continue;
        ++passes;
        for (const std::string& variant : variantsOf(gl::shaderSource(path))) {
            const std::string defines =
                "#define FEATURES 0xFFFFFFFFu\n#define METHOD 1u\n#define SHARE 2\n#define " + variant;
            EXPECT_EQ(inexactStepsOf(gl::shaderSource(path, defines)), "") << path << " with " << variant;
        }
    }
    EXPECT_GT(passes, 5);
}

TEST(GpuShaders, TheCheckSeesEachKindOfInexactStep) {
    const auto check = [](const char* statement) {
        return inexactStepsOf(
            fmt::format("#version 430\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B {{ float x; "
                        "}};\nvoid main() {{ {}; x = y; }}",
                        statement));
    };
    EXPECT_EQ(check("precise float y = abs(x * x + x)"), "");
    EXPECT_THAT(check("float y = x * x"), testing::HasSubstr("OpFMul"));
    EXPECT_THAT(check("precise float y = 1.0 / x"), testing::HasSubstr("OpFDiv"));
    EXPECT_THAT(check("precise float y = sqrt(x)"), testing::HasSubstr("Sqrt"));
}

}  // namespace
}  // namespace cellray
