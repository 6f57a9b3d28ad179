#include "effects/sidechain/sidechain.hpp"

#include "effects/sidechain/stage.hpp"

namespace wm::sidechain {
namespace {

constexpr float breeze_rising_time = 1.5F;  // seconds
// The share of gravity in a title, so that it hangs within its box. A box no taller than `strip_height`, such as a
// lower third, has no gravity.
constexpr float title_gravity = 0.45F;
constexpr float strip_height = 0.25F;
constexpr std::uint32_t strike_stream = 7;

constexpr float thump_time = 0.11F;  // the time constant of the camera's return, in seconds

// More than three flashes a second would be unsafe. So the letters are steadied by a fourth kick within a second, or by
// a third that comes at such a rate. They stay steady for `steady_ticks` after the last such kick.
constexpr TickIndex three_kicks_ticks = 40;
constexpr TickIndex four_kicks_ticks = 60;
constexpr TickIndex steady_ticks = 22;
constexpr float steadying_time = 0.1F;  // seconds
constexpr float landing_rest = 0.45F;   // seconds

// A title's letter lands as if a wave had struck it. Real waves cannot strike it until `landing_rest` after that, since
// a run of brief titles would otherwise flash too often.
void land_letters(const Step& s, ChainMotion& motion) {
    for (std::size_t link = 0; link < s.text.glyphs.size(); ++link) {
        if (s.progress.of(link, tick_seconds).x >= landing_progress) continue;
        ChainMotion::Node& node = motion.nodes[link];
        node.deaf_ticks = static_cast<int>(ticks_until(landing_rest));
        if (s.progress.of(link).x < landing_progress) continue;
        node.pulse = 1.0F;
        node.begin_strike(1.0F, s.tick_key(strike_stream));
    }
}

}  // namespace

void Sidechain::step(const Step& s) {
    Chain& chain = cache->chain_of(s.text, *this);
    if (s.is_first) {
        state.motion = chain.hanging;
        // A later title begins in the breeze that has risen by its time.
        state.breeze = std::clamp((static_cast<float>(s.time) - breeze_after) / breeze_rising_time, 0.0F, 1.0F);
        return;
    }
    // `struck` rises over a few ticks, so that the chain does not jump.
    state.blow = std::max({state.blow * kept_per_tick(0.8F), s.beat(), static_cast<float>(is_clicked(s))});
    state.struck = state.blow > 0.01F ? mix(state.struck, state.blow, 0.4F) : 0.0F;
    if (state.struck == 0.0F) state.blow = 0.0F;
    if (is_clicked(s)) kick(s, click_strength, true);
    for (const InputEvent& input : s.inputs) {
        const auto* beat = std::get_if<Beat>(&input);
        if (beat != nullptr && beat->strength > 0.0F) kick(s, beat->strength, false);
    }
    state.last_thump = state.thump;
    state.thump = state.thump > 1e-3F ? state.thump * kept_per_tick(1.0F / thump_time) : 0.0F;
    if (state.kicked[0] == s.tick) state.thump = std::max(state.thump, state.last_strength);
    state.steadied = faded_toward(s.tick - state.crowded < steady_ticks, state.steadied, steadying_time);

    if (is_clicked(s) || s.stroke.x != s.stroke.z || s.stroke.y != s.stroke.w) state.touched = s.tick;
    state.breeze = faded_toward(seconds_since(state.touched, s.time) >= breeze_after, state.breeze, breeze_rising_time);
    chain.step(state.motion, {.gravity = appearance(s, 0.0F).gravity,
                              .pointer = s.pointer,
                              .breeze = smoothstep(0.0F, 1.0F, state.breeze),
                              .breeze_angle = s.loop.angle(s.time, breezes_a_second),
                              .key = s.tick_key(strike_stream)});

    if (s.is_timed && s.progress.is_arriving()) land_letters(s, state.motion);
}

void Sidechain::kick(const Step& s, float strength, bool /*is_heavy*/) {
    if (s.tick - state.kicked[1] < three_kicks_ticks || s.tick - state.kicked[2] < four_kicks_ticks)
        state.crowded = s.tick;
    state.kicked = {s.tick, state.kicked[0], state.kicked[1]};
    state.motion.kick(strength);
    state.last_strength = std::min(strength, 2.0F);
}

ChainAppearance Sidechain::appearance(const Moment& m, float lag) const {
    ChainAppearance look{.thump = mix(state.thump, state.last_thump, lag), .steadied = state.steadied};
    if (!m.is_timed) return look;
    look.gravity = box.height > strip_height && !m.keeps_shape ? title_gravity : 0.0F;
    // The camera's jolt is muted while the letters land, to limit flashes as land_letters() does.
    look.thump *= smoothstep(0.3F, landing_rest, static_cast<float>(m.progress.age - std::min(m.progress.in, 1.0)));
    look.struck = state.struck * (1.0F - state.steadied);
    return look;
}

void Sidechain::draw_with(const Canvas& c, const Palette& hues, const ChainFigure* other) const {
    const ChainFigure figure(c, *this, hues, c.text, *cache, state.motion, appearance(c, c.lag));
    const std::array figures{&figure, other};
    draw_staged(c, *this, hues, Figures(figures).first(other != nullptr ? 2 : 1));
}

void Sidechain::paint_scenery(const Context& context, Field& pixels) const { paint_backdrop(context, *this, pixels); }

}  // namespace wm::sidechain
