#pragma once

#include "editor/exports.hpp"
#include "editor/files.hpp"

namespace cellray::editor {

/// The options of an export. It keeps them from one time to the next.
class ExportDialog {
public:
    ExportDialog(Session& session, Files& files, FileDialog& chooser, Exports& exports)
        : session_(session), files_(files), chooser_(chooser), exports_(exports) {}

    void open();
    void draw(Backend backend);
    [[nodiscard]] bool isOpen() const { return open_; }

private:
    void drawRows();
    void chooseFile(Backend backend);
    [[nodiscard]] ExportOptions options() const;

    Session& session_;
    Files& files_;
    FileDialog& chooser_;
    Exports& exports_;
    bool open_ = false;
    std::size_t format_ = 0;
    std::size_t area_ = 0;
    double longerSide_ = 1920;
    double seconds_ = 5;
    double fps_ = 30;
    bool print_ = false;
    bool geometry_ = true;
    bool transparent_ = false;
    bool arrows_ = false;
    bool embedScene_ = true;
    std::uint64_t sceneNumber_ = 0;  ///< Session::scenesOpened() when the dialog was last opened.
};

}  // namespace cellray::editor
