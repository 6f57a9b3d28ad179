// Dissolution: words of particles that heat sets free, and that a spring brings home as the next.
//
// Two bodies of matter obey the same laws. The swarm is the particles, which are counted, and whose wear says how much
// is left of each letter. The silk is a lattice of nodes, which are drawn joined into threads and veils.
#pragma once

#include "effects/dissolution/kernels.hpp"
#include "effects/dissolution/letters.hpp"
#include "effects/dissolution/params.hpp"
#include "effects/toolkit/particles.hpp"

namespace wm::dissolution {

// Particles cool this much faster until their word has formed, so that its last letter is not late.
inline constexpr float forming_chill = 1.4F;
inline constexpr int threads_to_a_ribbon = 4;  // as in bonds.glsl
inline constexpr double twinkles_a_second = 0.45;

// A word's size, by the geometric mean of its sides. It is 1 for six capitals across a wide frame.
inline float scale_of(Rect ink) { return std::clamp(std::sqrt(ink.width * ink.height) / 0.52F, 0.1F, 1.3F); }

// The factor on the reach of the pointer's heat. It follows the line's height as well as the word's size, because a
// lone letter is small but tall, and one pass across it must still burn most of it.
inline float heat_scale_of(const Text& text) {
    const float line_height = text.ink.height / static_cast<float>(std::max<std::size_t>(text.lines.size(), 1));
    return std::max(scale_of(text.ink), std::min(line_height / 0.27F, 1.7F));
}

// The buffers of one body of matter, which motion.glsl describes.
struct Matter {
    Buffer& motion;
    Buffer& heat;
    Buffer& wear;
    Buffer& home;
    Buffer& bond;
};

struct Lattice {
    explicit Lattice(PartOwner* owner) : motion(owner), heat(owner), wear(owner), home(owner), bond(owner) {}

    Matter matter() { return {motion, heat, wear, home, bond}; }

    Buffer motion;
    Buffer heat;
    Buffer wear;
    Buffer home;
    Buffer bond;
};

// A text that is ready to be drawn.
struct DrawnWord {
    const BurnMap& map;
    const Surface& surface;
    const Field& state;  // see burn_letters
    const Field* own;    // the letters' individual colours, or null if they all take the ink
};

// A lattice that is ready to be drawn.
struct Strands {
    const Field& nodes;  // see thread_nodes
    Flow flow;
    float light;
};

// The previous passage, whose letters burn away after its particles have gone to the next one.
struct Former {
    int passage = 0;
    std::uint32_t letters = 0;  // their hash
    TickIndex left = long_ago;
};

struct DissolutionState {
    // The word's centre, its size (see scale_of) and its particles' spacing, which ease from one word to the next.
    Vec2 centre;
    float scale = 0.0F;
    float spacing = 0.0F;  // between neighbouring homes, in canvas units

    // The bounds, the passage index and the hash of the letters of the text in which the particles have their homes.
    Rect ink;
    int passage = 0;
    std::uint32_t letters = 0;

    Former former;
    double title_time = 0.0;          // the time of the flow through which a title enters and leaves
    float displaced = 0.0F;           // the share of the particles that were away from home at the last count
    std::optional<TickIndex> formed;  // the tick at which this passage had formed
};

struct Dissolution : Params {
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& moment, Value& readings) const override;

    State<DissolutionState> state{this};
    Particles swarm{this};
    Buffer& heat = swarm.attribute(1);
    Buffer& wear = swarm.attribute(1);
    Buffer& bond = swarm.attribute(3);
    Lattice silk{this};
    Buffer former_wear{this};  // see mean_wear
    Grid fumes{this, smoke_grid};
    Grid density{this, smoke_grid, {.channels = 3, .format = Format::float16}};  // see draw_density
    AsyncReduction displaced_count{this};

  protected:
    // Advances the simulation by one tick. `reach` multiplies the radius of the pointer's heat, and at zero the pointer
    // only stirs the air.
    void advance(const Step& s, float reach);

  private:
    struct Sample {
        Sampling by;
        ScatterOptions marks;
    };

    // The sources of light (see light_sources), blurred by three increasing widths.
    struct Glows {
        const Field& near;
        const Field& far;
        const Field& farthest;
    };

    // These are in dissolution.cpp.
    static Placement smoke_grid(const Context& context);
    static const Field& progress_at(const Moment& moment, const Field& homes);
    Matter swarm_matter() { return {swarm.motion, heat, wear, swarm.home, bond}; }
    Flow steady_flow(const Moment& moment) const;
    Flow flow_at(const Moment& moment) const;
    Glowing glowing(const Moment& moment, float lag) const;
    Sample sample_of(float wanted, float radius_in_spacings, float least_radius) const;
    const Field& wear_of_letters(const Workspace& work) const;
    const Field& displaced(const Moment& moment) const;

    void scatter_cloud(const Step& s);
    void condense(const Step& s, const Flow& flow, const Field& progress);
    void warm_and_move(const Step& s, const Flow& flow, const Field& progress, float reach);
    void shed_smoke(const Step& s, const Flow& flow, const Field& progress);
    void count_displaced(const Step& s);

    // These are in binding.cpp.
    Size lattice_size(const Context& context) const;
    void follow_text(const Step& s);
    void bind_swarm(const Step& s, bool is_another);
    void bind_silk(const Step& s, bool is_another);

    // These are in drawing_words.cpp. `worn` is from wear_of_letters, and `further` is Burning::further in wear.glsl.
    DrawnWord prepare_word(const Canvas& c, const Text& text, const Letters& kept, const Field& worn,
                           float further) const;
    std::optional<DrawnWord> prepare_former_word(const Canvas& c) const;
    void draw_word(const Canvas& c, const DrawnWord& word, const Field& embers, const Field& marks,
                   const Ramp& hues) const;

    // These are in drawing_matter.cpp.
    Strands thread_strands(const Canvas& c, const Flow& flow) const;
    Strands wisp_strands(const Canvas& c, const DrawnWord& word) const;
    Dust dust(const Canvas& c, const Flow& flow) const;
    int veil_fineness(const Canvas& c) const;
    float veil_share() const;
    const Field& draw_veils(const Canvas& c, std::span<const Strands> strands) const;
    const Field& draw_marks(const Canvas& c, const Flow& flow, std::span<const Strands> strands,
                            const Field& progress) const;

    // These are in drawing.cpp.
    const Field& tint_of_matter(const Canvas& c) const;
    Glows glows_of(const Canvas& c, const Field& veils) const;
    const Field& light_air(const Canvas& c, const Flow& flow, const Glows& glows) const;

    // Passages use these two caches in turn, so that the previous passage keeps its own while it burns away.
    std::array<Letters, 2> letters_;
    const Letters& letters_of(int passage) const { return letters_.at(passage % 2); }
};

}  // namespace wm::dissolution
