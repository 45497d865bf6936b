#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <utility>

#include "support/huge_pages.hpp"

namespace cellray {

/// A large array that starts as zeros, and whose pages are not paid for until they are used.
template <class T>
class Pages {
public:
    Pages() = default;
    Pages(Pages&& other) noexcept
        : data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
    Pages& operator=(Pages&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Pages() {
        if (data_ != nullptr) munmap(data_, bytes_);
    }

    /// Makes room for at least that many. Growing gives a new array of zeros.
    void reserve(std::size_t count) {
        if (count * sizeof(T) <= bytes_) return;
        *this = Pages();
        const std::size_t bytes = (count * sizeof(T) + kHugePage - 1) / kHugePage * kHugePage;
        void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED) throw std::bad_alloc();
        preferHugePages(pages, bytes);
        data_ = static_cast<T*>(pages);
        bytes_ = bytes;
    }

    [[nodiscard]] T* data() const { return data_; }

private:
    T* data_ = nullptr;
    std::size_t bytes_ = 0;
};

}  // namespace cellray
