// Thermal's story: the intro, the keys, the hidden line, the rule that a passage goes once it is read and cold, and the
// pulse that announces the next.
#include "effects/thermal/story.hpp"

namespace wm::thermal {
namespace {

constexpr TickIndex measuring_period = 6;
constexpr float fill_rate = 4.0F;   // a second
constexpr float chill_rate = 1.3F;  // a second, at the height of cooling
constexpr float comet_strength = 1.5F;
constexpr float announcing_time = 1.1F;  // seconds
// A passage has been read once `read_share` of its ink has shown, and has gone when less than `gone_share` still shows.
constexpr float read_share = 0.6F;
constexpr float gone_share = 0.01F;

struct ThermalText : Text {
    using Text::Text;
    TextPtr hidden;  // the line that shows at white heat, set round the origin; only a clip's last text has it
};

struct ThermalState {
    int passage = 0;
    TickIndex changed = long_ago;  // the tick at which the passage last changed
    TickIndex announced = long_ago;
    TickIndex intro = long_ago;
    TickIndex filling = long_ago;  // the tick at which the current fill began, if there is one
    TickIndex cooling = long_ago;
    bool is_finished = false;  // the passage has been read and has cooled away

    Vec2 hidden_at{};
    float hidden_spot_heat = 0.0F;
    bool was_probed = false;  // there was a pointer at the last measuring
    ThermalGauge gauge{};
};

class ThermalStory final : public Thermal, public Story {
  public:
    Result<TextPtr> typeset(const Typesetting& setting, int passage) const override {
        const Result<ShapePtr> shape = setting.set(passage);
        if (!shape) return shape.error();
        const auto text = std::make_shared<ThermalText>(std::vector{*shape});
        const bool is_last = setting.is_timed || passage + 1 == std::ssize(setting.passages);
        if (hidden_text.empty() || !is_last) return TextPtr(text);

        // The hidden line has to fit into one hot spot.
        const float sigma = heat_radius * scale_of(*text);
        TextRequest request = setting.request(hidden_text);
        request.box = Rect{-1.3F, -0.6F, 2.6F, 1.2F}.scaled({sigma, sigma});
        request.style.align = Align::centre;
        request.style.tracking += 0.05F;
        request.valign = VerticalAlign::middle;
        request.em = {};
        const Result<TextPtr> line = text_of(setting.set(request));
        if (!line) return line.error();
        text->hidden = *line;
        return TextPtr(text);
    }

    AutoplayScript autoplay(const Context& context) const override {
        return write_autoplay(context, *this, *this, hidden());
    }
    bool wants_next(const Moment& /*moment*/) const override { return now_.is_finished && passage_count > 1; }
    void suit_hint(Hint& shown) const override {
        if (now_.intro != long_ago)
            shown.delay = static_cast<float>(seconds_at(now_.intro) + (intro_end - 1.0) * pacing.pace);
    }

    void step(const Step& s) override {
        if (s.is_first) {
            now_.passage = s.passage;
            if (intro && !s.is_timed && !pacing.loops) now_.intro = s.tick;
            return Thermal::step(s);
        }
        if (std::exchange(now_.passage, s.passage) != s.passage) {
            now_.changed = now_.announced = s.tick;
            now_.intro = now_.filling = long_ago;
        }
        if (s.is_cued) forget_what_was_read();
        if (s.pressed(intro_action)) {
            now_.intro = s.tick;
            now_.filling = now_.cooling = now_.announced = long_ago;
        }
        const TickIndex intro_age = s.tick - now_.intro;
        if (intro_age <= paced_ticks(intro_end)) move_comet(s, intro_age);
        if (s.pressed(fill_action) || intro_age == paced_ticks(intro_fill)) {
            now_.filling = s.tick;
            now_.cooling = long_ago;
        }
        if (s.pressed(cool_action) || intro_age == paced_ticks(intro_cool)) {
            now_.filling = now_.announced = long_ago;
            now_.cooling = s.tick;
        }
        // Cueing a passage stops any cooling that was meant for the one before it.
        if (s.is_cued) now_.cooling = long_ago;
        if (is_announcing(s)) announce(s, seconds_since(now_.announced, s.time) / announcing_time);
        // What the intro shows does not count: the first passage waits for the visitor.
        if (intro_age == paced_ticks(intro_end)) forget_what_was_read();

        advance(s, filling_at(s.time), chill_at(s.time));
        if (s.pointer && hidden() != nullptr && !hidden_is_near()) move_hidden(*s.pointer, s.extent);
        const TickIndex in_period = s.loop.within(s.tick) % measuring_period;
        if (in_period == 0) measure(s);
        if (in_period == AsyncReduction::delay) take_measurements(intro_age <= paced_ticks(intro_end));
    }

