// Clocks, the yardstick and a playing scene, for the native benchmarks.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <memory>
#include <vector>

#include "player/scene_player.hpp"

namespace wm::bench {

inline constexpr Size full_hd{1920, 1080};

// Of all the process's threads, since it started.
inline double cpu_milliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

inline double wall_milliseconds() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

using Clock = double (*)();

template <typename Work>
double timed(const Work& work, Clock clock = cpu_milliseconds) {
    const double start = clock();
    work();
    return clock() - start;
}

double median(std::vector<double> values);
double mean(const std::vector<double>& values);

// A memcpy of a 1080p frame between buffers that are in no cache.
double frame_copy_milliseconds();
long peak_megabytes();
std::size_t heap_bytes();
inline std::size_t heap_megabytes() { return heap_bytes() >> 20U; }
// Calls of operator new so far.
std::size_t allocations();

// A scene on the cpu device, or drawn by another.
class Playing {
  public:
    explicit Playing(const Scene& scene, int threads = 1, Device* drawing = nullptr, PlayerOptions options = {});

    ScenePlayer& stage() { return *stage_; }
    int frames() const { return static_cast<int>(fps_.frames_in(stage_->length())); }
    void seek(int frame) { stage_->seek(fps_.time_of(frame)); }
    // With its tick, its backdrop and its final pixels.
    void play(int frame, Picture& picture);

  private:
    FrameRate fps_;
    std::unique_ptr<Device> cpu_;
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<ScenePlayer> stage_;
};

}  // namespace wm::bench
