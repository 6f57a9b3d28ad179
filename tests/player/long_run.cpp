#include "player/long_run.hpp"

#include <cmath>

#include "core/random.hpp"
#include "device/cpu/cpu_device.hpp"

namespace wm {
namespace {

// It asks for a quarter of the cells each way, which is coarser than any real screen, and prints nothing.
class CoarseScreen final : public TextScreen {
  public:
    Size size() const override { return {96, 27}; }
    float fineness() const override { return 0.25F; }
    ShapePtr legible(const TextRequest& /*request*/, ShapePtr shape) override { return shape; }
    bool prints(const Shape& /*shape*/) const override { return false; }
    void print(const Frame& /*frame*/) override {}
};

bool has_param(const EffectInfo& effect, std::string_view name) {
    return static_cast<bool>(find_param(effect.name, effect.params, name));
}

Scene cheap_scene(const EffectInfo& effect) {
    Scene scene = scene_of(effect.name, {"HARBOUR", "WINTER"});
    scene.size = {96, 54};
    scene.background.kind = Background::Kind::transparent;
    for (const auto& [name, value] : Value::Object{{"particles", 1000}, {"cells", 1500}, {"grid", 20}, {"grain", 0}}) {
        if (has_param(effect, name)) scene.params.emplace_back(name, value);
    }
    return scene;
}

Services cheap_services(const EffectInfo& effect) {
    static const std::unique_ptr<Device> cpu = make_cpu_device(1);
    static CoarseScreen screen;
    Services services = services_on(*cpu);
    // A screen would take a grid of glyphs out of the picture.
    if (!has_param(effect, "cells")) services.screen = &screen;
    return services;
}

}  // namespace

testing::AssertionResult is_like(const Liveliness& expected, const Liveliness& found, double tolerance) {
    testing::AssertionResult result(expected.motion > 0.0 &&
                                    std::abs(found.light - expected.light) <= tolerance * expected.light &&
                                    std::abs(found.motion - expected.motion) <= tolerance * expected.motion &&
                                    std::abs(found.jerk - expected.jerk) <= tolerance * expected.jerk);
    return result << "light, motion and jerk are " << found.light << ", " << found.motion << " and " << found.jerk
                  << ", against " << expected.light << ", " << expected.motion << " and " << expected.jerk;
}

LongRun::LongRun(const EffectInfo& effect, TickIndex lead)
    : player_(cheap_scene(effect), cheap_services(effect), {.live = true}, lead) {}

Liveliness LongRun::play(TickIndex ticks, TickIndex between_looks) {
    Liveliness sum;
    double values = 0.0;
    std::vector<Picture> frames;
    for (TickIndex tick = 1; tick <= ticks; ++tick) {
        visit(player_->ticks());
        player_->step();
        if (tick % between_looks > 0 && tick % between_looks < between_looks - 2) continue;
        frames.push_back(player_.frame());
        if (frames.size() < 3) continue;
        for (std::size_t at = 0; at < frames[0].rgba.size(); ++at) {
            const int change = frames[2].rgba[at] - frames[1].rgba[at];
            sum.light += frames[2].rgba[at];
            sum.motion += std::abs(change);
            sum.jerk += std::abs(change - (frames[1].rgba[at] - frames[0].rgba[at]));
        }
        values += static_cast<double>(frames[0].rgba.size());
        frames.clear();
    }
    player_->layer->lettering.warnings.clear();
    return {sum.light / values, sum.motion / values, sum.jerk / values};
}

// In each minute the visitor wanders and clicks, rests, leaves autoplay to it, and then changes the words and the
// window's shape to ones that have not been seen before. The last two of every ten minutes always have the same words
// and shape, since memory depends on them and is measured then.
void LongRun::visit(TickIndex tick) {
    const TickIndex within = tick % minute;
    const double time = seconds_at(within);
    const auto wander = static_cast<float>(std::min(time, 36.0));
    const Vec2 at{0.5F + 0.45F * std::sin(1.9F * wander), 0.5F + 0.3F * std::sin(2.7F * wander)};
    player_->router.point(time < 40.0 ? std::optional(at) : std::nullopt);
    if (time < 36.0 && within % 170 == 100) player_->router.queued.emplace_back(Click{at});
    if (within == minute - 60) {
        const TickIndex turn = tick / minute % 10 >= 8 ? tick % (10 * minute) : tick;
        const std::string number = std::to_string(10 + turn / minute);
        player_->interrupt(TextChange{{"PIER " + number, "GATE " + number}});
        player_->interrupt(AspectChange{16.0F / 9.0F + 0.02F * unit_interval(hash(0, 0, turn))});
    }
}

}  // namespace wm
