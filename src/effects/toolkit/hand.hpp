// Writes a performance as a person would play it. Places are canvas units, and times are seconds, which
// the hand multiplies by its pace.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/shape.hpp"
#include "effects/registry.hpp"
#include "effects/toolkit/performance.hpp"

namespace wm {

class Hand {
  public:
    Hand(Vec2 canvas, std::uint32_t seed, double pace = 1.0) : canvas_(canvas), seed_(seed), pace_(pace) {}

    double time() const { return performance_.length; }

    void begin_chapter(int passage);
    // This many seconds from now. A chapter keeps its first.
    void mark_poster(double after = 0.0);

    // A smooth curve through the points, which gathers speed and slows again. An absent hand appears at the first.
    void glide(std::span<const Vec2> points, double seconds);
    // Stays near where it is, if it is there at all, and drifts by up to `wander`.
    void wait(double seconds, float wander = 0.0F);
    void leave();
    void click();
    void press(const Action& action);

    // Passes over all the text in reading order, turning at the end of each row. Rows are at most `pitch` apart.
    // It weaves up and down by about `weave` of a row.
    std::vector<Vec2> path_over(const Shape& shape, float pitch, float weave = 0.1F);

    Performance finish() { return std::move(performance_); }

  private:
    void place(Vec2 at);
    // From -1 to 1.
    float whim();

    Vec2 canvas_;
    std::uint32_t seed_;
    double pace_;
    std::uint32_t whims_ = 0;
    std::optional<Vec2> at_;
    Performance performance_;
};

float length_of(std::span<const Vec2> points);

// Time to read the text, at least a second and a half.
double reading_time(std::size_t letters);
double reading_time(const Shape& shape);

}  // namespace wm
