// Lends out frame buffers to draw into, and writes each on a worker thread while the next is drawn.
#pragma once

#include <future>
#include <vector>

#include "hosts/export/sink.hpp"

namespace wm {

class FrameQueue {
  public:
    FrameQueue(Sink& sink, Size size, int threads);

    Pixels canvas();
    // Queues the frame for writing. It first waits for the oldest write, so a single writer keeps the frames in order.
    Status send(std::int64_t number);
    Status drain();

  private:
    struct Slot {
        std::unique_ptr<FrameBuffer> buffer;
        std::future<Status> writing;  // its destructor waits for the write, before the buffer is freed

        Status wait() { return writing.valid() ? writing.get() : Status(); }
    };

    Sink& sink_;
    Size size_;
    std::vector<Slot> slots_;
    std::size_t drawing_ = 0;
};

}  // namespace wm
