#include "edit/document.hpp"

#include <atomic>
#include <utility>

namespace cellray::edit {
namespace {

std::uint64_t nextRevision() {
    static std::atomic<std::uint64_t> count{0};
    return ++count;
}

}  // namespace

Document::Document(Scene scene) : scene_(std::move(scene)), committed_(scene_), revision_(nextRevision()) {
    validate(scene_);
}

void Document::change(const std::function<void(Scene&)>& action) {
    draft_ = scene_;
    action(draft_);
    if (draft_ == scene_) {
        scene_.cells.image = committed_.cells.image = draft_.cells.image;  // operator== ignores it.
        return;
    }
    validate(draft_);
    std::swap(scene_, draft_);
    pending_ = true;
    revision_ = nextRevision();
}

void Document::commit() {
    if (!std::exchange(pending_, false) || scene_ == committed_) return;
    if (savedAt_ > done_) savedAt_.reset();
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(done_), steps_.end());
    steps_.push_back({Edit(committed_, scene_), Edit(scene_, committed_)});
    steps_[done_++].forward.applyTo(committed_);
}

void Document::cancel() {
    if (!std::exchange(pending_, false)) return;
    scene_ = committed_;
    revision_ = nextRevision();
}

void Document::undo() {
    commit();
    if (canUndo()) apply(steps_[--done_].back);
}

void Document::redo() {
    commit();
    if (canRedo()) apply(steps_[done_++].forward);
}

void Document::markSaved() {
    commit();
    savedAt_ = done_;
}

void Document::apply(const Edit& edit) {
    edit.applyTo(scene_);
    edit.applyTo(committed_);
    revision_ = nextRevision();
}

}  // namespace cellray::edit
