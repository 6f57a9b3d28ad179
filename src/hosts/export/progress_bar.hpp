// How far the work has come: a bar with the time left where standard error is a terminal, or lines for a program.
#pragma once

#include <cstdint>
#include <string_view>

namespace wm {

class ProgressBar {
  public:
    // `unit` is a plural, such as "frames".
    ProgressBar(std::int64_t total, std::string_view unit, bool as_lines) : ProgressBar(total, unit, as_lines, false) {}

    // The bar for a batch's check of its rows, which comes before the renders. Its lines for programs report that no
    // row is done yet.
    static ProgressBar of_checks(std::int64_t total, bool as_lines);

    void update(std::int64_t done);

  private:
    ProgressBar(std::int64_t total, std::string_view unit, bool as_lines, bool is_check);

    std::int64_t total_;
    std::string_view unit_;
    bool as_lines_;
    bool is_check_;
    bool visible_;
    double first_done_ = 0.0;  // the estimate starts here, since the first frame may include a long seek
    double next_shown_ = 0.0;
};

}  // namespace wm
