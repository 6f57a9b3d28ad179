// Sidechain's story: it opens on a card of solid type, a drum keeps time, and the passages change on the beat.
#include "core/wording.hpp"
#include "effects/sidechain/drum.hpp"
#include "effects/sidechain/sidechain.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::sidechain {
namespace {

// Seconds after the card's end by which the type has turned to particles, the chain hangs, and the drum may begin.
constexpr float wiped_by = 0.45F;
constexpr float hung_by = 0.95F;
constexpr float drum_from = 1.2F;

// The next seven times are in seconds.
constexpr float arriving_time = 0.45F;  // for each passage after the first
constexpr float leaving_time = 0.3F;
constexpr float letting_go_time = 0.7F;
constexpr float last_wave_time = 0.4F;  // with no tempo, how long a passage stays after its last beat
constexpr double silent_beat = 0.5;     // with no tempo, the length of a beat in autoplay's script
constexpr double least_folded = 1.0;    // the least time for which a passage swings and folds in full
constexpr double stroke_time = 2.2;

constexpr int fewest_beats = 4;          // in each passage, when time is short
constexpr double beat_rounding = 1e-9;   // in beats
constexpr float title_tracking = 0.05F;  // a title is set as type usually is, with no room for springs
constexpr std::size_t most_meters = 24;

struct SidechainStoryState {
    struct Passage {
        int number = 0;
        std::uint32_t letters = 0;  // the hash of the letters, to notice when they are replaced
        float held = 1.0F;
    };

    Passage showing;
    std::optional<Passage> leaving;
    TickIndex started = long_ago;  // the tick at which the card ended
    TickIndex drum_starts = 0;
    TickIndex changed = long_ago;  // the tick at which the passage last changed
    TickIndex held_since = 0;
    TickIndex last_beat = long_ago;
    double to_next_beat = 0.0;  // in beats
    int beats = 0;              // counted since this passage was cued
    std::int64_t kicks = 0;
    ChainMotion leaving_motion;
};

class SidechainStory final : public Sidechain, public Story {
  public:
    Result<TextPtr> typeset(const Typesetting& setting, int passage) const override {
        TextRequest request = setting.request(setting.passages[passage]);
        if (setting.is_timed && tracking == usual_tracking) request.style.tracking = title_tracking;
        auto text = text_of(setting.set(passage, request));
        if (!text || (*text)->glyphs.size() <= most_links) return text;
        return bad_input(formatted("sidechain: passage {} has {} letters, and {} fit; split it into several passages",
                                   passage + 1, (*text)->glyphs.size(), most_links));
    }

    void step(const Step& s) override {
        if (s.is_first) return begin(s);
        if (s.is_cued) cue(s);
        const auto is_beat = [](const InputEvent& input) { return std::holds_alternative<Beat>(input); };
        const bool timed_out = !wait && (s.tick >= hurried(card_time()) || std::ranges::any_of(s.inputs, is_beat));
        if (!has_started() && (is_clicked(s) || timed_out || s.pressed(start_action))) {
            leave_card(s.tick, s.tick + hurried(drum_from));
            now_.held_since = s.tick;
        }
        keep_time(s);
        if (!has_started()) return;
        now_.showing.held = faded_toward(is_held(s), now_.showing.held, letting_go_time / pacing.haste());
        Sidechain::step(s);
    }

    void kick(const Step& s, float strength, bool is_heavy) override {
        if (s.progress.left() >= 1.0F) return;  // the next title may run this tick too, and a kick must sound only once
        Sidechain::kick(s, strength, is_heavy);
        ++now_.kicks;
        s.emit({"beat", strength, s.has_music ? Sound() : drum_.sound(*this, is_heavy, strength)});
        if (is_heavy) return;
        now_.beats = std::min(now_.beats + 1, beats_per_passage);
        now_.last_beat = s.tick;
    }

    bool wants_next(const Moment& m) const override {
        const bool is_due = tempo(m) > 0.0 ? beat_is_due(m) : seconds_since(now_.last_beat, m.time) >= last_wave_time;
        return passage_count > 1 && now_.beats >= beats_per_passage && is_due && !is_held(m);
    }

