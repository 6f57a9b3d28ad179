// Vapor: a frosted window on which words show only where breath has condensed.
#include "core/random.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/toolkit/notices.hpp"
#include "effects/vapor/camera.hpp"
#include "effects/vapor/glass.hpp"
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/performance.hpp"
#include "effects/vapor/street.hpp"

namespace wm::vapor {
namespace {

constexpr float fog_fall_time = 0.8F;     // seconds
constexpr float halo_rate = 5.0F;         // a second
constexpr std::uint32_t drip_tries = 12;  // places at which one drip looks for enough water
constexpr float drip_excess = 0.15F;      // wetness over the threshold of gravity that it needs
constexpr float beat_gust = 0.3F;
constexpr float title_run = 0.7F;  // ems below a title that its drips may reach

struct Progress {
    int passage = 0;
    TickIndex stirred = 0;  // when somebody last did something
    TickIndex first_touch = long_ago;
    TickIndex long_breath = long_ago;
    int breathed_on = 0;
    TickIndex fog_called = long_ago;
    float fog = 0.0F;  // its height
    Halo halo{};
    float drips_due = 0.0F;
    Drips drips{};
};

class Vapor final : public Effect {
  public:
    explicit Vapor(Context& context) : context_(context), glass_(context, params_), camera_(context, params_) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto layouts = lay_out_blocks(context_, params_);
        if (!layouts) return layouts.error();
        layouts_ = std::move(*layouts);
        return {};
    }

    void start() override {
        now_ = {};
        glass_.make_dry();
        if (context_.title) breathe({});
    }

    void adapt() override {
        now_.passage = std::min(now_.passage, passage_count() - 1);
        now_.breathed_on = std::min(now_.breathed_on, passage_count() - 1);
        glass_.adapt();
    }

    State state() override { return {now_, {&glass_.moisture}}; }

    int passage_count() const override { return static_cast<int>(context_.passages.size()); }
    std::optional<int> passage() const override { return now_.passage; }
    void cue(int passage, TickIndex /*now*/) override {
        const bool is_new = std::exchange(now_.passage, passage) != passage;
        if (!context_.title || (!is_new && context_.title->in == 0.0)) return;
        now_.drips = {};
        context_.cpu.clear(glass_.moisture);
    }

    void tick(const Tick& tick) override {
        follow_pointer(tick);
        obey_keys(tick);
        move_fog(tick);
        breathe(tick);
        shed_drip(tick);
    }

    void paint_backdrop(Field& backdrop) override {
        context_.device.shade(backdrop, Enlarge{.small = paint_street(context_, params_)}, {.dither = true});
    }

