// What the gl device asks of its driver, and how long that takes.
#pragma once

#include <optional>

#include "core/scene.hpp"

namespace wm::bench {

// Each is a mean for one frame.
struct Traffic {
    double cpu_milliseconds = 0.0;
    double wall_milliseconds = 0.0;
    double passes = 0.0;
    double full_size_passes = 0.0;
    double bytes_uploaded = 0.0;
    double bytes_unchanged = 0.0;  // of those, in cells that the texture already held
    double bytes_read_back = 0.0;
    double stalls = 0.0;  // reads that wait for the GPU
    bool on_hardware = false;
};

// Over half a second from the frame `first`, drawn into a texture. The times are of the half second after that, in
// which nothing is counted. None where there is no context.
std::optional<Traffic> gl_traffic(const Scene& scene, int first, Size size);

}  // namespace wm::bench
