// Paths are chaotic, so each leg is checked on its own, from where the kernel says that it starts.
#include "light/brute_force.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cellray/scene_file.hpp>
#include <cellray/verify.hpp>
#include <glm/geometric.hpp>

#include "engine/engine.hpp"
#include "light/support.hpp"

namespace cellray {
namespace {

using Point = BruteForce::Point;

class Referee {
public:
    explicit Referee(const Scene& scene, std::uint32_t bounceLimit = 16)
        : bounceLimit_(bounceLimit),
          world_(scene.world.bounds),
          reference_(scene),
          size_(std::max(scene.world.bounds.size.x, scene.world.bounds.size.y)) {
        const Vec2 origin = scene.world.bounds.origin;
        blur_ = 4e-6 * size_ + 2e-7 * std::max(std::abs(origin.x), std::abs(origin.y));
    }

    /// What is wrong with the leg, or nothing.
    std::string judge(const Vertex& from, const Vertex& to, double channelWavelength = 550) {
        ++legs;
        const Point start(from.x, from.y);
        const Point end(to.x, to.y);
        const Point direction = Point(from.dx, from.dy) / std::abs(Point(from.dx, from.dy));
        const Point normal(from.normalX, from.normalY);
        // A ray turns a little short of an outline, and if it grazes, that is some way along it.
        const double blur =
            from.vertex == 0 ? blur_ : blur_ * std::max(1.0, 0.3 / std::abs((arrival_ / normal).real()));
        arrival_ = direction;
        const Point aside = direction * Point(0, blur);
        const double wavelength = from.wavelength == 0 ? 587.56 : from.wavelength;
        const double filterWavelength = from.wavelength == 0 ? channelWavelength : from.wavelength;
        // Starts clear of the surface that the ray leaves.
        const double cosine = from.vertex == 0 ? 0.1 : std::abs((direction / normal).real());
        const double clearance = 2 * blur_ / cosine;
        const double span = std::abs(end - start);
        const auto [origin, size] = world_;
        const bool startsOutside =
            from.vertex == 0 ? !reference_.indexAt(start + direction * clearance, wavelength)
                             : distance(placeOf(from), clamp(placeOf(from), origin, origin + size)) > blur_;
        if (span < 4 * clearance || startsOutside) return {};

        // A splitter may lie on the glass face that ends the leg.
        const double margin = 2 * blur_ / std::abs(from.dx * to.normalX + from.dy * to.normalY);
        const double passes =
            span - clearance + (to.event == Event::refract || to.event == Event::tir ? margin : -margin);

        bool isInMedium = false;
        std::vector<BruteForce::Step> steps;
        for (const Point shift : {Point{}, aside, -aside}) {
            const double index = reference_.indexAt((start + end) / 2.0 + shift, wavelength).value_or(0);
            isInMedium |= std::abs(index - from.index) < 1e-5;
            if (const auto step = reference_.step(start + shift + direction * clearance, direction, wavelength,
                                                  filterWavelength, passes)) {
                steps.push_back(*step);
            }
        }
        if (!isInMedium) return fmt::format("is not in a medium of index {}", from.index);
        if (steps.size() < 3) return {};

        // Where a nudge changes the outcome, as at a corner, either outcome is right.
        const BruteForce::Step& step = steps[0];
        double moves = 0;
        double turns = 0;
        double dims = 0;
        for (const BruteForce::Step& other : steps) {
            if (other.event != step.event) return {};
            moves = std::max(moves, std::abs(other.place - step.place));
            turns = std::max(turns, std::abs(other.direction - step.direction));
            dims = std::max(dims, std::abs(other.arrives - step.arrives) + std::abs(other.keeps - step.keeps));
        }
        if (moves > 100 * blur_ || turns > 0.01) return {};
        ++judged;
        if (std::abs(end - step.place) > moves + blur) {
            return fmt::format("should end at {}, {}", step.place.real(), step.place.imag());
        }
        return judgeEvent(from, to, step, 2 * turns + 1e-4, 2 * dims + 1e-4 + 30 * (clearance + moves) / size_);
    }

    int legs = 0;
    int judged = 0;

private:
    [[nodiscard]] std::string judgeEvent(const Vertex& from, const Vertex& to, BruteForce::Step step,
                                         double turns, double dims) const {
        const double arrives = from.intensity * step.arrives;
        if (step.event < Event::absorb && from.vertex == bounceLimit_) step.event = Event::limit;
        if (step.event != Event::escape && arrives < 1e-5) step.event = Event::fade;
        if (to.event != step.event && std::abs(arrives / 1e-5 - 1) > dims) {
            return fmt::format("should end in {}", nameOf(step.event));
        }
        if (to.event >= Event::absorb) step.direction = {from.dx, from.dy}, step.keeps = 1;
        const Point direction(to.dx, to.dy);
        if (to.event == Event::scatter ? (direction / step.direction).real() < -turns
                                       : std::abs(direction - step.direction) > turns) {
            return fmt::format("should go on along {}, {}", step.direction.real(), step.direction.imag());
        }
        if (std::abs(to.intensity - arrives * step.keeps) > dims * from.intensity) {
            return fmt::format("should leave an intensity of {}", arrives * step.keeps);
        }
        return {};
    }

