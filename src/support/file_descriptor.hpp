#pragma once

#include <unistd.h>

#include <utility>

namespace cellray {

/// Owns a POSIX file descriptor. -1 is none.
class FileDescriptor {
public:
    explicit FileDescriptor(int number = -1) : number_(number) {}
    FileDescriptor(const FileDescriptor&) = delete;
    FileDescriptor& operator=(const FileDescriptor&) = delete;
    ~FileDescriptor() { reset(); }

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] bool isOpen() const { return number_ >= 0; }

    /// Takes `number` in place of the current descriptor. Returns false, with errno set, if close() failed.
    bool reset(int number = -1) {
        const int previous = std::exchange(number_, number);
        return previous < 0 || ::close(previous) == 0;
    }

private:
    int number_;
};

}  // namespace cellray
