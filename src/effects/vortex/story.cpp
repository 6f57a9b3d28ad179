// Vortex's story: passages that surface one at a time, the autoplay that sweeps them off, and the keys.
#include "effects/vortex/secrets.hpp"

namespace wm::vortex {
namespace {

constexpr Action pattern_action{"pattern", "p", "Go to the next pattern."};
constexpr Action kaleidoscope_action{"kaleidoscope", "k", "Turn the kaleidoscope on or off."};
constexpr Action well_action{"well", "g", "Turn the gravity well on or off."};
constexpr Action wake_action{"wake", "w", "Turn the pointer's wake on or off."};

constexpr float longest_stroke = 3.2F;   // seconds
constexpr TickIndex accent_period = 15;  // ticks between `accent` events
constexpr int least_row_pixels = 11;     // which gives glyphs an em of 10 pixels

// The pointer's path through the words in reading order, so that its wake carries them off, and out into the field.
std::array<Vec2, 4> stroke_through(const VortexText& text, float bend, Vec2 extent) {
    const Vec2 middle = text.ink.centre();
    const Vec2 along{0.5F * text.direction() * text.ink.width, 0.0F};
    const Vec2 aside{0.0F, 0.25F * bend * text.ink.height};
    const Vec2 field = extent * Vec2{0.5F + 0.16F * text.direction(), 0.5F - 0.22F * bend};
    return {middle - along - aside, middle - along * 0.2F + aside, middle + along * 0.7F, field};
}

class VortexStory final : public Vortex, public Story {
    struct Cued {
        std::size_t passage = 0;
        std::uint32_t letters_hash = 0;  // tells whether the passage still has the same words
        TickIndex began = long_ago;
    };
    struct Memory {
        Cued latest{};
        Cued previous{};
        int pattern_presses = 0;             // the presses that have been acted on
        std::optional<Pattern> asked_for{};  // the `pattern` parameter's value when it was last applied
        std::optional<Colour> announced_accent{};
        VortexSecrets secrets{};
    };
    // When a passage begins to dissolve, has gone, and gives way to the next. They are in seconds after its cue, before
    // autoplay's pace is applied.
    struct Times {
        float leaving;
        float gone;
        float next;
    };

  public:
    Result<TextPtr> typeset(const Typesetting& setting, int passage) const override {
        Lettering& lettering = setting.lettering;
        // Tracking keeps neighbours from forming ligatures.
        const auto shape = setting.try_out({glyphs, {lettering.font, lettering.font_weight, 0.1F}, {0, 0, 1, 1}});
        if (!shape) return shape.error();
        lettering.warn_of_missing(**shape);
        // The shape's measures change when a font arrives late.
        const auto& set = glyph_set_.get({std::hash<std::string>()(glyphs), (*shape)->ink, (*shape)->em},
                                         [&] { return choose_glyphs(**shape, lettering); });
        if (!set) return set.error();
        return set_in_grid(setting, *this, passage, *set);
    }

    // The pointer keeps away while a passage is read, sweeps it off as it dissolves, and ends with a click.
    AutoplayScript autoplay(const Context& context) const override {
        PointerPath pointer(context.extent, context.seed, pacing.pace);
        for (int index = 0; const TextPtr& text : texts) {
            const Times times = times_of(*text);
            const float bend = (index + context.seed) % 2 == 0 ? 1.0F : -1.0F;
            const float spare = times.next - times.leaving;
            const float stroke = std::min(spare, longest_stroke);

            pointer.begin_chapter(index++);
            pointer.mark_poster(std::min(scramble_time + 0.6F, times.leaving));
            pointer.wait(times.leaving);
            pointer.glide(stroke_through(vortex_text(*text), bend, context.extent), 0.55F * stroke);
            // There is no click if the next passage would come before the ripple has faded.
            if ((spare - 0.55F * stroke) * pacing.pace > 0.4F * ripple_time) pointer.click();
            pointer.wait(0.2F * stroke, 0.03F);
            pointer.leave();
            pointer.wait(spare - 0.75F * stroke);
        }
        return pointer.finish();
    }

