// Vapor: a frosted window on which words show only where breath has condensed. This is its story: all the passages on
// the glass at once, the long breath that holds one to be read, and the fog that rises when nobody stirs.
#include "effects/vapor/layout.hpp"
#include "effects/vapor/vapor.hpp"

namespace wm::vapor {
namespace {

constexpr Action breathe_action{"breathe", "b", "Breathe on the whole passage, for long enough to read it."};
constexpr Action fog_action{"fog", "g", "Let the fog rise now."};

// In seconds.
constexpr float fog_hold = 1.5F;  // how long the fog stays at the top, when a key has called it
constexpr float fog_fall_time = 0.8F;
constexpr double wetting_time = 1.0;
constexpr double poster_delay = 1.3;  // from the end of the wetting to the poster, so that drips have begun to run

// Long enough to wet the passage and then to read it.
float long_breath_time(const Shape& block) { return static_cast<float>(wetting_time + reading_time(block)); }

struct VaporStoryState {
    int current = 0;      // the block that was last cued or pointed at
    int breathed_on = 0;  // the block that the long breath is on
    TickIndex breath_began = long_ago;
    TickIndex fog_called = long_ago;
    TickIndex stirred = 0;  // when somebody last did something
};

struct VaporStory : Vapor, Story {
    State<VaporStoryState> plot{this};

    Result<TextPtr> typeset(const Typesetting& setting, int passage) const override {
        if (setting.is_timed) return Story::typeset(setting, passage);
        return passage == 0 ? set_blocks(setting) : setting.earlier[0];
    }

    std::optional<int> showing(const Moment& /*moment*/) const override { return plot.current; }

    void step(const Step& s) override {
        follow_input(s);
        // These times are autoplay's own, so they keep to its pace.
        const auto since = [&](TickIndex then) {
            return seconds_since(then, s.time) / static_cast<float>(pacing.pace);
        };
        const bool is_breathing = since(plot.breath_began) < long_breath_time(*s.text.blocks[plot.breathed_on]);
        const bool is_fog_called = since(plot.fog_called) < fog_time + fog_hold;
        const bool has_beat = s.beat() > 0.0F;

        // Watching a long breath or a called fog is not idleness, nor is a title or music.
        if (is_breathing || is_fog_called || s.is_timed || has_beat) plot.stirred = s.tick;
        const bool is_idle = fog_delay && seconds_since(plot.stirred, s.time) >= *fog_delay;
        const float rise = is_idle || is_fog_called ? 1.0F / fog_time : -1.0F / fog_fall_time;
        if (!s.is_first) now.fog = std::clamp(now.fog + tick_seconds * pacing.haste() * rise, 0.0F, 1.0F);

        const float long_breath = is_breathing ? smoothstep(-0.1F, 0.3F, since(plot.breath_began)) : 0.0F;
        now.breath_box = s.text.blocks[has_beat ? plot.current : plot.breathed_on]->ink;
        now.breath = has_beat ? 1.0F : long_breath;
        Vapor::step(s);
    }

    void follow_input(const Step& s) {
        if (s.is_cued) plot.current = s.passage;
        for (int* block : {&plot.current, &plot.breathed_on})
            *block = std::min(*block, static_cast<int>(s.text.blocks.size()) - 1);
        if (s.pointer && s.pointer != now.last_pointer) {
            plot.stirred = s.tick;
            plot.current = block_at(s.text, *s.pointer).value_or(plot.current);
        }
        if (s.click() || s.pressed(breathe_action)) {
            plot.breath_began = s.tick;
            plot.breathed_on = plot.current;
        }
        if (s.pressed(fog_action)) plot.fog_called = s.tick;
    }

