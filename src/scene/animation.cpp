#include "scene/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <set>

#include "scene/color.hpp"
#include "scene/fields.hpp"

namespace cellray {
namespace {

using namespace fields;

/// Is given the numbers of a track's target, to check or to change.
using Action = std::function<void(std::span<double>, Range)>;

/// Finds a field of real numbers by its key.
class Finder : public EveryField<Finder> {
public:
    Finder(std::string_view key, const Action& action) : key_(key), action_(action) {}

    void actOn(auto& record) {
        describe(*this, record);
        if (std::ranges::find(keys_, key_) == keys_.end()) {
            throw FieldError({"target"},
                             "there is no field " + quote(key_) + " to animate" + suggest(key_, keys_));
        }
    }

    template <class T, class Rule>
    void field(std::string_view key, T& value, Rule rule) {
        if constexpr (requires { act(value, rule); }) {
            keys_.push_back(key);
            if (key == key_) act(value, rule);
        }
    }

private:
    void act(double& number, Range range) const { action_({&number, 1}, range); }

    template <int Size>
    void act(glm::vec<Size, double>& vector, Range range) const {
        std::array<double, Size> numbers{};
        action_(numbers, range);
        for (int i = 0; i < Size; ++i) vector[i] = numbers.at(i);
    }

    void act(std::optional<double>& number, Range range) const { act(number.emplace(), range); }
    void act(std::optional<Color>& color, Range range) const { act(color.emplace(), range); }
    void act(std::optional<Spectrum>& spectrum, Range range) const { act(spectrum.emplace().kelvin, range); }

    std::string_view key_;
    const Action& action_;
    std::vector<std::string_view> keys_;
};

/// Acts on the record itself, or on a copy if the scene is const.
template <class Record>
void actOn(Record& record, std::string_view key, const Action& action) {
    std::remove_const_t<Record> copy = record;
    Finder(key, action).actOn(copy);
    store(record, std::move(copy));
}

/// False unless the target reads `name[index].key`.
bool actInList(auto& list, std::string_view name, std::string_view target, const Action& action) {
    const auto index = parseTargetIndex(target, name);
    if (!index) return false;
    if (*index >= list.size()) {
        throw FieldError({"target"}, fmt::format("there is no {}[{}]; they count from 0", name, *index));
    }
    actOn(list[*index], target.substr(target.find('.') + 1), action);
    return true;
}

/// Nothing that particles bounce off may move: their paths would then depend on which frames were drawn.
void actOnTarget(A<Scene> auto& scene, std::string_view target, const Action& action) {
    if (actInList(scene.lights, "lights", target, action) || actInList(scene.labels, "labels", target, action))
        return;
    if (constexpr std::string_view kView = "view."; target.starts_with(kView)) {
        Rect view = scene.view.value_or(scene.world.bounds);
        actOn(view, target.substr(kView.size()), action);
        return store(scene.view, view);
    }
    if (target != "exposure" && target != "decay") {
        throw FieldError({"target"}, quote(target) +
                                         R"( cannot be animated; the targets are "lights[N].FIELD", )"
                                         R"("labels[N].FIELD", "view.origin", "view.size", )"
                                         R"("exposure" and "decay")");
    }
    double value = 0;
    action({&value, 1}, target == "decay" ? kAmount : kExposure);
    if (target == "decay") return store(scene.decay, value);
    store(scene.exposure, value);
}

void checkKeys(const Track& track, std::size_t numbers, Range range) {
    if (track.keys.empty()) throw FieldError({"keys"}, "a track needs at least one key");
    for (std::size_t i = 0; i < track.keys.size(); ++i) {
        const Keyframe& key = track.keys[i];
        if (i > 0 && key.time < track.keys[i - 1].time) {
            throw FieldError({"keys", i, "time"}, "keys must be in order of time");
        }
        if (key.value.size() != numbers) {
            throw FieldError({"keys", i, "value"},
                             fmt::format("{} takes {} number{}, not {}", track.target, numbers,
                                         numbers == 1 ? "" : "s", key.value.size()));
        }
        try {
            // Only colours have three numbers.
            if (numbers == 3) checkColor({key.value[0], key.value[1], key.value[2]}, range);
            for (const double number : key.value) range.check(number);
        } catch (const FieldError& error) {
            throw FieldError({"keys", i, "value"}, error.cause());
        }
    }
}

void interpolate(const std::vector<Keyframe>& keys, double time, std::span<double> numbers) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Keyframe::time);
    const Keyframe& before = next == keys.begin() ? *next : next[-1];
    const Keyframe& after = next == keys.end() ? before : *next;
    const double share = after.time > before.time ? (time - before.time) / (after.time - before.time) : 0;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = std::lerp(before.value[i], after.value[i], share);
}

/// Checks each track, and sets its target to its value at `time` unless the scene is const.
void play(A<Scene> auto& scene, double time) {
    std::set<std::string_view> targets;
    within("animation", [&] {
        for (std::size_t i = 0; i < scene.animation.size(); ++i) {
            const Track& track = scene.animation[i];
            if (!targets.insert(track.target).second) {
                throw FieldError({i, "target"}, "an earlier track already moves " + quote(track.target));
            }
            within(i, [&] {
                actOnTarget(scene, track.target, [&](std::span<double> numbers, Range range) {
                    checkKeys(track, numbers.size(), range);
                    interpolate(track.keys, time, numbers);
                });
            });
        }
    });
}

}  // namespace

std::optional<std::size_t> parseTargetIndex(std::string_view target, std::string_view list) {
    std::size_t index = 0;
    const std::string_view digits = target.substr(std::min(target.size(), list.size() + 1));
    std::from_chars(digits.data(), digits.data() + digits.size(), index);
    return target.starts_with(fmt::format("{}[{}].", list, index)) ? std::optional(index) : std::nullopt;
}

void validateAnimation(const Scene& scene) { play(scene, 0); }

void animate(Scene& scene, double time) { play(scene, time); }

}  // namespace cellray
