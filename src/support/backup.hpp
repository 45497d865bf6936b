#pragma once

#include <filesystem>

namespace cellray {

/// Copies `file`, with its owner and mode, to the first unused name of FILE.bak, FILE.2.bak, ... and returns
/// that path. The copy is on disk on return, so `file` can then be replaced. Throws RunError.
std::filesystem::path createBackup(const std::filesystem::path& file);

}  // namespace cellray
