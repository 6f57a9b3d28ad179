// Vortex: a grid of characters in which each cell, each tick, copies the one that a pattern names.
#include <utility>

#include "core/random.hpp"
#include "effects/toolkit/notices.hpp"
#include "effects/toolkit/overlay.hpp"
#include "effects/vortex/look.hpp"
#include "effects/vortex/performance.hpp"
#include "effects/vortex/secrets.hpp"

namespace wm::vortex {
namespace {

constexpr float pointer_fade = 0.08F;    // a tick
constexpr float title_rush = 3.0F;       // what the flow gains at a title's two ends
constexpr TickIndex accent_period = 15;  // between signals
constexpr std::uint32_t scramble_stream = 0x53435241;

struct Progress {
    TickIndex ticks = 0;
    Weather weather{};
    int turn = 0;
    TickIndex turn_began = 0;
    std::optional<Pattern> asked_for{};  // the parameter, when it was last heeded
    bool strayed = false;                // from that pattern, by a key
    bool in_secret = false;

    // Keys turn these against their parameters.
    bool kaleidoscope_flipped = false;
    bool well_flipped = false;
    bool wake_flipped = false;

    float breath = 0.0F;  // its phase
    float drift = 0.0F;   // degrees of hue
    std::optional<Colour> signalled_accent{};

    Utterance utterance{.began = 0};
    Utterance earlier{};
    TickIndex laid_out = 0;  // a cue in that tick has no earlier words to dissolve
    TickIndex first_click = long_ago;
    Secrets secrets{};
};

float eased_toward(float level, bool on) { return std::clamp(level + (on ? pointer_fade : -pointer_fade), 0.0F, 1.0F); }

class Vortex final : public Effect {
  public:
    explicit Vortex(Context& context) : context_(context), grid_(context, params_), look_(context, params_) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto glyphs = choose_glyphs(context_, params_);
        if (!glyphs) return glyphs.error();
        auto passages = set_passages(context_, params_);
        if (!passages) return passages.error();
        look_.set = std::move(*glyphs);
        passages_ = std::move(*passages);

        float widest = 0.0F;
        for (const Passage& passage : passages_) widest = std::max(widest, length(passage.ink().extent()));
        scale_ = std::clamp(widest / (0.7F * context_.aspect), 0.75F, 1.0F);
        return {};
    }

    void start() override {
        now_ = {.asked_for = params_.pattern};
        Weather& weather = now_.weather;
        weather.pattern = wanted_pattern();
        weather.kaleidoscope = params_.kaleidoscope;
        weather.pointer = context_.canvas() * 0.5F;
        grid_.start();
        grid_.steer(weather, scale_, 0.0);
        grid_.copy(passages_[0], fronts_of(now_.utterance, passages_[0], params_, context_, 0.0), -1, 1.0F);
    }

    void adapt() override {
        now_.utterance.passage = std::min(now_.utterance.passage, passage_count() - 1);
        now_.earlier = {};
        now_.laid_out = now_.ticks;
        grid_.adapt();
    }

    State state() override { return {now_, {&grid_.cells, &grid_.aura}}; }

    int passage_count() const override { return static_cast<int>(passages_.size()); }
    std::optional<int> passage() const override {
        return context_.title || age() < schedule().gone ? std::optional(now_.utterance.passage) : std::nullopt;
    }

    void cue(int passage, TickIndex now) override {
        if (now != now_.utterance.began && now != now_.laid_out)
            now_.earlier = {now_.utterance.passage, now_.utterance.began, now};
        now_.utterance = {passage, now};
    }

    std::optional<int> wanted_passage() const override {
        if (age() < schedule().next) return {};
        return (now_.utterance.passage + 1) % passage_count();
    }

    void tick(const Tick& tick) override {
        now_.ticks = tick.index + 1;
        for (const Happening& what : tick.happenings) obey(what, tick.index);
        take_turns(tick.index);
        follow_pointer(tick);
        breathe_and_drift(tick.index);

        const double end = seconds_at(now_.ticks);
        const Passage& passage = passages_[now_.utterance.passage];
        grid_.steer(now_.weather, scale_, end);
        grid_.copy(passage, fronts_of(now_.utterance, passage, params_, context_, end), context_.lap.within(tick.index),
                   params_.reroll);
    }

    void paint_backdrop(Field& backdrop) override { context_.device.clear(backdrop, premultiplied(params_.backdrop)); }

