#include "hosts/export/conveyor.hpp"

#include <algorithm>

namespace wm {
namespace {

// For frames that are being compressed, however many threads there are.
constexpr std::size_t bytes_in_flight = std::size_t{512} << 20U;

}  // namespace

Conveyor::Conveyor(Sink& sink, Size size, int threads) : sink_(sink), size_(size) {
    const std::size_t affordable = std::max<std::size_t>(1, bytes_in_flight / (size.area() * 4));
    const std::size_t writers = sink.is_parallel() ? std::min(affordable, static_cast<std::size_t>(threads)) : 1;
    slots_.resize(writers + 1);
}

Pixels Conveyor::canvas() {
    std::unique_ptr<Tray>& tray = slots_[drawing_].tray;
    if (!tray) tray = sink_.make_tray(size_);
    return tray->canvas();
}

Status Conveyor::send(std::int64_t number) {
    Slot& slot = slots_[drawing_];
    drawing_ = (drawing_ + 1) % slots_.size();
    if (Status written = slots_[drawing_].wait(); !written) return written;
    slot.writing = std::async(std::launch::async, [&slot, number] { return slot.tray->write(number); });
    return {};
}

Status Conveyor::drain() {
    for (Slot& slot : slots_) {
        if (Status written = slot.wait(); !written) return written;
    }
    return {};
}

}  // namespace wm
