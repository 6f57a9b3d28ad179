// Sidechain: a kick runs down a chain of letters, and flattens each out of the fourth dimension as it passes.
#include "core/random.hpp"
#include "core/wording.hpp"
#include "effects/sidechain/drum.hpp"
#include "effects/sidechain/light.hpp"
#include "effects/sidechain/performance.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::sidechain {
namespace {

// Seconds.
constexpr float leaving_time = 0.3F;
constexpr float letting_go_time = 0.7F;
constexpr float breeze_rising_time = 1.5F;
constexpr float last_wave_time = 0.4F;  // that a passage outlasts its last beat where there is no tempo

constexpr float title_gravity = 0.45F;  // so that a title hangs within its box; a strip such as a lower third has none
constexpr float strip_height = 0.25F;
constexpr float title_tracking = 0.05F;
constexpr float title_shimmer = 0.13F;

// Past three kicks a second, letters that flatten would flash, so they are dimmed to the brightness of their clouds.
constexpr float dim_from = 2.8F;
constexpr float dim_by = 3.4F;
constexpr float counting_time = 0.6F;  // over which that rate is taken, in seconds
constexpr float dimming_time = 0.3F;

struct Progress {
    int passage = 0;
    std::uint32_t text = 0;  // a hash of it, to notice when it is replaced
    std::optional<int> leaving{};
    TickIndex started = long_ago;  // when the title card ended
    TickIndex drum_starts = 0;
    TickIndex changed = long_ago;  // the passage
    TickIndex held_since = 0;
    TickIndex touched = 0;
    TickIndex first_click = long_ago;
    TickIndex last_beat = long_ago;
    TickIndex next_tick = 0;

    double to_next_beat = 0.0;  // in beats
    int beats = 0;              // of this passage
    std::int64_t kicks = 0;
    float held = 1.0F;
    float breeze = 0.0F;
    float kick_rate = 0.0F;  // a second
    float smooth_kick_rate = 0.0F;
    Motion motion{};
    Motion left{};  // as the passage that is leaving was
    float left_held = 0.0F;
};

std::uint32_t hash_of(std::string_view text) {
    std::uint32_t sum = 0;
    for (const char byte : text) sum = scramble(sum + static_cast<unsigned char>(byte));
    return sum;
}

float toward(float value, bool up, float seconds) {
    return std::clamp(value + (up ? tick_seconds : -tick_seconds) / seconds, 0.0F, 1.0F);
}

class Sidechain final : public Effect {
  public:
    explicit Sidechain(Context& context) : context_(context), light_(context, params_) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        // A title never folds far enough to need the usual room between its letters.
        CommonParams setting = params_;
        if (context_.titles && setting.tracking == usual_tracking) setting.tracking = title_tracking;
        const auto shapes = context_.set_passages(setting);
        if (!shapes) return shapes.error();
        std::vector<Rigging> passages;
        for (const ShapePtr& shape : *shapes) {
            if (const int links = passages.emplace_back(rig(shape)).count(); links > most_links) {
                return bad_input(
                    worded("sidechain: passage {} has {} letters, and {} fit; split it into several passages",
                           passages.size(), links, most_links));
            }
        }
        figures_ = {};
        passages_ = std::move(passages);
        return {};
    }

    void start() override {
        now_ = {.text = hash_of(context_.passages[0])};
        if (context_.title || (context_.loops && !params_.wait)) skip_card();
    }

    void adapt() override {
        now_.passage = std::min(now_.passage, passage_count() - 1);
        now_.leaving.reset();
    }

    State state() override { return {now_, {}}; }

    int passage_count() const override { return static_cast<int>(passages_.size()); }
    std::optional<int> passage() const override { return now_.passage; }

    void cue(int passage, TickIndex now) override {
        now_.beats = 0;
        now_.held_since = now;
        const std::uint32_t last_text = std::exchange(now_.text, hash_of(context_.passages[passage]));
        if (passage == now_.passage && now_.text == last_text) return;
        if (context_.title) {
            now_.passage = passage;
            return skip_card();
        }

        const bool can_leave = has_started() && last_text == hash_of(context_.passages[now_.passage]);
        now_.leaving = can_leave && passage != now_.passage ? std::optional(now_.passage) : std::nullopt;
        if (!has_started() && !params_.wait) leave_title(now - ticks_until(hung_by), now + hurried(drum_from));
        now_.left = now_.motion;
        now_.left_held = std::exchange(now_.held, 1.0F);
        for (Node& node : now_.left.nodes) node = {node.at, node.at, node.at, node.pulse, node.pulse};
        now_.passage = passage;
        now_.changed = now;
        now_.held_since += ticks_until(arriving_time);
        now_.motion = has_started() ? figure(passage).chain.hanging() : Motion{};
    }

