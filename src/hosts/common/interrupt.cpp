#include "hosts/common/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <map>
#include <thread>
#include <utility>

#include "hosts/common/clock.hpp"
#include "hosts/common/console.hpp"

namespace wm {
namespace {

// Long enough that a double Ctrl-C, or one signal sent to both a process and its group, counts once.
constexpr double seconds_to_finish = 3.0;

struct InterruptState {
    std::recursive_mutex mutex;
    std::map<std::uint64_t, std::function<void()>, std::greater<>> undo;  // the newest first
    std::uint64_t last_id = 0;
    bool as_requests = false;
    std::atomic<bool> requested = false;
};

// Never destroyed, since its thread runs until the process is gone.
InterruptState& watch() {
    static auto* const the_watch = new InterruptState;
    return *the_watch;
}

void wait_for(sigset_t signals) {
    double deadline = 0.0;
    for (int number = 0; sigwait(&signals, &number) == 0;) {
        const auto hold = hold_interrupts();
        if (watch().as_requests) {
            if (!watch().requested.exchange(true)) deadline = seconds_now() + seconds_to_finish;
            if (seconds_now() < deadline) continue;
        }
        undo_everything();
        std::_Exit(report(failure("interrupted; no file was changed")));
    }
}

}  // namespace

void undo_everything() {
    const auto hold = hold_interrupts();
    for (const auto& entry : watch().undo) entry.second();
    watch().undo.clear();
}

void watch_for_interrupts() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    struct sigaction hang_up {};
    sigaction(SIGHUP, nullptr, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup must keep working
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread(wait_for, signals).detach();

    // Xlib calls exit() when its server goes away.
    std::atexit(undo_everything);
}

void unblock_interrupts() {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

std::unique_lock<std::recursive_mutex> hold_interrupts() { return std::unique_lock(watch().mutex); }

void treat_interrupts_as_requests() {
    const auto hold = hold_interrupts();
    watch().as_requests = true;
}

bool finish_requested() { return watch().requested; }

Undo::Undo(std::function<void()> action) {
    const auto hold = hold_interrupts();
    id_ = ++watch().last_id;
    watch().undo.emplace(id_, std::move(action));
}

Undo::Undo(Undo&& other) noexcept : id_(std::exchange(other.id_, 0)) {}

Undo& Undo::operator=(Undo&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
}

Undo::~Undo() {
    const auto hold = hold_interrupts();
    if (const auto entry = watch().undo.extract(id_)) entry.mapped()();
}

void Undo::dismiss() {
    const auto hold = hold_interrupts();
    watch().undo.erase(std::exchange(id_, 0));
}

}  // namespace wm
