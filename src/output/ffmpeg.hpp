#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/file_descriptor.hpp"

namespace cellray {

/// The `ffmpeg` program, fed through its standard input. A failure is a RunError with what ffmpeg said.
class Ffmpeg {
public:
    /// `outputDescriptor` becomes its standard output.
    Ffmpeg(std::vector<std::string> arguments, int outputDescriptor);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    /// Kills it unless it has finished.
    ~Ffmpeg();

    void write(std::string_view bytes);
    /// Ends its input and waits for it.
    void finish();

private:
    FileDescriptor input_;
    FileDescriptor messages_;
    pid_t process_ = 0;
};

}  // namespace cellray
