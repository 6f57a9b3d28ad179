// Handles Ctrl-C, SIGTERM and SIGHUP. A separate thread waits for them, undoes unfinished work and ends the program. So
// nothing else has to poll, and an interrupt acts at once even while the program waits on a pipe or makes a long seek.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

namespace wm {

// Call before any other thread starts. It also turns a closed pipe and a file size limit into plain write errors.
void watch_for_interrupts();

// Call this in a new process, between fork and exec. Otherwise it would keep the signals blocked that
// watch_for_interrupts has blocked.
void unblock_interrupts();

// While this lock is held, an interrupt waits. Hold it from creating a file or a process until its Undo exists.
[[nodiscard]] std::unique_lock<std::recursive_mutex> hold_interrupts();

// From now on an interrupt is a request to finish, which gives the program a few seconds to do so by itself.
// Another interrupt after that time ends it as usual.
void treat_interrupts_as_requests();
bool finish_requested();

// Runs the action of every Undo, for a program that is about to end without its destructors.
void undo_everything();

// Runs its action when it is destroyed or the program is interrupted, the newest first, unless it was dismissed.
class Undo {
  public:
    Undo() = default;
    explicit Undo(std::function<void()> action);
    Undo(Undo&& other) noexcept;
    Undo& operator=(Undo&& other) noexcept;
    ~Undo();

    void dismiss();

  private:
    std::uint64_t id_ = 0;
};

}  // namespace wm
