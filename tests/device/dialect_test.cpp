// The dialect's functions, against the standard library's.
#include <algorithm>
#include <cmath>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;
using Function = std::function<double(double x, double y)>;

struct Range {
    double low = 0.0;
    double high = 0.0;

    double at(int index, int count) const { return std::lerp(low, high, index / (count - 1.0)); }
};

// Steps of a power of two across a range of 8, so that whole numbers, zero and x = y are met exactly.
constexpr Size samples{513, 33};
constexpr Range either_side{-4.0, 4.0};
constexpr Range positive{0.5, 8.5};

double smooth(double low, double high, double x) {
    const double t = std::clamp((x - low) / (high - low), 0.0, 1.0);
    return 3.0 * t * t - 2.0 * t * t * t;
}

class Dialect : public OnEachDevice {
  protected:
    static Field pairs(Range x, Range y) {
        return field_of(device(), {samples, 2}, [=](int column, int row, int channel) {
            return channel == 0 ? x.at(column, samples.width) : y.at(row, samples.height);
        });
    }

    // The error is measured against the expected value, or against `least_scale` where that is larger.
    template <typename Call>
    static testing::AssertionResult follows(const Call& call, const std::vector<Function>& functions, double tolerance,
                                            double least_scale = 1.0) {
        Field results(device(), {samples, static_cast<int>(functions.size())});
        device().shade(results, call);
        const Formula found = contents(results);
        const Formula at = contents(*call.at.field);
        for (int cell = 0; cell < samples.width * samples.height; ++cell) {
            const int column = cell % samples.width;
            const int row = cell / samples.width;
            const double x = at(column, row, 0);
            const double y = at(column, row, 1);
            for (int channel = 0; channel < results.spec().channels; ++channel) {
                const double wanted = functions[channel](x, y);
                const double value = found(column, row, channel);
                if (std::abs(value - wanted) <= tolerance * std::max(std::abs(wanted), least_scale)) continue;
                return testing::AssertionFailure()
                       << "channel " << channel << " at (" << x << ", " << y << ") is " << value << ", not " << wanted;
            }
        }
        return testing::AssertionSuccess();
    }

    // The cpu device's series are ours to answer for. GLSL promises less of a driver's.
    static double within(double on_cpu, double on_gl) { return GetParam() == DeviceKind::cpu ? on_cpu : on_gl; }
};
WM_ON_EACH_DEVICE(Dialect);

TEST_P(Dialect, RoundingGoesDownOnBothSidesOfZero) {
    EXPECT_TRUE(
        follows(Rounding{pairs(either_side, {2.0, 2.0})},
                {[](double x, double) { return std::floor(x); }, [](double x, double) { return x - std::floor(x); },
                 [](double x, double y) { return std::fmod(x + 100.0 * y, y); },
                 [](double x, double) { return x == 0.0 ? 0.0 : std::copysign(1.0, x); }},
                0.0));
}

TEST_P(Dialect, ChoicesAreExact) {
    EXPECT_TRUE(
        follows(Choosing{pairs(either_side, either_side)},
                {[](double x, double y) { return std::min(x, y); }, [](double x, double y) { return std::max(x, y); },
                 [](double x, double) { return std::abs(x); }, [](double x, double y) { return x >= y ? 1.0 : 0.0; }},
                0.0));
}

TEST_P(Dialect, ComparisonsAndLogicAreExact) {
    const Function order = [](double x, double y) {
        return (x < y) + 2 * (x <= y) + 4 * (x > y) + 8 * (x >= y) + 16 * (x == y) + 32 * (x != y);
    };
    const Function logic = [](double x, double y) { return (x > 0 && y > 0) + 2 * (x > 0 || y > 0) + 4 * (x <= 0); };
    EXPECT_TRUE(follows(Comparing{pairs(either_side, either_side)}, {order, logic}, 0.0));
}

TEST_P(Dialect, BitsAreWholeNumbersInTwosComplement) {
    const auto of_words = [](std::uint32_t (*function)(std::uint32_t, std::uint32_t)) -> Function {
        return [=](double x, double y) {
            return static_cast<std::int32_t>(function(static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)));
        };
    };
    EXPECT_TRUE(follows(WholeNumbers{pairs({-64.0, 64.0}, {-40.0, 40.0})},
                        {of_words([](auto a, auto b) { return a * b - a + 3U; }),
                         of_words([](auto a, auto b) { return (a & b) | ((a ^ b) << 4U); }),
                         of_words([](auto a, auto) { return a >> 24U; }),
                         of_words([](auto a, auto b) { return a == b ? a : b + (a != 0U ? 1U : 2U); })},
                        0.0));
}