    std::uint32_t bounceLimit_;
    Rect world_;
    BruteForce reference_;
    double size_;
    Point arrival_;  ///< The direction of the leg before.
    double blur_;    ///< How far rounding may move a ray.
};

std::string describe(const Vertex& vertex) {
    return fmt::format("{} at {}, {} along {}, {} with {}", nameOf(vertex.event), vertex.x, vertex.y, vertex.dx,
                       vertex.dy, vertex.intensity);
}

/// What filters take a ray of a `color` for.
double getChannelWavelength(const Tracer& tracer, Vertex vertex) {
    vertex.dispersedAt = 0;
    const Color color = tracer.rayColor(vertex);
    if (color.r > 0) return 610;
    return color.b > 0 ? 465 : 550;
}

class AgainstBruteForce : public testing::Test {
protected:
    void check(const Scene& scene, const std::string& name) {
        Tracer tracer = cpuTracer(scene);
        Referee referee(scene, tracer.getBounceLimit().count);
        features = tracer.engine().baked().arena.features;
        const Path all = tracer.paths();
        for (std::size_t i = 1; i < all.size(); ++i) {
            if (all[i].vertex == 0) continue;
            const std::string fault = referee.judge(all[i - 1], all[i], getChannelWavelength(tracer, all[i]));
            EXPECT_TRUE(fault.empty())
                << name << ": ray " << all[i].ray << ", leg " << all[i].vertex << " " << fault << "\n  "
                << describe(all[i - 1]) << "\n  " << describe(all[i]) << "\n"
                << formatScene(scene);
        }
        legs += referee.legs;
        judged += referee.judged;
    }

    void checkBothWays(const Scene& scene, const std::string& name) {
        check(withManyPieces(scene), name + " with many pieces");
        EXPECT_EQ(features & kernel::kUsesFewPieces, 0) << name;
        check(scene, name);
    }

    static Scene withFewRays(Scene scene, std::uint64_t rays) {
        for (Light& light : scene.lights) light.rays = light.spread == 0 && light.width == 0 ? 1 : rays;
        scene.bounces = std::min(scene.bounces.value_or(16), 16U);
        return scene;
    }

