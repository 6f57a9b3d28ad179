// Thermal: a cold plate on which letters show only where it is warm.
#include "effects/thermal/camera.hpp"
#include "effects/thermal/kernels.hpp"
#include "effects/thermal/performance.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::thermal {
namespace {

constexpr TickIndex gauge_period = 6;
constexpr float develop_rate = 4.0F;  // a second
constexpr float chill_rate = 1.3F;    // a second, at the height of cooling
constexpr float exit_rise = 0.16F;    // how far the air lifts a title's heat as it leaves
constexpr float comet_strength = 1.25F;
// A passage has been read once this share of its ink has shown, and has gone when less than the second still does.
constexpr float read_share = 0.6F;
constexpr float gone_share = 0.01F;

struct Progress {
    int passage = 0;
    TickIndex changed = long_ago;  // the passage
    TickIndex intro = long_ago;
    TickIndex developing = long_ago;  // since when, if it still is
    TickIndex cooling = long_ago;
    TickIndex first_touch = long_ago;
    bool finished = false;  // read and gone

    std::optional<Vec2> pointer{};
    Vec2 hidden_at{};
    float hidden_spot_heat = 0.0F;
    bool probed = false;  // there was a pointer when the meters last measured
    Gauges gauges{};
};

class Thermal final : public Effect {
  public:
    explicit Thermal(Context& context) : context_(context), plate_(context, params_), camera_(context, params_) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto shapes = context_.set_passages(params_);
        if (!shapes) return shapes.error();
        shapes_ = std::move(*shapes);
        comet_ = {};
        hidden_ = {};
        if (params_.hidden_text.empty()) return {};

        // It has to fit the white of one hot spot.
        const float sigma = params_.heat_radius * scale_of(*shapes_.back());
        TextRequest request = context_.request(params_.hidden_text, params_);
        request.box = Rect{-0.95F, -0.5F, 1.9F, 1.0F}.scaled({sigma, sigma});
        request.style.align = Align::centre;
        request.style.tracking += 0.05F;
        request.valign = VerticalAlign::middle;
        request.em = {};
        auto hidden = context_.set(request);
        if (!hidden) return hidden.error();
        hidden_ = *hidden;
        return {};
    }

    void start() override {
        now_ = {.intro = params_.intro && !context_.title && !context_.loops ? 0 : long_ago};
        plate_.make_cold();
        seen_ = Field(context_.device, {plate_.grid()});
        if (!context_.title) return;
        headline_.print(shapes_[0], plate_, context_);
        play_title(0.0);
    }

    void adapt() override {
        now_.passage = std::min(now_.passage, passage_count() - 1);
        plate_.adapt();
        resize(seen_, plate_.grid());
    }

    State state() override {
        return {now_, {&plate_.heat, &seen_, &tally_.cell, &probe_.cell, &peak_.cell, &spot_.cell}};
    }

    int passage_count() const override { return static_cast<int>(shapes_.size()); }
    std::optional<int> passage() const override { return now_.passage; }

    void cue(int passage, TickIndex now) override {
        if (context_.title) {
            now_.intro = now_.developing = now_.cooling = long_ago;
            if (passage != now_.passage) context_.device.clear(plate_.heat);
        } else if (passage != now_.passage) {
            now_.changed = now;
            now_.intro = now_.developing = long_ago;
        }
        now_.passage = passage;
        forget();
    }

    std::optional<int> wanted_passage() const override {
        return now_.finished && passage_count() > 1 ? std::optional((now_.passage + 1) % passage_count())
                                                    : std::nullopt;
    }

    void tick(const Tick& tick) override {
        headline_.print(shapes_[now_.passage], plate_, context_);
        obey_keys(tick);
        play_intro(tick);
        follow_pointer(tick);
        if (const float beat = tick.beat(); beat > 0.0F) plate_.strike(headline_.blanket, headline_.halo, beat);
        if (now_.developing != long_ago) {
            const float rate =
                develop_rate * (0.1F + smoothstep(0.0F, 0.6F, paced_since(now_.developing, tick.time())));
            plate_.develop(headline_.blanket, rate * context_.haste(), tick.time());
        }
        const float cooling = paced_since(now_.cooling, tick.time());
        const float chill = cooling < intro_end - intro_cool ? chill_rate * smoothstep(0.1F, 1.5F, cooling) : 0.0F;
        // What that leaves undone of a hurried half-life.
        const float hurried = chill > 0.0F ? (context_.haste() - 1.0F) * (chill + 0.7F / params_.half_life) : 0.0F;
        const bool is_leaving = context_.fronts().y > 0.0F;
        plate_.flow(tick.time(), chill + hurried,
                    is_leaving ? exit_rise / std::max(static_cast<float>(context_.title->out), 0.1F) : 0.0F);
        if (context_.title) play_title(tick.time());

        const TickIndex in_period = context_.lap.within(tick.index) % gauge_period;
        if (in_period == 0) measure();
        if (in_period == meter_delay) take_measurements(tick.index);
    }

    void paint_backdrop(Field& backdrop) override { camera_.paint_cold_plate(backdrop); }

    void draw(Frame& frame) override {
        frame.words = {&shapes_[now_.passage], 1};
        headline_.print(shapes_[now_.passage], plate_, context_);
        const float presence = smoothstep(0.0F, 0.4F, paced_since(now_.changed, frame.time));
        camera_.draw(frame, plate_, headline_, presence, {hidden_, now_.hidden_at});
        // The crosshair would stand on the hidden line.
        if (params_.hud) camera_.draw_hud(frame, now_.gauges, hidden_is_near() ? std::nullopt : now_.pointer);

        const float waiting = now_.intro == long_ago ? static_cast<float>(frame.time)
                                                     : paced_since(now_.intro, frame.time) - intro_end + 1.0F;
        const float heeded = now_.first_touch == long_ago ? 0.0F : seconds_since(now_.first_touch, frame.time);
        show_hint(frame, context_, params_, {"Move the pointer to warm the plate", "Drag to warm the plate"},
                  faded(params_.ink, smoothstep(0.3F, 1.2F, waiting) * smoothstep(1.5F, 0.7F, heeded)));
    }

