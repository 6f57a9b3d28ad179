// An hour of ticks for each effect, and another from a clock at 7 days. scripts/soak runs it.
#include <malloc.h>

#include <cstdio>

#include "player/every_effect.hpp"
#include "player/long_run.hpp"

namespace wm {
namespace {

constexpr TickIndex stretch = 10 * minute;
constexpr TickIndex between_looks = 97;  // a prime, so that looks fall on every part of a beat and of a minute
constexpr double tolerance = 0.15;
constexpr double most_growth = 256.0;  // KB; a leak of 2 bytes a tick is more

class Soak : public ForEachEffect {};
WM_FOR_EACH_EFFECT(Soak);

double heap_kilobytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024.0;
}

// Memory comes and goes with what is on screen, but a leak raises even the least that is used in a minute.
double least_heap_in_a_minute(LongRun& run) {
    double least = HUGE_VAL;
    for (TickIndex ticks = 0; ticks < minute; ticks += minute / 20) {
        run.play(minute / 20, between_looks);
        least = std::min(least, heap_kilobytes());
    }
    return least;
}

TEST_P(Soak, MemoryIsFlatAndMotionHolds) {
    std::optional<Liveliness> first;
    for (const TickIndex lead : {TickIndex{0}, week}) {
        LongRun run(info(), lead);
        std::optional<double> settled;
        for (TickIndex end = stretch; end <= 60 * minute; end += stretch) {
            const Liveliness found = run.play(stretch - minute, between_looks);
            const double heap = least_heap_in_a_minute(run);
            std::printf("%-12s day %d, minute %d: light %.3f, motion %.3f, jerk %.3f, heap %.0f KB\n",
                        GetParam().c_str(), lead == 0 ? 0 : 7, static_cast<int>(end / minute), found.light,
                        found.motion, found.jerk, heap);
            std::fflush(stdout);
            first = first.value_or(found);
            settled = settled.value_or(heap);
            ASSERT_TRUE(run.is_finite());
            EXPECT_TRUE(is_like(*first, found, tolerance));
            EXPECT_LE(heap, *settled + most_growth);
        }
    }
}

}  // namespace
}  // namespace wm
