// The laws of the chain, the fold and the drum.
#include <gmock/gmock.h>

#include "effects/sidechain/drum.hpp"
#include "effects/sidechain/sidechain.hpp"
#include "support/rig.hpp"

namespace wm::sidechain {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

Device& cpu() { return test_device(DeviceKind::cpu); }

std::string letters(int count) {
    std::string text;
    for (int index = 0; index < count; ++index) text += static_cast<char>('A' + index % 26);
    return text;
}

std::vector<double> pulses_of(Workbench& bench) {
    const Value readings = bench.readings();
    std::vector<double> pulses;
    for (const Value& pulse : *readings.find("pulse")->as<Value::Array>()) pulses.push_back(*pulse.as<double>());
    return pulses;
}

// Each link's pulse, tick by tick.
std::vector<std::vector<double>> watch(Workbench& bench, int ticks) {
    std::vector<std::vector<double>> links(pulses_of(bench).size());
    for (int tick = 0; tick < ticks; ++tick) {
        bench.tick();
        const std::vector<double> pulses = pulses_of(bench);
        for (std::size_t link = 0; link < links.size(); ++link) links[link].push_back(pulses[link]);
    }
    return links;
}

void send(Workbench& bench, InputEvent what) { bench.tick({}, std::array{std::move(what)}); }

// A chain on its own, hanging at rest.
struct Hung {
    explicit Hung(const std::string& text, Value::Object given = {})
        : bench(cpu(), scene_of("sidechain", {text}, std::move(given))),
          chain(*bench.effect().story->texts[0], bench.effect<Params>()),
          motion(chain.hanging) {}

    void run(int ticks, const ChainForces& forces = {}) {
        for (int tick = 0; tick < ticks; ++tick) chain.step(motion, forces);
    }
    // From where it hangs, in ems.
    Vec2 moved(int link) const {
        return chain.moved_by(motion.nodes[link].at - chain.hanging.nodes[link].at, chain.lines[0]) / chain.text.em;
    }

