// Many renders, each in a process of its own, so that one that fails or is killed harms no other.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hosts/export/render.hpp"

namespace wm {

// Tries renders without drawing them.
class Rehearsal {
  public:
    Rehearsal();

    // Gives the mistake that the render would stop at. It is not needed if all its files are there, unless `again`.
    Result<bool> needs_rendering(const Show& show, RenderJob job, bool again);

  private:
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<Device> cpu_;
};

struct BatchRow {
    std::string place;  // as messages give it
    std::string output;
    std::vector<std::string> arguments;  // of `render`
};

struct BatchJob {
    std::vector<BatchRow> rows;
    std::size_t skipped = 0;
    int threads = 1;
    bool progress_lines = false;
};

// Goes on past a row that fails, and ends with a summary.
Status run_batch(const BatchJob& job);

}  // namespace wm
