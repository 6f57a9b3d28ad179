// The frames of the user's video, which the ffmpeg program decodes, turns upright and converts to BT.709.
#pragma once

#include <cstdio>
#include <memory>

#include "hosts/common/child.hpp"
#include "hosts/common/footage.hpp"
#include "platform/owned.hpp"
#include "player/footage_source.hpp"

namespace wm {

// Reading forwards is quick. A jump starts ffmpeg anew, and that lasts only as long as the thread that asked for it.
class FootageReader final : public FootageSource {
  public:
    enum class Layout : std::uint8_t {
        rgba,
        quick_rgba,  // for live play, where a level or two does not matter
        yuv420,      // as to_yuv420 has it; ordinary footage comes through with no conversion at all
    };

    FootageReader(std::shared_ptr<const Footage> footage, Layout layout)
        : footage_(std::move(footage)), layout_(layout) {}

    Frame frame_at(double seconds, Size size) override;
    Status health() const override { return health_; }
    const std::vector<std::string>& warnings() const override { return warnings_; }

    // The frame of this number, or where the file lacks that, a neighbour.
    Result<std::span<std::uint8_t>> read(std::int64_t number, Size size);
    // Whether no later number can give the same frame, so that a caller who only goes forwards may change it.
    bool is_done_with_frame() const { return held_ == wanted_ && held_ + most_missing < footage_->frames() - 1; }

  private:
    // Frames at the end, which a container may list and a decoder not give.
    static constexpr std::int64_t most_missing = 2;

    struct Decoder {
        Child ffmpeg;
        Owned<std::FILE, std::fclose> stamps;  // a line for each frame, before it
        bool has_ended = false;
    };

    Status jump_to(std::int64_t number);
    Status start(double seconds);
    // Says whether there was another.
    bool read_next();
    Status check_ending();

    std::shared_ptr<const Footage> footage_;
    Layout layout_;
    Size size_;
    std::optional<Decoder> decoder_;
    std::vector<std::uint8_t> bytes_;
    std::int64_t held_ = -1;    // the frame in those
    std::int64_t wanted_ = -1;  // the last that was asked for, which is earlier where the file lacks it
    Status health_;
    std::vector<std::string> warnings_;
};

}  // namespace wm
