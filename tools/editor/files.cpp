#include "editor/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cellray/error.hpp>

#include "edit/catalog.hpp"
#include "editor/window.hpp"

namespace cellray::editor {
namespace fs = std::filesystem;
namespace {

constexpr double kLookEvery = 0.2;

bool opensWithoutUnsupported(const fs::path& file) {
    try {
        readScene(file, {.skipUnsupported = true});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

const char* describeLoss(edit::Loss loss) {
    if (loss == edit::Loss::comments) return "Saving drops the file's comments";
    if (loss == edit::Loss::imageReference) return "Saving replaces the cells' image with rows";
    return "The file is not a cellray scene";
}

}  // namespace

void Files::adopt(SceneFile contents, const fs::path& file) {
    session_.open(std::move(contents.scene), contents.imageSettings);
    inputFiles_ = {contents.path};
    // A picture or another program's file is never saved over unasked.
    belongTo(contents.format == SceneFormat::cellray ? file : "");
    source_ = fs::absolute(file);
    if (!contents.notes.empty()) {
        session_.questions.push_back(
            {"Opened " + file.filename().string(), fmt::format("{}", fmt::join(contents.notes, "\n\n"))});
    }
}

void Files::adopt(Scene scene, const std::string& name) {
    session_.open(std::move(scene));
    inputFiles_.clear();
    belongTo("");
    source_ = name;
}

void Files::belongTo(const fs::path& file) {
    source_ = file_ = file.empty() ? file : fs::absolute(file);
    if (!file_.empty() && std::ranges::count(inputFiles_, file_) == 0) inputFiles_.push_back(file_);
    watch_ = edit::FileWatch(file_);
    viewOnDisk_ = session_.camera.chosenView();
}

void Files::openNew() {
    leave([this] { adopt(edit::newScene(), "untitled"); });
}

void Files::openBundled(const std::string& name) {
    leave([this, name] { adopt(bundledScene(name), name); });
}

void Files::open(const fs::path& file) {
    leave([this, file] { read(file); });
}

void Files::chooseAndOpen() {
    dialog_.ask({"Open a scene", "Open", pathWith("").parent_path() / "", {".json", ".png"}},
                [this](const fs::path& file) { open(file); });
}

void Files::read(const fs::path& file, const ReadOptions& options) {
    try {
        adopt(readScene(file, options), file);
    } catch (const InputError& error) {
        Question question{"This file cannot be opened", error.what()};
        if (opensWithoutUnsupported(file)) {
            question.answers = {
                {"Open without such objects", [this, file] { read(file, {.skipUnsupported = true}); }},
                {"Cancel"}};
        }
        session_.questions.push_back(question);
    }
}

void Files::save(const Then& then) {
    if (file_.empty()) return saveAs(then);
    if (!watch_.hasNews()) return saveTo(file_, then);
    session_.questions.push_back({"The file has changed on disk",
                                  fmt::format("Saving will replace those changes to {}.", file_.string()),
                                  {{"Save", [this, then] { saveTo(file_, then); }}, {"Cancel"}}});
}

void Files::saveAs(const Then& then) {
    const bool imported = file_.empty() && source_.extension() == ".json";
    dialog_.ask({"Save the scene", "Save", pathWith(imported ? "-cellray.json" : ".json"), {".json"}, true},
                [this, then](const fs::path& file) { saveTo(file, then); });
}

void Files::saveTo(const fs::path& file, const Then& then) {
    const edit::Loss loss = edit::lossInReplacing(file, session_.scene());
    if (loss == edit::Loss::nothing) return write(file, then);
    session_.questions.push_back(
        {describeLoss(loss),
         fmt::format("{} will be kept as it is now in a .bak file beside it.", file.filename().string()),
         {{"Save", [this, file, then] { write(file, then); }},
          {"Save as...", [this, then] { saveAs(then); }},
          {"Cancel"}}});
}

void Files::write(const fs::path& file, const Then& then) {
    try {
        const auto copy = edit::save(session_.sceneWithView(), file);
        session_.document.markSaved();
        belongTo(file);
        session_.tell("Saved " + file.string() + (copy ? ", and kept " + copy->filename().string() : ""));
    } catch (const std::runtime_error& error) {
        session_.questions.push_back({"The scene was not saved",
                                      error.what(),
                                      {{"Save as...", [this, then] { saveAs(then); }}, {"Cancel"}}});
        return;
    }
    if (then) then();
}

void Files::leave(const Then& then) {
    session_.document.commit();
    if (!session_.document.unsaved()) return then();
    session_.questions.push_back(
        {"Save the changes?",
         fmt::format("{} has changes that are not saved.", source_.filename().string()),
         {{"Save", [this, then] { save(then); }}, {"Discard", then}, {"Cancel"}}});
}

void Files::close() {
    if (recovery_) recovery_->discard();
    recovery_.reset();
    keptRevision_ = 0;
}

void Files::offerRecovery() {
    // Answers have to be copyable.
    const auto found =
        std::make_shared<std::unique_ptr<edit::Recovery>>(edit::Recovery::findAbandoned(edit::stateFolder()));
    if (!*found) return;
    const fs::path original = (*found)->originalFile();
    const auto discard = [this, found] {
        (*found)->discard();
        offerRecovery();
    };
    session_.questions.push_back(
        {"Restore unsaved work?",
         fmt::format("cellray ended before {} was saved.",
                     original.empty() ? "a new scene" : original.string()),
         {{"Restore", [this, found] { restore(std::move(*found)); }}, {"Discard", discard}, {"Later"}}});
}

void Files::restore(std::unique_ptr<edit::Recovery> found) {
    try {
        adopt(found->restoreScene(), "restored");
    } catch (const InputError& error) {
        session_.questions.push_back({"The work cannot be restored", error.what()});
        return;
    }
    if (const fs::path original = found->originalFile(); !original.empty()) belongTo(original);
    session_.document.markUnsaved();
    close();
    recovery_ = std::move(found);
}

bool Files::keepUp() {
    keepCopy();
    if (now() < nextLook_ || !session_.questions.empty() || dialog_.isOpen()) return false;
    nextLook_ = now() + kLookEvery;
    if (!watch_.settledChange()) return false;
    reload();
    return true;
}

void Files::reload() {
    Scene changed;
    try {
        changed = readScene(file_).scene;
    } catch (const InputError& error) {
        return session_.warn(fmt::format("Not reloaded: {}", error.what()));
    }
    const auto take = [this, changed] {
        session_.document.commit();
        session_.change([&](Scene& scene) { scene = changed; });
        session_.document.markSaved();
        if (std::exchange(viewOnDisk_, changed.view) != changed.view) session_.camera.reset(changed);
        session_.tell("Reloaded " + file_.filename().string());
    };
    if (!session_.document.unsaved()) return take();
    session_.questions.push_back(
        {"The file has changed on disk",
         fmt::format("{} also has unsaved changes here. Undo takes a reload back.", file_.filename().string()),
         {{"Reload", take}, {"Keep mine", [this] { session_.document.markUnsaved(); }}}});
}

void Files::keepCopy() {
    if (!session_.document.unsaved()) return close();
    const double began = now();
    if (began < nextCopy_ || keptRevision_ == session_.document.revision()) return;
    keptRevision_ = session_.document.revision();
    try {
        if (!recovery_) recovery_ = edit::Recovery::start(edit::stateFolder());
        recovery_->keep(session_.sceneWithView(), file_);
    } catch (const RunError& error) {
        session_.warn(error.what());
    }
    // A large scene is copied less often, so that it takes a twentieth of the time at most.
    nextCopy_ = now() + 20 * (now() - began);
}

std::string Files::title() const {
    return fmt::format("{}{} - cellray", source_.filename().string(), session_.document.unsaved() ? "*" : "");
}

fs::path Files::pathWith(const std::string& ending) const {
    std::error_code ignored;
    return fs::absolute(source_, ignored).replace_extension() += ending;
}

}  // namespace cellray::editor