    bool wants_next(const Moment& moment) const override { return age() >= times_of(moment.text).next; }
    std::optional<int> showing(const Moment& moment) const override {
        return age() < times_of(moment.text).gone ? std::optional(moment.passage) : std::nullopt;
    }

    void step(const Step& s) override {
        follow_text(s);
        choose_pattern(s);
        Vortex::step(s);
        if (s.is_first) return;

        const Modifiers on = modifiers(s);
        memory_.secrets.watch(s, centre(s) * s.extent, ripples(), on.kaleidoscope && on.well && on.wake);
        // The colour goes only to the host, so no picture depends on it.
        if (s.tick % accent_period != 0) return;
        const Colour colour = drifted_accent();
        if (std::exchange(memory_.announced_accent, colour) != colour)
            s.emit({"accent", format_colour({colour.red, colour.green, colour.blue})});
    }

  private:
    void follow_text(const Step& s) {
        if (s.is_first || (s.is_cued && s.tick != memory_.latest.began))
            memory_.previous = std::exchange(memory_.latest, {.began = s.tick});
        memory_.latest = {static_cast<std::size_t>(s.passage), s.text.letters_hash, memory_.latest.began};
        if (!s.is_new_text) return;
        float widest = 0.0F;
        for (const TextPtr& text : texts) widest = std::max(widest, length(text->ink.extent()));
        now.motion.scale = std::clamp(widest / (0.7F * s.extent.x), 0.75F, 1.0F);
    }

    // A title's first step catches up with the presses from before it.
    void choose_pattern(const Step& s) {
        if (memory_.secrets.hear(s)) {
            now.is_hidden = true;
            now.turn_began = s.tick;
        }
        for (; memory_.pattern_presses < s.presses(pattern_action); ++memory_.pattern_presses) {
            now.is_strayed = true;
            next_turn(s.tick);
            if (!s.is_first) memory_.secrets.saw_by_choice(s, pattern_of(now.turn, s));
        }
        if (std::exchange(memory_.asked_for, pattern) == pattern || s.is_first) return;
        now.is_strayed = now.is_hidden = false;
        if (pattern) memory_.secrets.saw_by_choice(s, static_cast<int>(*pattern));
    }

    // Each press of a key toggles its modifier, starting from the parameter's value.
    Modifiers modifiers(const Step& s) const override {
        const auto is_flipped = [&](const Action& action) { return s.presses(action) % 2 == 1; };
        return {kaleidoscope != is_flipped(kaleidoscope_action), well != is_flipped(well_action),
                wake != is_flipped(wake_action)};
    }

    VortexShowing latest(const Moment& moment, double time) const override {
        return moment.is_timed ? Vortex::latest(moment, time) : shown(moment, moment.text, memory_.latest.began, time);
    }

    // The previous passage dissolves twice as fast from the next cue on, to be out of the way.
    VortexShowing previous(const Moment& moment) const override {
        const auto& [passage, letters_hash, began] = memory_.previous;
        if (began == long_ago || passage >= texts.size() || texts[passage]->letters_hash != letters_hash) return {};
        VortexShowing found = shown(moment, *texts[passage], began, moment.time);
        const float hurried = 2.0F * seconds_since(memory_.latest.began, moment.time) / scramble_time;
        found.progress.y = std::max(found.progress.y, hurried);
        return found;
    }

    VortexShowing shown(const Context& context, const Text& text, TickIndex began, double time) const {
        const float seconds = seconds_since(began, time);
        const float paced = seconds / static_cast<float>(pacing.pace);
        const auto share = [&](float from) { return std::clamp((paced - from) / scramble_time, 0.0F, 1.0F); };
        return {&vortex_text(text), {share(0.0F), share(times_of(text).leaving)}, letters_key(context, began), seconds};
    }

    Times times_of(const Text& text) const {
        const float leaving =
            scramble_time + legible_time.value_or(0.8F + static_cast<float>(reading_time(text.shape())));
        const float gone = leaving + scramble_time;
        return {leaving, gone, gone + rest_time * (pacing.is_brief ? 0.3F : 1.0F)};
    }

    double age() const { return seconds_at(now.motion.ticks - memory_.latest.began) / pacing.pace; }

