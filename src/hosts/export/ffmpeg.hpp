// The ffmpeg program, fed through a pipe.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "hosts/common/descriptor.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

// It is killed if it has not finished when this is destroyed or the program is interrupted.
class Ffmpeg {
  public:
    // No shell sees the arguments. `output` becomes its standard output, and errors begin with `file_name`.
    static Result<Ffmpeg> start(std::vector<std::string> arguments, int output, const std::string& file_name);

    Status write(std::string_view bytes);
    // Ends its input and waits for it.
    Status finish();

  private:
    Ffmpeg() = default;
    int wait();
    Error complaint(int status);

    std::string file_name_;
    pid_t process_ = 0;
    Descriptor input_;
    Descriptor errors_;
    Undo kill_;
};

}  // namespace wm
