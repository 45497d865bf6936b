#pragma once

#include <cellray/cellray.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/values.hpp"

namespace cellray::cli {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2 };

/// The options that replace a reopened PNG's settings. Each is none unless it was given.
struct ImageOverrides {
    std::optional<ImageSize> size;
    std::optional<double> stops;
    std::optional<Theme> theme;
    std::optional<bool> geometry;
    std::optional<bool> transparent;
    std::optional<double> fps;
};

/// What the command line asks for. Each command reads only its own fields.
struct Arguments {
    ExitStatus (*command)(const Arguments&) = nullptr;  ///< None once help or the version has been shown.

    std::string scene;
    ReadOptions reading;
    std::string output;  ///< Empty is standard output.

    double time = 0;
    bool timeIsGiven = false;
    std::optional<double> step;
    std::optional<std::uint64_t> rays;
    std::optional<std::uint32_t> bounces;
    std::optional<Backend> backend;
    int threads = 0;

    ExportOptions picture;  ///< Without the fields of `overrides`.
    ImageOverrides overrides;
    RayRange selectedRays;

    std::vector<std::string> scenesToVerify;
    std::uint64_t randomScenes = 0;
    std::uint64_t seed = 1;
    std::string report;
    std::string otherReport;
};

/// Throws InputError.
Arguments parseArguments(int count, const char* const* words);

}  // namespace cellray::cli
