#include "hosts/terminal/session.hpp"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <thread>
#include <utility>

#include "hosts/common/clock.hpp"

namespace wm::terminal {
namespace {

// In seconds.
constexpr double greeting_time = 0.05;
constexpr double latest_answer = 2.0;    // the longest wait for a terminal that has never answered
constexpr double longest_silence = 5.0;  // the longest wait for one that has answered before
constexpr double most_lag = 0.1;         // how far the terminal may lag, beyond the round trip

// Switches to the alternate screen, hides the cursor, turns off wrapping, and asks for reports of the mouse and the
// focus.
constexpr std::string_view take_whole =
    "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[m\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?1004h";
constexpr std::string_view give_whole =
    "\x1b[?1004l\x1b[?1003l\x1b[?1002l\x1b[?1006l\x1b[m\x1b[?1049l\x1b[?7h\x1b[?25h";

std::atomic<bool> must_stop = false;
std::atomic<bool> was_stopped = false;

void watch_job_control() {
    std::signal(SIGTSTP, [](int) { must_stop = true; });
    std::signal(SIGCONT, [](int) { was_stopped = true; });
    std::signal(SIGQUIT, [](int) { kill(getpid(), SIGTERM); });
    // The shell may take the terminal while we are still giving it back.
    std::signal(SIGTTIN, SIG_IGN);
    std::signal(SIGTTOU, SIG_IGN);
}

void stop_until_resumed() {
    const auto handler = std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    std::signal(SIGTSTP, handler);
}

}  // namespace

Session::Session(Tty tty, bool is_inline) : tty_(std::move(tty)), is_inline_(is_inline) { watch_job_control(); }

// A background job waits here until it is in the foreground. If it let the kernel stop it instead, `kill` could not end
// it.
bool Session::enter() {
    while (!tty_.is_ours()) {
        if (finish_requested()) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    const auto hold = hold_interrupts();
    was_stopped = false;
    if (!is_raw_) tty_.note_settings();
    tty_.make_raw();
    if (std::exchange(is_raw_, true)) return true;
    restore_ = Undo([this] {
        // The first byte, CAN, cancels any escape sequence that was half sent.
        tty_.blurt("\x18\x1b\\\x1b[?2026l" + parting_);
        tty_.restore();
    });
    return true;
}

void Session::greet() {
    // No queries are sent if the user has typed ahead. Reading their answers would consume input that is meant for the
    // shell.
    if (!enter() || (is_inline_ && tty_.has_input())) return;
    ask(abilities_.queries());
    in_flight_.push_back(asked_);
    while (identities_owed_ > 0 && !tty_.is_gone() && seconds_now() < asked_ + greeting_time) {
        listen(asked_ + greeting_time - seconds_now());
    }
}

void Session::ask_for_cell() {
    if (abilities_.cell_pixels && !is_inline_ && is_raw_) ask(std::string(cell_query) + std::string(identity_query));
}

void Session::ask(std::string_view queries) {
    tty_.send(queries);
    asked_ = seconds_now();
    ++identities_owed_;
}

void Session::set_parting(std::string bytes) {
    const auto hold = hold_interrupts();
    parting_ = std::move(bytes);
}

void Session::take_screen(int rows) {
    if (!is_raw_) return;
    const bool had_screen = std::exchange(has_screen_, true);
    if (!is_inline_) {
        set_parting(std::string(give_whole));
        if (!had_screen) tty_.send(take_whole);
        return;
    }
    // Line feeds scroll where they must, so the rows are then sure to be on the screen.
    set_parting(fmt::format("\x1b[m\x1b{}\x1b[{}B\r\x1b[?7h\x1b[?25h", 8, rows));
    if (had_screen) tty_.send("\0338");
    tty_.send(fmt::format("\x1b[?25l\x1b[?7l\x1b[m\r{}\x1b[{}A\x1b{}", std::string(rows, '\n'), rows, 7));
}

void Session::leave() {
    if (!std::exchange(is_raw_, false)) return;
    if (std::exchange(has_screen_, false)) {
        tty_.send((is_inline_ ? "" : wipe_) + parting_);
        // The answer to this query arrives after the last mouse report, so it shows when all input has been read.
        expect_status();
    }
    double last_moved = seconds_now();
    while (!tty_.is_gone()) {
        const std::size_t unsent = tty_.unsent();
        const bool is_owed = tty_.is_ours() && (identities_owed_ > 0 || (answers_status_ && !in_flight_.empty()));
        const bool is_mute = last_heard_ == 0.0 && unsent == 0;
        const double deadline = is_mute ? asked_ + latest_answer : std::max(last_moved, last_heard_) + longest_silence;
        if ((unsent == 0 && !is_owed) || seconds_now() >= deadline) break;
        is_owed ? listen(deadline - seconds_now()) : static_cast<void>(tty_.wait(deadline - seconds_now(), false));
        if (tty_.unsent() < unsent) last_moved = seconds_now();
    }
    if (!is_inline_ && !answers_status_) tty_.discard_input();

    const auto hold = hold_interrupts();
    tty_.restore();
    restore_.dismiss();
    parting_.clear();
    inputs_.clear();
    in_flight_.clear();
    identities_owed_ = 0;
}

void Session::listen(double seconds) {
    if (tty_.wait(seconds)) {
        if (is_inline_ && identities_owed_ == 0) return inputs_.push_back({});
        parser_.add(tty_.read(), seconds_now());
    }
    while (std::optional<TerminalInput> input = parser_.next(seconds_now())) {
        input->kind == TerminalInput::Kind::answer ? hear(input->text) : inputs_.push_back(std::move(*input));
    }
}

void Session::hear(const std::string& answer) {
    last_heard_ = seconds_now();
    abilities_.hear(answer);
    if (is_identity(answer) && identities_owed_ > 0) --identities_owed_;
    if (!is_status(answer) || in_flight_.empty()) return;
    const double taken = last_heard_ - in_flight_.front();
    in_flight_.pop_front();
    round_trip_ = std::exchange(answers_status_, true) ? std::min(round_trip_, taken) : taken;
    lags_ = taken > round_trip_ + most_lag;
}

std::vector<TerminalInput> Session::wait(double seconds) {
    if (!was_stopped) listen(inputs_.empty() ? seconds : 0.0);
    if (must_stop.exchange(false)) {
        leave();
        stop_until_resumed();
        enter();
    } else if (was_stopped.exchange(false) && is_raw_) {
        // The program was stopped by SIGSTOP, which gave it no time to restore the terminal. The shell may have changed
        // the terminal since.
        enter();
        has_screen_ = false;
        in_flight_.clear();
    }
    return std::exchange(inputs_, {});
}

// A link such as ssh buffers megabytes, so a write that does not block does not show that the terminal is keeping up.
// Instead each frame ends with a query, whose answer shows that the frame has arrived.
bool Session::is_ready() {
    if (!is_raw_ || tty_.unsent() > 0) return false;
    if (!answers_status_ || in_flight_.empty()) return true;
    const double age = seconds_now() - in_flight_.front();
    if (age < longest_silence) return !lags_ && age < round_trip_ + most_lag;
    in_flight_.clear();
    return true;
}

void Session::expect_status() {
    if (!answers_status_ || is_inline_) return;
    tty_.send(status_query);
    in_flight_.push_back(seconds_now());
}

void Session::send_frame(std::string_view bytes) {
    if (bytes.empty() || !is_raw_) return;
    tty_.send(bytes);
    expect_status();
}

}  // namespace wm::terminal
