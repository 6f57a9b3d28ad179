// Dissolution: words of particles that heat sets free, and that a spring brings home as the next.
#include <utility>

#include "effects/dissolution/light.hpp"
#include "effects/dissolution/performance.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/toolkit/notices.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::dissolution {
namespace {

constexpr TickIndex count_period = 30;
// A word has formed once this much of `dissolved_share`, or less, is displaced. Only then can it dissolve.
constexpr float formed_share = 0.5F;
constexpr float site_easing = 1.2F;  // a second: slow enough that threads in the air bend and do not snap
constexpr std::size_t least_particles_a_letter = 60;

struct Progress {
    int passage = 0;
    int particles = 0;
    TickIndex formed = long_ago;
    TickIndex first_formed = long_ago;
    TickIndex first_touch = long_ago;
    float displaced = 0.0F;  // at the last count
    bool dissolved = false;

    // Both ease toward the word's own.
    Site site{};
    float spacing = 0.0F;
    float word_spacing = 0.0F;
};

// With a line break between the passages nearest the middle, if `in_two`.
std::string joined(std::span<const std::string> passages, bool in_two) {
    std::size_t total = 0;
    for (const std::string& passage : passages) total += passage.size() + 1;
    std::string text = passages[0];
    for (const std::string& passage : passages.subspan(1)) {
        const bool here = in_two && (2 * text.size() + passage.size() + 2 >= total || &passage == &passages.back());
        in_two = in_two && !here;
        text += (here ? "\n" : " ") + passage;
    }
    return text;
}

class Dissolution final : public Effect {
  public:
    explicit Dissolution(Context& context) : context_(context), swarm_(context, params_), light_(context, params_) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto shapes = context_.set_passages(params_);
        if (!shapes) return shapes.error();
        shapes_ = std::move(*shapes);
        has_finale_ = params_.finale ? !params_.finale->empty() : shapes_.size() > 1 && !context_.titles;
        if (has_finale_) {
            const auto finale = set_finale();
            if (!finale) return finale.error();
            shapes_.push_back(*finale);
        }
        const auto is_too_long = [&](const ShapePtr& shape) {
            return shape->clusters.size() * least_particles_a_letter > static_cast<std::size_t>(params_.particles);
        };
        // A screen of characters prints so many as real letters.
        if (context_.screen() == nullptr && std::ranges::any_of(shapes_, is_too_long)) {
            context_.warnings.emplace_back(
                "dissolution: a passage or the finale has too many letters to read; allow 60 particles a letter, or "
                "shorten it");
        }
        return {};
    }

    void start() override {
        now_ = {.particles = params_.particles, .site = Site::of(*shapes_[0])};
        now_.spacing = now_.word_spacing = swarm_.settle_on(*shapes_[0]);
        swarm_.scatter(params_.opening > 0.0F && !context_.title);
        if (context_.title) swarm_.condense(air_at(0.0));
        light_.clear_air();
        light_.step(swarm_, air_at(0.0), now_.spacing);
    }

    void adapt() override {
        now_.passage = std::min(now_.passage, passage_count() - 1);
        swarm_.recount(std::exchange(now_.particles, params_.particles));
        now_.word_spacing = swarm_.settle_on(word());
        light_.adapt();
        // Its particles are far from their new homes, which is not the user's doing.
        now_.formed = long_ago;
        now_.dissolved = false;
        count_.cell = {};
    }

    State state() override {
        return {now_, {&swarm_.motion, &swarm_.heat, &swarm_.home, &light_.smoke, &light_.presence, &count_.cell}};
    }

    int passage_count() const override { return static_cast<int>(shapes_.size()); }
    std::optional<int> passage() const override { return now_.passage; }

    void cue(int passage, TickIndex /*now*/) override {
        const bool is_new = std::exchange(now_.passage, passage) != passage;
        if (is_new) {
            if (has_finale_ && passage + 1 == passage_count()) context_.signals.push_back({"finale"});
            adapt();
        }
        // A title that is held through a loop must not jump home at the seam.
        if (!context_.title || (!is_new && context_.loops && context_.title->in == 0.0 && context_.title->stays))
            return;
        now_.site = Site::of(word());
        now_.spacing = now_.word_spacing;
        swarm_.condense(air_at(0.0));
    }