    int legs = 0;
    int judged = 0;
    std::uint32_t features = 0;  ///< Of the last scene.
};

TEST_F(AgainstBruteForce, RandomScenes) {
    int withFewPieces = 0;
    for (int seed = 0; seed < 500; ++seed) {
        checkBothWays(withFewRays(randomScene(seed), 24), fmt::format("seed {}", seed));
        withFewPieces += static_cast<int>((features & kernel::kUsesFewPieces) != 0);
    }
    EXPECT_GT(judged, 0.9 * legs);
    EXPECT_GT(withFewPieces, 400);
}

TEST_F(AgainstBruteForce, RaysAtAndFromTheCornersOfGlass) {
    for (const double half : {0.3, 1.0, 2.0, 4.0, 7.0}) {
        const Vec2 tip{6, 8};
        Scene scene{.world = {{{0, 0}, {16, 16}}},
                    .shapes = {{Polygon{{{tip}, {tip + Vec2{4, half}}, {tip + Vec2{4, -half}}}}, "glass"}}};
        scene.lights.push_back({.position = tip, .rays = 72});
        for (int angle = 0; angle < 360; angle += 5) {
            const Vec2 heading{std::cos(angle * kDegree), std::sin(angle * kDegree)};
            scene.lights.push_back(
                {.position = tip - heading * 3.0, .angle = 1.0 * angle, .spread = 0, .rays = 1});
        }
        checkBothWays(scene, "one wedge");
        scene.shapes.push_back({Polygon{{{tip}, {tip + Vec2{4, half}}, {tip + Vec2{0, 5}}}}, "water"});
        checkBothWays(scene, "two wedges");
    }
    EXPECT_GT(judged, 0.3 * legs);
}

TEST_F(AgainstBruteForce, ShapesFarLargerThanTheWorld) {
    for (int seed = 0; seed < 60; ++seed) {
        Scene scene = withFewRays(randomScene(seed), 24);
        const auto [origin, size] = scene.world.bounds;
        const Vec2 near = origin + size * Vec2{0.41, 0.57};
        const Vec2 out = Vec2{std::cos(seed), std::sin(seed)} * size.x * std::pow(10, 1 + seed % 5);
        const Vec2 aside{-out.y, out.x};
        const std::array<Shape, 4> giants{{{Circle{near + out, length(out)}, "water"},
                                           {Parabola{near + out + aside, near, near + out - aside}, "mirror"},
                                           {Arc{near + aside, near, near + out - aside}, "half"},
                                           {Polygon{{{near}, {near + out}, {near + aside - out}}}, "flint"}}};
        scene.shapes.insert(scene.shapes.begin() + seed % (scene.shapes.size() + 1), giants.at(seed % 4));
        checkBothWays(scene, fmt::format("seed {}", seed));
    }
    EXPECT_GT(judged, 0.9 * legs);
}

TEST_F(AgainstBruteForce, CrowdsOfShapesOverWideEmptyPaint) {
    for (const int crowd : {0, 40}) {
        Scene scene{.world = {{{0, 0}, {400, 290}}, "mirror"}, .bounces = 30};
        scene.cells = {.legend = {{"#", "mirror"}, {"g", "glass"}}, .columns = 330, .rows = 280};
        scene.cells.grid.resize(std::size_t{330} * 280);
        for (int y = 100; y < 250; ++y) std::fill_n(&scene.cells.grid[330 * y + 20], 140, 2);
        for (int i = 1; i < 40; ++i) scene.cells.grid[i * i * 997 % (330 * 280)] = 1;
        for (int seed = 0; seed < crowd; ++seed) {
            const Scene donor = randomScene(seed);
            scene.materials.insert(donor.materials.begin(), donor.materials.end());
            scene.shapes.insert(scene.shapes.end(), donor.shapes.begin(), donor.shapes.end());
        }
        scene.materials["smoke"] = {.type = MaterialType::glass, .absorption = 0.01};
        scene.lights = {{.position = {6.3, 4.7}, .rays = 40}, {.position = {250.3, 90.4}, .rays = 40}};
        check(scene, fmt::format("crowd {}", crowd));
    }
    EXPECT_GT(judged, 0.8 * legs);
}

TEST_F(AgainstBruteForce, WorldsLargeEnoughForBlocks) {
    int withBlocks = 0;
    for (int seed = 0; seed < 24; ++seed) {
        Scene scene = withFewRays(randomScene(seed), 24);
        const auto [origin, size] = scene.world.bounds;
        if (const Cells coarse = scene.cells; !coarse.grid.empty()) {
            const int split = static_cast<int>(1900 * coarse.size / size.x) | 1;
            scene.cells = {coarse.size / split, coarse.legend, coarse.columns * split, coarse.rows * split};
            for (int y = 0; y < scene.cells.rows; ++y) {
                for (int x = 0; x < scene.cells.columns; ++x)
                    scene.cells.grid.push_back(coarse.grid[y / split * coarse.columns + x / split]);
            }
        }
        // A huddle of specks makes the shape texture fine.
        for (int i = 0; i < (seed % 3 == 0 ? 0 : 16); ++i) {
            const Vec2 place = origin + size * (Vec2{0.31, 0.43} + Vec2(i & 3, i >> 2) / 3000.0);
            scene.shapes.push_back({Circle{place, size.x / 12000}, "mirror"});
        }
        check(scene, fmt::format("seed {}", seed));
        withBlocks += static_cast<int>((features & kernel::kUsesBlocks) != 0);
    }
    EXPECT_GT(judged, 0.9 * legs);
    EXPECT_GT(withBlocks, 12);
}

TEST_F(AgainstBruteForce, StacksOfGlass) {
    for (int seed = 0; seed < 24; ++seed) {
        Scene scene{
            .world = {.edges = "mirror"},
            .lights = {{.position = {2, 4}, .spread = 50, .rays = 12}, {.position = {8, 4}, .rays = 12}}};
        const double step = seed % 4 < 2 ? 2e-4 : -2e-4;
        for (int i = 0; i < 80; ++i) {
            const double shift = step * (seed % 2 == 0 ? i : i * 37 % 80);
            const char* material = (i + seed) % (1 + seed) == 1 ? "water" : "glass";
            const Vec2 corner{8 + shift, 4.5 - shift * (seed % 3)};
            const Polygon wedge{{{corner - 2.0}, {corner + Vec2{3, -1}}, {corner + Vec2{0, 3}}}};
            scene.shapes.push_back(seed % 3 == 1 ? Shape{wedge, material}
                                                 : Shape{Circle{corner, 2 + 3 * shift}, material});
        }
        check(scene, fmt::format("seed {}", seed));
        EXPECT_NE(features & kernel::kUsesStacks, 0) << seed;
    }
    EXPECT_GT(judged, 0.4 * legs);
}

TEST_F(AgainstBruteForce, BundledScenes) {
    for (const std::string& name : bundledSceneNames()) {
        Scene scene = withFewRays(bundledScene(name), 20);
        scene.emitters.clear();
        scene.animation.clear();
        checkBothWays(scene, name);
    }
    EXPECT_GT(judged, 0.9 * legs);
}

TEST(BruteForce, CatchesAWrongScene) {
    const Scene traced =
        sceneOf(R"("shapes": [{"type": "circle", "center": [8, 4], "radius": 2, "material": "glass"}])");
    const Path path = shoot(traced, {1, 5}, 0);
    EXPECT_EQ(Referee(traced).judge(path[0], path[1]), "");
    Scene other = traced;
    other.materials["glass"] = {.type = MaterialType::glass, .index = 1.501};
    EXPECT_THAT(Referee(other).judge(path[0], path[1]), testing::HasSubstr("should go on along"));
    std::get<Circle>(other.shapes[0].geometry).radius = 2.001;
    EXPECT_THAT(Referee(other).judge(path[0], path[1]), testing::HasSubstr("should end at"));
}

}  // namespace
}  // namespace cellray
