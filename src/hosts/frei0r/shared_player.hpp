// A player that gives any frame to any thread. MLT makes an instance of a plug-in for each of its threads, so instances
// with the same values and size share a player: its scene is simulated once, and has one set of checkpoints.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "hosts/frei0r/controls.hpp"

namespace wm::frei0r {

class SharedPlayer {
  public:
    // Throws wordmatter::Error.
    static std::shared_ptr<SharedPlayer> shared(const Controls& controls, const Values& values, int width, int height);
    SharedPlayer(const Controls& controls, const Values& values, int width, int height);

    // Draws straight RGBA. Returns false, and draws nothing, if the time is outside the scene.
    bool draw(double seconds, std::span<std::uint8_t> frame);
    std::vector<std::string> take_warnings();

  private:
    std::mutex mutex_;
    wordmatter::Player player_;
    double end_;  // seconds
    bool is_preview_;
};

}  // namespace wm::frei0r
