// Whole-buffer compression in the zlib format (RFC 1950).
#pragma once

#include <string>
#include <string_view>

namespace cellray {

std::string compressZlib(std::string_view bytes);

/// Throws InputError if the stream is invalid, its Adler-32 is wrong, or the result exceeds `maxSize` bytes.
std::string decompressZlib(std::string_view stream, std::size_t maxSize);

}  // namespace cellray