TEST_P(Dialect, ClampMixAndSmoothstep) {
    EXPECT_TRUE(follows(
        Blending{pairs(either_side, positive)},
        {[](double x, double y) { return std::clamp(x, -1.0, y); },
         [](double x, double y) { return std::lerp(2.0, y, x); }, [](double x, double y) { return smooth(-1.0, y, x); },
         [](double x, double) { return smooth(-1.0, 2.0, x); }},
        1e-6));
}

TEST_P(Dialect, RootsAndLogarithmsHoldAtEveryScale) {
    for (const double scale : {1e-30, 1e-3, 0.25, 1.0, 1e4, 1e30}) {
        const Field at = pairs({positive.low * scale, positive.high * scale}, {});
        EXPECT_TRUE(
            follows(RootsAndLog{at},
                    {[](double x, double) { return std::sqrt(x); }, [](double x, double) { return 1.0 / std::sqrt(x); },
                     [](double x, double) { return std::log(x); }},
                    1e-6));
    }
}

TEST_P(Dialect, ExpHoldsItsDigitsFromTinyToHuge) {
    const Function exponential = [](double x, double) { return std::exp(x); };
    EXPECT_TRUE(follows(Exponential{pairs(either_side, {})}, {exponential}, within(1e-6, 2e-6), 0.0));
    // GLSL allows 3 + 2 |x| units in the last place.
    EXPECT_TRUE(follows(Exponential{pairs({-69.0, 87.0}, {})}, {exponential}, within(1e-6, 177 * 1.2e-7), 0.0));
    EXPECT_TRUE(follows(Exponential{pairs({-1e6, -69.0}, {})}, {exponential}, 2e-30));
}

TEST_P(Dialect, PowTakesFractionalAndNegativePowers) {
    // The logarithm's rounding is multiplied by the power.
    const Function power = [](double x, double y) { return std::pow(x, y); };
    EXPECT_TRUE(follows(Power{pairs({0.01, 10.0}, either_side)}, {power}, within(4e-6, 2e-5), 0.0));
    EXPECT_TRUE(follows(Power{pairs({0.0, 0.0}, {0.25, 4.0})}, {power}, 1e-6));
}

TEST_P(Dialect, SineAndCosineLoseOnlyTheAnglesOwnRounding) {
    for (const double reach : {4.0, 50.0}) {
        EXPECT_TRUE(
            follows(SineAndCosine{pairs({-reach, reach}, {})},
                    {[](double x, double) { return std::sin(x); }, [](double x, double) { return std::cos(x); }},
                    within(reach * 2.5e-7, 1.0 / 2048.0)));
    }
}

TEST_P(Dialect, AtanKnowsEveryQuadrant) {
    // The origin is left out: GLSL leaves it undefined.
    for (const Range x : {Range{-4.0, -0.01}, {0.01, 4.0}}) {
        EXPECT_TRUE(follows(Bearing{pairs(x, either_side)}, {[](double a, double b) { return std::atan2(b, a); }},
                            within(1e-6, 1.0 / 2048.0)));
    }
}

TEST_P(Dialect, VectorsHaveLengthsAndDotProducts) {
    EXPECT_TRUE(follows(Measuring{pairs(either_side, either_side)},
                        {[](double x, double y) { return std::hypot(x, y); },
                         [](double x, double y) { return 3.0 * x + y * x + 2.0 * y; },
                         [](double x, double y) { return 2.0 / std::hypot(x, y, 2.0); },
                         [](double x, double y) { return std::sqrt(2.0) * std::hypot(x, y); }},
                        1e-6));
}

TEST_P(Dialect, VectorArithmeticGoesComponentByComponent) {
    const auto component = [](int channel) -> Function {
        return [=](double x, double y) {
            double v = (2.0 * std::array{x, y, -x, -y}.at(channel) - 0.5 * channel) * (channel + 1) + y;
            if (channel == 3) v /= 2.0;
            return x > 0.0 ? std::clamp(v / 4.0, -3.0, 3.0) : std::lerp(std::abs(v), std::floor(v), 0.25);
        };
    };
    EXPECT_TRUE(follows(VectorSums{pairs(either_side, either_side), {0.0F, 0.5F, 1.0F, 1.5F}},
                        {component(0), component(1), component(2), component(3)}, 1e-6));
}

}  // namespace
}  // namespace wm