    ChainAppearance appearance(const Moment& m, float lag) const override {
        ChainAppearance look = Sidechain::appearance(m, lag);
        if (m.is_timed) return look;
        const float to_come = std::clamp(1.0F - seconds_since(now_.changed, m.time) / arriving_time, 0.0F, 1.0F);
        look.gravity = smoothstep(0.6F * wiped_by, hung_by, since_card(m));
        look.held = smoothstep(0.0F, 1.0F, now_.showing.held);
        look.burst = to_come * to_come;
        // The solid type gives way from the side where reading begins, over a front of half its width.
        const float done = since_card(m) / wiped_by;
        if (3.0F * (1.0F - done) <= wipe_end || m.text.glyphs.empty()) return look;
        const bool leftward = m.text.shape().lines[0].right_to_left;
        const float slope = (leftward ? -2.0F : 2.0F) / m.text.ink.width;
        look.wipe = {slope, 1.0F - 3.0F * done - slope * (leftward ? m.text.ink.right() : m.text.ink.x)};
        return look;
    }

    void draw(const Canvas& c) const override {
        const float gone = std::max(seconds_since(now_.changed, c.time), 0.0F) / leaving_time;
        const Palette hues = palette_of(*this, c);
        std::optional<ChainFigure> leaving;
        if (const auto& left = now_.leaving; left && gone < 1.0F && is_still_set(*left)) {
            const ChainAppearance look{
                .held = smoothstep(0.0F, 1.0F, left->held), .burst = gone, .steadied = state.steadied};
            leaving.emplace(c, *this, hues, *texts[left->number], *leaving_cache_, now_.leaving_motion, look);
        }
        draw_with(c, hues, leaving ? &*leaving : nullptr);
        if (hud) draw_hud(c);
        const float shown = c.is_timed ? c.progress.settled() : smoothstep(hung_by, wiped_by, since_card(c));
        c.caption(caption, faded(ink, 0.8F * shown), align);
    }

    void read(const Moment& m, Value& readings) const override {
        Value::Array pulses;
        for (const auto& node : std::span(state.motion.nodes).first(m.text.glyphs.size()))
            pulses.emplace_back(node.pulse);
        readings["kicks"] = static_cast<double>(now_.kicks);
        readings["pulse"] = std::move(pulses);
    }

    void suit_hint(Hint& words) const override {
        if (wait && !has_started()) words = {"Click or press Enter to start", "Tap to start", true};
    }

    AutoplayScript autoplay(const Context& context) const override {
        PointerPath pointer(context.extent, context.seed);
        const double beat = tempo(context) > 0.0 ? 1.0 / tempo(context) : silent_beat;
        const auto in_whole_beats = [&](double seconds) { return std::ceil(seconds / beat - 1e-6) * beat; };
        const int beats = pacing.is_brief ? std::min(beats_per_passage, fewest_beats) : beats_per_passage;
        // Autoplay's pace does not change the tempo, so a passage gains or loses whole beats instead.
        double unpaced_end = 0.0;
        for (int passage = 0; const TextPtr& text : texts) {
            const bool opens = passage == 0 && !pacing.loops;
            const double held = time_held(*text);
            const double card = opens ? card_time() : 0.0;
            const double silent = opens ? in_whole_beats(card + drum_from) : 0.0;
            unpaced_end += std::max(silent + beats * beat, in_whole_beats(card + held + least_folded));
            const double end = std::max(std::round(unpaced_end * pacing.pace / beat) * beat, pointer.time() + beat);

            pointer.begin_chapter(passage++);
            pointer.mark_poster((card + std::min<double>(held, drum_from)) / pacing.haste());
            // The pointer waits, so that at first only the drum moves the chain.
            const double flat = (card + held) / pacing.haste();
            const double spare = end - pointer.time() - flat - stroke_time - silent_beat;
            if (spare > 0.5 && !text->shape().lines.empty()) {
                pointer.wait(flat + 0.8 * spare);
                bend_chain(pointer, *text, tempo(context));
            }
            pointer.wait(end - pointer.time());
        }
        AutoplayScript script = pointer.finish();
        script.loop_start = std::min(in_whole_beats(arriving_time), script.length - beat);
        return script;
    }

  private:
    // Automatic kicks a second: none under the user's music, and a whole number to a loop.
    double tempo(const Context& context) const { return context.has_music ? 0.0 : context.loop.rate(bpm / 60.0); }
    bool beat_is_due(const Context& context) const {
        return tempo(context) > 0.0 && now_.to_next_beat <= beat_rounding;
    }

    // The seconds for which the card stays (unless `wait` is set), and for which a passage stays calm. Autoplay's haste
    // shortens both.
    double card_time() const {
        return opening ? *opening : std::min(0.8 + static_cast<double>(caption.size()) / 50.0, 3.0);
    }
    double time_held(const Text& text) const { return reading_time ? *reading_time : wm::reading_time(text.shape()); }
    TickIndex hurried(double seconds) const { return ticks_until(seconds / pacing.haste()); }

