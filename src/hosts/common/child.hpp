// Another program, started from a list of arguments that no shell sees.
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
    // Each stream is one of these, or a descriptor to lend.
    static constexpr int unused = -1;  // /dev/null; unused errors are kept for said()
    static constexpr int piped = -2;

    int input = unused;
    int output = unused;
    int errors = unused;
    std::vector<int> inherited{};  // more descriptors, which it gets as 3, 4 and so on
    int stop_signal = SIGKILL;     // SIGTERM for a program that tidies up after itself
};

// It is stopped and waited for when this is destroyed or the program is interrupted. It is also stopped when the thread
// that started it ends, so that it cannot outlive a program that is killed.
class Child {
  public:
    // The first argument is a path, or a name on the PATH.
    static Result<Child> start(const std::vector<std::string>& arguments, const ChildOptions& options = {});

    // Closes its input and waits for its end. The error says how it ended, with the first line of said().
    Status finish();
    // Sends the stop signal, unless it has finished. Another thread may be in finish().
    void stop() const;
    // The beginning of its standard error, where that was unused.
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

// This program, for starting it again.
inline constexpr const char* own_program = "/proc/self/exe";

}  // namespace wm
