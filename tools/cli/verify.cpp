#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"
#include "support/numbered_path.hpp"
#include "support/output_file.hpp"
#include "support/progress.hpp"
#include "verify/checksum.hpp"

namespace cellray::cli {
namespace {

namespace fs = std::filesystem;

NumberedPath getFailingScenePattern() { return *NumberedPath::parse("failing-%d.json"); }

/// Throws InputError if a file that verify may write is an input, or is another output.
void checkOutputs(const std::vector<SceneFile>& files, const Arguments& arguments) {
    std::vector<fs::path> inputs{arguments.otherReport};
    for (const SceneFile& file : files) inputs.insert(inputs.end(), {file.path, file.image});
    std::vector<fs::path> outputs{arguments.output};
    if (arguments.output.empty()) {
        outputs =
            getFailingScenePattern().findExisting(arguments.seed, arguments.seed + arguments.randomScenes);
    } else if (!isStream(arguments.report)) {
        std::error_code error;
        const fs::path report = fs::weakly_canonical(fs::absolute(arguments.report), error);
        if (!error && report == fs::weakly_canonical(fs::absolute(arguments.output), error)) {
            throw InputError(fmt::format("--output and --report both name {}", arguments.report));
        }
    }
    outputs.insert(outputs.end(), {arguments.report, "/dev/stdout"});
    for (const fs::path& output : outputs) rejectOverwrite(inputs, output);
}

/// A file's name as one word for a shell.
std::string shellWord(std::string name) {
    if (name.starts_with('-')) name = fmt::format("./{}", name);
    const auto plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("._-/").contains(letter);
    };
    if (std::ranges::all_of(name, plain)) return name;
    std::string word = "'";
    for (const char letter : name) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return word + '\'';
}

std::string hexadecimal(std::uint64_t checksum) { return fmt::format("{:016x}", checksum); }

std::map<std::string, std::string> factsOf(const Tracer& tracer) {
    const auto facts = tracer.deviceFacts();
    return {facts.begin(), facts.end()};
}

class Verifier {
public:
    explicit Verifier(const Arguments& arguments)
        : arguments_(arguments), cpu_({.backend = Backend::cpu, .threads = arguments.threads}) {
        print(fmt::format("gpu: {}\ncpu: {}\n", gpu_.deviceName(), cpu_.deviceName()));
    }

    bool checkFile(const std::string& name, const SceneFile& file, const Progress& progress) {
        const Scene& scene = file.scene;
        selectTime(file);
        const Comparison found = check(name, scene, progress);
        if (found.difference) {
            tell(fmt::format("DIFFERENT  {}: {}", name, describe(*found.difference)));
            tellReplay(*found.difference, scene, shellWord(name) + countOptions());
        } else {
            const std::size_t particles = particlesOf(cpu_).size();
            tell(fmt::format("same       {}: {} rays, {} vertices{}", name, gpu_.rayCount(), found.vertices,
                             particles > 0 ? fmt::format(", {} particles", particles) : ""));
        }
        return !found.difference;
    }

    bool checkRandom(std::uint64_t seed, const Progress& progress) {
        Scene scene = randomScene(seed);
        selectTime({});
        applyCounts(scene, arguments_);
        const std::string name = fmt::format("random scene {}", seed);
        std::optional<Difference> difference = check(name, scene, progress).difference;
        if (!difference) return true;
        tell(fmt::format("DIFFERENT  {}: {}", name, describe(*difference)));
        scene = shrink(scene, [&](const Scene& smaller) {
            const Comparison found = compareOn(smaller, {});
            if (found.difference) difference = found.difference;
            return found.difference.has_value();
        });
        const std::string file =
            arguments_.output.empty() ? getFailingScenePattern().getPath(seed).string() : arguments_.output;
        writeScene(scene, file);
        tell(fmt::format("A smallest scene that fails is in {}: {}", file, describe(*difference)));
        tellReplay(*difference, scene, shellWord(file));
        return false;
    }

    void tell(const std::string& line) {
        bar_.erase();
        print(line + '\n');
    }

    Progress progress() { return bar_.reporter(); }
    [[nodiscard]] Report report() const { return {CELLRAY_VERSION, factsOf(gpu_), factsOf(cpu_), entries_}; }

private:
    void selectTime(const SceneFile& file) {
        explicitTime_.reset();
        if (arguments_.timeIsGiven || file.imageSettings) explicitTime_ = getTime(file, arguments_);
    }

    /// At time 0, particles have done nothing that could differ.
    [[nodiscard]] double timeFor(const Scene& scene) const {
        constexpr double kUnderWay = 3;
        return explicitTime_.value_or(scene.emitters.empty() ? 0 : kUnderWay);
    }

    [[nodiscard]] Frame frameFor(Scene scene) const {
        animate(scene, timeFor(scene));
        return frameOf(scene, arguments_.picture);
    }

    Comparison compareOn(const Scene& scene, const Progress& progress) {
        gpu_.load(scene, timeFor(scene));
        cpu_.load(scene, timeFor(scene));
        return compare(gpu_, cpu_, frameFor(scene), progress);
    }

