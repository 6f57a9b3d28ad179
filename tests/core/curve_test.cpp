// Easings and keyframes.
#include "core/curve.hpp"

#include "core/samples.hpp"

namespace wm {
namespace {

Result<ParamCurve> curve_of(const std::string& param, std::vector<Keyframe> keys) {
    return ParamCurve::check("thermal", sample_table(), {param, std::move(keys)});
}

Easing easing(std::string_view css) { return *Easing::read("ease", css); }

TEST(Easings, AreThoseOfCss) {
    EXPECT_NEAR(easing("ease")(0.5F), 0.8024F, 1e-3F);
    EXPECT_NEAR(easing("ease-in")(0.5F), 0.3154F, 1e-3F);
    EXPECT_NEAR(easing("ease-out")(0.5F), 0.6846F, 1e-3F);
    EXPECT_EQ(easing("steps(4)")(0.6F), 0.5F);
    EXPECT_EQ(easing("steps(4, jump-start)")(0.6F), 0.75F);
    EXPECT_EQ(easing("step-end")(0.99F), 0.0F);
    EXPECT_NEAR(easing("linear(0, 0.8 25%, 1)")(0.125F), 0.4F, 1e-5F);
    for (const char* wrong : {"", "bouncy", "steps(0)", "cubic-bezier(2, 0, 1, 1)", "cubic-bezier(0, 0, 1)", "linear("})
        EXPECT_THAT(refusal(Easing::read("ease", wrong)), testing::StartsWith("ease: ")) << wrong;
}

TEST(Easings, FollowTheirBezierCurve) {
    // With its controls a third and two thirds of the way across, x is t, and y here is 3t^2 - 2t^3.
    const Easing smooth = easing("cubic-bezier(0.3333333, 0, 0.6666667, 1)");
    for (const float x : {0.1F, 0.37F, 0.5F, 0.9F}) EXPECT_NEAR(smooth(x), x * x * (3.0F - 2.0F * x), 1e-5F);
    EXPECT_EQ(smooth(-1.0F), 0.0F);
    EXPECT_EQ(smooth(1.0F), 1.0F);
    EXPECT_EQ(Easing{}(0.3F), 0.3F);
}

TEST(Curves, RestBeyondTheirKeysAndEaseTowardEach) {
    const Easing cubed = easing("cubic-bezier(0.3333333, 0, 0.6666667, 0)");
    const ParamCurve curve = *curve_of("half_life", {{1.0, 2}, {3.0, 4}, {5.0, 12, cubed}});
    for (const auto& [time, value] : {std::pair{0.0, 2.0F}, {2.0, 3.0F}, {4.0, 5.0F}, {9.0, 12.0F}})
        EXPECT_NEAR(std::get<float>(curve.at(time)), value, 1e-4F) << time;
    EXPECT_EQ(std::get<Rect>(curve_of("box", {{0.0, "0,0,1,1"}, {2.0, "0.5,0,0.5,0.5"}})->at(1.0)),
              (Rect{0.25F, 0.0F, 0.75F, 0.75F}));
}

TEST(Curves, AnOvershootStaysInRange) {
    const Easing wild = easing("cubic-bezier(0.3, 5, 0.7, 5)");
    EXPECT_EQ(std::get<float>(curve_of("half_life", {{0.0, 1}, {1.0, 50, wild}})->at(0.5)), 60.0F);
}

TEST(Curves, MistakesAreNamed) {
    using testing::HasSubstr;
    EXPECT_THAT(refusal(curve_of("halflife", {{0.0, 1}})), HasSubstr("half_life"));
    EXPECT_THAT(refusal(curve_of("intro", {{0.0, true}})), HasSubstr("only a number, a colour or a box"));
    EXPECT_THAT(refusal(curve_of("half_life", {{0.0, 99}})), HasSubstr("out of range"));
    EXPECT_THAT(refusal(curve_of("text_size", {{0.0, "fit"}})), HasSubstr("not a number"));
}

}  // namespace
}  // namespace wm
