// Holds a player's events and sound until the caller takes them.
#pragma once

#include <wordmatter/wordmatter.h>

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

#include "core/output_event.hpp"

namespace wm::api {

// A value in the C API's form. Its memory stays valid until the next value is lent.
class LentValue {
  public:
    const wordmatter_value* lend(Value value);

  private:
    Value value_;
    std::vector<double> numbers_;
    wordmatter_value view_{};
};

class Outbox {
  public:
    void post(const OutputEvent& event);
    // Returns null when no event is left. The event stays valid until the next call.
    const wordmatter_event* next_event();

    // Fills `samples` with the sound that has not been taken yet, up to the player's time `until`, in seconds. Returns
    // the number of samples written.
    std::size_t take_sound(std::span<float> samples, double until);
    void drop_sound_before(double time);
    void silence(double time);

  private:
    std::deque<OutputEvent> events_;
    std::string name_;
    LentValue detail_;
    wordmatter_event event_{};

    std::vector<OutputEvent> sounding_;
    std::int64_t taken_ = 0;  // samples since time zero
};

}  // namespace wm::api