    State<Memory> memory_{this};
    Cached<Result<GlyphSetPtr>> glyph_set_;
};

// clang-format off
constexpr Preset presets[]{
    {"phosphor", "A green terminal in falling rain, with the HUD.",
     {{"accent", "#27e85c"}, {"ink", "#eaffe6"}, {"backdrop", "#020803"}, {"hue_spread", 0}, {"family", "rain"},
      {"pattern_time", 12}, {"hud", true}}},
    {"typewriter", "Red and blue ribbon on paper, for light backgrounds.",
     {{"backdrop", "#f5f0e4"}, {"ink", "#17131c"}, {"accent", "#b01c18"}, {"core_colour", "#6e0e18"},
      {"rim_colour", "#1b3480"}, {"brightness", 2}, {"glow", 0}, {"letter_fill", 0}, {"hush", 0.6}, {"flow", 0.6}}},
    {"prism", "A quick kaleidoscope in Chromatic Drift, drawn toward the pointer.",
     {{"accent", "#ff6ec8"}, {"ink", "#fff4fa"}, {"backdrop", "#09030e"}, {"hue_spread", -65}, {"chromatic_drift", -6},
      {"kaleidoscope", true}, {"well", true}, {"flow", 1.8}, {"family", "spiral"}, {"brightness", 1.3}, {"glow", 0.14},
      {"blank_below", 0.16}, {"heal_time", 0.08}, {"crossfade", 0.6}, {"pattern_time", 5}}},
    {"temple", "Slow mandalas in gold.",
     {{"accent", "#ffb02e"}, {"ink", "#fff6df"}, {"backdrop", "#0b0504"}, {"hue_spread", -60}, {"family", "mandala"},
      {"flow", 0.6}, {"reroll", 0.008}, {"breath", 0.28}}},
    {"cinema", "White-hot letters feed a whirl of glyphs that runs far into the distance.",
     {{"accent", "#1aa8ff"}, {"backdrop", "#02020a"}, {"core_colour", "#ff962e"}, {"rim_colour", "#4a28ff"}, {"tilt", 52},
      {"strands", 1}, {"sparks", 1}, {"depth", 0.085}, {"rays", 1}, {"letter_fill", 1}, {"typeface", "condensed"},
      {"glow", 0.12}, {"hush", 0.25}, {"tracking", 0.02}, {"ambient", 0.14}, {"glints", 0}, {"bokeh", 0.7}, {"box", "0.12,0.33,0.76,0.44"}}},
};
// clang-format on

Value::Object for_screen(Size size) {
    return {{"max_rows", std::clamp(size.height / least_row_pixels, fewest_rows, most_rows)}};
}

}  // namespace

EffectInfo info() {
    return described_by<VortexStory>({
        .name = "vortex",
        .summary = "Ten thousand characters flow through turning patterns, and words surface among them.",
        .font = "Recursive Mono",
        .font_weight = 600,
        .sample = {{"CHURN", "every letter here was somewhere else a moment ago", "HOLD STILL",
                    "the shape stays, and all that makes it leaves"},
                   {}},
        .presets = presets,
        .readings = {{"pattern", "The name of the pattern that is running, or fading in."},
                     {"ripples", "How many are spreading, 0 to 6."},
                     {"cells", "How many characters fill the frame."}},
        .actions = {next_action,
                    pattern_action,
                    kaleidoscope_action,
                    well_action,
                    wake_action,
                    {"up", "ArrowUp", ""},
                    {"down", "ArrowDown", ""},
                    {"left", "ArrowLeft", ""},
                    {"right", "ArrowRight", ""},
                    {"b", "b", ""},
                    {"a", "a", ""}},
        .events = {{"achievement", "The visitor has done something notable. It has a name, and comes once.", true},
                   {"accent", "The accent as it now is, as #rrggbb: at the start, and as it drifts."}},
        .hint = {"Move through the field, and click it", "Drag through the field, and tap it", true, 0.2F},
        .seen_on_background = {"ink", "accent", "core_colour", "rim_colour", "glow"},
        .shades_of_accent = {"core_colour", "rim_colour"},
        .for_screen = for_screen,
    });
}

}  // namespace wm::vortex
