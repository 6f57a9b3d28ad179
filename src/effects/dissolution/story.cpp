// The order of the passages, the finale and its caption, and how the automatic pointer plays them.
#include "effects/dissolution/dissolution.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::dissolution {
namespace {

constexpr std::size_t least_particles_a_letter = 60;
constexpr double longest_wait = 20.0;
constexpr float patience = 3.0F;  // seconds of sweeping, after which the pointer's heat begins to spread

// Whether the box round a stroke touches an area.
bool overlaps(float4 stroke, Rect area) {
    return std::max(stroke.x, stroke.z) >= area.x && std::min(stroke.x, stroke.z) <= area.right() &&
           std::max(stroke.y, stroke.w) >= area.y && std::min(stroke.y, stroke.w) <= area.bottom();
}

// Joins the passages with spaces. If `in_two`, the join that is nearest the middle is a line break instead.
Passage joined(std::span<const Passage> passages, bool in_two) {
    std::size_t total = 0;
    for (const Passage& passage : passages) total += passage.text.size() + 1;
    Passage all = passages[0];
    for (const Passage& passage : passages.subspan(1)) {
        const bool here =
            in_two && (2 * all.text.size() + passage.text.size() + 2 >= total || &passage == &passages.back());
        in_two = in_two && !here;
        all.append(here ? "\n" : " ", passage);
    }
    return all;
}

class DissolutionStory final : public Dissolution, public Story {
  public:
    Status add_passages(const Typesetting& setting, std::vector<Passage>& passages) const override {
        // Logos cannot be joined into one line.
        const bool has_logo = std::ranges::any_of(passages, [](const Passage& one) { return !one.image.empty(); });
        if (!has_finale(setting, passages.size()) || (has_logo && !finale)) return {};
        passages.push_back(finale ? *finale : joined(setting.passages, false));
        if (finale) return {};
        const Result<ShapePtr> shape = setting.set(setting.request(passages.back()));
        if (!shape) return shape.error();
        if ((*shape)->lines.size() <= 1) passages.back() = joined(setting.passages, true);
        return {};
    }

    Result<TextPtr> typeset(const Typesetting& setting, int passage) const override {
        const Result<ShapePtr> shape = setting.set(passage);
        // A terminal needs no warning, since it prints such small text as real characters.
        if (shape && !setting.character_cells && (*shape)->clusters.size() > particles / least_particles_a_letter) {
            setting.warn(
                "dissolution: a passage or the finale has too many letters to read; allow 60 particles a letter, or "
                "shorten it");
        }
        return text_of(shape);
    }

    void step(const Step& s) override {
        if (s.is_new_text && (s.is_cued || s.is_first)) memory_.began = s.tick;
        advance(s, reach_of_pointer(s));
        if (s.is_new_text && (s.is_cued || s.is_first) && is_finale(s)) s.emit({"finale"});
        if (s.is_first && !s.is_timed) memory_.hint_delay = HUGE_VALF;
        if (state.formed) memory_.hint_delay = std::min(memory_.hint_delay, static_cast<float>(s.time) + 0.35F);
        if (!s.is_new_text) return;

        // Words that the user has changed must be legible by the first poster. If hot particles could not cool and
        // settle in that time, their heat is cleared.
        const std::uint32_t former = std::exchange(memory_.words, 0);
        for (const TextPtr& text : texts) memory_.words = scramble(memory_.words + text->letters_hash);
        const bool is_late = time_to_cool(heat_limit) / forming_chill + time_to_settle() > time_to_open() + 0.2;
        if (s.is_cued && memory_.words != former && is_late) {
            heat.clear();
            silk.heat.clear();
        }
    }

    void draw(const Canvas& c) const override {
        Dissolution::draw(c);
        const float risen = state.formed ? smoothstep(0.2F, 1.4F, seconds_since(*state.formed, c.time)) : 0.0F;
        if (c.passage + 1 == passage_count)
            c.caption(caption, faded(ink, 0.85F * (c.is_timed ? c.progress.settled() : risen)), align);
        if (!hud) return;
        Readout line;
        line.add(c.passage + 1).add("/").add(passage_count).add("  ").add(100.0F * state.displaced, 0, 3);
        c.figures(line.add("% of ").add(particles).add(" displaced"), ink);
    }

    // A word that is still forming is displaced too, but that is not the user's doing.
    bool wants_next(const Moment& moment) const override {
        return state.formed && state.displaced >= dissolved_share && passage_count > 1 && !is_finale(moment);
    }

    void suit_hint(Hint& usual) const override { usual.delay = memory_.hint_delay; }

