#include "support/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cellray/error.hpp>
#include <cerrno>
#include <climits>
#include <csignal>
#include <mutex>
#include <optional>
#include <random>
#include <utility>

#include "support/file_attributes.hpp"

namespace cellray {

namespace fs = std::filesystem;

/// Entries are reused and never freed, so that a signal handler can walk them without a lock.
struct UnfinishedFile {
    std::atomic<bool> inUse = false;
    std::array<char, PATH_MAX> path{};
    UnfinishedFile* next = nullptr;
};

namespace {

std::atomic<UnfinishedFile*> firstUnfinished = nullptr;

UnfinishedFile* noteUnfinished(const fs::path& file) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    UnfinishedFile* entry = firstUnfinished;
    while (entry != nullptr && entry->inUse) entry = entry->next;
    if (entry == nullptr) firstUnfinished = entry = new UnfinishedFile{.next = firstUnfinished};
    entry->path.at(file.native().copy(entry->path.data(), PATH_MAX - 1)) = '\0';
    entry->inUse = true;
    return entry;
}

/// The file at the end of any links, which need not exist. None if they lead to an open descriptor: behind
/// /dev/stdout may be a plain file that the shell holds open.
std::optional<fs::path> followLinks(fs::path file) {
    std::error_code error;
    while (fs::is_symlink(file, error)) {
        const fs::path folder = fs::canonical(file.parent_path(), error);
        if (folder.native().starts_with("/proc/")) return std::nullopt;
        file = folder / fs::read_symlink(file, error);
    }
    return file;
}

std::string getProcPath(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

void rejectOverwrite(std::span<const fs::path> inputs, const fs::path& output) {
    for (const fs::path& input : inputs) {
        std::error_code error;
        if (!fs::is_regular_file(input, error) || !fs::equivalent(input, output, error)) continue;
        const bool sameName = input.filename() == output.filename();
        throw InputError(fmt::format("{} is an input{} and would be overwritten; choose another output path",
                                     output.string(), sameName ? "" : fmt::format(" ({})", input.string())));
    }
}

bool isStream(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    // An unknown status includes a loop of links, which followLinks() would never leave.
    if (!fs::status_known(status)) return false;
    return path.empty() || fs::is_other(status) || !followLinks(fs::absolute(path));
}

void throwWriteError(const fs::path& file, int errorNumber) {
    throw RunError(
        fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(errorNumber)));
}

OutputFile::OutputFile(fs::path target) : name_(std::move(target)) {
    struct stat earlier {};
    const bool exists = ::stat(name_.c_str(), &earlier) == 0;
    if (!exists && (errno != ENOENT || !name_.has_filename())) fail(errno);
    if (S_ISDIR(earlier.st_mode)) fail(EISDIR);
    if (isStream(name_)) {
        descriptor_.reset(::open(name_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        if (!descriptor_.isOpen()) fail(errno);
        return;
    }
    // Renaming would replace even a file that its owner has made read-only.
    if (exists && ::access(name_.c_str(), W_OK) != 0) fail(errno);
    replaces_ = followLinks(fs::absolute(name_)).value_or(name_);
    openTemporary();
    if (exists) copyFileAttributes(replaces_, descriptor_.get());
}

OutputFile::~OutputFile() {
    descriptor_.reset();
    if (unfinished_ == nullptr) return;
    ::unlink(unfinished_->path.data());
    unfinished_->inUse = false;
}

void OutputFile::openTemporary() {
    descriptor_.reset(::open(replaces_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE));
    // linkAs() needs /proc, which a chroot may lack.
    if (descriptor_.isOpen() && ::access(getProcPath(descriptor_.get()).c_str(), F_OK) == 0) return;
    descriptor_.reset();
    descriptor_.reset(::open(registerTemporaryPath(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
    if (descriptor_.isOpen()) return;
    unfinished_->inUse = false;
    fail(errno);
}

const char* OutputFile::registerTemporaryPath() {
    std::random_device random;
    unfinished_ =
        noteUnfinished(replaces_.parent_path() / fmt::format(".cellray-{:08x}{:08x}", random(), random()));
    return unfinished_->path.data();
}

bool OutputFile::linkAs(const char* path) const {
    return ::linkat(AT_FDCWD, getProcPath(descriptor_.get()).c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail(errno);
        if (written > 0) bytes.remove_prefix(written);
    }
}

void OutputFile::writeAt(std::uint64_t offset, std::string_view bytes) {
    if (::lseek(descriptor_.get(), static_cast<off_t>(offset), SEEK_SET) < 0) fail(errno);
    write(bytes);
}

void OutputFile::reserve(std::uint64_t bytes) {
    const bool refused = ::fallocate(descriptor_.get(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes)) != 0;
    if (refused && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) fail(errno);
}

void OutputFile::commit() {
    // Only an earlier file can be lost to a power cut, so only then is the disk waited for.
    if (::access(replaces_.c_str(), F_OK) == 0 && ::fsync(descriptor_.get()) != 0) fail(errno);
    const bool isUnnamed = !replaces_.empty() && unfinished_ == nullptr;
    // linkat() cannot replace a file, so an existing target takes a temporary name and a rename.
    if (isUnnamed && !linkAs(replaces_.c_str()) && (errno != EEXIST || !linkAs(registerTemporaryPath()))) {
        fail(errno);
    }
    if (!descriptor_.reset()) fail(errno);
    if (unfinished_ == nullptr) return;
    if (::rename(unfinished_->path.data(), replaces_.c_str()) != 0) fail(errno);
    std::exchange(unfinished_, nullptr)->inUse = false;
}

void removeUnfinishedFiles() noexcept {
    for (const UnfinishedFile* entry = firstUnfinished; entry != nullptr; entry = entry->next) {
        if (entry->inUse) ::unlink(entry->path.data());
    }
}

void removeUnfinishedFilesOnSignals() {
    const auto handler = [](int number) {
        removeUnfinishedFiles();
        std::signal(number, SIG_DFL);
        std::raise(number);
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
    }
}

}  // namespace cellray
