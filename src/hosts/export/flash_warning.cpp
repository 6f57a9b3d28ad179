#include "hosts/export/flash_warning.hpp"

#include <fmt/core.h>

#include "hosts/common/console.hpp"

namespace wm {

void FlashWarning::see(Pixels frame, std::int64_t number) {
    meter_.see(frame, fps_.time_of(number));
    end_ = fps_.time_of(number + 1);
}

void FlashWarning::give() {
    if (repeats_) meter_.come_round(end_);
    const std::optional<FlashMeter::Excess> excess = meter_.excess();
    if (!excess) return;
    const std::string when =
        excess->to < end_ ? fmt::format("first from {:.2f} to {:.2f} s", excess->from, excess->to) : "as it repeats";
    warn(fmt::format(
        "the clip flashes {}more than three times a second, {}, which can cause seizures (WCAG 2.3.1); use a "
        "lower speed, less contrast or a smaller box",
        excess->is_red ? "red " : "", when));
}

}  // namespace wm
