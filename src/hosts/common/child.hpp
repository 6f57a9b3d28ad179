// Runs another program, from a list of arguments that no shell sees. GLib's g_spawn starts it. GIO's GSubprocess is not
// used, because it reaps a child on its own thread, after which the child's process group cannot safely be signalled.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "hosts/common/descriptor.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

struct ChildOptions {
    // Each standard stream is `unused`, `piped`, or one of our descriptors, which stays ours to close.
    static constexpr int unused = -1;  // /dev/null, except that standard error is collected for said()
    static constexpr int piped = -2;

    int input = unused;
    int output = unused;
    int errors = unused;
    std::vector<int> inherited{};  // more descriptors, which the child gets as 3, 4 and so on
    int stop_signal = SIGKILL;     // SIGTERM for a program that tidies up after itself
};

// A child process. It is stopped and waited for when this object is destroyed or the program is interrupted. The kernel
// also stops it when the thread that started it ends, so that it cannot outlive a program that is killed.
class Child {
  public:
    // The first argument is a path, or a name on the PATH.
    static Result<Child> start(const std::vector<std::string>& arguments, const ChildOptions& options = {});

    // Closes the child's input and waits for it to exit. An error says how it ended, with the first line of said().
    Status finish();
    // Sends the stop signal, unless the child has finished. It is safe to call while another thread is in finish().
    void stop() const;
    // The beginning of the child's standard error, if ChildOptions::errors was `unused`.
    std::string said() const;

    // Our ends of the streams that are piped.
    Descriptor input;
    Descriptor output;
    Descriptor errors;

  private:
    Child() = default;

    std::string name_;
    pid_t process_ = 0;
    int stop_signal_ = SIGKILL;
    Descriptor kept_errors_;
    Undo end_;
};

// The path by which this program starts another copy of itself.
inline constexpr const char* own_program = "/proc/self/exe";

}  // namespace wm
