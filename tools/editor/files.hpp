#pragma once

#include <cellray/scene_file.hpp>
#include <filesystem>
#include <functional>
#include <memory>

#include "edit/recovery.hpp"
#include "edit/saving.hpp"
#include "editor/panels/file_dialog.hpp"
#include "editor/session.hpp"

namespace cellray::editor {

/// Opening and saving, with the questions that keep work from being lost.
class Files {
public:
    using Then = std::function<void()>;

    Files(Session& session, FileDialog& dialog) : session_(session), dialog_(dialog) {}

    /// These two ask nothing.
    void adopt(SceneFile contents, const std::filesystem::path& file);
    void adopt(Scene scene, const std::string& name);

    void openNew();
    void openBundled(const std::string& name);
    void open(const std::filesystem::path& file);
    void chooseAndOpen();
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    /// Goes on once unsaved changes are saved or given up.
    void leave(const Then& then);
    void close();

    void offerRecovery();
    /// Follows the file on disk and keeps the copy of unsaved work. True if there is something new to draw.
    bool keepUp();

    [[nodiscard]] std::string title() const;
    /// The scene's file with another ending, or its name in the current folder.
    [[nodiscard]] std::filesystem::path pathWith(const std::string& ending) const;
    /// The files that the scene was read from or saved to, which an export must not overwrite.
    [[nodiscard]] const std::vector<std::filesystem::path>& getInputFiles() const { return inputFiles_; }

private:
    void read(const std::filesystem::path& file, const ReadOptions& options = {});
    void saveTo(const std::filesystem::path& file, const Then& then);
    void write(const std::filesystem::path& file, const Then& then);
    void belongTo(const std::filesystem::path& file);
    void reload();
    void restore(std::unique_ptr<edit::Recovery> found);
    void keepCopy();

    Session& session_;
    FileDialog& dialog_;
    std::filesystem::path source_;  ///< What the scene is named after.
    std::filesystem::path file_;    ///< Where Save writes; empty has to ask.
    std::vector<std::filesystem::path> inputFiles_;
    std::optional<Rect> viewOnDisk_;
    edit::FileWatch watch_;
    double nextLook_ = 0;
    std::unique_ptr<edit::Recovery> recovery_;
    std::uint64_t keptRevision_ = 0;
    double nextCopy_ = 0;
};

}  // namespace cellray::editor