    std::optional<int> wanted_passage() const override {
        const double time = seconds_at(now_.next_tick);
        const bool is_due = tempo() > 0.0 ? beat_is_due() : seconds_since(now_.last_beat, time) >= last_wave_time;
        if (passage_count() < 2 || now_.beats < params_.beats_per_passage || !is_due || is_held(time)) return {};
        return (now_.passage + 1) % passage_count();
    }

    void tick(const Tick& tick) override {
        const double time = tick.time();
        const bool clicked = tick.pressed(kick_action) || std::ranges::any_of(tick.happenings, is<Click>);
        const bool timed_out = !params_.wait && (tick.index >= hurried(title_time(params_)) ||
                                                 std::ranges::any_of(tick.happenings, is<Beat>));
        if (!has_started() && context_.title) skip_card();
        if (!has_started() && (clicked || timed_out || tick.pressed(start_action))) {
            leave_title(tick.index, tick.index + hurried(drum_from));
            now_.held_since = tick.index;
        }
        if (clicked && now_.first_click == long_ago) now_.first_click = tick.index;
        if (clicked || (tick.pointer && tick.pointer->from != tick.pointer->to)) now_.touched = tick.index;
        keep_time(tick.index);
        now_.next_tick = tick.index + 1;
        if (!has_started()) return;

        if (clicked) fire(params_.click_strength, Weight::heavy);
        for (const Happening& what : tick.happenings) {
            const auto* given = std::get_if<Beat>(&what);
            if (given != nullptr && given->strength > 0.0F) beat(given->strength, tick.index);
        }
        now_.kick_rate = std::max(now_.kick_rate * kept_per_tick(1.0F / counting_time), 1e-3F);
        now_.smooth_kick_rate = mix(now_.kick_rate, now_.smooth_kick_rate, kept_per_tick(1.0F / dimming_time));
        const bool is_idle = seconds_since(std::max(now_.touched, now_.started), time) >= params_.breeze_after;
        now_.breeze = toward(now_.breeze, is_idle, breeze_rising_time);
        now_.held = toward(now_.held, is_held(time), letting_go_time / context_.haste());
        figure(now_.passage)
            .chain.step(now_.motion, {.gravity = gravity_at(time),
                                      .pointer = tick.pointer ? std::optional(tick.pointer->to) : std::nullopt,
                                      .breeze = smoothstep(0.0F, 1.0F, now_.breeze),
                                      .breeze_angle = context_.lap.angle(time, breezes_a_second)});
    }

    void paint_backdrop(Field& backdrop) override { light_.paint_room(backdrop); }

