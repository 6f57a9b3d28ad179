// A pool of offscreen pictures to draw into. Each is cleared only where it was last drawn on, so a small title costs no
// more than its own rectangle.
#pragma once

#include <deque>

#include "effects/toolkit/canvas.hpp"

namespace wm {

class Offscreens {
    struct Slot {
        Offscreen picture;
        std::int64_t frame = 0;  // the frame in which it was last lent
        bool is_lent = false;
    };

  public:
    class Loan {
      public:
        explicit Loan(Slot& slot) : slot_(slot) {}
        ~Loan() { slot_.is_lent = false; }
        Loan(const Loan&) = delete;

        const Offscreen& operator*() const { return slot_.picture; }
        const Offscreen* operator->() const { return &slot_.picture; }

      private:
        Slot& slot_;
    };

    // Lends a picture of this size, and redirects into it whatever `draw` draws on the canvas.
    template <typename Draw>
    Loan of(const Canvas& canvas, Size size, const Draw& draw) {
        Slot& slot = take(canvas, size);
        canvas.frame.divert(slot.picture, draw);
        return Loan(slot);
    }
    template <typename Draw>
    Loan of(const Canvas& canvas, const Draw& draw) {
        return of(canvas, canvas.pixels().size, draw);
    }

    // Frees the pictures that have not been lent for a few frames.
    void end_frame();

  private:
    Slot& take(const Canvas& canvas, Size size);

    std::deque<Slot> slots_;
    std::int64_t frame_ = 0;
};

}  // namespace wm
