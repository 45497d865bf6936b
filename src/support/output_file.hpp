#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "support/file_descriptor.hpp"

namespace cellray {

/// Throws InputError if writing `output` would modify one of `inputs`, under any name or link.
void rejectOverwrite(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output);

/// Whether `path` is empty, or names a device, a pipe or an open descriptor such as /dev/stdout.
bool isStream(const std::filesystem::path& path);

/// Throws the RunError for a failure to write `file`.
[[noreturn]] void throwWriteError(const std::filesystem::path& file, int errorNumber);

/// A file that replaces its target only once it is complete. Construct it before long work, so that an
/// unwritable path is found at once. A symbolic link is followed, and the target's owner and mode are kept.
/// Until `commit` the file has no name, so a killed process leaves nothing; on a file system without O_TMPFILE
/// it is `.cellray-*`. A device or pipe, such as /dev/stdout, is written directly. Every failure is a RunError.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Without `commit`, removes what was written and leaves the target as it was.
    ~OutputFile();

    /// Unbuffered: pass large pieces.
    void write(std::string_view bytes);
    /// For pieces that come out of order. A pipe cannot take them.
    void writeAt(std::uint64_t offset, std::string_view bytes);
    /// Finds a full disk now, where the file system allows it.
    void reserve(std::uint64_t bytes);
    void commit();

    /// For a child process to write to, until `commit`.
    [[nodiscard]] int getDescriptor() const { return descriptor_.get(); }

private:
    void openTemporary();
    /// Returns a new path beside the target, registered for removal on failure.
    const char* registerTemporaryPath();
    /// Gives the O_TMPFILE file a name. Returns false, with errno set, on failure.
    [[nodiscard]] bool linkAs(const char* path) const;
    [[noreturn]] void fail(int error) const { throwWriteError(name_, error); }

    std::filesystem::path name_;      ///< As the user gave it.
    std::filesystem::path replaces_;  ///< Empty when writing directly.
    FileDescriptor descriptor_;
    struct UnfinishedFile* unfinished_ = nullptr;  ///< Null unless the file has a temporary name.
};

/// Removes every OutputFile that is not committed. It is safe to call from a signal handler.
void removeUnfinishedFiles() noexcept;

/// Makes SIGINT, SIGTERM, SIGHUP and SIGPIPE call removeUnfinishedFiles before they end the program.
/// Signals that are being ignored stay so.
void removeUnfinishedFilesOnSignals();

}  // namespace cellray
