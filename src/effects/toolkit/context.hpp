// What the stage lends an effect for as long as it lives.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/shape.hpp"
#include "core/signal.hpp"
#include "device/device.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/ground.hpp"
#include "effects/toolkit/text_screen.hpp"
#include "effects/toolkit/timing.hpp"
#include "effects/toolkit/title.hpp"

namespace wm {

using ShapePtr = std::shared_ptr<const Shape>;

struct Context {
    Device& device;  // draws
    Device& cpu;     // for what always simulates there; may be the same
    Typesetter& typesetter;

    std::uint32_t seed = 1;
    std::string font{};
    std::optional<int> font_weight{};  // of the effect's own font; none where the user chose the font
    std::vector<std::string> passages{};
    float aspect = 1.0F;
    bool touch = false;  // for hints alone: it is no part of a scene
    TextScreen* host_screen = nullptr;
    std::shared_ptr<const Coverage> image{};  // a logo, which is then the one passage

    // What lies behind the box, and behind the whole frame, where the user chose it and it is not transparent.
    std::optional<Ground> ground{};
    std::optional<Ground> label_ground{};

    // What the scene asks of the performance.
    bool titles = false;     // passages keep to given times, one at a time, and the performer is away
    bool loops = false;      // the end leads into the beginning, so there is no opening
    bool brief = false;      // time is short: the performer leaves out what it can
    bool has_music = false;  // the user's track gives the beats and the sound
    bool one_hue = false;    // the accent follows a title's ink, and no other colour should stray far from it
    double pace = 1.0;       // multiplies the times of the performance
    Lap lap{};

    // As of the end of the tick that is running, or of the frame that is drawn. The stage keeps them, so they are no
    // part of an effect's state.
    std::optional<Title> title{};
    float pulse = 0.0F;  // the last beat's strength, which dies away in a third of a second

    std::vector<Signal> signals{};  // a tick or a cue adds its own
    std::vector<std::string> warnings{};
    float smallest_em = 1.0F;  // of the text that is set; the stage warns where that is too few pixels

    Vec2 canvas() const { return {aspect, 1.0F}; }
    // Null but on a screen of characters.
    TextScreen* screen() const { return host_screen; }
    // What the sides of a simulation's grids are multiplied by: 1, but for a screen that is too coarse to show them.
    float fineness() const { return screen() != nullptr ? screen()->fineness() : 1.0F; }
    // What a hurried performance multiplies its rates by, so that quicker strokes do as much.
    float haste() const { return static_cast<float>(std::max(1.0 / pace, 1.0)); }
    Vec2 fronts() const { return title ? title->fronts() : wholly_there; }

    // How the common parameters would have this text set. Change what differs, and hand it to `set`.
    TextRequest request(std::string text, const CommonParams& params) const;
    // Also warns of text that the font cannot draw, or that had to shrink.
    Result<ShapePtr> set(const TextRequest& request);
    // Each in the whole box. With an image, that is all.
    Result<std::vector<ShapePtr>> set_passages(const CommonParams& params);
    void warn_of_missing(const Shape& shape);
    void warn_of_font(const std::string& text, const Shape& shape);
};

}  // namespace wm
