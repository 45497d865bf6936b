#include "edit/saving.hpp"

#include <fmt/core.h>

#include <cellray/error.hpp>
#include <cellray/scene_file.hpp>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "scene/cell_image.hpp"
#include "support/backup.hpp"
#include "support/output_file.hpp"

namespace cellray::edit {
namespace fs = std::filesystem;

Loss lossInReplacing(const fs::path& file, const Scene& replacement) {
    std::error_code error;
    if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return Loss::nothing;
    try {
        const SceneFile old = readScene(file);
        if (old.format != SceneFormat::cellray) return Loss::otherContents;
        if (!old.image.empty() && !formatCellImageReference(replacement, file)) return Loss::imageReference;
        return old.hasComments ? Loss::comments : Loss::nothing;
    } catch (const InputError&) {
        return Loss::otherContents;
    }
}

std::optional<fs::path> save(const Scene& scene, const fs::path& file) {
    std::optional<fs::path> copy;
    if (lossInReplacing(file, scene) != Loss::nothing) copy = createBackup(file);
    writeScene(scene, file);
    return copy;
}

fs::path claimNumberedFile(const fs::path& stem, const std::string& extension) {
    for (int number = 1;; ++number) {
        fs::path file = fmt::format("{}-{:03}{}", stem.string(), number, extension);
        std::FILE* made = std::fopen(file.c_str(), "wx");
        if (made != nullptr && std::fclose(made) == 0) return file;
        if (errno != EEXIST) throwWriteError(file, errno);
    }
}

bool FileWatch::settledChange() {
    const Stamp before = std::exchange(latest_, stamp());
    if (!latest_ || latest_ != before || latest_ == seen_) return false;
    seen_ = latest_;
    return true;
}

bool FileWatch::hasNews() const {
    const Stamp now = stamp();
    return now && now != seen_;
}

FileWatch::Stamp FileWatch::stamp() const {
    std::error_code error;
    const auto time = fs::last_write_time(file_, error);
    return error ? Stamp{} : std::pair(time, fs::file_size(file_, error));
}

}  // namespace cellray::edit