    AutoplayScript autoplay(const Context& context) const override {
        PointerPath pointer(context.extent, context.seed, pacing.pace);
        const double reforming = time_to_cool(heat_limit) + time_to_settle();
        // A lone passage forms again as the same word, so `forming_chill` does not speed it up.
        const double forming = texts.size() == 1 ? reforming : reforming / forming_chill + 0.2;
        const auto hold = [&](const Shape& shape, double wait, bool is_ending) {
            // A poster waits for its sparks to rise.
            const bool waits = context.is_poster || (is_ending && !caption.empty());
            pointer.mark_poster(std::max<double>(wait, opening) + (waits ? 1.5 : 0.2));
            pointer.wait(wait + reading_time(shape) - 0.3 + (is_ending || context.is_poster ? 1.6 : 0.0));
        };

        for (std::size_t passage = 0; passage < texts.size(); ++passage) {
            const Shape& shape = texts[passage]->shape();
            const bool is_last = passage + 1 == texts.size();
            const bool opens = passage == 0 && !pacing.loops;
            pointer.begin_chapter(static_cast<int>(passage));
            hold(shape, opens ? time_to_open() : forming, is_last && passage > 0);
            if (is_last && passage > 0 && !pacing.loops) break;
            if (opens && !shape.lines.empty() && !pacing.is_brief) graze(pointer, shape);
            sweep(pointer, shape);
            if (is_last && !pacing.loops) pacing.is_brief ? pointer.wait(1.0) : hold(shape, reforming, false);
        }
        AutoplayScript script = pointer.finish();
        script.loop_start = script.chapters[0].poster;
        return script;
    }

  private:
    struct Memory {
        float hint_delay = 0.0F;  // in an untimed layer, the hint waits for the first word to form
        std::uint32_t words = 0;  // a hash of all the passages
        TickIndex began = 0;      // the tick at which this passage began
        float effort = 0.0F;      // seconds for which the pointer has lately been swept over it
    };

    // What the reach of the pointer's heat is multiplied by, so that a visitor who keeps sweeping gets to the end. A
    // word is sheltered until it has formed, since only then can it be read or count as dissolved. After that the heat
    // spreads further the longer the visitor tries.
    float reach_of_pointer(const Step& s) {
        if (s.is_timed || passage_count == 1) return 1.0F;
        if (!state.formed) {
            memory_.effort = 0.0F;
            const double longest = time_to_cool(heat_limit) + time_to_open() + 1.0;
            return seconds_since(memory_.began, s.time) < longest ? 0.0F : 1.0F;
        }
        const Rect near = s.text.ink.grown(0.5F * heat_radius * heat_scale_of(s.text));
        const bool is_sweeping = s.pointer && (s.stroke.x != s.stroke.z || s.stroke.y != s.stroke.w) &&
                                 overlaps(s.stroke, near) && !is_finale(s);
        // It fades only once the pointer has left, since a wide sweep spends most of its time off a narrow word.
        if (is_sweeping) memory_.effort += tick_seconds;
        if (!s.pointer) memory_.effort = std::max(memory_.effort - 0.1F * tick_seconds, 0.0F);
        return 1.0F + 0.5F * std::clamp(memory_.effort - patience, 0.0F, 30.0F);
    }

    // The answer is the same whether or not `passages` counts the finale.
    bool has_finale(const Context& context, std::size_t passages) const {
        return finale ? !finale->empty() : passages > 1 && !context.is_timed;
    }
    bool is_finale(const Moment& at) const { return has_finale(at, passage_count) && at.passage + 1 == passage_count; }

    // The seconds for a particle to cool from this heat until the spring takes hold, under dT/dt = -cooling (1 + T).
    double time_to_cool(float from) const {
        return std::min(std::log((1.0 + from) / (1.0 + std::min(0.3F * release, from))) / cooling, longest_wait);
    }

    // The seconds for the slower mode of the damped spring to die down to a fortieth.
    double time_to_settle() const {
        const double half_drag = cold_drag / 2.0;
        const double rate = half_drag - std::sqrt(std::max(half_drag * half_drag - spring, 0.0));
        return std::min(3.7 / std::max(rate, 1e-3), longest_wait);
    }

    double time_to_open() const { return std::max<double>(opening, 1.2 * time_to_settle()); }

    // Sweeps the pointer over the word, so quickly that the first letters are still in the air when the last take off.
    void sweep(PointerPath& pointer, const Shape& shape) const {
        const float sigma = 0.5F * heat_radius * scale_of(shape.ink);
        const std::vector<Vec2> path = pointer.path_over(shape, std::max(3.7F * sigma, shape.ink.height / 6.0F));
        const double unhurried = length_of(path) / (5.5 * sigma);
        pointer.glide(path, std::max(std::min({unhurried, 0.9 * time_to_cool(heat_limit), 3.0}), 0.7));
        pointer.wait(0.1);
        pointer.leave();
    }

