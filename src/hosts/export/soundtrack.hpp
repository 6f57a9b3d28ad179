// A video's sound, made before its frames, in a file that has no name.
#pragma once

#include <cstdio>
#include <memory>

#include "stage/stage.hpp"

namespace wm {

// Mono float32 at sample_rate.
class Soundtrack {
  public:
    static constexpr int channels = 1;

    static Result<Soundtrack> open();

    // Adds what the stage sounds between these times, and then takes it back to the beginning.
    Status append(Stage& stage, double from, double to);
    // Ready to read from its start. A program that is started inherits it.
    int descriptor();

  private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace wm
