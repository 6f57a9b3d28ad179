// The short form of scripts/soak.
#include "player/every_effect.hpp"
#include "player/long_run.hpp"

namespace wm {
namespace {

class Weeks : public ForEachEffect {};
WM_FOR_LIGHT_EFFECTS_FIRST(Weeks);

// At 7 days a float counts seconds in steps of four ticks. Both clocks begin past the effect's opening.
TEST_P(Weeks, MotionAtSevenDaysIsAsItWasAtOneMinute) {
    std::vector<Liveliness> found;
    for (const TickIndex lead : {minute, week + minute}) {
        LongRun run(info(), lead);
        found.push_back(run.play(12 * 60, 7));
        EXPECT_TRUE(run.is_finite());
    }
    RecordProperty("found", is_like(found[0], found[1], 0.1).message());
    EXPECT_TRUE(is_like(found[0], found[1], 0.1));
}

}  // namespace
}  // namespace wm
