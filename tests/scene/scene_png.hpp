#pragma once

#include <string>

#include "scene/png_chunk.hpp"

namespace cellray {

/// A PNG signature and the uncompressed scene chunk that version 0.1 writes.
inline std::string makeScenePng(const std::string& sceneText) {
    using namespace std::literals;
    return std::string(kPngSignature) + pngChunk("iTXtcellray\0\0\0\0\0"s + sceneText) + pngChunk("IEND");
}

}  // namespace cellray
