#include "hosts/export/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <string>

#include "hosts/common/clock.hpp"
#include "hosts/common/console.hpp"

namespace wm {
namespace {

constexpr std::int64_t bar_width = 24;

std::string clock_time(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::size_t terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(std::int64_t total, std::string_view unit, bool as_lines, bool is_check)
    : total_(total),
      unit_(unit),
      as_lines_(as_lines),
      is_check_(is_check),
      visible_(as_lines || (total > 1 && isatty(STDERR_FILENO) != 0)) {
    update(0);
    next_shown_ = 0.0;
}

ProgressBar ProgressBar::of_checks(std::int64_t total, bool as_lines) {
    return {total, "rows checked", as_lines, true};
}

void ProgressBar::update(std::int64_t done) {
    const double now = seconds_now();
    if (done == 1) first_done_ = now;
    if (!visible_ || (now < next_shown_ && done != total_)) return;
    next_shown_ = now + 0.1;
    if (as_lines_ && is_check_) return say(fmt::format(R"({{"done":0,"total":{},"checked":{}}})", total_, done));
    if (as_lines_) return say(fmt::format(R"({{"done":{},"total":{}}})", done, total_));

    std::string line = fmt::format("{:3}% [{:<{}}] {}/{} {}", 100 * done / total_,
                                   std::string(static_cast<std::size_t>(bar_width * done / total_), '#'), bar_width,
                                   done, total_, unit_);
    if (done > 1) {
        const double each = (now - first_done_) / static_cast<double>(done - 1);
        line += fmt::format(", {} left", clock_time(each * static_cast<double>(total_ - done)));
    }
    // The line is cut to the terminal's width, since a line that wrapped could not be replaced.
    show_progress(line.substr(0, terminal_columns() - 1));
}

}  // namespace wm
