#include "hosts/frei0r/host_clock.hpp"

#include <dlfcn.h>

#include <cmath>
#include <filesystem>
#include <string>

namespace wm::frei0r {
namespace {

// Its library of filters, or a program that has that built in.
bool is_ffmpeg(const void* caller) {
    Dl_info symbol{};
    if (dladdr(caller, &symbol) == 0 || symbol.dli_fname == nullptr) return false;
    const std::string file = std::filesystem::path(symbol.dli_fname).filename();
    return file.starts_with("libavfilter") || file.starts_with("ffmpeg") || file.starts_with("ffplay");
}

// Undoes the rounding of frames at 24, 30, 60 and 120 a second. Those at 25 and 50 have none, and are never this near.
double from_milliseconds(double milliseconds) {
    const double nearest = std::round(milliseconds * 0.12) / 120.0;
    return std::abs(nearest * 1000.0 - milliseconds) < 0.5 ? nearest : milliseconds / 1000.0;
}

}  // namespace

double HostClock::seconds(double time, std::string_view unit, const void* caller) {
    // ffmpeg asks for frames in order, so its first step tells, should a release of it count seconds.
    if (!counts_milliseconds_ && time > 0.0) counts_milliseconds_ = time > 1.0 && is_ffmpeg(caller);
    const bool in_milliseconds = unit.empty() ? counts_milliseconds_.value_or(false) : unit == "ms";
    return in_milliseconds ? from_milliseconds(time) : time;
}

}  // namespace wm::frei0r