    void read(Value& readings, std::optional<Vec2> pointer) override {
        const Field& heat = plate_.heat;
        readings["probe_celsius"] =
            pointer ? Value(params_.celsius(measured_now(heat, Reduction::probe, *pointer / context_.canvas()).x))
                    : Value();
        readings["heat"] = measured_now(heat, Reduction::sum).x / static_cast<float>(heat.size().area());
        readings["peak"] = measured_now(heat, Reduction::maximum).x;
    }

    Performance perform() const override { return thermal::perform(shapes_, hidden_, params_, context_); }

  private:
    bool hidden_is_near() const { return hidden_ && now_.hidden_spot_heat > params_.hidden_heat - 0.05F; }

    // In the performance's own seconds.
    float paced_since(TickIndex then, double now) const {
        return seconds_since(then, now) / static_cast<float>(context_.pace);
    }
    TickIndex paced_ticks(double seconds) const { return ticks_until(seconds * context_.pace); }

    void play_title(double time) {
        plate_.brand(headline_.blanket, headline_.halo, sweep_over(*shapes_[now_.passage]), time);
    }

    void obey_keys(const Tick& tick) {
        if (tick.pressed(intro_action)) {
            now_.intro = tick.index;
            now_.developing = now_.cooling = long_ago;
        }
        if (tick.pressed(develop_action)) start_developing(tick.index);
        if (tick.pressed(cool_action)) start_cooling(tick.index);
    }

    void start_developing(TickIndex now) {
        now_.developing = now;
        now_.cooling = long_ago;
    }

    void start_cooling(TickIndex now) {
        now_.developing = long_ago;
        now_.cooling = now;
    }

    void play_intro(const Tick& tick) {
        const TickIndex age = tick.index - now_.intro;
        if (age > paced_ticks(intro_end)) return;
        if (comet_.over != shapes_[now_.passage]) {
            comet_ = {shapes_[now_.passage], comet_over(*shapes_[now_.passage], params_, context_)};
        }
        const auto from = pointer_at(comet_.track, seconds_at(age) / context_.pace);
        const auto to = pointer_at(comet_.track, seconds_at(age + 1) / context_.pace);
        if (from && to) plate_.touch({*from * context_.canvas(), *to * context_.canvas()}, comet_strength);
        if (age == paced_ticks(intro_fill)) start_developing(tick.index);
        if (age == paced_ticks(intro_cool)) start_cooling(tick.index);
        // What the intro shows does not count: the first passage waits for the visitor.
        if (age == paced_ticks(intro_end)) forget();
    }

    void follow_pointer(const Tick& tick) {
        now_.pointer.reset();
        if (!tick.pointer) return;
        now_.pointer = tick.pointer->to;
        if (now_.first_touch == long_ago) now_.first_touch = tick.index;
        plate_.touch(*tick.pointer);

        // The hidden line goes with the pointer until it is about to show, and then stays on its spot.
        if (!hidden_ || hidden_is_near()) return;
        const Vec2 margin = hidden_->ink.extent() * 0.55F;
        const auto within = [](float at, float side, float keep) {
            return std::clamp(at, std::min(keep, side / 2), std::max(side - keep, side / 2));
        };
        now_.hidden_at = {within(now_.pointer->x, context_.aspect, margin.x), within(now_.pointer->y, 1.0F, margin.y)};
    }

    void forget() {
        context_.device.clear(seen_);
        tally_.reset(context_.device, 3);
        now_.finished = false;
    }

    void measure() {
        Device& device = context_.device;
        next_seen_.fit(device, seen_.spec());
        tallies_.fit(device, {plate_.grid(), 3});
        device.shade({&next_seen_, &tallies_}, SurveyLetters{.heat = plate_.heat,
                                                             .seen = seen_,
                                                             .letters = headline_.letters,
                                                             .reveal_from = params_.reveal_from,
                                                             .reveal_to = params_.reveal_to});
        std::swap(seen_, next_seen_);
        tally_.measure(tallies_, Reduction::sum);
        spot_.measure(plate_.heat, Reduction::probe, now_.hidden_at / context_.canvas());
        peak_.measure(plate_.heat, Reduction::maximum);
        probe_.measure(plate_.heat, Reduction::probe, now_.pointer.value_or(Vec2{}) / context_.canvas());
        now_.probed = now_.pointer.has_value();
    }

    void take_measurements(TickIndex now) {
        const float4 ink = tally_.read();
        const bool in_intro = now - now_.intro <= paced_ticks(intro_end);
        now_.finished = !in_intro && ink.y > read_share * ink.x && ink.z < gone_share * ink.x;
        now_.hidden_spot_heat = spot_.read().x;
        now_.gauges = {now_.probed ? std::optional(probe_.read().x) : std::nullopt, peak_.read().x};
    }

    Context& context_;
    Params params_;
    std::vector<ShapePtr> shapes_;
    ShapePtr hidden_;

    Progress now_;
    Plate plate_;
    Field seen_;
    Meter tally_;
    Meter probe_;
    Meter peak_;
    Meter spot_;

    struct {
        ShapePtr over;
        Track track;
    } comet_;
    Headline headline_;
    Camera camera_;
    Field next_seen_;
    Field tallies_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Thermal>(context); }

}  // namespace wm::thermal
