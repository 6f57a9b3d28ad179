// The least effect that has a state, a pointer and passages. Tests of what the stage does for any effect use it, since
// it costs almost nothing to play.
#include "effects/effect.hpp"
#include "effects/plain/kernels.hpp"
#include "effects/toolkit/hand.hpp"
#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/meter.hpp"

namespace wm::plain {
namespace {

class Plain final : public Effect {
  public:
    explicit Plain(Context& context) : context_(context), device_(context.device) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto shapes = context_.set_passages(params_);
        if (!shapes) return shapes.error();
        shapes_ = std::move(*shapes);
        return {};
    }

    void start() override {
        passage_ = 0;
        trail_ = Field(device_, {{32, 18}});
    }

    void adapt() override { passage_ = std::min(passage_, passage_count() - 1); }
    State state() override { return {passage_, {&trail_}}; }

    int passage_count() const override { return static_cast<int>(shapes_.size()); }
    std::optional<int> passage() const override { return passage_; }
    void cue(int passage, TickIndex /*now*/) override { passage_ = passage; }

    void tick(const Tick& tick) override {
        next_.fit(device_, trail_.spec());
        const Vec2 at = tick.pointer ? tick.pointer->to / context_.canvas() : Vec2{};
        device_.shade(next_, MarkTrail{trail_, at, tick.pointer ? 0.1F : 0.0F});
        std::swap(trail_, next_);
    }

    void paint_backdrop(Field& backdrop) override { device_.clear(backdrop, premultiplied(params_.backdrop)); }

    void draw(Frame& frame) override {
        fill_with_text(text_, device_, *shapes_[passage_], frame.canvas, frame.size());
        frame.lay(PlainLetters{text_, trail_, context_.fronts(),
                               0.5F + 0.5F * std::sin(1.0F + context_.lap.angle(frame.time, 0.5))});
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override {
        readings["peak"] = static_cast<double>(measured_now(trail_, Reduction::maximum).x);
    }

    Performance perform() const override {
        Hand hand(context_.canvas(), context_.seed, context_.pace);
        for (int passage = 0; passage < passage_count(); ++passage) {
            hand.begin_chapter(passage);
            hand.mark_poster(0.1);
            hand.glide(hand.path_over(*shapes_[passage], 1.0F), 3.0);
        }
        return hand.finish();
    }

  private:
    Context& context_;
    Device& device_;
    CommonParams params_;
    std::vector<ShapePtr> shapes_;
    int passage_ = 0;
    Field trail_, next_, text_;
};

constexpr auto table = common_params(
    {.box = "0.1,0.2,0.8,0.6", .ink = "white", .ink_doc = "", .accent = "red", .accent_doc = "", .backdrop = "black"});

}  // namespace

EffectInfo info() {
    return {.name = "plain",
            .summary = "Solid letters, which the pointer marks.",
            .font = "Manrope",
            .sample = {{"Plain"}, {}},
            .params = table,
            .presets = {},
            .readings = {{"peak", "Of the pointer's mark."}},
            .actions = {next_action},
            .create = [](Context& context) -> std::unique_ptr<Effect> { return std::make_unique<Plain>(context); }};
}

}  // namespace wm::plain
