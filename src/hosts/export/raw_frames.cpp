#include "hosts/export/raw_frames.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <fstream>
#include <new>

#include "hosts/common/pipe.hpp"
#include "hosts/common/straight.hpp"
#include "hosts/export/pixels.hpp"

namespace wm {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

// Whether the kernel gives transparent huge pages of that size on request.
bool has_huge_pages() {
    std::size_t size = 0;
    std::ifstream("/sys/kernel/mm/transparent_hugepage/hpage_pmd_size") >> size;
    std::string choices;
    std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), choices);
    return size == huge_page && choices.find("[never]") == std::string::npos;
}

// Hands each frame's memory pages to a pipe, and draws the next frame in new pages, since the reader may pass the old
// ones on unread. New huge pages cost less than copying the frame, but new small pages would cost three times as much.
class PipeBuffer final : public FrameBuffer {
  public:
    PipeBuffer(OutputFile& pipe, Size size)
        : pipe_(pipe),
          room_((size.area() * 4 + huge_page - 1) / huge_page * huge_page),
          mapping_(mmap(nullptr, room_ + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
        if (mapping_ == MAP_FAILED) throw std::bad_alloc();
        void* start = mapping_;
        std::size_t space = room_ + huge_page;
        std::align(huge_page, room_, start, space);
        madvise(start, room_, MADV_HUGEPAGE);
        frame_ = {static_cast<std::uint8_t*>(start), size, static_cast<std::size_t>(size.width) * 4};
    }
    ~PipeBuffer() override { munmap(mapping_, room_ + huge_page); }
    PipeBuffer(const PipeBuffer&) = delete;
    PipeBuffer& operator=(const PipeBuffer&) = delete;

    Pixels canvas() override { return frame_; }

    Status write(std::int64_t /*number*/) override {
        straighten_quickly(frame_);
        Status given = pipe_.write(lend_pages(pipe_.descriptor(), bytes_of({frame_.data, frame_.size.area() * 4})));
        check(madvise(frame_.data, room_, MADV_DONTNEED) == 0, "a frame's pages can be let go");
        return given;
    }

  private:
    OutputFile& pipe_;
    std::size_t room_;  // bytes, in whole huge pages
    void* mapping_;
    Pixels frame_;
};

class RawFrames final : public FileSink {
  public:
    explicit RawFrames(OutputFile output) : FileSink(std::move(output)) {
        fcntl(file().descriptor(), F_SETPIPE_SZ, pipe_capacity);
    }

    Status write(std::int64_t /*number*/, Picture& frame) override {
        straighten_quickly(frame);
        return file().write(bytes_of(frame.rgba));
    }

    std::unique_ptr<FrameBuffer> make_buffer(Size size) override {
        const bool is_pipe = fcntl(file().descriptor(), F_GETPIPE_SZ) > 0;
        if (is_pipe && size.area() * 4 >= huge_page && has_huge_pages())
            return std::make_unique<PipeBuffer>(file(), size);
        return Sink::make_buffer(size);
    }
};

}  // namespace

std::unique_ptr<Sink> open_raw_frames(OutputFile file) { return std::make_unique<RawFrames>(std::move(file)); }

}  // namespace wm
