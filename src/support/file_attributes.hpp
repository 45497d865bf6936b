#pragma once

#include <filesystem>

namespace cellray {

/// Gives the open file `descriptor` the owner, group, mode and access control list of `source`, as far as the
/// process's privileges and the file system allow.
void copyFileAttributes(const std::filesystem::path& source, int descriptor);

}  // namespace cellray
