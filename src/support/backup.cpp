#include "support/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>

#include "support/file_attributes.hpp"
#include "support/output_file.hpp"

namespace cellray {
namespace {

namespace fs = std::filesystem;

/// Returns 0 or an errno value.
int finishBackup(const fs::path& file, const fs::path& backup) {
    const FileDescriptor contents(::open(backup.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
    if (!contents.isOpen()) return errno;
    copyFileAttributes(file, contents.get());
    if (::fsync(contents.get()) != 0) return errno;
    // The name is part of the directory. Some directories cannot be opened, or synced (EINVAL).
    const FileDescriptor directory(::open(fs::absolute(backup).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    return directory.isOpen() && ::fsync(directory.get()) != 0 && errno != EINVAL ? errno : 0;
}

}  // namespace

fs::path createBackup(const fs::path& file) {
    for (int number = 1;; ++number) {
        fs::path backup = file.string() + (number == 1 ? ".bak" : fmt::format(".{}.bak", number));
        std::error_code error;
        if (fs::exists(fs::symlink_status(backup, error))) continue;
        const int errorNumber = fs::copy_file(file, backup, error) ? finishBackup(file, backup) : error.value();
        if (errorNumber == 0) return backup;
        if (errorNumber == EEXIST) continue;
        fs::remove(backup, error);
        throwWriteError(backup, errorNumber);
    }
}

}  // namespace cellray