    // A light touch, from which the letters heal.
    void graze(PointerPath& pointer, const Shape& shape) const {
        const Rect& line = shape.lines.front().ink;
        const float sigma = 0.5F * heat_radius * scale_of(shape.ink);
        const Vec2 at{line.x + 0.62F * line.width, line.y + 0.1F * line.height};
        pointer.glide(std::array{at + Vec2{-2.0F, -1.6F} * sigma, at, at + Vec2{2.0F, -1.4F} * sigma}, 0.45);
        pointer.leave();
        pointer.wait(time_to_cool(0.7F) + 0.6 * time_to_settle());
    }

    State<Memory> memory_{this};
};

// clang-format off
constexpr Preset presets[]{
    {"cinema", "Bevelled silver that chars and unravels into burning silk, with sparks, smoke and depth.",
     {{"backdrop", "#070b14"}, {"ink", "#d5dde3"}, {"accent", "#ff6a1c"}, {"peak_colour", "#ffa83c"},
      {"cool_colour", "#6f9cc8"}, {"box", "0.1,0.42,0.8,0.38"}, {"tracking", 0.05}, {"metal", 1}, {"burn_time", 1.1},
      {"thread_density", 3}, {"thread_spacing", 0.17}, {"coil", 0.23}, {"rise", 0.12}, {"wind", -0.06}, {"wisps", 1.6},
      {"smoulder", 1}, {"sparks", 4}, {"defocus", 1}, {"haze", 1}, {"glare", 0.9}, {"glow", 1.3}, {"smoke", 2.8},
      {"stagger", 0.52}}},
    {"ink", "Indigo ink that bleeds crimson on paper, for light backgrounds.",
     {{"backdrop", "#f4efe4"}, {"ink", "#131b33"}, {"accent", "#b3183a"}, {"peak_colour", "#e2461c"}, {"glare", 0},
      {"glow", 0.15}, {"smoke", 1.5}, {"particle_size", 1.15}, {"thread_density", 2.2}, {"displaced_alpha", 0.9},
      {"sparks", 0.3}, {"thread_spacing", 0.14}}},
    {"sparks", "No threads: particles burst upward as free sparks, and spring back.",
     {{"backdrop", "#120a08"}, {"ink", "#f3e2cc"}, {"accent", "#ff4a14"}, {"peak_colour", "#ff9f00"}, {"gathering", 0},
      {"buoyancy", 0.55}, {"turbulence", 0.9}, {"turbulence_scale", 7}, {"hot_drag", 2}, {"cooling", 0.45},
      {"displaced_alpha", 0.6}, {"hot_alpha", 0.9}, {"sparks", 5}, {"defocus", 1}, {"cold_drag", 8}, {"smoke", 0.5}}},
    {"aurora", "Fine, close curtains of green and violet.",
     {{"backdrop", "#070a1c"}, {"ink", "#d9dcff"}, {"accent", "#9a5cff"}, {"peak_colour", "#2cffb8"},
      {"thread_spacing", 0.028}, {"coil", 0.13}, {"turbulence_scale", 2.2}, {"rise", 0.12}, {"loose", 0.15},
      {"smoke", 1.5}, {"thread_density", 2.2}, {"hot_alpha", 0.5}, {"wisps", 3}, {"smoulder", 1}, {"haze", 0.5},
      {"cool_colour", "#6a7dff"}}},
    {"melt", "Molten gold that pours downward.",
     {{"backdrop", "#140d06"}, {"ink", "#f0cf86"}, {"accent", "#ff8a1e"}, {"peak_colour", "#f5c400"},
      {"box", "0.15,0.24,0.7,0.38"}, {"rise", -0.13}, {"buoyancy", -1.2}, {"coil", 0.04}, {"thread_spacing", 0.05},
      {"loose", 0.06}, {"smoke", 0.3}, {"metal", 1}, {"thread_density", 2}, {"burn_time", 0.7}, {"smoulder", 1}}},
};
// clang-format on

}  // namespace

EffectInfo info() {
    return described_by<DissolutionStory>({
        .name = "dissolution",
        .summary = "Words made of particles rise away in coiling threads, and fall back as the next.",
        .font = "Recursive",
        .font_weight = 700,
        .sample = {{"NOTHING", "SAID", "IS LOST"}, {{"caption", "It only changes shape"}}},
        .presets = presets,
        .readings = {{"particles", "How many there are."}, {"displaced", "The share that is away from home, 0 to 1."}},
        .events = {{"finale", "The finale has begun to form."}},
        .hint = {.mouse = "Pass the pointer through the words"},
        .in_scenery = {"backdrop", "haze", "cool_colour"},
        .seen_on_background = {"ink", "accent", "peak_colour", "cool_colour", "glow", "glare"},
        .shades_of_accent = {"peak_colour"},
        .for_screen = [](Size size) -> Value::Object {
            return {{"particles", size.width < 600 ? 12'000 : 25'000}};
        },
    });
}

}  // namespace wm::dissolution
