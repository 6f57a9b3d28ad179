// Autoplay: what the automatic pointer does, from start to end. Times are seconds at speed 1.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/events.hpp"
#include "core/shape.hpp"
#include "effects/registry.hpp"

namespace wm {

// The part of a script that shows one passage. The player cues the passage at its start, and may jump straight to it.
struct Chapter {
    int passage = 0;
    double start = 0.0;
    double poster = 0.0;  // when the passage is wholly legible, even if play began at this chapter
};

struct AutoplayScript {
    Track track;
    std::vector<Event> events;      // clicks, key presses and beats
    std::vector<Chapter> chapters;  // the first starts at zero
    double length = 0.0;            // seconds, after which the script repeats
    double loop_start = 0.0;        // a calm moment, at which a loop is best cut
};

// Builds an autoplay script from hand-like gestures. Places are in canvas units, and times are multiplied by `pace`.
class PointerPath {
  public:
    PointerPath(Vec2 canvas, std::uint32_t seed, double pace = 1.0) : canvas_(canvas), seed_(seed), pace_(pace) {}

    double time() const { return script_.length; }

    void begin_chapter(int passage);
    // Puts the chapter's poster this many seconds from now. Only the first call in a chapter counts.
    void mark_poster(double after = 0.0);

    // Moves the pointer on a smooth curve through the points, speeding up and then slowing down. If the pointer is
    // absent, it appears at the first point.
    void glide(std::span<const Vec2> points, double seconds);
    // Lets time pass. The pointer, if it is present, drifts by up to `wander` each way from where it is.
    void wait(double seconds, float wander = 0.0F);
    void leave();
    void click();
    void press(const Action& action);

    // Returns points for glide() that pass over all the text in rows, starting in the direction of reading and turning
    // at the end of each row. Rows are at most `pitch` apart. The path weaves up and down by about `weave` of a row.
    std::vector<Vec2> path_over(const Shape& shape, float pitch, float weave = 0.1F);

    AutoplayScript finish() { return std::move(script_); }

  private:
    void place(Vec2 at);
    // A random number from -1 to 1.
    float jitter();

    Vec2 canvas_;
    std::uint32_t seed_;
    double pace_;
    std::uint32_t jitters_ = 0;
    std::optional<Vec2> at_;
    AutoplayScript script_;
};

float length_of(std::span<const Vec2> points);

// The seconds needed to read the text, from 1.5 to 20.
double reading_time(std::size_t letters);
double reading_time(const Shape& shape);

}  // namespace wm