    // The pointer draws each passage out of the frost, and one long breath then holds it to be read.
    AutoplayScript autoplay(const Context& context) const override {
        PointerPath pointer(context.extent, context.seed, pacing.pace);
        const float sigma = breath_radius * scale_of(*texts[0]);
        for (int passage = 0; const ShapePtr& block : texts[0]->blocks) {
            pointer.begin_chapter(passage++);
            const std::vector<Vec2> path = pointer.path_over(*block, std::max(2.6F * sigma, block->ink.height / 4.0F));
            pointer.wait(0.1);
            pointer.glide(path, std::clamp(length_of(path) / (3.6 * sigma), 1.0, 3.2));
            pointer.press(breathe_action);
            pointer.wait(0.3, 0.01F);
            pointer.leave();
            pointer.mark_poster(wetting_time + poster_delay - 0.3);
            pointer.wait(long_breath_time(*block) - 0.2);
        }
        // Several passages end by showing together.
        if (passage_count > 1 && !pacing.is_brief) {
            pointer.press(fog_action);
            pointer.wait(fog_time + fog_hold);
        }
        // Until the words have dried, and the last trails have closed.
        const double drying = std::clamp(std::max(4.5 * half_life, 2.8 + trail_time), 3.0, 8.0);
        pointer.wait(pacing.is_brief ? 0.35 * drying : drying);
        return pointer.finish();
    }
};

// clang-format off
constexpr Preset presets[]{
    {"cinema", "A film's title in backlit mist, on a rainy window above a city at night.",
     {{"backdrop", "#040a14"}, {"sky_colour", "#05223a"}, {"accent", "#ffb058"}, {"second_colour", "#f04838"},
      {"cool_colour", "#4cb0f4"}, {"frost_colour", "#487898"}, {"frost", 0.05}, {"backlight", 1}, {"halo", 0.36},
      {"lamps", 76}, {"lamp_power", 0.9}, {"defocus", 0.7}, {"skyline", 1.9}, {"rain", 0.6}, {"glow", 0.35},
      {"plumpness", 0.45}, {"merging", 1}, {"box", "0.11,0.13,0.78,0.66"}, {"weight", 740}, {"tracking", 0.04},
      {"traffic", 6}, {"drips", 4.5}, {"trail_time", 4}}},
    {"morning", "White frost before a sunlit garden, for light backgrounds.",
     {{"backdrop", "#1c4a20"}, {"sky_colour", "#4c8050"}, {"accent", "#ffdc70"}, {"second_colour", "#f0c030"},
      {"cool_colour", "#b4f070"}, {"ink", "#06301e"}, {"frost_colour", "#fffbe8"}, {"frost", 0.54}, {"merging", 0.62},
      {"lamps", 150}, {"lamp_power", 1.8}, {"skyline", 0}, {"defocus", 1.2}}},
    {"midnight", "A dark window over a city, where only the water catches the light.",
     {{"backdrop", "#04050e"}, {"sky_colour", "#120e30"}, {"accent", "#ffc0d8"}, {"second_colour", "#8030c8"},
      {"cool_colour", "#a0acff"}, {"ink", "#e8eefc"}, {"frost_colour", "#48487c"}, {"frost", 0.06}, {"halo", 0.1},
      {"traffic", 4}, {"glow", 1.3}, {"plumpness", 0.8}, {"skyline", 1.2}, {"defocus", 0.3}, {"lamp_power", 0.6}}},
    {"downpour", "Streaming glass: letters run together, drip fast and are slow to dry.",
     {{"backdrop", "#06201e"}, {"sky_colour", "#143c3a"}, {"accent", "#ffd27a"}, {"ink", "#04161a"},
      {"frost_colour", "#b0ccc8"}, {"frost", 0.48}, {"merging", 1}, {"clearing", 0.9}, {"mist", 0.75}, {"half_life", 2.5},
      {"gravity", 5}, {"drips", 11}, {"drip_speed", 0.3}, {"trail_time", 2}, {"rain", 1.2}, {"halo", 0.3}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<VaporStory>({
        .name = "vapor",
        .summary = "Breath on a cold window condenses into words, which dry away again.",
        .font = "Manrope",
        .font_weight = 600,
        .sample = {{"Come closer", "the glass will tell", "and then forget"}, {}},
        .presets = presets,
        .readings = {{"moisture", "Mean moisture, where 1 is saturated bare glass."},
                     {"fog", "Height of the idle fog, 0 to 1."}},
        .actions = {next_action, breathe_action, fog_action},
        .hint = {"Move the pointer to breathe on the glass", "Drag to breathe on the glass"},
        .reach = 1.2F * title_run,  // covers the drips' run and their own size
        .sees_backdrop = true,
        .in_scenery = {"backdrop", "accent", "sky_colour", "cool_colour", "second_colour", "skyline", "defocus",
                       "lamps", "lamp_power", "frost", "frost_colour", "backlight", "rain", "glow", "refraction",
                       "meniscus", "highlights", "fringe"},
        .seen_on_background = {},  // the frost lies between the letters and the background
        .shades_of_accent = {"second_colour"},
    });
}

}  // namespace wm::vapor
