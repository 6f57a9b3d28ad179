// Bounce: solid letters that arrive on springs, dodge the pointer and jump to beats.
#include "effects/effect.hpp"
#include "effects/toolkit/glyph_sprites.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/spring.hpp"

namespace wm::bounce {
namespace {

constexpr float turn = 2.0F * std::numbers::pi_v<float>;
constexpr Spring letter_spring{.frequency = 2.6F, .damping = 0.42F};

struct Bounce : Effect {
    Bounce()
        : Effect({.box = "0.12,0.27,0.76,0.46",
                  .accent = "#ffc933",
                  .accent_doc = "Letters that the pointer or a beat has struck, and the caret.",
                  .backdrop = "#15123a",
                  .stagger = {.by = Stagger::By::letter, .share = 0.4F}}) {}

    ParamGroup entrance = group("Entrance and exit", OnChange::redraw);
    float height = param(height, "height", {.value = -0.4, .range = {-20, 20}, .unit = "em"},
                         "How far above its place a letter starts; below zero it starts underneath.");
    float start_scale = param(start_scale, "start_scale", {.value = 0.2, .range = {0, 4}},
                              "A letter's size at the start of its entrance.");
    float tilt = param(tilt, "tilt", {.value = 16, .range = {0, 360}, .unit = "°"},
                       "The most that a letter is turned at the start.");
    float overshoot = param(overshoot, "overshoot", {.value = 0.16, .range = {0, 0.5}},
                            "How far a letter passes its place, as a share of its way there.");
    float squash =
        param(squash, "squash", {.value = 0.4, .range = {0, 1}}, "How much a letter stretches and squashes.");
    float fade =
        param(fade, "fade", {.value = 0.12, .range = {0, 1}}, "The share of its way over which a letter fades in.");
    bool mask = param(mask, "mask", {.value = false}, "Hide whatever is below its own line.");
    bool caret = param(caret, "caret", {.value = false}, "Show a typing cursor, and leave from the last letter.");
    float motion_blur = param(motion_blur, "motion_blur", {.value = 0.4, .range = {0, 1}},
                              "How long the shutter is open; 1 is a thirtieth of a second.");
    ParamGroup hold = group("Hold", OnChange::simulation);
    float wave = param(wave, "wave", {.value = 0, .range = {0, 1}, .unit = "em"}, "Height of a wave along the words.");
    float dodge = param(dodge, "dodge", {.value = 0.3, .range = {0, 2}, .unit = "em"}, "How far the pointer pushes.");
    float jump = param(jump, "jump", {.value = 0.22, .range = {0, 2}, .unit = "em"}, "How high a beat throws letters.");

    StateList<Mass> letters{this};  // places are in ems from home
    GlyphSprites sprites;

    void step(const Step& s) override {
        letters.resize(s.text.letters.size());
        for (std::uint32_t index = 0; index < letters.size(); ++index) {
            // A push away from a place, which dies out within about two ems of it.
            const auto away_from = [&](Vec2 place) {
                const Vec2 away = (s.text.letters[index].centre() - place) / s.text.em;
                const Vec2 lifted{away.x, away.y - std::copysign(0.5F, -away.y + 0.15F)};
                return lifted * (std::exp(-dot(away, away)) / length(lifted));
            };
            Vec2 thrown{0.0F, -jump * s.beat() * mix(0.6F, 1.0F, unit_interval(scramble(s.tick_key(0) + index)))};
            if (s.click()) thrown = thrown + away_from(*s.click()) * (2.0F * dodge);
            letter_spring.throw_by(letters[index], thrown);
            letter_spring.step(letters[index], s.pointer ? away_from(*s.pointer) * dodge : Vec2{});
        }
    }

    void draw(const Canvas& c) const override {
        sprites.draw(c, motion_blur / 30.0F, [&](std::size_t glyph, float ago) { return pose(c, glyph, ago); });
        if (caret) draw_caret(c);
        if (hud) c.figures(Readout().add("FARTHEST ").add(farthest(), 2).add(" EM"), ink);
    }

    void read(const Moment& /*moment*/, Value& readings) const override { readings["displacement"] = farthest(); }

