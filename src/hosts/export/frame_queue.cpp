#include "hosts/export/frame_queue.hpp"

#include <algorithm>

namespace wm {
namespace {

// The most memory to spend on frames that are being compressed, however many threads there are.
constexpr std::size_t bytes_in_flight = std::size_t{512} << 20U;

}  // namespace

FrameQueue::FrameQueue(Sink& sink, Size size, int threads) : sink_(sink), size_(size) {
    const std::size_t affordable = std::max<std::size_t>(1, bytes_in_flight / (size.area() * 4));
    const std::size_t writers = sink.is_parallel() ? std::min(affordable, static_cast<std::size_t>(threads)) : 1;
    slots_.resize(writers + 1);
}

Pixels FrameQueue::canvas() {
    std::unique_ptr<FrameBuffer>& buffer = slots_[drawing_].buffer;
    if (!buffer) buffer = sink_.make_buffer(size_);
    return buffer->canvas();
}

Status FrameQueue::send(std::int64_t number) {
    Slot& slot = slots_[drawing_];
    drawing_ = (drawing_ + 1) % slots_.size();
    if (Status written = slots_[drawing_].wait(); !written) return written;
    slot.writing = std::async(std::launch::async, [&slot, number] { return slot.buffer->write(number); });
    return {};
}

Status FrameQueue::drain() {
    for (Slot& slot : slots_) {
        if (Status written = slot.wait(); !written) return written;
    }
    return {};
}

}  // namespace wm