    void draw(Frame& frame) override {
        draw_notices(frame);
        const Passage& latest = passages_[now_.utterance.passage];
        const bool branded = is_branded(frame, context_, params_.ink, usual_ink);
        GlyphGrid shown = look_.dress(
            grid_, {.kaleidoscope = now_.weather.kaleidoscope,
                    .drift = now_.drift,
                    .breath = now_.breath,
                    .coarseness = latest.mode == TextMode::shape ? latest.coarseness(grid_.cells.size()) : 0.0F,
                    .on_own_backdrop = frame.backdrop.is_effects_own,
                    .is_overlay = is_overlay(frame, context_),
                    .is_branded = branded,
                    .home = context_.title ? latest.ink() : params_.box.scaled(frame.canvas),
                    .thinning = thinning(frame),
                    .sweep = sweep_from_middle(latest.ink()),
                    .labels = frame.labels()});
        std::size_t count = 0;
        for (const Utterance& utterance : {now_.earlier, now_.utterance}) {
            const Passage& passage = passages_[utterance.passage];
            const Fronts fronts = fronts_of(utterance, passage, params_, context_, frame.time);
            if (passage.mode != TextMode::line || fronts.dissolving >= 1.0F) continue;
            const Colour tint = look_.tint_at(passage.ink().centre());
            inscriptions_[count] =
                inscribe(passage, fronts, branded || context_.title ? params_.ink : mix(tint, params_.ink, 0.7F), tint,
                         static_cast<int>(look_.set.glyphs.size()),
                         hash(context_.seed, scramble_stream, context_.lap.within(utterance.began)),
                         seconds_since(utterance.began, frame.time), context_.titles, letters_[count]);
            ++count;
        }
        shown.inscriptions = std::span(inscriptions_).first(count);
        frame.show_grid(shown);
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override {
        readings["pattern"] = name_of(now_.weather.pattern);
        readings["ripples"] = ripples();
        readings["cells"] = static_cast<int>(grid_.cells.size().area());
    }

    Performance perform() const override { return vortex::perform(passages_, params_, context_); }

  private:
    double age() const { return seconds_at(now_.ticks - now_.utterance.began) / context_.pace; }
    Schedule schedule() const { return {passages_[now_.utterance.passage], params_, context_}; }
    Colour accent() const { return drifted(params_.accent, now_.drift); }
    Vec2 centre() const { return centre_of(params_, context_) * context_.canvas(); }
    int ripples() const { return now_.weather.ripples.spreading(seconds_at(now_.ticks), params_); }

    // One over the distance from the words at which an overlay's field ends.
    float thinning(const Frame& frame) const {
        const Fence fence = fence_of(frame, context_, params_);
        const float side = std::min(fence.box.z, fence.box.w);
        return fence.per_margin > 0.0F ? 1.0F / (context_.title ? std::min(side / 1.6F, 0.2F) : side / 2.2F) : 0.0F;
    }

    int wanted_pattern() const {
        if (now_.in_secret) return hidden_pattern;
        if (params_.pattern && !now_.strayed) return static_cast<int>(*params_.pattern);
        return pattern_in_turn(now_.turn, params_.family, context_.seed);
    }

    void obey(const Happening& what, TickIndex now) {
        Ripples& ripples = now_.weather.ripples;
        if (const auto* beat = std::get_if<Beat>(&what)) ripples.launch(centre(), now, beat->strength);
        if (const auto* click = std::get_if<Click>(&what)) {
            ripples.launch(click->at * context_.canvas(), now, 1.0F);
            if (now_.first_click == long_ago) now_.first_click = now;
        }
        const auto* key = std::get_if<KeyPress>(&what);
        if (key == nullptr) return;

        now_.kaleidoscope_flipped ^= key->action == kaleidoscope_action.name;
        now_.well_flipped ^= key->action == well_action.name;
        now_.wake_flipped ^= key->action == wake_action.name;
        if (now_.secrets.hear(key->action, context_.signals)) {
            now_.in_secret = true;
            now_.turn_began = now;
        }
        if (key->action == pattern_action.name) {
            now_.strayed = true;
            next_turn(now);
            now_.secrets.saw_by_choice(wanted_pattern(), context_.signals);
        }
    }

    void next_turn(TickIndex now) {
        ++now_.turn;
        now_.turn_began = now;
        now_.in_secret = false;
    }

    void take_turns(TickIndex now) {
        if (std::exchange(now_.asked_for, params_.pattern) != params_.pattern) {
            now_.strayed = now_.in_secret = false;
            if (params_.pattern) now_.secrets.saw_by_choice(wanted_pattern(), context_.signals);
        }
        const Lap& lap = context_.lap;
        const bool rotates = !params_.pattern || now_.in_secret;
        // The patterns' own cycles are longer than a loop. So a lap is whole turns, and each starts its clock anew
        // while the last fades; the glyphs flow on regardless.
        const double turns = rotates ? lap.rate(1.0 / params_.pattern_time) * lap.seconds() : 1.0;
        const auto turn_at = [&](TickIndex tick) {
            return static_cast<int>(turns * seconds_at(lap.within(tick)) / lap.seconds());
        };
        const bool starts_anew = lap.ticks > 0 && now > 0 && (lap.begins(now) || turn_at(now) != turn_at(now - 1));
        if (starts_anew) now_.turn = turn_at(now);
        if (lap.ticks == 0 && rotates && seconds_at(now - now_.turn_began) >= params_.pattern_time) next_turn(now);

        Weather& weather = now_.weather;
        if (const int wanted = wanted_pattern(); wanted != weather.pattern || starts_anew) {
            if (weather.faded > 0.5F) weather.fading_pattern = weather.pattern;
            weather.fading_lead = starts_anew ? std::exchange(weather.clock, 0.0) : 0.0;
            weather.pattern = wanted;
            weather.faded = 0.0F;
        }
        const float longest = lap.ticks > 0 ? static_cast<float>(0.9 * lap.seconds() / turns) : params_.crossfade;
        const float crossfade = std::max(std::min(params_.crossfade, longest), tick_seconds);
        weather.faded = std::min(weather.faded + tick_seconds / crossfade, 1.0F);
    }

    void follow_pointer(const Tick& tick) {
        Weather& weather = now_.weather;
        const bool well = params_.well != now_.well_flipped;
        const bool wake = params_.wake != now_.wake_flipped;
        weather.kaleidoscope = params_.kaleidoscope != now_.kaleidoscope_flipped;
        weather.well = eased_toward(weather.well, well && tick.pointer);
        weather.wake = eased_toward(weather.wake, wake && tick.pointer);
        if (tick.pointer) weather.pointer = tick.pointer->to;
        now_.secrets.watch(tick, centre(), ripples(), weather.kaleidoscope && well && wake, context_.signals);
    }

    // These add up their rates, so that a change of rate makes no jump.
    void breathe_and_drift(TickIndex now) {
        const Lap& lap = context_.lap;
        now_.breath = lap.ticks > 0 ? phase(seconds_at(now), lap.rate(1.0 / params_.breath_time))
                                    : std::fmod(now_.breath + tick_seconds / params_.breath_time, 1.0F);
        // A title rushes in and out.
        const Vec2 fronts = context_.fronts();
        const float rush = 1.0F + title_rush * (1.0F - fronts.x + fronts.y);
        now_.weather.pace =
            rush * params_.flow * tick_seconds * (1.0F + params_.breath * std::sin(angle_at(now_.breath, 1.0)));
        now_.weather.clock += now_.weather.pace;

        const float rate = params_.chromatic_drift;
        now_.drift = rate == 0.0F ? 0.0F : std::fmod(now_.drift + rate * tick_seconds, 360.0F);
        // A lap is seldom long enough to go round the wheel, so there the hue swings.
        if (lap.ticks > 0) {
            now_.drift = rate * static_cast<float>(lap.seconds() / 4.0) * std::sin(lap.angle(seconds_at(now), 1e-9));
        }
        if (now % accent_period != 0) return;
        const Colour colour = accent();
        if (std::exchange(now_.signalled_accent, colour) == colour) return;
        context_.signals.push_back({"accent", format_colour({colour.red, colour.green, colour.blue})});
    }

    void draw_notices(Frame& frame) {
        if (params_.hud) {
            readout_.clear().add(name_of(now_.weather.pattern)).add("  ");
            readout_.add(static_cast<double>(grid_.cells.size().area())).add(" cells  ripples ").add(ripples());
            show_figures(frame, readout_.text(), context_.ground ? params_.ink : mix(accent(), params_.ink, 0.5F));
        }
        const float heeded = now_.first_click == long_ago ? 0.0F : seconds_since(now_.first_click, frame.time);
        const float opacity = smoothstep(0.5F, 1.4F, static_cast<float>(frame.time)) * smoothstep(1.5F, 0.7F, heeded);
        show_hint(frame, context_, params_,
                  {"Move through the field, and click it", "Drag through the field, and tap it"},
                  faded(params_.ink, opacity));
    }

    Context& context_;
    Params params_;
    std::vector<Passage> passages_;
    float scale_ = 1.0F;  // of the pointer's radii

    Progress now_;
    Grid grid_;

    Look look_;
    std::array<Inscription, 2> inscriptions_;
    std::array<std::vector<Inscription::Letter>, 2> letters_;
    Readout readout_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Vortex>(context); }

}  // namespace wm::vortex
