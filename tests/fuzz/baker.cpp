// Builds scenes straight from the fuzzer's bytes, bakes them one after another, and checks the tables.
#include "bake/baker.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <cellray/scene_file.hpp>
#include <cstdio>
#include <cstdlib>

#include "scene/fields.hpp"
#include "scene/outline.hpp"

namespace cellray {
namespace {

using namespace fields;

constexpr std::array kMaterials{"mirror", "glass", "water", "absorber", "own"};

/// Gives each field a value in its range: mostly a small round one, so that things coincide.
class Filler : public EveryField<Filler> {
public:
    explicit Filler(FuzzedDataProvider& bytes) : bytes_(bytes) {}

    void field(std::string_view /*key*/, auto& value, auto rule) { fill(value, rule); }

private:
    int upTo(int most) { return bytes_.ConsumeIntegralInRange(0, most); }

    void fill(double& number, Range range) {
        const int way = upTo(7);
        number = upTo(64) / 4.0;
        if (way == 5) number = -number;
        if (way == 6) number += std::ldexp(upTo(2) - 1, -upTo(60));
        if (way == 7) number = (number - 8) * std::pow(10, upTo(33) - 20);
        number = std::clamp(number, range.least, range.most);
    }

    template <std::unsigned_integral Count>
    void fill(Count& count, Range range) {
        double number = 0;
        fill(number, range);
        count = static_cast<Count>(number);
    }

    template <int Size>
    void fill(glm::vec<Size, double>& vector, Range range) {
        for (int i = 0; i < Size; ++i) fill(vector[i], range);
    }

    void fill(std::array<double, 2>& pair, Range range) {
        for (double& number : pair) fill(number, range);
    }

    void fill(Spectrum& spectrum, Range range) { fill(spectrum.kelvin, range); }
    void fill(std::string& name, MaterialName /*rule*/) { name = bytes_.PickValueInArray(kMaterials); }
    void fill(std::map<std::string, Material>& materials, Plain rule) { fill(materials["own"], rule); }

    void fill(Corner& corner, Range range) {
        fill(corner.at, range);
        fill(corner.through, range);
    }

    void fill(Cells& cells, Plain /*rule*/) {
        fill(cells.size, kPositive);
        cells.legend = {{"m", "mirror"}, {"g", "glass"}};
        cells.columns = upTo(5);
        cells.rows = upTo(5);
        cells.grid.resize(static_cast<std::size_t>(cells.columns) * cells.rows);
        for (std::uint8_t& cell : cells.grid) cell = upTo(2);
    }

    // The baker reads none of these.
    void fill(std::string& /*text*/, Plain /*rule*/) {}
    void fill(std::vector<Emitter>& /*emitters*/, Plain /*rule*/) {}
    void fill(std::vector<Label>& /*labels*/, Plain /*rule*/) {}
    void fill(std::vector<Track>& /*tracks*/, Plain /*rule*/) {}

    template <class T>
    void fill(std::optional<T>& value, auto rule) {
        if (upTo(3) == 3) fill(value.emplace(), rule);
    }

    template <class T>
    void fill(std::vector<T>& items, auto rule) {
        items.resize(upTo(5));
        for (T& item : items) fill(item, rule);
    }

    template <class Record>
    void fill(Record& record, auto /*rule*/) {
        if constexpr (Typed<Record>) setType(record, upTo(kTypes<Record>.size() - 1));
        describe(*this, record);
    }

    FuzzedDataProvider& bytes_;
};

bool areFinite(std::initializer_list<float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// What the kernel relies on, with no checks of its own.
const char* faultIn(const Baked& baked, const Scene& scene) {
    if (baked.lighting.rays > limits::kRays || !std::isfinite(baked.lighting.totalWeight)) return "lighting";
    for (const kernel::Source& s : baked.sources.values) {
        if (!areFinite({s.x, s.y, s.acrossX, s.acrossY, s.power, s.channel0, s.channel1, s.channel2}))
            return "source";
    }
    for (const kernel::vec4& row : baked.spectra.values) {
        if (!areFinite({row.x, row.y, row.z, row.w})) return "spectrum";
    }
    for (const kernel::Piece& p : baked.pieces.values) {
        if (!areFinite({p.ax, p.ay, p.bx, p.by, p.normalX, p.normalY, p.chord, p.xx, p.xy, p.yy}))
            return "piece";
    }
    std::size_t edges = 1;
    for (const Shape& shape : scene.shapes) edges += edgesOf(shape.geometry).size();
    if (baked.pieces.values.size() > 64 * edges) return "too many pieces";
    if ((baked.arena.features & kernel::kUsesShapes) == 0) return nullptr;
    for (const std::uint32_t cover : baked.covers.values) {
        if (cover >= baked.substances.values.size()) return "cell's material";
    }
    for (const std::uint32_t list : baked.shapeCells.values) {
        const std::size_t room =
            list >= kernel::kAlone ? baked.pieces.values.size() : baked.entries.values.size();
        if (list >= kernel::kListed && (list & kernel::kPieceMask) >= room) return "cell's list";
    }
    return nullptr;
}

}  // namespace
}  // namespace cellray

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cellray;
    FuzzedDataProvider bytes(data, size);
    Filler filler(bytes);
    Baker baker;
    for (int round = 0; round < 2 && bytes.remaining_bytes() > 0; ++round) {
        Scene scene;
        try {
            fields::describe(filler, scene);
            validate(scene);
        } catch (const InputError&) {
            continue;
        }
        baker.update(scene, 1);
        if (const char* fault = faultIn(baker.baked(), scene)) {
            std::fprintf(stderr, "Bad table (%s) for:\n%s", fault, formatScene(scene).c_str());
            std::abort();
        }
    }
    return 0;
}
