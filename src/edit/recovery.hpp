#pragma once

#include <cellray/scene.hpp>
#include <filesystem>
#include <memory>

namespace cellray::edit {

/// cellray's folder under XDG_STATE_HOME.
std::filesystem::path stateFolder();

/// A copy of unsaved work, in a folder of its own that its process keeps locked. The system drops the lock
/// when the process dies, which is how the next one tells abandoned work from that of another open window.
class Recovery {
public:
    /// Makes a new folder in `parent`. Throws RunError.
    static std::unique_ptr<Recovery> start(const std::filesystem::path& parent);
    /// Takes over the newest work that no process holds, if there is any.
    static std::unique_ptr<Recovery> findAbandoned(const std::filesystem::path& parent);

    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    /// Leaves the copy for a later start.
    ~Recovery();

    /// `file` is where the work would be saved, or empty. Throws RunError.
    void keep(const Scene& scene, const std::filesystem::path& file);
    /// Returns the kept scene, with the cell image reference of its original file. Throws InputError.
    [[nodiscard]] Scene restoreScene() const;
    /// Deletes the folder; the object is of no more use.
    void discard();

    [[nodiscard]] std::filesystem::path sceneFile() const { return folder_ / "scene.json"; }
    [[nodiscard]] std::filesystem::path originalFile() const;

private:
    explicit Recovery(std::filesystem::path folder);
    [[nodiscard]] bool lock() const;

    std::filesystem::path folder_;
    int descriptor_;
};

}  // namespace cellray::edit
