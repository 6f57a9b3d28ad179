// Sidechain: a kick runs down a chain of letters, and flattens each out of the fourth dimension as it passes.
#pragma once

#include "effects/sidechain/figure.hpp"

namespace wm::sidechain {

struct SidechainState {
    ChainMotion motion;
    TickIndex touched = 0;  // the tick from which the pointer counts as idle
    float breeze = 0.0F;
    // The strength of the last beat or click, which dies away. `struck` follows `blow` with a short rise. The drum's
    // own kicks do not count.
    float blow = 0.0F;
    float struck = 0.0F;
    // The strength of the last kick of any kind, which dies away, in this tick and in the one before.
    float thump = 0.0F;
    float last_thump = 0.0F;
    float last_strength = 0.0F;                                     // that kick's strength when it fired
    std::array<TickIndex, 3> kicked{long_ago, long_ago, long_ago};  // the ticks of the last three kicks, latest first
    TickIndex crowded = long_ago;  // the last kick that came unsafely soon after others
    float steadied = 0.0F;
};

struct Sidechain : Params {
    void step(const Step& s) override;
    void draw(const Canvas& c) const override { draw_with(c, palette_of(*this, c), nullptr); }
    void paint_scenery(const Context& context, Field& pixels) const override;

    // Kicks the chain. The kick of a click is heavy.
    virtual void kick(const Step& s, float strength, bool is_heavy);
    virtual ChainAppearance appearance(const Moment& m, float lag) const;
    // `other` is the passage that is leaving, or null. It shares the glow and the tone curve.
    void draw_with(const Canvas& c, const Palette& hues, const ChainFigure* other) const;

    State<SidechainState> state{this};
    std::unique_ptr<ChainCache> cache = std::make_unique<ChainCache>();
};

inline bool is_clicked(const Step& s) { return s.click() || s.pressed(kick_action); }

// One tick of a fade toward 1 or 0, which takes this many seconds in all.
inline float faded_toward(bool up, float value, float seconds) {
    return std::clamp(value + (up ? tick_seconds : -tick_seconds) / seconds, 0.0F, 1.0F);
}

}  // namespace wm::sidechain
