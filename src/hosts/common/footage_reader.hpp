// The frames of the user's video, which the ffmpeg program decodes, turns upright and converts to BT.709.
#pragma once

#include <cstdio>
#include <memory>

#include "hosts/common/child.hpp"
#include "hosts/common/footage.hpp"
#include "platform/owned.hpp"
#include "player/footage_source.hpp"

namespace wm {

// Reading forwards is quick. Seeking starts a new ffmpeg process, which lives only as long as the thread that seeks.
class FootageReader final : public FootageSource {
  public:
    enum class Layout : std::uint8_t {
        rgba,
        quick_rgba,  // for live play, where an error of a level or two does not matter
        yuv420,      // the layout of to_yuv420, which ordinary footage already has
    };

    FootageReader(std::shared_ptr<const Footage> footage, Layout layout)
        : footage_(std::move(footage)), layout_(layout) {}

    Frame frame_at(double seconds, Size size) override;
    Status health() const override { return health_; }
    const std::vector<std::string>& warnings() const override { return warnings_; }

    // Gives the frame with this number, or a neighbouring frame if the file lacks it.
    Result<std::span<std::uint8_t>> read(std::int64_t number, Size size);
    // Whether no later frame number can give the current frame again. If so, a caller that only reads forwards may draw
    // over it.
    bool is_done_with_frame() const { return held_ == wanted_ && held_ + most_missing < footage_->frames() - 1; }

  private:
    // A container may list this many frames at its end that the decoder never gives.
    static constexpr std::int64_t most_missing = 2;

    struct Decoder {
        Child ffmpeg;
        Owned<std::FILE, std::fclose> stamps;  // ffmpeg writes each frame's time stamp here before the frame
        bool has_ended = false;
    };

    Status jump_to(std::int64_t number);
    Status start(double seconds);
    // Returns false if there is no next frame.
    bool read_next();
    Status check_ending();

    std::shared_ptr<const Footage> footage_;
    Layout layout_;
    Size size_;
    std::optional<Decoder> decoder_;
    std::vector<std::uint8_t> bytes_;
    std::int64_t held_ = -1;    // the number of the frame in `bytes_`
    std::int64_t wanted_ = -1;  // the last number asked for; less than `held_` if the file lacks that frame
    Status health_;
    std::vector<std::string> warnings_;
};

}  // namespace wm