    Pose pose(const Canvas& c, std::size_t index, float ago) const {
        const Glyph& glyph = c.text.glyphs[index];
        // A typist deletes from the end.
        const Vec2 own{c.progress.of(index, ago).x,
                       c.progress.of(caret ? c.text.glyphs.size() - 1 - index : index, ago).y};
        const auto [part, number] = c.progress.part_of(index);
        const float em = c.text.em;
        const float narrowness = std::min(em / part.width, 1.0F);  // a whole line must not swing as a letter does

        // `way.x` is the share of the way still to go, and `way.y` the speed. A falling letter squashes as it lands.
        const Vec2 way = settling(own.x, overshoot, c.progress.own_share() * c.progress.in) +
                         departing(own.y, overshoot, c.progress.own_share() * c.progress.out);
        const bool lands = height > 0.0F;
        const float pressed = lands ? std::max(-way.x, 0.0F) : 0.0F;
        const float flight = std::abs(way.y) * (lands ? smoothstep(0.0F, 0.15F, way.x) : 1.0F);

        const Mass& mass = letters[glyph.letter];
        const Vec2 pushed = mass.place - mass.velocity * (c.lag * tick_seconds + ago);
        const float stretch = std::exp(squash * (0.9F * flight - 3.0F * pressed + 0.04F * std::abs(mass.velocity.y)));
        const float phase = c.loop.angle(c.time - ago, 0.6) - 1.5F * c.text.letters[glyph.letter].centre().x / em;
        const float lean = 2.0F * unit_interval(hash(c.seed, c.passage, number)) - 1.0F;
        const float struck = std::max(0.85F * c.pulse, smoothstep(0.04F, 0.2F, length(pushed)));
        const float opacity =
            smoothstep(0.0F, fade + 1e-6F, own.x) * smoothstep(0.0F, std::min(2.0F * fade, 1.0F) + 1e-6F, 1.0F - own.y);
        const Colour colour = glyph.colour_or(ink);
        const float below = mask ? c.text.lines[glyph.line].bottom() + 0.02F * em - part.y : std::abs(height) * em;
        return {.pivot = {part.centre().x, lands ? glyph.baseline : part.centre().y},
                .scale = Vec2{std::pow(stretch, -0.6F * narrowness), stretch} *
                         std::max(mix(1.0F, start_scale, way.x), 0.0F),
                .angle = narrowness * (tilt * turn / 360.0F * lean * (way.x + pressed) + 0.35F * pushed.x),
                .shift = (pushed + Vec2{0.0F, wave * std::sin(phase)}) * em +
                         Vec2{0.0F, (way.x + pressed) * (lands ? -height * em : below)},
                .colour = faded(struck > 0.0F ? mix(colour, accent, struck) : colour, opacity),
                .floor = mask && way.x > 0.0F ? c.text.lines[glyph.line].bottom() + 0.02F * em : 1e9F};
    }

    // The caret stands after the last letter that shows, and blinks once a second through the hold.
    void draw_caret(const Canvas& c) const {
        std::size_t shown = c.text.glyphs.size();
        while (shown > 0 && pose(c, shown - 1, 0.0F).colour.alpha == 0.0F) --shown;
        const bool rests = c.progress.arrived() == 1.0F && c.progress.left() == 0.0F;
        if (shown == 0 || (rests && phase(c.progress.age - c.progress.in, 1.0) > 0.55F)) return;
        const Glyph& last = c.text.glyphs[shown - 1];
        const float em = c.text.em;
        const bool leftward = last.shape->lines[last.shape->clusters[last.cluster].line].right_to_left;
        const float x = leftward ? last.ink.x - 0.18F * em : last.ink.right() + 0.1F * em;
        c.frame.panel({x, last.baseline - 0.8F * em, 0.08F * em, 0.96F * em}, 0.0F, accent);
    }

    float farthest() const {
        float most = 0.0F;
        for (const Mass& letter : letters) most = std::max(most, length(letter.place));
        return most;
    }
};

// clang-format off
constexpr Preset presets[]{
    {"pop", "Whole words burst up from nothing.",
     {{"stagger_by", "word"}, {"height", 0}, {"start_scale", 0}, {"tilt", 20}, {"overshoot", 0.24},
      {"backdrop", "#e8175d"}, {"accent", "#ffe14a"}}},
    {"drop", "Letters fall in any order, squash as they land, and hop.",
     {{"height", 2.4}, {"start_scale", 1}, {"overshoot", 0.3}, {"squash", 0.5}, {"stagger_order", "random"},
      {"backdrop", "#ffd23f"}, {"ink", "#1b1633"}, {"accent", "#e0281e"}}},
    {"rise", "Words glide up from behind their own line, with no overshoot.",
     {{"stagger_by", "word"}, {"stagger", 0.25}, {"mask", true}, {"start_scale", 1}, {"tilt", 0}, {"overshoot", 0},
      {"squash", 0}, {"fade", 0}, {"backdrop", "#f4f0e8"}, {"ink", "#14151a"}, {"accent", "#d9480f"}}},
    {"typewriter", "Letters are typed, and deleted again.",
     {{"stagger", 1}, {"caret", true}, {"height", 0}, {"start_scale", 1}, {"tilt", 0}, {"squash", 0}, {"fade", 0},
      {"align", "left"}, {"weight", 500}, {"backdrop", "#0b100e"}, {"ink", "#e4f5ea"}, {"accent", "#3ee089"}}},
    {"wave", "Letters swim in, and a wave keeps running through them.",
     {{"wave", 0.07}, {"height", -0.9}, {"start_scale", 0.8}, {"tilt", 0}, {"fade", 0.3}, {"stagger", 0.5},
      {"backdrop", "#0950d6"}, {"accent", "#7df3ff"}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<Bounce>({.name = "bounce",
                                 .summary = "Solid letters arrive on springs, dodge the pointer and jump to beats.",
                                 .font = "Manrope",
                                 .font_weight = 800,
                                 .sample = {{"Make an entrance", "and stick the landing"}, {}},
                                 .presets = presets,
                                 .readings = {{"displacement", "How far the farthest letter is from home, in ems."}},
                                 .usual_in = 1.1,
                                 .usual_out = 0.55,
                                 .reach = 24.0F,
                                 .is_solid = true});
}

}  // namespace wm::bounce
