#include "scene/png_chunk.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <cellray/error.hpp>
#include <cstdint>

#include "scene/field_error.hpp"
#include "scene/zlib_stream.hpp"

namespace cellray {
namespace {

constexpr std::size_t kWord = 4;

std::string checksumOf(std::string_view bytes) {
    return bigEndian(libdeflate_crc32(0, bytes.data(), bytes.size()));
}

/// Iterates over the chunks up to IEND.
class ChunkReader {
public:
    explicit ChunkReader(std::string_view png) : remaining_(png.substr(kPngSignature.size())) {}

    /// Returns false if there is no further chunk.
    bool advance() {
        if (remaining_.size() < 3 * kWord || body_.starts_with("IEND")) return false;
        const std::size_t bodySize = kWord + readBigEndian(remaining_);
        body_ = remaining_.substr(kWord, bodySize);
        remaining_.remove_prefix(kWord + body_.size());
        storedChecksum_ = remaining_.substr(0, kWord);
        remaining_.remove_prefix(storedChecksum_.size());
        return true;
    }

    /// The current chunk's type and data.
    [[nodiscard]] std::string_view getBody() const { return body_; }

    void verifyChecksum() const {
        if (storedChecksum_ == checksumOf(body_)) return;
        throw InputError(fmt::format("chunk {} {}", quote(body_.substr(0, kWord)),
                                     storedChecksum_.size() < kWord ? "is truncated" : "has a wrong CRC"));
    }

private:
    std::string_view remaining_;
    std::string_view body_;
    std::string_view storedChecksum_;
};

}  // namespace

std::string bigEndian(std::uint32_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16), static_cast<char>(word >> 8),
            static_cast<char>(word)};
}

std::uint32_t readBigEndian(std::string_view bytes) {
    std::uint32_t word = 0;
    for (const char byte : bytes.substr(0, kWord)) word = word << 8 | static_cast<std::uint8_t>(byte);
    return word;
}

std::string pngChunk(std::string_view typeAndData) {
    return bigEndian(typeAndData.size() - kWord).append(typeAndData).append(checksumOf(typeAndData));
}

bool isPng(std::string_view bytes) { return bytes.starts_with(kPngSignature); }

std::optional<std::string_view> findPngChunk(std::string_view png, std::string_view prefix) {
    for (ChunkReader chunks(png); chunks.advance();) {
        if (!chunks.getBody().starts_with(prefix)) continue;
        chunks.verifyChecksum();
        return chunks.getBody().substr(prefix.size());
    }
    return std::nullopt;
}

void verifyPngChecksums(std::string_view png, std::size_t width, std::size_t height) {
    std::string pixelData;
    for (ChunkReader chunks(png); chunks.advance();) {
        chunks.verifyChecksum();
        if (chunks.getBody().starts_with("IDAT")) pixelData += chunks.getBody().substr(kWord);
    }
    // At most 8 bytes per pixel, and one filter byte per row of each of 7 interlace passes.
    decompressZlib(pixelData, (8 * width + 7) * height);
}

}  // namespace cellray
