#include <fmt/format.h>

#include "scene/scene_png.hpp"
#include "scene/support.hpp"

namespace cellray {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each has one colour, in place of the "@".
constexpr std::string_view kLight = R"("lights": [{"type": "point", "position": [0, 0], "color": @}])";
constexpr std::string_view kLabel = R"("labels": [{"text": "a", "position": [0, 0], "color": @}])";
constexpr std::string_view kSprite = R"("emitters": [{"position": [0, 0], "speed": 1, "color": @}])";
constexpr std::string_view kGlow = R"("emitters": [{"position": [0, 0], "speed": 1, "light": 1, "color": @}])";
constexpr std::string_view kLightKey = R"("lights": [{"type": "point", "position": [0, 0]}],
    "animation": [{"target": "lights[0].color", "keys": [{"time": 0, "value": @}]}])";
constexpr std::string_view kLabelKey = R"("labels": [{"text": "a", "position": [0, 0]}],
    "animation": [{"target": "labels[0].color", "keys": [{"time": 0, "value": @}]}])";
constexpr std::array kAllColorFields{kLight, kLabel, kSprite, kGlow, kLightKey, kLabelKey};

std::string makeSceneText(std::string_view fields, std::string_view color) {
    std::string text = fmt::format(R"({{"cellray": 1, {}}})", fields);
    return text.replace(text.find('@'), 1, color);
}

Scene parseWithColor(std::string_view fields, std::string_view color) {
    return parseScene(makeSceneText(fields, color)).scene;
}

TEST(Colors, HexIsDecodedAsSrgb) {
    const Color color = parseWithColor(kLabel, R"("#0A80ff")").labels[0].color;
    EXPECT_NEAR(color.r, 0.00303527, 1e-8);  // 10 / 255 / 12.92
    EXPECT_NEAR(color.g, 0.2158605, 1e-7);   // ((128 / 255 + 0.055) / 1.055)^2.4
    EXPECT_EQ(color.b, 1);
}

TEST(Colors, HexIsAcceptedInEveryColorField) {
    for (const std::string_view fields : kAllColorFields)
        EXPECT_TRUE(parseWithColor(fields, R"("#ff00FF")") == parseWithColor(fields, "[1, 0, 1]")) << fields;
}

TEST(Colors, MalformedHexIsRejected) {
    for (const std::string_view fields : kAllColorFields) {
        for (const char* color : {R"("#f80")", R"("#ff80001")", R"("#ff80g0")", R"("#-f8000")", R"("#")"})
            EXPECT_THAT(refusal(makeSceneText(fields, color)), HasSubstr("#rrggbb")) << fields << color;
    }
    EXPECT_THAT(refusal(makeSceneText(kLabel, R"("red")")), HasSubstr("#rrggbb"));
    EXPECT_THAT(
        refusal(
            R"({"cellray": 1, "animation": [{"target": "decay", "keys": [{"time": 0, "value": "#000000"}]}]})"),
        HasSubstr("decay takes 1 number"));
}

TEST(Colors, LabelOrSpriteComponentAboveOneIsRejected) {
    for (const auto& [fields, path] : {std::pair{kLabel, "labels[0].color"},
                                       {kSprite, "emitters[0].color"},
                                       {kLabelKey, "animation[0].keys[0].value"}}) {
        EXPECT_THAT(refusal(makeSceneText(fields, "[1, 128, 0]")),
                    AllOf(HasSubstr(path), HasSubstr("got 128"), HasSubstr("#rrggbb")));
    }
    EXPECT_THROW(validate({.labels = {{.color = {1.01, 0, 0}}}}), InputError);
}

TEST(Colors, LightComponentAboveOneIsKept) {
    EXPECT_EQ(std::get<Color>(parseWithColor(kLight, "[4, 2, 0]").lights[0].emission), Color(4, 2, 0));
    EXPECT_EQ(parseWithColor(kGlow, "[4, 2, 0]").emitters[0].color, Color(4, 2, 0));
    EXPECT_THAT(parseWithColor(kLightKey, "[4, 2, 0]").animation[0].keys[0].value, ElementsAre(4, 2, 0));
}

TEST(Colors, PngOpensWithTheColorsThatItShows) {
    for (const auto& [fields, expected] : {std::pair{kLabel, "[1, 0.5, 0]"},
                                           {kLabelKey, "[1, 0.5, 0]"},
                                           {kSprite, "[1, 0.125, 0]"},
                                           {kGlow, "[4, 0.5, 0]"}}) {
        const SceneFile file = parseScene(makeScenePng(makeSceneText(fields, "[4, 0.5, 0]")));
        EXPECT_TRUE(file.scene == parseWithColor(fields, expected)) << fields;
        EXPECT_EQ(file.notes.size(), fields == kGlow ? 0 : 1);
    }
}

}  // namespace
}  // namespace cellray
