// The PNG container: chunks and their checksums.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cellray {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

std::string bigEndian(std::uint32_t word);

/// Decodes the first four of `bytes`.
std::uint32_t readBigEndian(std::string_view bytes);

/// Puts the length before a chunk's type and data, and the CRC after.
std::string pngChunk(std::string_view typeAndData);

bool isPng(std::string_view bytes);

/// Returns the rest of the first chunk whose type and data start with `prefix`. Throws InputError if that chunk
/// is truncated or its CRC is wrong.
std::optional<std::string_view> findPngChunk(std::string_view png, std::string_view prefix);

/// Throws InputError unless every chunk's CRC and the pixel data's Adler-32 are correct. `width` and `height`
/// are those of the image.
void verifyPngChecksums(std::string_view png, std::size_t width, std::size_t height);

}  // namespace cellray
