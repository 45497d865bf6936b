#include "edit/recovery.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cellray/error.hpp>
#include <cellray/scene_file.hpp>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>

#include "support/output_file.hpp"

namespace cellray::edit {
namespace fs = std::filesystem;
namespace {

constexpr const char* kOriginName = "origin";

fs::path pathFromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

fs::path stateFolder() {
    // The XDG specification has relative paths ignored.
    const fs::path state = pathFromEnvironment("XDG_STATE_HOME");
    return (state.is_absolute() ? state : "/" / pathFromEnvironment("HOME") / ".local/state") / "cellray";
}

Recovery::Recovery(fs::path folder)
    : folder_(std::move(folder)), descriptor_(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

Recovery::~Recovery() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool Recovery::lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

std::unique_ptr<Recovery> Recovery::start(const fs::path& parent) {
    std::error_code error;
    fs::create_directories(parent, error);
    std::string folder = parent / "unsaved-XXXXXX";
    if (!error && mkdtemp(folder.data()) != nullptr) {
        std::unique_ptr<Recovery> recovery(new Recovery(folder));
        if (recovery->lock()) return recovery;
    }
    throw RunError(fmt::format("cannot keep a copy of unsaved work in {}: {}", parent.string(),
                               error ? error.message() : std::generic_category().message(errno)));
}

std::unique_ptr<Recovery> Recovery::findAbandoned(const fs::path& parent) {
    std::multimap<fs::file_time_type, std::unique_ptr<Recovery>, std::greater<>> byAge;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(parent, error)) {
        std::unique_ptr<Recovery> recovery(new Recovery(entry.path()));
        const auto time = fs::last_write_time(recovery->sceneFile(), error);
        if (!error) byAge.emplace(time, std::move(recovery));
    }
    for (auto& [time, recovery] : byAge) {
        if (recovery->lock()) return std::move(recovery);
    }
    return nullptr;
}

void Recovery::keep(const Scene& scene, const fs::path& file) {
    if (file != originalFile()) {
        OutputFile origin(folder_ / kOriginName);
        origin.write(file.native());
        origin.commit();
    }
    // With its cells as rows, the copy opens even if their image has since been moved.
    OutputFile output(sceneFile());
    output.write(formatScene(scene));
    output.commit();
}

Scene Recovery::restoreScene() const {
    Scene scene = readScene(sceneFile()).scene;
    std::error_code error;
    if (!fs::is_regular_file(originalFile(), error)) return scene;
    try {
        // Saving uses the reference only if the cells equal that image.
        scene.cells.image = readScene(originalFile()).scene.cells.image;
    } catch (const InputError&) {
        return scene;
    }
    return scene;
}

void Recovery::discard() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Recovery::originalFile() const {
    std::string path;
    std::getline(std::ifstream(folder_ / kOriginName), path, '\0');
    return path;
}

}  // namespace cellray::edit