    void draw(Frame& frame) override {
        frame.words = layout()->blocks;
        glass_.print(layout());
        if (params_.hud) draw_hud(frame);
        camera_.draw(frame, layout(), beading(), glass_, now_.drips, halo());

        const float heeded = now_.first_touch == long_ago ? 0.0F : seconds_since(now_.first_touch, frame.time);
        show_hint(frame, context_, params_,
                  {"Move the pointer to breathe on the glass", "Drag to breathe on the glass"},
                  faded(params_.ink,
                        smoothstep(0.3F, 1.2F, static_cast<float>(frame.time)) * smoothstep(2.5F, 1.5F, heeded)));
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override {
        readings["moisture"] = mean_of(glass_.moisture);
        readings["fog"] = now_.fog;
    }

    Performance perform() const override { return vapor::perform(*layouts_[0], params_, context_); }

  private:
    const LayoutPtr& layout() const { return layouts_[layouts_.size() > 1 ? now_.passage : 0]; }
    const Shape& block(int passage) const { return *layout()->blocks[layouts_.size() > 1 ? 0 : passage]; }

    const Beading& beading() {
        if (std::exchange(beaded_, layout()) != layout()) {
            beading_ = place_beads(*layout(), params_.drop_size, context_.seed, context_.fineness());
        }
        return beading_;
    }

    // The pointer's or else, as a title arrives, that of its breath.
    Halo halo() const {
        const float arrived = context_.fronts().x;
        const float strength = smoothstep(0.0F, 0.2F, arrived) * smoothstep(0.9F, 0.3F, arrived);
        return strength <= now_.halo.strength ? now_.halo : Halo{block(now_.passage).ink.centre(), strength};
    }

    void breathe(const Tick& tick) {
        glass_.print(layout());
        const std::optional<Title>& title = context_.title;
        const float beat = tick.beat();
        Air air{.breath = tick.pointer, .fog_height = now_.fog, .time = tick.time(), .gust = beat_gust * beat};
        if (title || beat > 0.0F) {
            const bool is_alone = title && now_.first_touch == long_ago;
            air.block = block(now_.passage).ink.grown(is_alone ? title_reach * layout()->scale : 0.0F);
            air.block_strength = 1.0F;
            if (title && title->is_arriving()) air.gust = share_per_tick(25.0F, title->in);
        } else if (is_breathing(tick)) {
            air.block = block(now_.breathed_on).ink;
            air.block_strength = smoothstep(-0.1F, 0.3F, paced_since(now_.long_breath, tick));
        }
        glass_.condense(air);
        glass_.settle();
        if (title) glass_.dry(title->fronts(), now_.first_touch == long_ago);
    }

    // In the performance's own seconds.
    float paced_since(TickIndex then, const Tick& tick) const {
        return seconds_since(then, tick.time()) / static_cast<float>(context_.pace);
    }

    float mean_of(const Field& field) {
        meter_.measure(field, Reduction::sum);
        return meter_.read().x / static_cast<float>(field.size().area());
    }

    void follow_pointer(const Tick& tick) {
        now_.halo.strength = mix(tick.pointer ? 1.0F : 0.0F, now_.halo.strength, kept_per_tick(halo_rate));
        if (now_.halo.strength < 1e-3F) now_.halo.strength = 0.0F;
        if (!tick.pointer) return;
        const Vec2 at = tick.pointer->to;
        if (now_.first_touch == long_ago) now_.first_touch = tick.index;
        if (at == now_.halo.at) return;
        now_.halo.at = at;
        now_.stirred = tick.index;
        if (!context_.title) now_.passage = layout()->block_at(at).value_or(now_.passage);
    }

    void obey_keys(const Tick& tick) {
        const bool clicked = std::ranges::any_of(
            tick.happenings, [](const Happening& what) { return std::holds_alternative<Click>(what); });
        if (clicked || tick.pressed(breathe_action)) {
            now_.long_breath = tick.index;
            now_.breathed_on = now_.passage;
        }
        if (tick.pressed(fog_action)) now_.fog_called = tick.index;
    }

    bool is_breathing(const Tick& tick) const {
        return paced_since(now_.long_breath, tick) < long_breath_time(block(now_.breathed_on));
    }

    void move_fog(const Tick& tick) {
        const bool called = paced_since(now_.fog_called, tick) < params_.fog_time + fog_hold;
        // Watching a long breath or a called fog is not idleness, nor is a title or music.
        if (called || is_breathing(tick) || context_.title || tick.beat() > 0.0F) now_.stirred = tick.index;
        const bool idle = params_.fog_delay && seconds_since(now_.stirred, tick.time()) >= *params_.fog_delay;
        now_.fog +=
            tick_seconds * context_.haste() * (idle || called ? 1.0F / params_.fog_time : -1.0F / fog_fall_time);
        now_.fog = std::clamp(now_.fog, 0.0F, 1.0F);
    }

    void shed_drip(const Tick& tick) {
        const TickIndex in_lap = context_.lap.within(tick.index);
        if (context_.lap.begins(tick.index)) now_.drips_due = 0.0F;
        now_.drips_due += 2.0F * unit_interval(hash(context_.seed, drip_stream, in_lap)) * params_.drips * tick_seconds;
        if (now_.drips_due < 1.0F) return;
        now_.drips_due -= 1.0F;
        const Field& wetness = glass_.wetness();
        const auto wetness_at = [&](Vec2 place) {
            meter_.measure(wetness, Reduction::probe, place / context_.canvas());
            return meter_.read().x;
        };
        for (std::uint32_t attempt = 1; attempt <= drip_tries; ++attempt) {
            Drip drip = propose_drip(*layout(), beading(), params_, tick.index,
                                     hash(context_.seed, drip_stream, in_lap, attempt));
            // A title's water stays near it.
            const float run = title_run * mix(0.45F, 1.0F, unit_interval(drip.key));
            const float room = layout()->blocks[0]->ink.bottom() + run * layout()->em - drip.from.y;
            if (context_.title) drip.reach = std::min(drip.reach, room);
            if (wetness_at(drip.from) > params_.gravity_threshold + drip_excess &&
                release(now_.drips, drip, tick.index - in_lap))
                return;
        }
    }

    void draw_hud(Frame& frame) {
        readout_.clear()
            .add("WET ")
            .add(100.0F * mean_of(glass_.wetness()), 1, 5)
            .add("%   FOG ")
            .add(100.0F * now_.fog, 0, 3);
        show_figures(frame, readout_.add("%").text(), params_.ink);
    }

    Context& context_;
    Params params_;
    std::vector<LayoutPtr> layouts_;
    Beading beading_;  // made when first needed
    LayoutPtr beaded_;

    Progress now_;
    Glass glass_;
    Camera camera_;
    Meter meter_;
    Readout readout_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Vapor>(context); }

}  // namespace wm::vapor
