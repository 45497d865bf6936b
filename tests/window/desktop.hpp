// A display of the tests' own, with the real program on it and xdotool for hands.
#pragma once

#include <X11/XWDFile.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

#include "output/sandbox.hpp"
#include "scene/support.hpp"

namespace cellray {

using test::contentsOf;
using Words = std::vector<std::string>;

/// The limit only ends a test that has already failed.
inline bool eventually(const std::function<bool()>& holds) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// A program that writes all its output to one file, and does not outlive this object or this process.
class Process {
public:
    Process(Words words, std::filesystem::path log) : log_(std::move(log)) {
        std::vector<char*> arguments;
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        const int output = open(log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        id_ = fork();
        if (id_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            dup2(output, STDOUT_FILENO);
            dup2(output, STDERR_FILENO);
            execvp(arguments[0], arguments.data());
            _exit(127);
        }
        close(output);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { stop(SIGTERM); }

    void stop(int signal) {
        if (id_ > 0 && kill(id_, signal) == 0) waitpid(std::exchange(id_, 0), nullptr, 0);
    }

    /// -1 if it does not end by itself.
    int exitStatus() {
        int status = 0;
        if (id_ <= 0 || !eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) return -1;
        id_ = 0;
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string output() const { return contentsOf(log_); }

private:
    std::filesystem::path log_;
    pid_t id_ = 0;
};

/// Three bytes a pixel, top row first.
using Pixels = std::vector<unsigned char>;

class Desktop : public testing::Test {
protected:
    static constexpr int kWidth = 800;
    static constexpr int kHeight = 600;

    void SetUp() override {
        server_.emplace(Words{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp",
                              "-noreset", "-nocursor", "-fbdir", folder.path},
                        folder.path / "server.log");
        // The number is a line of its own among any warnings.
        ASSERT_TRUE(eventually([&] {
            std::istringstream lines(server_->output());
            for (std::string line; std::getline(lines, line) && !lines.eof();) {
                if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos) display_ = line;
            }
            return !display_.empty();
        })) << "Xvfb did not start: "
            << server_->output();
    }

    /// The words to run a program on this display, in the scratch folder, with its state there too.
    [[nodiscard]] Words command(const Words& words) const {
        Words all{"env",
                  "-C",
                  folder.path,
                  "-u",
                  "WAYLAND_DISPLAY",
                  "DISPLAY=:" + display_,
                  "XDG_STATE_HOME=" + (folder.path / "state").string()};
        all.insert(all.end(), words.begin(), words.end());
        return all;
    }

    /// Runs xdotool with words that are parted by spaces.
    std::string hands(const std::string& script) const {
        Words words{"xdotool"};
        std::istringstream stream(script);
        for (std::string word; stream >> word;) words.push_back(word);
        Process process(command(words), folder.path / "hands.log");
        EXPECT_NE(process.exitStatus(), 127) << "xdotool is missing";
        return process.output();
    }

    void launch(const Words& words) {
        program.emplace(command(words), folder.path / "program.log");
        ASSERT_TRUE(eventually([&] { return title().ends_with(" - cellray\n"); })) << program->output();
        hands("search --name cellray windowfocus mousemove 1 1");
    }

    [[nodiscard]] std::string title() const {
        return hands("search --onlyvisible --name cellray getwindowname");
    }

    [[nodiscard]] bool becomesUnsaved(bool unsaved) const {
        return eventually([&] { return title().contains('*') == unsaved; });
    }

    /// Xvfb keeps its screen in a file, as X window dump.
    [[nodiscard]] Pixels screen() const {
        const std::string dump = contentsOf(folder.path / "Xvfb_screen0");
        XWDFileHeader header{};
        std::memcpy(&header, dump.data(), sz_XWDheader);
        const std::size_t start = ntohl(header.header_size) + std::size_t{ntohl(header.ncolors)} * sz_XWDColor;
        Pixels pixels;
        for (std::size_t at = start; at + 4 <= dump.size(); at += 4) {
            for (const int channel : {2, 1, 0}) pixels.push_back(dump[at + channel]);
        }
        return pixels;
    }

    ScratchFolder folder;

private:
    std::optional<Process> server_;
    std::string display_;

protected:
    std::optional<Process> program;  ///< Last, so that it ends before its display does.
};

}  // namespace cellray