    bool has_started() const { return now_.started != long_ago; }
    float since_card(const Moment& m) const {
        return has_started() ? seconds_since(now_.started, m.time) * pacing.haste() : 0.0F;
    }
    bool is_held(const Moment& m) const {
        return seconds_since(now_.held_since, m.time) < time_held(m.text) / pacing.haste();
    }
    bool is_still_set(const SidechainStoryState::Passage& passage) const {
        return passage.number < std::ssize(texts) && texts[passage.number]->letters_hash == passage.letters;
    }

    void begin(const Step& s) {
        now_.showing = {s.passage, s.text.letters_hash};
        // A title picks up the beat at the phase that it would have had if the drum had run from time zero.
        const double per_tick = tempo(s) / ticks_per_second;
        const double passed = per_tick * static_cast<double>(s.loop.within(s.tick));
        if (passed > 0.0) now_.to_next_beat = std::floor(passed - per_tick + beat_rounding) + 1.0 - passed;
        // Titles and loops have no card: the chain hangs already, and the drum may begin.
        if (!s.is_timed && (!pacing.loops || wait)) return;
        leave_card(-ticks_until(drum_from), 0);
        Sidechain::step(s);
    }

    void leave_card(TickIndex started, TickIndex drum_starts) {
        now_.started = started;
        now_.drum_starts = drum_starts;
        state.touched = std::max(state.touched, started);
    }

    void cue(const Step& s) {
        now_.beats = 0;
        now_.held_since = s.tick;
        if (s.passage == now_.showing.number && s.text.letters_hash == now_.showing.letters) return;

        now_.leaving = has_started() ? std::optional(now_.showing) : std::nullopt;
        now_.leaving_motion = state.motion;
        for (auto& node : now_.leaving_motion.nodes) node = {node.at, node.at, node.at, node.pulse, node.pulse};
        std::swap(cache, leaving_cache_);

        if (!has_started() && !wait) leave_card(s.tick - ticks_until(hung_by), s.tick + hurried(drum_from));
        now_.showing = {s.passage, s.text.letters_hash};
        now_.changed = s.tick;
        now_.held_since += ticks_until(arriving_time);
        if (has_started()) state.motion = cache->chain_of(s.text, *this).hanging;
    }

    // Beats are counted from time zero, even while the drum is silent, so that they stay in step with music.
    void keep_time(const Step& s) {
        if (s.loop.begins(s.tick)) {
            now_.to_next_beat = 0.0;
            now_.kicks = 0;
        }
        if (beat_is_due(s)) {
            now_.to_next_beat += 1.0;
            // The drum stops early in a title's exit, so that its last kick has rung out by the end.
            const bool is_silent = s.progress.age < 0.0 || s.progress.left() > 0.3F;
            if (has_started() && s.tick >= now_.drum_starts && !is_silent) kick(s, 1.0F, false);
        }
        now_.to_next_beat -= tempo(s) / ticks_per_second;
    }

    // Moves the pointer up under the last line, along it against the wave, and away.
    void bend_chain(PointerPath& pointer, const Text& text, double rate) const {
        const TextLine& line = text.shape().lines.back();
        const auto under = [&](float part, float below) {
            return Vec2{line.ink.x + line.ink.width * (line.right_to_left ? 1.0F - part : part),
                        line.ink.centre().y + below * (pointer_radius * text.em)};
        };
        pointer.glide(std::array{under(0.9F, 1.1F), under(0.68F, 0.4F), under(0.5F, 0.25F)}, stroke_time / 2.0);
        // Click between two beats, so that the click's wave and the drum's are on the chain together. There is no click
        // if it would dismiss a card that waits, or if music drives the chain.
        if (rate > 0.0 && !wait) {
            const double off_beat = (std::ceil(pointer.time() * rate - 0.5) + 0.5) / rate - pointer.time();
            pointer.wait(std::min(off_beat, silent_beat));
            pointer.click();
        }
        pointer.glide(std::array{under(0.35F, 0.4F), under(0.2F, 1.1F)}, stroke_time / 2.0);
        pointer.leave();
    }