    void draw(const Canvas& c) const override {
        const ThermalPalette colours = palette(c);
        const float presence = smoothstep(0.0F, 0.4F, paced_since(now_.changed, c.time));
        render(c, colours, presence, {hidden(), now_.hidden_at});
        // The crosshair would stand on the hidden line.
        if (hud) draw_hud(c, *this, colours.table, now_.gauge, hidden_is_near() ? std::nullopt : c.pointer);
    }

  private:
    // The time since a tick, in autoplay's seconds, which its pace scales.
    float paced_since(TickIndex then, double now) const {
        return seconds_since(then, now) / static_cast<float>(pacing.pace);
    }
    TickIndex paced_ticks(double seconds) const { return ticks_until(seconds * pacing.pace); }

    // Whether the pulse that announces a passage is spreading. `margin` adds ticks at its end, so that the first survey
    // after the pulse can discount its heat too.
    bool is_announcing(const Step& s, TickIndex margin = 0) const {
        return s.tick - now_.announced <= ticks_until(announcing_time) + margin;
    }

    float filling_at(double time) const {
        if (now_.filling == long_ago) return 0.0F;
        return fill_rate * (0.1F + smoothstep(0.0F, 0.6F, paced_since(now_.filling, time))) * pacing.haste();
    }

    float chill_at(double time) const {
        const float age = paced_since(now_.cooling, time);
        const float chill = age < intro_end - intro_cool ? chill_rate * smoothstep(0.1F, 1.5F, age) : 0.0F;
        // Faster autoplay leaves less time for the plate to cool by its half-life, so the chill is raised to make up
        // for that.
        return chill > 0.0F ? chill + (pacing.haste() - 1.0F) * (chill + 0.7F / half_life) : 0.0F;
    }

    void move_comet(const Step& s, TickIndex age) {
        const Track& track = comet_.get({s.text.id, heat_radius}, [&] { return comet_over(s, *this); });
        const auto from = pointer_at(track, seconds_at(age) / pacing.pace);
        const auto to = pointer_at(track, seconds_at(age + 1) / pacing.pace);
        if (from && to) touch(s, {from->x * s.extent.x, from->y, to->x * s.extent.x, to->y}, comet_strength);
    }

    const Text* hidden() const { return static_cast<const ThermalText&>(*texts.back()).hidden.get(); }
    bool hidden_is_near() const { return hidden() != nullptr && now_.hidden_spot_heat > hidden_heat - 0.05F; }

    // The hidden line goes with the pointer, within the canvas, until it is about to show. Then it stays on its spot.
    void move_hidden(Vec2 pointer, Vec2 extent) {
        const Vec2 margin = hidden()->ink.extent() * 0.55F;
        const auto within = [](float at, float side, float keep) {
            return std::clamp(at, std::min(keep, side / 2), std::max(side - keep, side / 2));
        };
        now_.hidden_at = {within(pointer.x, extent.x, margin.x), within(pointer.y, extent.y, margin.y)};
    }

    void forget_what_was_read() {
        seen_.clear();
        tally_.forget();
        now_.is_finished = false;
    }

    void measure(const Step& s) {
        now_.was_probed = s.pointer.has_value();
        gauge_.measure(heat, s.pointer ? Reduction::probe : Reduction::maximum, s.pointer.value_or(Vec2{}));
        spot_.measure(heat, Reduction::probe, now_.hidden_at);
        if (s.is_timed) return;  // a title changes by its times, and not by being read
        Field& tallies = s.scratch(heat.placement(), 3, Format::float32);
        s.device.shade({&seen_.next(), &tallies}, SurveyLetters{heat, seen_, letters(s), reveal_from, reveal_to,
                                                                is_announcing(s, measuring_period) ? 0.0F : 1.0F});
        seen_.flip();
        tally_.measure(tallies, Reduction::sum);
    }