    Workbench bench;
    Chain chain;
    ChainMotion motion;
};

TEST(SidechainWave, OneKickPeaksInReadingOrderOverAtLeastEightTicks) {
    for (const std::string& text : {letters(3), letters(9), letters(30), std::string("ONE LINE\nAND MORE")}) {
        Workbench bench(cpu(), scene_of("sidechain", {text}, {{"bpm", 0}}));
        bench.run(2.5);
        EXPECT_THAT(pulses_of(bench), Each(0.0)) << text;
        send(bench, Beat{});
        std::vector<std::ptrdiff_t> peaks;
        for (const auto& link : watch(bench, 60)) {
            peaks.push_back(std::ranges::max_element(link) - link.begin());
            EXPECT_GT(std::ranges::max(link), 0.95) << text;
        }
        EXPECT_TRUE(std::ranges::is_sorted(peaks)) << text << testing::PrintToString(peaks);
        EXPECT_GE(peaks.back() - peaks.front(), 8) << text;
    }
}

TEST(SidechainWave, AtASteadyTempoEachLinkRisesAndFallsInEveryBeat) {
    for (const int count : {1, 3, 9, 30, 120}) {
        Workbench bench(cpu(), scene_of("sidechain", {letters(count)}));
        bench.run(4.0);
        for (int beat = 0; beat < 6; ++beat) {
            for (const auto& link : watch(bench, 31)) {
                ASSERT_GT(std::ranges::max(link), 0.6) << count << " letters";
                ASSERT_LT(std::ranges::min(link), 0.25) << count << " letters";
            }
        }
    }
}

// On a string, speed is the root of the tension, and travel_time sets nothing but that.
TEST(SidechainWave, AQuarterOfTheTensionTakesTwiceAsLong) {
    const auto ticks_to_arrive = [](double travel_time) {
        Hung hung(letters(30), {{"travel_time", travel_time}, {"anchor", 2}});
        hung.motion.kick(1.0F);
        int ticks = 0;
        for (; hung.motion.nodes[29].pulse < 0.5F && ticks < 200; ++ticks) hung.run(1);
        return ticks;
    };
    EXPECT_NEAR(ticks_to_arrive(0.8), 2 * ticks_to_arrive(0.4), 4);
}

TEST(SidechainWave, TwoKicksInterfereByAdding) {
    const auto middle_after = [](float first, float second) {
        Hung hung(letters(9), {{"drape", 0}, {"kick_depth", 0.1}});
        hung.motion.kick(first);
        hung.run(10);
        hung.motion.kick(second);
        hung.run(16);
        return hung.moved(4).y;
    };
    EXPECT_GT(middle_after(0.0F, 0.3F), 0.01F);
    EXPECT_NEAR(middle_after(0.3F, 0.3F) / (middle_after(0.3F, 0.0F) + middle_after(0.0F, 0.3F)), 1.0, 0.05);
}

TEST(SidechainChain, AKickStretchesTheFirstSpringAndThenCompressesIt) {
    Hung hung(letters(9));
    EXPECT_EQ(hung.chain.stretch(hung.motion, 0), 0.0F);
    hung.motion.kick(1.0F);
    hung.run(5);
    EXPECT_GT(hung.chain.stretch(hung.motion, 0), 0.02F);
    hung.run(20);
    EXPECT_LT(hung.chain.stretch(hung.motion, 0), 0.0F);
}

// An evenly loaded string is a parabola: a quarter of the way along, it has three quarters of its sag.
TEST(SidechainChain, ItHangsInAParabolaOfTheDrapeAskedFor) {
    const Hung hung(letters(9), {{"drape", 0.03}, {"anchor", 2}});
    const auto sag = [&](int link) { return hung.motion.nodes[link].at.y - hung.motion.nodes[0].at.y; };
    EXPECT_NEAR(sag(4) / (0.03 * 8), 1.0, 0.05);
    EXPECT_NEAR(sag(2) / sag(4), 0.75, 0.01);
    EXPECT_NEAR(sag(8), 0.0, 1e-3);
}

TEST(SidechainChain, WithNoGravityItRestsOnTheShapedLineInAnyScript) {
    const std::vector<std::pair<std::string, int>> texts{
        {"Wil iW", 5}, {"مرحبا", 5}, {"שלום 12", 6}, {"a\U0001F469\u200D\U0001F680", 2}};
    for (const auto& [text, links] : texts) {
        const Hung hung(text, {{"drape", 0}});
        ASSERT_EQ(hung.chain.count, links) << text;
        for (int index = 0; index < links; ++index) {
            const Text& set = hung.chain.text;
            EXPECT_EQ(home_of(set, index).x, set.shape().clusters[set.glyphs[index].cluster].ink.centre().x) << text;
            EXPECT_LT(length(hung.motion.nodes[index].at), 1e-3F) << text;
        }
    }
}

TEST(SidechainChain, ArabicStartsAtTheRightAndIsJoined) {
    const Hung hung("مرحبا");
    EXPECT_GT(home_of(hung.chain.text, 0).x, home_of(hung.chain.text, 4).x);
    EXPECT_TRUE(are_joined(hung.chain.text, 2, 3));
    EXPECT_FALSE(are_joined(Hung("AB").chain.text, 0, 1));
}

TEST(SidechainChain, ThePointerPushesNearLinksAwayAndTheyReturn) {
    Hung hung(letters(9));
    hung.run(180, {.pointer = home_of(hung.chain.text, 4) + Vec2{0.0F, 0.5F * hung.chain.text.em}});
    EXPECT_LT(hung.moved(4).y, -0.2F);
    EXPECT_LT(hung.moved(4).y, hung.moved(1).y - 0.2F);
    EXPECT_LT(hung.moved(3).x, 0.0F);
    EXPECT_GT(hung.moved(5).x, 0.0F);
    hung.run(600);
    EXPECT_LT(length(hung.moved(4)), 0.005F);
}

TEST(SidechainChain, TheBreezeReachesEachLinkAfterTheLastAndFlattensNone) {
    Hung hung(letters(9));
    std::array<float, 9> lowest{};
    std::array<int, 9> when{};
    for (int tick = 0; tick < 814; ++tick) {
        const float angle = angle_at(seconds_at(tick), breezes_a_second);
        hung.run(1, {.breeze = std::min(static_cast<float>(tick) / 90.0F, 1.0F), .breeze_angle = angle});
        for (int link = 0; link < 9 && tick >= 600; ++link) {
            ASSERT_EQ(hung.motion.nodes[link].pulse, 0.0F);
            if (hung.moved(link).y > lowest[link]) when[link] = tick;
            lowest[link] = std::max(lowest[link], hung.moved(link).y);
        }
    }
    EXPECT_THAT(lowest, Each(testing::FloatNear(0.06F, 0.015F)));
    for (int link = 1; link < 9; ++link) {
        EXPECT_THAT((when[link] - when[link - 1] + 214) % 214, testing::AllOf(testing::Gt(0), testing::Lt(60)));
    }
}

TEST(SidechainChain, AKickInEveryTickCannotThrowItAway) {
    for (const int count : {1, 9, 100}) {
        Hung hung(letters(count), {{"travel_time", 0.15}, {"damping", 0}});
        for (int tick = 0; tick < 600; ++tick) {
            hung.motion.kick(1.6F);
            hung.run(1);
            for (int link = 0; link < count; ++link) ASSERT_LT(length(hung.moved(link)), 3.0F) << count;
        }
    }
}

TEST(SidechainBeat, TheDrumKeepsItsTempoAndAnnouncesEachKick) {
    Workbench bench(cpu(), scene_of("sidechain", {"AB"}));
    bench.run(30.0);
    const std::vector<OutputEvent>& events = bench.outputs;
    bench.outputs.clear();
    bench.run(60.0);
    ASSERT_EQ(events.size(), 118U);
    EXPECT_EQ(events[0].name, "beat");
    EXPECT_EQ(events[0].sound, events[117].sound);
}

TEST(SidechainBeat, BeatsHaveTheirOwnStrengthAndClicksAreHeavier) {
    Workbench bench(cpu(), scene_of("sidechain", {"AB"}, {{"bpm", 0}, {"click_strength", 1.5}}));
    send(bench, Beat{0.5F});
    EXPECT_GT(pulses_of(bench)[0], 0.0);
    send(bench, Beat{0.0F});
    send(bench, Click{{0.5F, 0.5F}});
    send(bench, KeyPress{"kick"});
    bench.run(3.0);
    std::vector<std::pair<double, std::size_t>> heard;
    for (const OutputEvent& event : bench.outputs) heard.emplace_back(*event.detail.as<double>(), event.sound->size());
    EXPECT_THAT(heard, ElementsAre(std::pair{0.5, 12'000U}, std::pair{1.5, 24'000U}, std::pair{1.5, 24'000U}));
}

TEST(SidechainBeat, AWeakBeatIsQuieterInProportion) {
    Workbench bench(cpu(), scene_of("sidechain", {"AB"}, {{"bpm", 0}}));
    for (const float strength : {1.0F, 0.5F, 0.25F, 0.01F, 3.0F, 0.51F}) send(bench, Beat{strength});
    const std::vector<OutputEvent>& events = bench.outputs;
    std::vector<float> shares;
    shares.reserve(events.size());
    for (const OutputEvent& event : events)
        shares.push_back(std::ranges::max(*event.sound) / std::ranges::max(*events[0].sound));
    EXPECT_THAT(shares, testing::Pointwise(testing::FloatNear(1e-4F), {1.0F, 0.5F, 0.25F, 0.125F, 1.0F, 0.5F}));
    EXPECT_EQ(events[5].sound, events[1].sound);
}

TEST(SidechainBeat, ACardThatWaitsIsSilentUntilStarted) {
    Rig rig(cpu(), scene_of("sidechain", {"AB"}, {{"wait", true}}));
    EXPECT_EQ(rig.at(20.0).reading("kicks"), 0);
    ASSERT_TRUE(rig->send(KeyPress{"start"}));
    EXPECT_GT(rig.at(22.0).reading("kicks"), 0);
}

TEST(SidechainBeat, ThePassageChangesOnTheBeatAfterItsLast) {
    Rig rig(cpu(), with_track(scene_of("sidechain", {"AB", "CD"}, {{"beats_per_passage", 5}}), {}));
    std::vector<double> kicks;
    for (int tick = 1, passage = 0; tick < 480; ++tick) {
        const auto showing = static_cast<int>(rig.at(seconds_at(tick)).reading("passage"));
        if (std::exchange(passage, showing) != showing) kicks.push_back(rig.reading("kicks"));
    }
    EXPECT_THAT(kicks, ElementsAre(6, 11));
}

std::vector<TickIndex> kicks_until(Rig& rig, double seconds) {
    rig->play_to(seconds);
    std::vector<TickIndex> ticks;
    for (const OutputEvent& event : rig->output_events()) {
        if (event.name == "beat") ticks.push_back(ticks_until(event.time));
    }
    return ticks;
}

// Beat n is due 3600 n / bpm ticks from time zero. At 120 a minute that is a whole tick, where rounding could move it.
TEST(SidechainBeat, ALateTitleKeepsTheBeatsOfTheScenesClock) {
    for (const int bpm : {118, 120}) {
        for (const double start : {3600.0, 3600.02, 3600.2}) {
            Scene scene = scene_of("sidechain", {"AB", "CD"}, {{"bpm", bpm}});
            scene.title = {.in = 0.5, .hold = 1.7, .out = 0.0};
            scene.text[1].times.at = start;
            std::vector<TickIndex> expected;
            for (TickIndex beat = 60 * bpm; expected.size() < 3; ++beat) {
                const TickIndex tick = (3600 * beat + bpm - 1) / bpm;
                if (tick + 1 >= ticks_until(start)) expected.push_back(tick);
            }
            Rig rig(cpu(), scene);
            EXPECT_EQ(kicks_until(rig.at(3599.0), seconds_at(expected.back() + 1)), expected) << bpm << ", " << start;
        }
    }
}

TEST(SidechainBeat, ABeatInTheTickThatTwoTitlesShareSoundsOnce) {
    Scene scene = scene_of("sidechain", {"AB", "CD"}, {{"bpm", 0}});
    scene.title = {.in = 0.25, .hold = 0.5, .out = 0.25};
    scene.events = {{58, Beat{}}, {59, Beat{}}, {60, Beat{}}};
    Rig rig(cpu(), scene);
    EXPECT_THAT(kicks_until(rig, 2.0), ElementsAre(58, 59, 60));
}

TEST(SidechainBeat, TooManyLettersAreRefusedWithWhatFits) {
    const auto opened = ScenePlayer::open(scene_of("sidechain", {"A", letters(401)}), services_on(cpu()));
    ASSERT_FALSE(opened);
    EXPECT_THAT(opened.error().message, HasSubstr("passage 2 has 401 letters, and 400 fit"));
}

std::vector<float> kick_sound(bool is_heavy, Value::Object params = {}) {
    Workbench bench(cpu(), scene_of("sidechain", {"A"}, std::move(params)));
    return *Drum().sound(bench.effect<Params>(), is_heavy);
}

// Each half cycle's frequency is that of the sweep at its middle.
TEST(SidechainDrum, ThePitchFallsFrom150To40HertzIn50Milliseconds) {
    const std::vector<float> samples = kick_sound(false, {{"burst_time", 0}});
    double last = 0.0;
    int halves = 0;
    for (std::size_t index = 2; index < samples.size(); ++index) {
        if ((samples[index - 1] < 0.0F) == (samples[index] < 0.0F)) continue;
        const double time = static_cast<double>(index) / sample_rate;
        const double expected = 150.0 * std::pow(40.0 / 150.0, std::min((last + time) / 2.0 / 0.05, 1.0));
        EXPECT_NEAR(0.5 / (time - last) / expected, 1.0, 0.05) << time << " s";
        last = time;
        ++halves;
    }
    EXPECT_EQ(halves, 24);  // the sweep's 4.2 cycles, and 8 more
}

TEST(SidechainDrum, ItRingsForAQuarterOrHalfASecondAndNeverClips) {
    for (const auto& [is_heavy, ring] : {std::pair{false, 0.25}, std::pair{true, 0.5}}) {
        const std::vector<float> samples = kick_sound(is_heavy, {{"volume", 1}});
        const auto audible =
            std::find_if(samples.rbegin(), samples.rend(), [](float at) { return std::abs(at) > 0.005F; });
        EXPECT_NEAR(static_cast<double>(samples.rend() - audible) / sample_rate, ring, 0.02);
        EXPECT_THAT(samples, Each(testing::AllOf(testing::Ge(-1.0F), testing::Le(1.0F))));
        EXPECT_GT(std::ranges::max(samples), 0.7F);
        EXPECT_NEAR(samples.back(), 0.0F, 1e-3F);
    }
}

// A second difference keeps what is above some kilohertz, and a 2,500th of the sine.
TEST(SidechainDrum, OnlyTheFirst15MillisecondsHaveTreble) {
    const std::vector<float> samples = kick_sound(false);
    const auto treble = [&](int first_millisecond, int last_millisecond) {
        float most = 0.0F;
        for (int at = 48 * first_millisecond + 1; at < 48 * last_millisecond; ++at)
            most = std::max(most, std::abs(samples[at - 1] - 2.0F * samples[at] + samples[at + 1]));
        return most;
    };
    EXPECT_GT(treble(0, 5), 0.1F);
    EXPECT_GT(treble(12, 15), 0.005F);
    EXPECT_LT(treble(15, 249), 4e-4F);
}

TEST(SidechainWave, AKickStrikesEachLinkOnceAndAClickStrikesHarder) {
    const auto strikes_after = [](float strength) {
        Hung hung(letters(9));
        hung.motion.kick(strength);
        std::array<int, 9> counts{};
        for (int tick = 0; tick < 120; ++tick) {
            hung.run(1);
            for (int link = 0; link < 9; ++link) counts[link] += hung.motion.nodes[link].since_struck == 0.0F ? 1 : 0;
        }
        EXPECT_THAT(counts, Each(1)) << strength;
        return hung.motion.nodes[0].strike;
    };
    // A strike is the link's speed as a share of its speed in one kick, and the chain is nearly linear.
    EXPECT_NEAR(strikes_after(1.0F), 1.0F, 0.05F);
    EXPECT_NEAR(strikes_after(1.6F), 1.6F, 0.15F);
}

TEST(SidechainBeat, OnlyMoreThanThreeKicksASecondSteadyTheLetters) {
    const auto steadied_at = [](int period) {
        Workbench bench(cpu(), scene_of("sidechain", {"AB"}, {{"bpm", 0}}));
        for (int tick = 0; tick < 120; ++tick) tick % period == 0 ? send(bench, Beat{}) : bench.tick();
        return bench.effect<Sidechain>().state.steadied;
    };
    EXPECT_EQ(steadied_at(20), 0.0F);
    EXPECT_EQ(steadied_at(19), 1.0F);
    EXPECT_EQ(steadied_at(6), 1.0F);
}

float distance_between(float4 from, float4 to) {
    return std::hypot(std::hypot(to.x - from.x, to.y - from.y), std::hypot(to.z - from.z, to.w - from.w));
}

constexpr Fold deep_fold{.reach = 0.8F, .lean = {0.4F, -0.7F}, .bend = {0.5F, 0.3F}, .twist = {1.1F, -0.7F, 2.3F}};

// The points are the ends of a 3-4-5 triangle's long side.
TEST(SidechainFold, ASliceKeepsItsShapeAndItsDistanceFromTheFace) {
    for (const float along : {-1.0F, -0.3F, 0.5F, 1.0F}) {
        const Slice slice = deep_fold.slice(along);
        EXPECT_NEAR(distance_between(slice.at({0.3F, 0.0F}), slice.at({0.0F, 0.4F})), 0.5F, 1e-5F) << along;
        EXPECT_NEAR(distance_between(slice.origin, {}), 0.8F * std::abs(along), 1e-5F) << along;
        EXPECT_GT(slice.origin.w * along, 0.0F) << along;
    }
}

TEST(SidechainFold, TheFaceStaysFlatAndWithNoFoldSoDoesEverySlice) {
    for (const Slice& slice : {deep_fold.slice(0.0F), Fold().slice(1.0F)})
        EXPECT_LT(distance_between(slice.at({0.3F, -0.4F}), {0.3F, -0.4F, 0.0F, 0.0F}), 1e-6F);
}

}  // namespace
}  // namespace wm::sidechain