    // The tempo, the count of kicks, and a meter for each link.
    void draw_hud(const Canvas& c) const {
        const float em = 0.85F * c.frame.small_print();
        const std::size_t meters = std::min(c.text.glyphs.size(), most_meters);
        for (std::size_t meter = 0; meter < meters; ++meter) {
            const auto& node = state.motion.nodes[meter * c.text.glyphs.size() / meters];
            const Rect slot{(1.7F + 0.65F * static_cast<float>(meter)) * em, 1.0F - 5.2F * em, 0.4F * em, 2.0F * em};
            c.frame.panel(slot, 0.08F * em, faded(ink, 0.16F));
            // A meter fills from the top, as a compressor's gain reduction meter does.
            const float height = mix(0.2F * em, slot.height, mix(node.pulse, node.last_pulse, c.lag));
            c.frame.panel({slot.x, slot.y, slot.width, height}, 0.08F * em, accent);
        }
        c.figures(Readout().add(60.0 * tempo(c)).add(" BPM  KICKS ").add(static_cast<double>(now_.kicks)),
                  faded(ink, 0.8F));
    }

    State<SidechainStoryState> now_{this};
    std::unique_ptr<ChainCache> leaving_cache_ = std::make_unique<ChainCache>();
    Drum drum_;
};

// clang-format off
constexpr Preset presets[]{
    {"cinema", "Metal letters on a mirror floor lunge at the viewer, in sparks and shafts of light.",
     {{"backdrop", "#06040f"}, {"accent", "#ff3a4e"}, {"cool_colour", "#2a6bff"}, {"box", "0.115,0.29,0.73,0.46"},
      {"tracking", 0.07}, {"line_height", 1.05}, {"kick_depth", 0.36}, {"lunge", 1}, {"punch", 0.06}, {"drape", 0},
      {"breeze", 0.02}, {"springs", 0}, {"first_fold", 30}, {"last_fold", 68}, {"slices", 40}, {"grid", 52},
      {"depth", 0.2}, {"sparks", 2.2}, {"floor", 1}, {"rays", 1}, {"glare", 0.7}, {"fold_release", 0.12}, {"haze", 1.8}}},
    {"print", "Halftone dots and fine lines in three inks, for light backgrounds.",
     {{"backdrop", "#f5f1e8"}, {"ink", "#17142b"}, {"accent", "#f0324b"}, {"cool_colour", "#1457e0"}, {"grid", 36},
      {"glare", 0.25}, {"glow", 0.12}, {"haze", 0.25}, {"vignette", 0.06}, {"sparks", 0}}},
    {"dub", "Half time: a slow, deep swell, and amber and teal veils that linger.",
     {{"backdrop", "#040b0c"}, {"ink", "#fff4dc"}, {"accent", "#ff8a1e"}, {"cool_colour", "#12b8c8"}, {"bpm", 66},
      {"beats_per_passage", 8}, {"travel_time", 0.7}, {"kick_depth", 0.5}, {"kick_release", 0.35}, {"lunge", 0.3},
      {"fold_release", 0.22}, {"first_fold", 35}, {"last_fold", 78}, {"slices", 44}, {"curl", 1.1}, {"sparks", 0},
      {"haze", 1.5}, {"ring_time", 0.45}, {"click_ring_time", 0.8}}},
    {"tesseract", "A taut, quick chain whose letters open into straight lattices of magenta and cyan.",
     {{"backdrop", "#09040f"}, {"accent", "#ff2fb4"}, {"cool_colour", "#19d8ff"}, {"bpm", 136},
      {"beats_per_passage", 16}, {"travel_time", 0.28}, {"kick_depth", 0.2}, {"lunge", 1}, {"drape", 0},
      {"first_fold", 55}, {"last_fold", 65}, {"slices", 12}, {"thickness", 0.65}, {"curl", 0}, {"tumble", 0.25},
      {"grid", 30}, {"springs", 0}, {"glow", 1.3}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<SidechainStory>({
        .name = "sidechain",
        .summary = "A kick drum runs down a chain of letters, and snaps each out of the fourth dimension.",
        .font = "Anton",
        .sample = {{"PRESSURE", "PASS IT ON"}, {{"caption", "The beat lands, and each letter gives way in turn."}}},
        .presets = presets,
        .readings = {{"kicks", "How many have fired so far."},
                     {"pulse", "How far the wave has flattened each link, 0 to 1, in reading order."}},
        .actions = {next_action, start_action, kick_action},
        .events = {{"beat", "A kick has fired, with its sound. The detail is its strength, 1 for an automatic one."}},
        .has_sound = true,
        .hint = {"Point to bend the chain, and click for a kick", "Drag to bend the chain, and tap for a kick", true},
        .reach = 1.5F,
        .in_scenery = {"backdrop", "accent", "cool_colour", "haze", "vignette", "grain"},
        .seen_on_background = {"ink", "accent", "cool_colour", "glow", "vignette"},
    });
}

}  // namespace wm::sidechain
