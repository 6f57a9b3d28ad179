#include "hosts/export/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>

#include "hosts/common/console.hpp"

namespace wm {
namespace {

struct Pipe {
    Descriptor from;
    Descriptor to;
};

Pipe make_pipe(int flags) {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC | flags) != 0) return {};
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// Gives 0 or an errno. `streams` become the child's standard input, output and error.
int spawn(pid_t& process, std::vector<std::string>& arguments, const std::array<int, 3>& streams) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < 3; ++number) posix_spawn_file_actions_adddup2(&actions, streams[number], number);

    // A group of its own keeps Ctrl-C from reaching it first, which would look like its failure.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    const int code = posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

}  // namespace

Result<Ffmpeg> Ffmpeg::start(std::vector<std::string> arguments, int output, const std::string& file_name) {
    // Without -xerror it exits with 0 when the disk fills at the end.
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror"});

    Pipe input = make_pipe(0);
    Pipe errors = make_pipe(O_NONBLOCK);  // read only at the end, so a flood must be dropped rather than block it
    if (!input.to || !errors.to) return system_failure(file_name, "start ffmpeg", errno);
    fcntl(input.to.number(), F_SETPIPE_SZ, 1 << 20);

    Ffmpeg ffmpeg;
    const auto hold = hold_interrupts();
    const int code = spawn(ffmpeg.process_, arguments, {input.from.number(), output, errors.to.number()});
    if (code == ENOENT) {
        return failure(file_name + ": video needs the ffmpeg program, which is not on the PATH; install it, or write " +
                       "frames/%04d.png");
    }
    if (code != 0) return system_failure(file_name, "start ffmpeg", code);
    ffmpeg.kill_ = Undo([process = ffmpeg.process_] {
        kill(-process, SIGKILL);
        waitpid(process, nullptr, 0);
    });
    ffmpeg.file_name_ = file_name;
    ffmpeg.input_ = std::move(input.to);
    ffmpeg.errors_ = std::move(errors.from);
    return ffmpeg;
}

Status Ffmpeg::write(std::string_view bytes) {
    if (input_.write(bytes) == 0) return {};
    return complaint(wait());
}

Status Ffmpeg::finish() {
    const int status = wait();
    if (status == 0) return {};
    return complaint(status);
}

int Ffmpeg::wait() {
    input_.close();
    // It is reaped only once interrupts are held, so that its id cannot be killed after it has passed to another.
    siginfo_t ended;
    waitid(P_PID, static_cast<id_t>(process_), &ended, WEXITED | WNOWAIT);
    const auto hold = hold_interrupts();
    int status = 0;
    waitpid(process_, &status, 0);
    kill_.dismiss();
    return status;
}

// Its first line gives the cause, and the rest the consequences.
Error Ffmpeg::complaint(int status) {
    if (WIFSIGNALED(status)) {
        return failure(fmt::format("{}: ffmpeg was ended by a signal: {}", file_name_, strsignal(WTERMSIG(status))));
    }
    std::array<char, 400> said{};
    const ssize_t length = read(errors_.number(), said.data(), said.size() - 1);
    if (length <= 0) {
        return failure(fmt::format("{}: ffmpeg stopped early, with status {}", file_name_, WEXITSTATUS(status)));
    }
    const std::string_view words(said.data());
    return failure(fmt::format("{}: ffmpeg failed: {}", file_name_, words.substr(0, words.find('\n'))));
}

}  // namespace wm