    std::optional<int> wanted_passage() const override {
        const bool stays = passage_count() == 1 || (has_finale_ && now_.passage + 1 == passage_count());
        return now_.dissolved && !stays ? std::optional((now_.passage + 1) % passage_count()) : std::nullopt;
    }

    void tick(const Tick& tick) override {
        if (tick.pointer && now_.first_touch == long_ago) now_.first_touch = tick.index;
        const float easing = 1.0F - kept_per_tick(site_easing);
        const Site site = Site::of(word());
        now_.site = {mix(now_.site.centre, site.centre, easing), mix(now_.site.scale, site.scale, easing)};
        now_.spacing = mix(now_.spacing, now_.word_spacing, easing);

        const Air air = air_at(tick.time());
        if (context_.title && context_.title->is_arriving()) {
            swarm_.condense(air);
        } else {
            swarm_.step(air, tick, firmness_at(tick.time()), now_.formed == long_ago);
        }
        light_.step(swarm_, air, now_.spacing);

        const TickIndex in_period = context_.lap.within(tick.index) % count_period;
        if (in_period == 0) count_.measure(swarm_.displaced(site.scale), Reduction::sum);
        if (in_period == meter_delay && count_.cell) take_count(tick.index);
    }

    void paint_backdrop(Field& backdrop) override { light_.paint_room(backdrop); }

    void draw(Frame& frame) override {
        frame.words = {&shapes_[now_.passage], 1};
        light_.draw(frame, swarm_, air_at(frame.time), now_.spacing);

        const auto risen = [&](TickIndex since, float from, float to) {
            return since == long_ago ? 0.0F : smoothstep(from, to, seconds_since(since, frame.time));
        };
        const float hint = risen(now_.first_formed, 0.6F, 1.6F) * (1.0F - risen(now_.first_touch, 1.0F, 2.0F));
        show_hint(frame, context_, params_, {"Pass the pointer through the words", "Drag through the words"},
                  faded(params_.ink, 0.8F * hint));
        if (now_.passage + 1 == passage_count()) {
            const float shown = context_.title ? context_.title->settled() : risen(now_.formed, 0.2F, 1.4F);
            show_caption(frame, params_.caption, word().ink, faded(params_.ink, 0.85F * shown));
        }
        if (params_.hud) {
            readout_.clear()
                .add(now_.passage + 1)
                .add("/")
                .add(passage_count())
                .add("  ")
                .add(100.0F * now_.displaced, 0, 3);
            show_figures(frame, readout_.add("% of ").add(params_.particles).add(" displaced").text(), params_.ink);
        }
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override {
        readings["particles"] = params_.particles;
        readings["displaced"] = share_of(measured_now(swarm_.displaced(Site::of(word()).scale), Reduction::sum));
    }

    Performance perform() const override { return dissolution::perform(shapes_, params_, context_); }

  private:
    const Shape& word() const { return *shapes_[now_.passage]; }
    Air air_at(double time) const { return Air::at(time, now_.site, word(), params_, context_); }
    float share_of(float4 count) const { return count.x / static_cast<float>(params_.particles); }

    // The spring is weak at first, so that the cloud is seen to gather.
    float firmness_at(double time) const {
        const double firm = context_.title ? 0.0 : 0.72 * params_.opening * std::min(context_.pace, 1.0);
        return time >= firm ? 1.0F
                            : mix(0.04F, 1.0F, std::pow(smoothstep(0.0F, 1.0F, static_cast<float>(time / firm)), 2.0F));
    }

    Result<ShapePtr> set_finale() {
        if (params_.finale) return context_.set(context_.request(*params_.finale, params_));
        auto shape = context_.set(context_.request(joined(context_.passages, false), params_));
        if (!shape || (*shape)->lines.size() > 1) return shape;
        return context_.set(context_.request(joined(context_.passages, true), params_));
    }

    void take_count(TickIndex now) {
        now_.displaced = share_of(count_.read());
        if (now_.formed == long_ago && now_.displaced <= formed_share * params_.dissolved_share) now_.formed = now;
        if (now_.first_formed == long_ago) now_.first_formed = now_.formed;
        now_.dissolved = now_.formed != long_ago && now_.displaced >= params_.dissolved_share;
    }

    Context& context_;
    Params params_;
    std::vector<ShapePtr> shapes_;
    bool has_finale_ = false;

    Progress now_;
    Swarm swarm_;
    Light light_;
    Meter count_;
    Readout readout_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Dissolution>(context); }

}  // namespace wm::dissolution
