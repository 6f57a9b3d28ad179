#include "player/offscreens.hpp"

#include "player/kernels.hpp"

namespace wm {

Offscreens::Slot& Offscreens::take(const Canvas& canvas, Size size) {
    auto found = std::ranges::find_if(slots_, [&](const Slot& slot) {
        return !slot.is_lent && slot.picture.pixels && slot.picture.pixels.size() == size;
    });
    if (found == slots_.end())
        found = std::ranges::find_if(slots_, [](const Slot& slot) { return !slot.picture.pixels; });
    Slot& slot = found != slots_.end() ? *found : slots_.emplace_back();
    slot.is_lent = true;
    slot.frame = frame_;

    auto& [pixels, used] = slot.picture;
    const bool is_new = pixels.fit(canvas.device, {size, 4, Format::unorm8});
    pixels.cover(canvas.whole(size).area);
    if (!is_new && !used.empty()) canvas.device.shade(pixels, player::Nothing{}, {.region = used});
    used = {};
    return slot;
}

void Offscreens::end_frame() {
    constexpr std::int64_t kept_frames = 8;
    ++frame_;
    for (Slot& slot : slots_) {
        if (slot.frame + kept_frames < frame_) slot.picture = {};
    }
}

}  // namespace wm
