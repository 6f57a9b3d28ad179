// The ffmpeg program, fed through a pipe.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hosts/common/child.hpp"

namespace wm {

// The ffmpeg process is killed if it has not finished when this object is destroyed or the program is interrupted.
class Ffmpeg {
  public:
    // `flags` are ours, and are split at spaces. Only `destination` may hold a user's text. Errors begin with `name`.
    static Result<Ffmpeg> start(std::string_view flags, const std::string& destination, ChildOptions streams,
                                const std::string& name);

    Status write(std::string_view bytes);
    // Ends its input and waits for it.
    Status finish();

  private:
    Ffmpeg(Child child, std::string name) : child_(std::move(child)), name_(std::move(name)) {}

    Child child_;
    std::string name_;
};

}  // namespace wm
