// Every instruction set that this processor has gives the same bytes.
#include <hwy/targets.h>

#include <set>

#include "device/cells.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/kernels.hpp"
#include "device/random_drawing.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

using namespace device_test;

int lanes_in_use() {
    const auto device = make_cpu_device(1);
    Field first(*device, {{widest_lanes, 1}});
    Field count(*device, {{1, 1}});
    device->shade(first, FirstLanes{});
    device->reduce(count, first, Reduction::sum);
    return static_cast<int>(contents(count)(0, 0, 0));
}

// `make` gives bytes, of which a tenth or more are not zero.
template <typename Make>
void expect_the_same_from_each(const Make& make) {
    const std::vector<std::uint8_t> best = make();
    EXPECT_LE(std::ranges::count(best, 0), 0.9 * best.size()) << "next to nothing was drawn";
    std::set<int> widths;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        widths.insert(lanes_in_use());
        EXPECT_TRUE(make() == best) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_GT(widths.size(), 1U) << "the choice of target did not reach the kernels";
}

TEST(InstructionSets, GiveTheSameRandomDrawings) {
    for (std::uint32_t seed = 200; seed < 206; ++seed) {
        SCOPED_TRACE(seed);
        expect_the_same_from_each([&] {
            const auto device = make_cpu_device(1);
            RandomDrawing drawing(*device, seed, RandomDrawing::Manner::scheduled);
            drawing.draw();
            drawing.draw();  // so that it meets whatever the first left behind
            return drawing.bytes();
        });
    }
}

class InstructionSetsInEffects : public ForEachEffect {};
WM_FOR_EACH_EFFECT(InstructionSetsInEffects);

TEST_P(InstructionSetsInEffects, GiveTheSameFrame) {
    expect_the_same_from_each([] {
        const auto device = make_cpu_device(2);
        return Rig(*device, by_hand({643, 361})).at(4.21).frame().rgba;
    });
}

}  // namespace
}  // namespace wm
