// The laws of the fluid that carries fire, smoke and ink.
#include "effects/toolkit/fluid/fluid.hpp"

#include "support/rig.hpp"

namespace wm {
namespace {

constexpr int side = 64;
constexpr float cell = 1.0F / side;

float bell(Vec2 place, Vec2 centre, float sigma) {
    return std::exp(-dot(place - centre, place - centre) / (2.0F * sigma * sigma));
}

// Each slice has the function times another factor, so that one which is mistaken for another shows. `within` is the
// place in each cell at which the function is taken.
template <typename Function>
void fill(Field& field, Vec2 within, const Function& function) {
    std::vector<float> values;
    for (int at = 0; at < side * side; ++at) {
        const float value = function((Size{at % side, at / side}.extent() + within) * cell);
        values.insert(values.end(), {value, -0.5F * value, 0.8F * value});
    }
    field.write(values);
}

// The last row and column have no far side.
double sum_of_squares(const Field& field) {
    const std::vector<float> values = values_of(field);
    double sum = 0.0;
    for (int at = 0; at < 3 * side * side; ++at) {
        if (at / 3 % side < side - 1 && at / 3 / side < side - 1) sum += values[at] * values[at];
    }
    return sum;
}

class Fluids : public OnEachDevice {
  protected:
    Fluids() { fluid.fit(work, {{side, side}, {0.0F, 0.0F, 1.0F, 1.0F}}); }

    void run(int ticks, const FluidSettings& settings = {}) {
        for (int tick = 0; tick < ticks; ++tick) {
            fluid.step(work, settings);
            device().flush();
            pool.release();
        }
    }
    // From a stream function, so it has no divergence. Its fastest part goes round in 1.7 s.
    void start_vortex() {
        const auto stream = [](Vec2 place) { return 0.06F * bell(place, {0.5F, 0.5F}, 0.1F); };
        fill(fluid.u, {}, [&](Vec2 at) { return (stream(at + Vec2{0.0F, cell}) - stream(at)) / cell; });
        fill(fluid.v, {}, [&](Vec2 at) { return (stream(at) - stream(at + Vec2{cell, 0.0F})) / cell; });
    }
    double energy() const { return sum_of_squares(fluid.u) + sum_of_squares(fluid.v); }
    double divergence() { return std::sqrt(sum_of_squares(fluid.divergence(work))); }

    ScratchPool pool;
    Workspace work{device(), pool};
    PartOwner owner;
    Fluid fluid{&owner};
};
WM_ON_EACH_DEVICE(Fluids);

TEST_P(Fluids, ProjectionRemovesDivergenceOfEverySize) {
    for (const float sigma : {0.01F, 0.04F, 0.15F}) {
        fill(fluid.u, {0.0F, 0.5F}, [&](Vec2 at) { return bell(at, {0.45F, 0.55F}, sigma); });
        fill(fluid.v, {0.5F, 0.0F}, [&](Vec2 at) { return bell(at, {0.6F, 0.4F}, sigma); });
        const double before = divergence();
        fluid.project(work);
        EXPECT_LT(divergence(), 0.25 * before) << sigma;
        for (int cycle = 0; cycle < 3; ++cycle) fluid.project(work);
        EXPECT_LT(divergence(), 0.01 * before) << sigma;
    }
}

TEST_P(Fluids, ProjectionLeavesAVortexAlone) {
    start_vortex();
    const double before = energy();
    fluid.project(work);
    EXPECT_NEAR(energy() / before, 1.0, 1e-4);
}

TEST_P(Fluids, AVortexLosesUnder15PercentOfItsEnergyInASecond) {
    start_vortex();
    const double before = energy();
    run(60);
    RecordProperty("kept", std::to_string(energy() / before));
    EXPECT_GT(energy() / before, 0.85);
    EXPECT_LT(energy() / before, 1.0);
}

TEST_P(Fluids, DragTakesEnergyAtTwiceItsRate) {
    start_vortex();
    const double before = energy();
    run(10, {.drag = 3.0F});
    EXPECT_NEAR(energy() / before, std::exp(-1.0), 0.01);
}

TEST_P(Fluids, ASpotGoesWithTheFlowAndStaysSharp) {
    fill(fluid.u, {}, [](Vec2 /*at*/) { return 0.6F; });
    Buffer dye(&owner);
    Surroundings::fit(work, dye, placement_of(fluid.u), fluid_slices);
    fill(dye, {0.5F, 0.5F}, [](Vec2 at) { return bell(at, {0.4F, 0.5F}, 0.05F); });
    for (int tick = 0; tick < 30; ++tick, dye.flip()) advect(work, dye.next(), dye, fluid.u, fluid.v, tick_seconds);

    const std::vector<float> values = values_of(dye);
    for (int slice = 0; const float factor : {1.0F, -0.5F, 0.8F}) {
        double mass = 0.0;
        double moment = 0.0;
        float peak = 0.0F;
        for (int at = 0; at < side * side; ++at) {
            const float value = values[3 * at + slice] / factor;
            ASSERT_GE(value, -1e-6F);
            mass += value;
            moment += value * (at % side + 0.5) * cell;
            peak = std::max(peak, value);
        }
        EXPECT_NEAR(mass * cell * cell / (2.0 * std::numbers::pi * 0.05 * 0.05), 1.0, 0.02);
        EXPECT_NEAR(moment / mass, 0.4 + 0.3 * factor, 0.3 * cell);
        // Without MacCormack's correction it would be 0.77.
        EXPECT_GT(peak, 0.88F);
        EXPECT_LE(peak, 1.0F);
        ++slice;
    }
}

// Gauss's theorem: what leaves a square round the spot is its rate times its area.
TEST_P(Fluids, ASwellingSpotPushesOutItsOwnGrowth) {
    for (int cycle = 0; cycle < 5; ++cycle)
        fluid.project(work, {.swelling_at = {0.5F, 0.5F}, .swelling_radius = 0.05F, .swelling = 10.0F});
    const std::vector<float> u = values_of(fluid.u);
    const std::vector<float> v = values_of(fluid.v);
    double outflow = 0.0;
    for (int along = 12; along < 52; ++along)
        outflow += u[3 * (side * along + 52)] - u[3 * (side * along + 12)] + v[3 * (side * 52 + along)] -
                   v[3 * (side * 12 + along)];
    EXPECT_NEAR(outflow * cell / (10.0 * 2.0 * std::numbers::pi * 0.05 * 0.05), 1.0, 0.03);
}

TEST_P(Fluids, TheWildestHandLeavesItFiniteAndItComesToRest) {
    for (std::uint32_t tick = 0; tick < 40; ++tick) {
        const auto far = [&](std::uint32_t part) { return 40.0F * (unit_interval(hash(1, part, tick)) - 0.5F); };
        run(1, {.confinement = 1e3F, .stroke = {far(0), far(1), 0.5F, 0.5F}, .hand_radius = 5.0F, .swelling = 1e3F});
        ASSERT_LT(std::sqrt(energy() / (3 * side * side)), 100.0) << tick;
    }
    const double wild = energy();
    run(30, {.drag = 10.0F});
    EXPECT_LT(energy(), 1e-3 * wild);
}

}  // namespace
}  // namespace wm