    void draw(Frame& frame) override {
        frame.words = {&passages_[now_.passage].shape, 1};
        const float since_change = seconds_since(now_.changed, frame.time);
        const float to_come = std::clamp(1.0F - since_change / arriving_time, 0.0F, 1.0F);
        const Bearing bearing{
            .gravity = gravity_at(frame.time),
            .held = smoothstep(0.0F, 1.0F, now_.held),
            .burst = to_come * to_come,
            .dimmed = smoothstep(dim_from, dim_by, now_.smooth_kick_rate),
            .wipe = wipe_at(frame.time),
            .fronts = context_.fronts(),
            .is_title = context_.title.has_value(),
            .stirred =
                context_.title ? 1.0F - context_.title->settled() * smoothstep(0.1F, 0.0F, context_.fronts().y) : 0.0F,
            .shimmer = context_.title && params_.ink == usual_ink ? title_shimmer : 0.0F};
        Figure& showing = figure(now_.passage);
        showing.pose(frame, now_.motion, bearing);
        Figure* leaving = now_.leaving && since_change < leaving_time ? &figure(*now_.leaving) : nullptr;
        if (leaving != nullptr) {
            leaving->pose(frame, now_.left,
                          {.held = smoothstep(0.0F, 1.0F, now_.left_held),
                           .burst = std::max(since_change, 0.0F) / leaving_time,
                           .dimmed = bearing.dimmed});
        }
        light_.draw(frame, showing, bearing, leaving);
        if (params_.hud) light_.draw_hud(frame, nodes(), now_.kicks);
        draw_notices(frame);
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override {
        Value::Array pulses;
        for (const Node& node : nodes()) pulses.emplace_back(node.pulse);
        readings["kicks"] = static_cast<double>(now_.kicks);
        readings["pulse"] = std::move(pulses);
    }

    Performance perform() const override { return sidechain::perform(passages_, params_, context_); }

  private:
    template <typename Kind>
    static bool is(const Happening& what) {
        return std::holds_alternative<Kind>(what);
    }

    std::span<const Node> nodes() const {
        return std::span(now_.motion.nodes).first(passages_[now_.passage].links.size());
    }

    // Those of the last two passages that were asked for are kept.
    Figure& figure(int passage) {
        const Rigging& rigging = passages_[passage];
        const auto is_wanted = [&] { return figures_[0] && &figures_[0]->rigging() == &rigging; };
        if (!is_wanted()) std::swap(figures_[0], figures_[1]);
        if (!is_wanted()) figures_[0] = std::make_unique<Figure>(context_, params_, rigging);
        return *figures_[0];
    }

    bool has_started() const { return now_.started != long_ago; }

    void leave_title(TickIndex started, TickIndex drum_starts) {
        now_.started = started;
        now_.drum_starts = drum_starts;
    }

    // The chain hangs already, and the drum may begin.
    void skip_card() {
        leave_title(-ticks_until(drum_from), 0);
        now_.leaving.reset();
        now_.motion = figure(now_.passage).chain.hanging();
    }

    TickIndex hurried(double seconds) const { return ticks_until(seconds / context_.haste()); }
    double tempo() const { return tempo_of(params_, context_); }

    bool is_held(double time) const {
        const double held = time_held(*passages_[now_.passage].shape, params_) / context_.haste();
        return context_.title || seconds_since(now_.held_since, time) < held;
    }

    float since_title(double time) const {
        return has_started() ? seconds_since(now_.started, time) * context_.haste() : 0.0F;
    }

    float gravity_at(double time) const {
        if (context_.title) return params_.box.height > strip_height ? title_gravity : 0.0F;
        return smoothstep(0.6F * wiped_by, hung_by, since_title(time));
    }

    // The solid type gives way from the side where reading begins, over a front of half its width.
    Vec2 wipe_at(double time) const {
        const Shape& shape = *passages_[now_.passage].shape;
        const float done = since_title(time) / wiped_by;
        if (3.0F * (1.0F - done) <= wipe_end || shape.lines.empty()) return Bearing{}.wipe;
        const bool leftward = shape.lines[0].right_to_left;
        const float slope = (leftward ? -2.0F : 2.0F) / shape.ink.width;
        return {slope, 1.0F - 3.0F * done - slope * (leftward ? shape.ink.right() : shape.ink.x)};
    }

    bool beat_is_due() const { return tempo() > 0.0 && now_.to_next_beat <= 1e-9; }

    // Beats are counted from time zero, even while the drum is silent, so that they stay in step with music.
    void keep_time(TickIndex now) {
        if (context_.lap.begins(now)) {
            now_.to_next_beat = 0.0;
            now_.kicks = 0;
        }
        if (beat_is_due()) {
            now_.to_next_beat += 1.0;
            // A title's last kick has rung out by its end.
            const bool is_silent = context_.title && (context_.title->age < 0.0 || context_.title->left() > 0.3F);
            if (has_started() && now >= now_.drum_starts && !is_silent) beat(1.0F, now);
        }
        now_.to_next_beat -= tempo() / ticks_per_second;
    }

    void beat(float strength, TickIndex now) {
        now_.beats = std::min(now_.beats + 1, params_.beats_per_passage);
        now_.last_beat = now;
        fire(strength, Weight::usual);
    }

    void fire(float strength, Weight weight) {
        ++now_.kicks;
        now_.kick_rate += 1.0F / counting_time;
        now_.motion.kick(strength);
        context_.signals.push_back(
            {"beat", strength, context_.has_music ? Sound() : drum_.sound(params_, weight, strength)});
    }

    void draw_notices(Frame& frame) const {
        const float shown =
            context_.title ? context_.title->settled() : smoothstep(hung_by, wiped_by, since_title(frame.time));
        show_caption(frame, params_.caption, passages_[now_.passage].shape->ink, faded(params_.ink, 0.8F * shown));
        const float heeded = now_.first_click == long_ago ? 0.0F : seconds_since(now_.first_click, frame.time);
        const HintWords words = params_.wait && !has_started()
                                    ? HintWords{"Click or press Enter to start", "Tap to start"}
                                    : HintWords{"Point to bend the chain, and click for a kick",
                                                "Drag to bend the chain, and tap for a kick"};
        show_hint(frame, context_, params_, words, faded(params_.ink, 0.7F * smoothstep(4.0F, 3.0F, heeded)));
    }

    Context& context_;
    Params params_;
    std::vector<Rigging> passages_;
    Progress now_;

    std::array<std::unique_ptr<Figure>, 2> figures_;
    Drum drum_;
    Light light_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Sidechain>(context); }

}  // namespace wm::sidechain
