// One instance of a plug-in. If the host sets an invalid value, it keeps drawing with the last valid one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "hosts/frei0r/host_clock.hpp"
#include "hosts/frei0r/shared_player.hpp"

namespace wm::frei0r {

class Instance {
  public:
    Instance(const Controls& controls, int width, int height);

    // The controls' values as the host last set them. They are checked when it next asks for a frame.
    Values values;

    // If there is nothing to show at that time, or drawing fails, the frame is transparent.
    void draw(double time, const void* caller, std::uint8_t* frame) noexcept;

  private:
    void adopt_values();
    bool would_show_sample() const;
    // Gives the error, if there is one.
    std::optional<std::string> try_values(const Values& candidate);
    void say(const char* message) const noexcept;

    const Controls& controls_;
    int width_;
    int height_;
    Values good_;
    std::optional<Values> tried_;
    bool lacks_words_ = false;  // the user's words were refused, so the frame stays transparent
    std::shared_ptr<SharedPlayer> player_;
    HostClock clock_;
};

}  // namespace wm::frei0r
