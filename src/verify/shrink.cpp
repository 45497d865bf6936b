#include <algorithm>
#include <cellray/error.hpp>
#include <cellray/verify.hpp>

namespace cellray {
namespace {

class Shrinker {
public:
    Shrinker(Scene scene, const std::function<bool(const Scene&)>& fails)
        : best_(std::move(scene)), fails_(fails) {}

    Scene run() {
        for (Scene before; before != best_;) {
            before = best_;
            dropFrom(&Scene::animation);
            dropFrom(&Scene::lights);
            dropFrom(&Scene::emitters);
            dropFrom(&Scene::shapes);
            dropFrom(&Scene::detectors);
            dropFrom(&Scene::labels);
            clearCells();
            simplifySettings();
        }
        return best_;
    }

private:
    /// Keeps the change if it leaves a different scene that is valid and still fails.
    bool attempt(const std::function<void(Scene&)>& change) {
        Scene changed = best_;
        change(changed);
        if (changed == best_) return false;
        try {
            validate(changed);
        } catch (const InputError&) {
            return false;
        }
        if (!fails_(changed)) return false;
        best_ = std::move(changed);
        return true;
    }

    /// Tries runs of a list from the whole down to single items, and each from the end.
    void attemptRuns(std::size_t size, const std::function<void(Scene&, std::size_t, std::size_t)>& change) {
        for (std::size_t run = size; run > 0; run /= 2) {
            for (std::size_t end = size; end > 0; end -= std::min(run, end)) {
                attempt([&](Scene& scene) { change(scene, end - std::min(run, end), end); });
            }
        }
    }

    template <class Item>
    void dropFrom(std::vector<Item> Scene::*list) {
        attemptRuns((best_.*list).size(), [&](Scene& scene, std::size_t from, std::size_t to) {
            auto& items = scene.*list;
            if (to <= items.size()) items.erase(items.begin() + from, items.begin() + to);
        });
    }

    void clearCells() {
        attempt([](Scene& scene) { scene.cells = {}; });
        attemptRuns(best_.cells.grid.size(), [](Scene& scene, std::size_t from, std::size_t to) {
            std::ranges::fill(std::span(scene.cells.grid).subspan(from, to - from), 0);
        });
    }

    void lower(const std::function<std::uint64_t(const Scene&)>& get,
               const std::function<void(Scene&, std::uint64_t)>& set) {
        for (std::uint64_t step = get(best_); step > 0; step /= 2) {
            if (step <= get(best_)) attempt([&](Scene& scene) { set(scene, get(scene) - step); });
        }
    }

    void simplifySettings() {
        attempt([](Scene& scene) { scene.world.edges.reset(); });
        attempt([](Scene& scene) { scene.decay = 0; });
        attempt([](Scene& scene) { scene.lightSpeed.reset(); });
        lower(&Scene::rays, [](Scene& scene, std::uint64_t rays) { scene.rays = rays; });
        attempt([](Scene& scene) { scene.bounces = scene.bounces.value_or(64); });
        lower([](const Scene& scene) { return scene.bounces.value_or(0); },
              [](Scene& scene, std::uint64_t bounces) { scene.bounces = bounces; });
        for (std::size_t i = 0; i < best_.lights.size(); ++i) {
            attempt([&](Scene& scene) { scene.lights[i].emission = Light{}.emission; });
            lower([&](const Scene& scene) { return scene.lights[i].rays.value_or(0); },
                  [&](Scene& scene, std::uint64_t rays) { scene.lights[i].rays = rays; });
        }
        for (const auto& named : std::map(best_.materials)) {
            attempt([&](Scene& scene) { scene.materials.erase(named.first); });
        }
    }

    Scene best_;
    const std::function<bool(const Scene&)>& fails_;
};

}  // namespace

Scene shrink(Scene scene, const std::function<bool(const Scene&)>& fails) {
    return Shrinker(std::move(scene), fails).run();
}

}  // namespace cellray