    void take_measurements(bool is_in_intro) {
        const float4 tally = tally_.read().value_or(float4{});
        now_.is_finished = !is_in_intro && tally.y > read_share * tally.x && tally.z < gone_share * tally.x;
        now_.hidden_spot_heat = spot_.read().value_or(float4{}).x;
        now_.gauge = {gauge_.read().value_or(float4{}).x, now_.was_probed};
    }

    State<ThermalState> now_{this};
    Grid seen_{this, cells, {.channels = 2}};
    AsyncReduction tally_{this};
    AsyncReduction gauge_{this};
    AsyncReduction spot_{this};
    Cached<Track> comet_;
};

// clang-format off
constexpr Preset presets[]{
    {"cinema", "Letters of forged steel on a riveted wall, under rolling plumes of hot air.",
     {{"plating", 1}, {"weathering", 1}, {"depth", 0.14}, {"tilt", 14}, {"plumes", 1}, {"sparks", 1}, {"shimmer", 0},
      {"letter_boost", 1.07}, {"glow", 0.9}, {"tracking", 0.08}, {"box", "0.08,0.3,0.84,0.5"},
      {"cool_colour", "#16094c"}, {"backdrop", "#06041f"}}},
    {"camera", "A thermal camera's screen: the HUD, contours and a noisy sensor.",
     {{"hud", true}, {"isotherms", 0.9}, {"grain", 0.012}, {"shimmer", 0}, {"diffusivity", 0.002}, {"glow", 0.8}}},
    {"paper", "Heat-sensitive paper, for light backgrounds: it blushes, then burns to ink.",
     {{"backdrop", "#f6f1e7"}, {"ink", "#2a1420"}, {"accent", "#f2643c"}, {"cool_colour", "#f8e6c0"},
      {"mild_colour", "#fbcf8c"}, {"warm_colour", "#fa9f62"}, {"hot_colour", "#8e1538"}, {"peak_colour", "#1c0c20"},
      {"glow", 0.7}, {"brushing", 0.3}, {"weathering", 0.3}}},
    {"wildfire", "Heat tears upward in flames and is soon gone.",
     {{"backdrop", "#0a0403"}, {"accent", "#f2500c"}, {"cool_colour", "#2e0606"}, {"mild_colour", "#690d08"},
      {"warm_colour", "#d02a06"}, {"hot_colour", "#ffa408"}, {"peak_colour", "#fff9c4"},
      {"updraught", 0.18}, {"half_life", 0.7}, {"diffusivity", 1e-4}, {"heat_rate", 4.5}, {"plumes", 1.9},
      {"sparks", 4}, {"shimmer", 0}, {"brushing", 0}, {"weathering", 1}, {"letter_boost", 1.1}}},
    {"glacier", "Blue ice that holds its warmth, with contours like a chart's.",
     {{"backdrop", "#030a14"}, {"ink", "#e6f6ff"}, {"accent", "#17b6d4"}, {"cool_colour", "#08204a"},
      {"mild_colour", "#0b3f8c"}, {"warm_colour", "#0c74bc"}, {"hot_colour", "#9af2e0"},
      {"half_life", 4}, {"isotherms", 0.8}, {"shimmer", 0}, {"brushing", 0.2}, {"weathering", 0.7},
      {"grain", 0.001}, {"glow", 0.9}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<ThermalStory>({
        .name = "thermal",
        .summary = "Words surface on a cold plate wherever it is warmed.",
        .font = "Anton",
        .sample = {{"LEAVE A MARK", "WHILE IT LASTS"}, {{"hidden_text", "thank you for staying"}}},
        .presets = presets,
        .readings = {{"probe_celsius", "The plate's temperature under the pointer; null with no pointer."},
                     {"heat", "Mean heat above ambient, from 0 to 1, which is white."},
                     {"peak", "The hottest place's heat, from 0 to 1."}},
        .actions = {next_action, intro_action, fill_action, cool_action},
        .hint = {"Move the pointer to warm the plate", "Drag to warm the plate"},
        .in_scenery = {"backdrop", "accent", "cool_colour", "unevenness", "grain", "brushing", "weathering", "plating",
                       "tilt"},
        .seen_on_background = {"ink"},  // the warm plate lies behind the rest
        .shades_of_accent = {"cool_colour", "mild_colour", "warm_colour", "hot_colour", "peak_colour"},
    });
}

}  // namespace wm::thermal
