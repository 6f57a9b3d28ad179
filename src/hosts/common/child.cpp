#include "hosts/common/child.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "hosts/common/console.hpp"
#include "platform/owned.hpp"

namespace wm {
namespace {

// Runs in the new process, before exec. The child gets a process group of its own, because otherwise Ctrl-C could kill
// it before we notice the interrupt, and we would report that the child had failed.
void prepare(void* stop_signal) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, GPOINTER_TO_INT(stop_signal));
    unblock_interrupts();
}

}  // namespace

Result<Child> Child::start(const std::vector<std::string>& arguments, const ChildOptions& options) {
    Child child;
    child.name_ = arguments.front() == own_program ? "wordmatter" : arguments.front();
    child.stop_signal_ = options.stop_signal;

    std::vector<const char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), &std::string::c_str);
    std::vector<int> places(options.inherited.size());
    std::iota(places.begin(), places.end(), 3);

    // Standard error is collected in a file in memory. A pipe that nobody reads would fill up and block the child.
    if (options.errors == ChildOptions::unused) {
        child.kept_errors_ = Descriptor(memfd_create("errors", MFD_CLOEXEC));
        if (!child.kept_errors_) return system_failure(child.name_, "start", errno);
    }
    const std::array streams{options.input, options.output,
                             child.kept_errors_ ? child.kept_errors_.number() : options.errors};
    std::array pipes{-1, -1, -1};
    const auto lent = [&](int stream) { return std::max(streams[stream], -1); };
    const auto pipe = [&](int stream) { return streams[stream] == ChildOptions::piped ? &pipes[stream] : nullptr; };
    const int flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                      (options.output == ChildOptions::unused ? G_SPAWN_STDOUT_TO_DEV_NULL : 0);

    const auto hold = hold_interrupts();
    GError* refusal = nullptr;
    g_spawn_async_with_pipes_and_fds(nullptr, words.data(), nullptr, static_cast<GSpawnFlags>(flags), prepare,
                                     GINT_TO_POINTER(options.stop_signal), lent(0), lent(1), lent(2),
                                     options.inherited.data(), places.data(), places.size(), &child.process_, pipe(0),
                                     pipe(1), pipe(2), &refusal);
    if (const Owned<GError, g_error_free> error{refusal}) {
        if (error->code != G_SPAWN_ERROR_NOENT) return failure(error->message);
        return failure(fmt::format("the {} program is needed, and is not on the PATH; install it", child.name_));
    }
    child.end_ = Undo([process = child.process_, signal = options.stop_signal] {
        kill(-process, signal);
        waitpid(process, nullptr, 0);
    });
    child.input = Descriptor(pipes[0]);
    child.output = Descriptor(pipes[1]);
    child.errors = Descriptor(pipes[2]);
    return child;
}

Status Child::finish() {
    check(process_ != 0, "a child finishes once");
    input.close();
    // Wait without reaping the child, and reap it only once interrupts are held. Reaping frees its process id, and an
    // interrupt must not then signal another process that has been given that id.
    siginfo_t ended;
    waitid(P_PID, static_cast<id_t>(process_), &ended, WEXITED | WNOWAIT);
    const auto hold = hold_interrupts();
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    end_.dismiss();

    if (status == 0) return {};
    if (WIFSIGNALED(status)) {
        return failure(fmt::format("{} was ended by a signal: {}", name_, strsignal(WTERMSIG(status))));
    }
    const std::string words = said();
    if (words.empty()) return failure(fmt::format("{} stopped early, with status {}", name_, WEXITSTATUS(status)));
    // The first line of standard error usually gives the cause, and the later ones only its consequences.
    return failure(fmt::format("{} failed: {}", name_, words.substr(0, words.find('\n'))));
}

void Child::stop() const {
    const auto hold = hold_interrupts();
    if (process_ != 0) kill(-process_, stop_signal_);
}

std::string Child::said() const {
    std::string words(16384, '\0');
    words.resize(std::max<ssize_t>(0, pread(kept_errors_.number(), words.data(), words.size(), 0)));
    return words;
}

}  // namespace wm