    Comparison check(const std::string& name, const Scene& scene, const Progress& progress) {
        Comparison found = compareOn(scene, progress);
        if (arguments_.report.empty() && arguments_.otherReport.empty()) return found;
        const Frame frame = frameFor(scene);
        const std::string input =
            fmt::format("{} {} {} {}", timeFor(scene), frame.width, frame.height, formatScene(scene));
        Report::Entry& entry = entries_.emplace_back();
        entry = {name, hexadecimal(checksumOf(std::as_bytes(std::span(input))))};
        if (found.difference) entry.difference = describe(*found.difference);
        for (const auto& [part, checksum] : found.checksums) entry.checksums[part] = hexadecimal(checksum);
        return found;
    }

    static std::string describe(const Difference& difference) {
        return fmt::format("{} is {} on the gpu and {} on the cpu", difference.place, difference.first,
                           difference.second);
    }

    [[nodiscard]] std::string countOptions() const {
        std::string options = arguments_.reading.skipUnsupported ? " --skip-unsupported" : "";
        if (arguments_.rays) options += fmt::format(" --rays {}", *arguments_.rays);
        if (arguments_.bounces) options += fmt::format(" --bounces {}", *arguments_.bounces);
        return options;
    }

    void tellReplay(const Difference& difference, const Scene& scene, std::string input) {
        if (explicitTime_ || timeFor(scene) != 0) input += fmt::format(" --time {}", timeFor(scene));
        const Frame frame = frameFor(scene);
        const auto commandFor = [&](std::string_view backend) {
            switch (difference.part) {
                case Difference::Part::paths: return fmt::format("trace {} --ray {}", input, difference.ray);
                case Difference::Part::readings: return fmt::format("measure {}", input);
                case Difference::Part::particles: return fmt::format("simulate {}", input);
                case Difference::Part::fluence: break;
            }
            return fmt::format("render {} --size {}x{} -o {}.pfm", input, frame.width, frame.height, backend);
        };
        tell("  To replay it:");
        for (const char* backend : {"gpu", "cpu"})
            tell(fmt::format("    cellray {} --backend {}", commandFor(backend), backend));
    }

    const Arguments& arguments_;
    Tracer gpu_;
    Tracer cpu_;
    std::optional<double> explicitTime_;  ///< Of the current scene: from --time, or from its PNG.
    ProgressBar bar_;
    std::vector<Report::Entry> entries_;
};

/// Whether every scene in both reports has the same checksums in each.
bool agrees(const Report& ours, const Report& theirs, const std::string& file, Verifier& verifier) {
    if (theirs.version != ours.version)
        say(fmt::format("{} is from cellray {}, not {}", file, theirs.version, ours.version));
    std::map<std::string_view, const Report::Entry*> byInput;
    for (const Report::Entry& entry : theirs.scenes) byInput[entry.input] = &entry;
    std::size_t shared = 0;
    std::size_t same = 0;
    for (const Report::Entry& entry : ours.scenes) {
        const auto other = byInput.find(entry.input);
        if (other == byInput.end()) continue;
        ++shared;
        std::string parts;
        for (const auto& [part, checksum] : entry.checksums) {
            const auto there = other->second->checksums.find(part);
            if (there == other->second->checksums.end() || there->second != checksum)
                parts += fmt::format(", {}", part);
        }
        if (!parts.empty())
            verifier.tell(fmt::format("DIFFERENT  {}: from {} in {}", entry.scene, file, parts.substr(2)));
        if (parts.empty() && entry.difference.empty()) ++same;
    }
    if (shared == 0) {
        throw InputError(fmt::format(
            "{} has none of these scenes; run both machines with the same scenes and options", file));
    }
    verifier.tell(fmt::format("{} of {} scenes are in {}, and {} of those are the same there", shared,
                              ours.scenes.size(), file, same));
    return same == shared;
}

}  // namespace

ExitStatus verify(const Arguments& arguments) {
    const bool bundled = arguments.scenesToVerify.empty() && arguments.randomScenes == 0;
    const std::vector<std::string> names = bundled ? bundledSceneNames() : arguments.scenesToVerify;
    // Whatever can be refused is found before the long work.
    std::vector<SceneFile> scenes;
    for (const std::string& name : names) {
        scenes.push_back(bundled ? SceneFile{bundledScene(name)} : openSceneFile(name, arguments));
        applyCounts(scenes.back().scene, arguments);
    }
    checkOutputs(scenes, arguments);
    const auto other =
        arguments.otherReport.empty() ? std::nullopt : std::optional(readReport(arguments.otherReport));
    std::optional<OutputFile> reportFile;
    if (!arguments.report.empty()) reportFile.emplace(arguments.report);

    Verifier verifier(arguments);
    std::uint64_t checked = 0;
    std::uint64_t same = 0;
    const auto nextPart = [&] {
        const auto all = static_cast<double>(names.size() + arguments.randomScenes);
        const auto before = static_cast<double>(checked++);
        return partOf(verifier.progress(), before / all, (before + 1) / all);
    };
    for (std::size_t i = 0; i < names.size(); ++i)
        same += verifier.checkFile(names[i], scenes[i], nextPart()) ? 1 : 0;
    for (std::uint64_t i = 0; i < arguments.randomScenes; ++i, ++same) {
        if (!verifier.checkRandom(arguments.seed + i, nextPart())) break;
    }
    verifier.tell(fmt::format("{} of {} scenes are the same on both back ends, bit for bit", same, checked));

    if (reportFile) {
        reportFile->write(formatReport(verifier.report()));
        reportFile->commit();
    }
    const bool sameElsewhere = !other || agrees(verifier.report(), *other, arguments.otherReport, verifier);
    return same == checked && sameElsewhere ? kDone : kFailed;
}

}  // namespace cellray::cli
