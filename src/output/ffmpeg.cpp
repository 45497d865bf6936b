#include "output/ffmpeg.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cellray/error.hpp>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace cellray {
namespace {

[[noreturn]] void failToStart(int error) {
    if (error == ENOENT) {
        throw RunError(
            "video needs the ffmpeg program, which is not on the PATH. Install it (apt install ffmpeg), "
            "or write numbered PNGs with a name such as frame%04d.png");
    }
    throw RunError("cannot start ffmpeg: " + std::generic_category().message(error));
}

int waitFor(pid_t process) {
    int status = 0;
    while (::waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, int outputDescriptor)
    : messages_(::memfd_create("ffmpeg", MFD_CLOEXEC)) {
    // Unlike a pipe, a socket can be written without the risk of SIGPIPE, which would end our caller.
    std::array<int, 2> ends{};
    if (!messages_.isOpen() || ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        failToStart(errno);
    }
    input_.reset(ends[0]);
    const FileDescriptor theirs(ends[1]);

    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror"});
    std::vector<char*> list;
    list.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) list.push_back(argument.data());
    list.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, outputDescriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages_.get(), STDERR_FILENO);
    const int error = ::posix_spawnp(&process_, list[0], &actions, nullptr, list.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) failToStart(error);
}

Ffmpeg::~Ffmpeg() {
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    waitFor(process_);
}

void Ffmpeg::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent > 0) bytes.remove_prefix(sent);
        if (sent < 0 && errno != EINTR) {
            finish();
            throw RunError("ffmpeg stopped before the last frame");
        }
    }
}

void Ffmpeg::finish() {
    ::shutdown(input_.get(), SHUT_WR);
    const int status = waitFor(std::exchange(process_, 0));
    std::string said(1000, '\0');
    said.resize(std::max<ssize_t>(0, ::pread(messages_.get(), said.data(), said.size(), 0)));
    said.erase(said.find_last_not_of('\n') + 1);
    // It can exit with 0 after failing to write the end of the file, but it does say so.
    if (status == 0 && !said.contains("Error")) return;
    throw RunError(fmt::format("ffmpeg failed: {}", said.empty() ? "it gave no reason" : said));
}

}  // namespace cellray
