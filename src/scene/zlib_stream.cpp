#include "scene/zlib_stream.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <cellray/error.hpp>
#include <memory>
#include <new>

namespace cellray {

std::string compressZlib(std::string_view bytes) {
    constexpr int kLevel = 6;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    std::string stream(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    stream.resize(
        libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(), stream.size()));
    stream.shrink_to_fit();
    return stream;
}

std::string decompressZlib(std::string_view stream, std::size_t maxSize) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    // The stream does not record its decompressed size, and libdeflate cannot resume into a larger buffer.
    for (std::size_t capacity = 8 * stream.size() + 1;; capacity *= 2) {
        std::string bytes(std::min(capacity, maxSize), '\0');
        std::size_t size = 0;
        const libdeflate_result result = libdeflate_zlib_decompress(
            decompressor.get(), stream.data(), stream.size(), bytes.data(), bytes.size(), &size);
        if (result == LIBDEFLATE_SUCCESS) {
            bytes.resize(size);
            return bytes;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
            throw InputError("the zlib stream is invalid or has a wrong Adler-32");
        }
        if (capacity >= maxSize) {
            throw InputError(fmt::format("the zlib stream inflates past the limit of {} bytes", maxSize));
        }
    }
}

}  // namespace cellray
