// One passage as it is drawn: its particles, the tables that pose its letters and springs, and the marks that they
// make.
#pragma once

#include "effects/sidechain/chain.hpp"

namespace wm::sidechain {

inline constexpr float wipe_end = -1.5F;

// How a passage looks at one moment, besides its motion.
struct ChainAppearance {
    float gravity = 1.0F;  // the share of it that is on, with which the springs appear
    float held = 0.0F;     // 1 while it is kept flat to be read
    float burst = 0.0F;    // 1 where it has flown apart and gone, before it arrives and after it leaves
    // A line's slope and its value at x = 0. The card's type is solid above 1 and gone below 0, and its particles have
    // settled below `wipe_end`.
    Vec2 wipe{0.0F, wipe_end};
    float struck = 0.0F;  // 1 after a beat or a click, when even a held title takes its wave at full depth
    float dimmed = 0.0F;  // 1 where flat letters must be no brighter than folded ones

    float wipe_at(float x) const { return wipe.x * x + wipe.y; }
};

// A passage as grids of particles. They have no state, so their number can suit the size of the frame.
struct ChainDots {
    // Each one's x and y in ems from its link, and z and w in thicknesses; and then its row in the table of links,
    // and its place in the text.
    Instances instances;
    int count = 0;       // but in a title, as many again follow them, as echoes
    float pitch = 0.0F;  // in canvas units
    // For each link, the particles on its left and right edges to which springs are tied.
    std::vector<std::array<Vec2, 2>> ties;
};

// What is kept of a passage from one step or drawing to the next.
struct ChainCache {
    struct PosedLink {
        Vec2 place;                  // on the canvas
        float away = 0.0F;           // 1 for a link of a title that has yet to come, or has gone
        std::array<Vec2, 2> ties{};  // where the springs before and after it end
    };

    Chain& chain_of(const Text& text, const Params& params) const {
        return chain.get({text.id, params.kick_depth, params.kick_release, params.travel_time, params.drape,
                          params.damping, params.anchor},
                         [&] { return Chain(text, params); });
    }
    const ChainDots& dots_of(const Text& text, const Params& params, const Canvas& canvas) const;

    Cached<Chain> chain;
    Cached<ChainDots> dots;
    mutable std::vector<PosedLink> links;
    mutable std::vector<float4> rows;  // of the table that is being filled
};

// It lasts for one drawing. It uploads, so make it before anything is drawn into a transient layer.
class ChainFigure {
  public:
    ChainFigure(const Canvas& canvas, const Params& params, const Text& text, const ChainCache& cache,
                const ChainMotion& motion, const ChainAppearance& appearance);

    void draw_glow(Field& glow) const;
    // `tints` is given where any letter has a colour of its own.
    void draw(Field& sharp, Field* tints) const;

  private:
    void place_links(const Chain::Line& line);
    void pose_link(int index, const Chain::Line& line);
    void pose_springs(const Chain::Line& line);
    const Field& upload_rows(int width) const;
    void draw_springs(Field& layer, float radius, Vec2 warm, Vec2 cool) const;

    const Canvas& c_;
    const Params& params_;
    const Text& text_;
    const ChainCache& cache_;
    const ChainMotion& motion_;
    const ChainAppearance look_;
    const Chain& chain_ = cache_.chain_of(text_, params_);
    const ChainDots& dots_ = cache_.dots_of(text_, params_, c_);
    // 1 while a title comes and goes, when its wave is deep and its springs show.
    float stirred_ = c_.is_timed ? 1.0F - c_.progress.settled() * smoothstep(0.1F, 0.0F, c_.progress.left()) : 0.0F;
    Tints tints_ = text_.tints(c_.device);
    float longest_spring_ = 0.0F;
    ScatterOptions particles_ = dots_.instances.marks();
    const Field* link_table_ = nullptr;
    const Field* spring_table_ = nullptr;
    const Field* points_ = nullptr;  // the particles in four dimensions
};

}  // namespace wm::sidechain
