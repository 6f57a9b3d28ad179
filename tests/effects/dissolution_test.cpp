// The laws of the swarm.
#include <numbers>

#include "effects/dissolution/dissolution.hpp"
#include "effects/toolkit/stipple.hpp"
#include "support/rig.hpp"

namespace wm::dissolution {
namespace {

class DissolutionLaws : public OnEachDevice {};
WM_ON_EACH_DEVICE(DissolutionLaws);

Device& cpu() { return test_device(DeviceKind::cpu); }

// 1024 particles fill their field exactly.
Scene few(Value::Object params = {}, std::vector<std::string> text = {"STILL", "MOVING"}) {
    params.insert(params.begin(), {{"particles", 1024}, {"smoke", 0}});
    return scene_of("dissolution", std::move(text), std::move(params));
}

struct Particle {
    Vec2 at;
    float heat;
    Vec2 home;
};

std::vector<Particle> particles_of(Workbench& bench) {
    const auto& effect = bench.effect<Dissolution>();
    const auto motion = values_of(effect.swarm.motion);
    const auto heat = values_of(effect.heat);
    const auto home = values_of(effect.swarm.home);
    std::vector<Particle> particles;
    for (std::size_t at = 0; at < heat.size(); ++at) {
        particles.push_back({{motion[4 * at], motion[4 * at + 1]}, heat[at], {home[2 * at], home[2 * at + 1]}});
    }
    return particles;
}

float farthest_from_home(Workbench& bench) {
    float farthest = 0.0F;
    for (const Particle& particle : particles_of(bench))
        farthest = std::max(farthest, length(particle.at - particle.home));
    return farthest;
}

TEST_P(DissolutionLaws, TheCloudIsHomeByTwoAndAHalfSeconds) {
    Workbench bench(device(), few({{"breath", 0}}));
    bench.run(0.5);
    EXPECT_GT(farthest_from_home(bench), 0.5F);
    bench.run(2.0);
    EXPECT_LT(farthest_from_home(bench), 2.0F / 720.0F);
}

TEST_P(DissolutionLaws, HeatedParticlesRiseStayInViewAndComeHomeCold) {
    Workbench bench(device(), few({{"opening", 0}, {"heat_radius", 1}}));
    bench.run(0.6, bench.layer().context().extent * 0.5F);
    bench.run(0.8);
    float rise = 0.0F;
    for (const Particle& particle : particles_of(bench)) rise += (particle.home.y - particle.at.y) / 1024.0F;
    EXPECT_GT(rise, 0.1F);
    bench.run(0.7);
    for (const Particle& particle : particles_of(bench)) ASSERT_GT(particle.at.y, -0.02F);
    bench.run(2.5);
    EXPECT_LT(farthest_from_home(bench), 0.005F);
}

TEST_P(DissolutionLaws, TheHeatSourceIsARoundGaussianAtAnyAspect) {
    for (const Size size : {landscape, portrait}) {
        Scene scene = few({{"opening", 0}, {"cooling", 0.01}});
        scene.size = size;
        Workbench bench(device(), scene);
        const float radius = 0.18F * heat_scale_of(*bench.effect().story->texts[0]);
        const Vec2 pointer = bench.layer().context().extent * 0.5F;
        bench.tick(pointer);
        for (const Particle& particle : particles_of(bench)) {
            const float expected =
                5.0F / 60.0F * std::exp(-2.0F * std::pow(length(particle.home - pointer) / radius, 2.0F));
            ASSERT_NEAR(particle.heat, expected, 5e-4F);
        }
    }
}

// The pointer makes every particle hot in its first tick, so each has then burnt for as long as the pointer has stayed.
TEST_P(DissolutionLaws, AHotParticleStaysUntilItsShareOfTheBurnTimeHasPassed) {
    Workbench bench(device(),
                    few({{"opening", 0}, {"breath", 0}, {"heat_radius", 1}, {"heat_rate", 50}, {"burn_time", 1}}));
    bench.run(0.5, bench.layer().context().extent * 0.5F);
    const auto bonds = values_of(bench.effect<Dissolution>().bond);
    int held = 0;
    int gone = 0;
    for (std::size_t at = 0; const Particle& particle : particles_of(bench)) {
        const float share = bonds[3 * at++];
        const bool has_left = length(particle.at - particle.home) > 1e-4F;
        ASSERT_TRUE(std::abs(share - 0.45F) < 0.06F || has_left == (share < 0.5F)) << share;
        ++(has_left ? gone : held);
    }
    EXPECT_GT(std::min(held, gone), 200);
}

// Broken threads are not drawn, so a plume of them would be only dust.
TEST_P(DissolutionLaws, ThreadsStayInOnePieceAsTheyRiseAndComeHomeAgain) {
    Workbench bench(device(), few({{"opening", 0}, {"breath", 0}, {"heat_radius", 1}}));
    const Lattice& silk = bench.effect<Dissolution>().silk;
    const auto places = [&] {
        const auto motion = values_of(silk.motion);
        std::vector<Vec2> all;
        for (std::size_t at = 0; at < motion.size(); at += 4) all.push_back({motion[at], motion[at + 1]});
        return all;
    };
    const std::vector<Vec2> homes = places();
    bench.run(0.6, bench.layer().context().extent * 0.5F);
    bench.run(1.0);
    const std::vector<Vec2> flown = places();
    const std::size_t threads = silk.motion.size().width;
    const float longest = 0.034F * bench.effect<Dissolution>().state.scale;  // as in draw_thread
    std::size_t broken = 0;
    float rise = 0.0F;
    for (std::size_t at = threads; at < flown.size(); ++at) {
        broken += length(flown[at] - flown[at - threads]) > longest ? 1 : 0;
        rise += (homes[at].y - flown[at].y) / static_cast<float>(flown.size());
    }
    EXPECT_GT(rise, 0.08F);
    EXPECT_LT(broken, flown.size() / 50);
    bench.run(3.2);
    for (std::size_t at = 0; const Vec2 place : places()) ASSERT_LT(length(place - homes[at++]), 0.005F);
}

TEST_P(DissolutionLaws, NoParticleJumpsAtAChangeOfWord) {
    Workbench bench(device(), few({{"opening", 0}}));
    const auto before = particles_of(bench);
    bench.tick({}, std::array<InputEvent, 1>{Cue{1}});
    const auto after = particles_of(bench);
    float moved_homes = 0.0F;
    for (std::size_t at = 0; at < before.size(); ++at) {
        // From rest, one tick of the spring covers at most spring × dt² of the way.
        const float way = length(after[at].home - before[at].at) + 0.01F;
        ASSERT_LE(length(after[at].at - before[at].at), way * 30.0F / 3600.0F);
        moved_homes += length(after[at].home - before[at].home) / 1024.0F;
    }
    EXPECT_GT(moved_homes, 0.03F);
}

// As a live change does, before the next tick.
void change(Workbench& bench, const char* name, const Value& value) {
    Settings settings = *bench.layer().settings();
    settings.apply(ParamChange{name, value});
    ASSERT_TRUE(bench.layer().adopt(std::move(settings)));
}

// How far outside the ink the farthest home lies, in the cells of a map of 100,000.
float farthest_from_ink(Workbench& bench) {
    const Text& text = *bench.effect().story->texts[0];
    const Rect area = text.ink.grown(0.01F);
    const Placement map{grid_of(1e5F, area.extent()), area};
    const std::vector<float> depths = text.distances(map);
    float farthest = 0.0F;
    for (const Particle& particle : particles_of(bench)) {
        const Vec2 cell = (particle.home - area.corner()) * map.cells_per_unit();
        farthest = std::max(farthest, -depths.at(static_cast<int>(cell.y) * map.size.width + static_cast<int>(cell.x)));
    }
    return farthest * map.cells_per_unit().y;
}

// The letters of AVATAR reach into each other's boxes, and those of "office" are joined until they are tracked.
TEST_P(DissolutionLaws, LettersStayWholeThroughALargeChangeOfLayout) {
    for (const char* words : {"AVATAR WAY", "office"}) {
        Workbench bench(device(), few({{"opening", 0}, {"breath", 0}}, {words}));
        for (const auto& [name, value] :
             Value::Object{{"tracking", 0.6}, {"box", "0.1,0.1,0.3,0.8"}, {"weight", 300}, {"particles", 4096}}) {
            change(bench, name.c_str(), value);
            bench.tick();
            EXPECT_LT(farthest_from_home(bench), 1e-5F) << words << ", " << name;
            EXPECT_LT(farthest_from_ink(bench), 1.5F) << words << ", " << name;
        }
    }
}

TEST_P(DissolutionLaws, APlumeFliesOnWhenItsWordIsMoved) {
    const auto plume = [&](bool is_moved) {
        Workbench bench(device(), few({{"opening", 0}, {"heat_radius", 1}}));
        bench.run(1.5, bench.layer().context().extent * 0.5F);
        if (is_moved) change(bench, "box", "0.25,0.41,0.7,0.44");
        bench.tick();
        return particles_of(bench);
    };
    const auto usual = plume(false);
    const auto moved = plume(true);
    int in_the_air = 0;
    for (std::size_t at = 0; at < usual.size(); ++at) {
        ASSERT_NEAR(moved[at].home.y - usual[at].home.y, 0.1F, 1e-4F);
        if (length(usual[at].at - usual[at].home) < 0.1F) continue;
        ASSERT_LT(length(moved[at].at - usual[at].at), 1e-3F);
        ++in_the_air;
    }
    EXPECT_GT(in_the_air, 500);
}

// Four hot particles round each of many places give the derivatives of the push that they get from rest.
TEST_P(DissolutionLaws, TheCurlTermHasNoDivergence) {
    Workbench bench(device(), few({{"gathering", 0}, {"buoyancy", 0}, {"turbulence", 10}}));
    constexpr float apart = 5e-4F;
    const std::array<Vec2, 4> offsets{{{-apart, 0.0F}, {apart, 0.0F}, {0.0F, -apart}, {0.0F, apart}}};
    std::vector<float> motion;
    for (int particle = 0; particle < 1024; ++particle) {
        const Vec2 at = Size{particle / 4 % 16, particle / 64}.extent() * 0.06F + offsets.at(particle % 4);
        motion.insert(motion.end(), {at.x, at.y, 0.0F, 0.0F});
    }
    auto& effect = bench.effect<Dissolution>();
    effect.swarm.motion.write(motion);
    effect.heat.write(std::vector(1024, 1.0F));
    effect.bond.clear();  // each depth has eddies of its own
    bench.tick();

    motion = values_of(effect.swarm.motion);
    double divergence = 0.0;
    double vorticity = 0.0;
    for (auto four = motion.begin(); four != motion.end(); four += 16) {
        divergence += std::abs((four[6] - four[2]) + (four[15] - four[11]));
        vorticity += std::abs((four[7] - four[3]) - (four[14] - four[10]));
    }
    EXPECT_GT(vorticity, 0.1);
    EXPECT_LT(divergence, 0.005 * vorticity);
}

TEST(DissolutionRule, AnUntouchedWordStaysAndSoDoesOneThatIsOnlyBrushed) {
    EXPECT_EQ(Rig(cpu(), with_track(few(), {})).at(6.0).reading("passage"), 0);
    Rig brushed(cpu(), with_track(few(), {{3.0, Vec2{0.2F, 0.5F}}, {4.0, {}}}));
    EXPECT_GT(brushed.at(4.0).reading("displaced"), 0.1);
    EXPECT_EQ(brushed.at(7.0).reading("passage"), 0);
}

TEST(DissolutionRule, ASweepMovesOnAndTheFinaleStays) {
    Track sweeps;
    for (const double start : {3.0, 9.0, 15.0}) {
        sweeps.insert(sweeps.end(),
                      {{start, Vec2{0.15F, 0.53F}}, {start + 1.6, Vec2{0.85F, 0.53F}}, {start + 1.61, {}}});
    }
    Rig rig(cpu(), with_track(few({{"heat_radius", 0.25}}), sweeps));
    EXPECT_EQ(rig.at(8.9).reading("passage"), 1);
    EXPECT_EQ(rig.at(14.9).reading("passage"), 2);
    EXPECT_GT(rig.at(16.7).reading("displaced"), 0.6);
    EXPECT_EQ(rig.at(21.0).reading("passage"), 2);
    EXPECT_LT(rig.reading("displaced"), 0.01);
}

// From the very start the pointer goes to and fro between two places, and never rests.
double passage_after_sweeping(std::vector<std::string> text, Vec2 from, Vec2 to, double stroke_time, double seconds) {
    Track sweeps;
    for (int turn = 0; turn * stroke_time <= seconds; ++turn)
        sweeps.push_back({turn * stroke_time, turn % 2 == 0 ? from : to});
    const Scene scene = few({{"finale", "END"}, {"thread_density", 0}, {"detail", "low"}}, std::move(text));
    return Rig(cpu(), with_track(scene, sweeps)).at(seconds).reading("passage");
}

TEST(DissolutionRule, AVisitorWhoNeverStopsSweepingGetsToTheEnd) {
    EXPECT_EQ(passage_after_sweeping({"SUGAR", "AND YET", "TEA"}, {0.1F, 0.53F}, {0.9F, 0.53F}, 1.0, 18.0), 3);
}

TEST(DissolutionRule, SoDoesOneWhoSweepsBadly) {
    EXPECT_EQ(passage_after_sweeping({"SUGAR"}, {0.0F, 0.4F}, {1.0F, 0.4F}, 0.15, 20.0), 1) << "quickly along the top";
    EXPECT_EQ(passage_after_sweeping({"SUGAR"}, {0.2F, 0.3F}, {0.2F, 0.8F}, 0.6, 25.0), 1) << "up and down one letter";
    EXPECT_EQ(passage_after_sweeping({"I"}, {0.0F, 0.53F}, {1.0F, 0.53F}, 0.3, 20.0), 1) << "far past a narrow word";
    EXPECT_EQ(passage_after_sweeping({"SUGAR"}, {0.0F, 0.03F}, {1.0F, 0.03F}, 0.6, 12.0), 0) << "nowhere near it";
}

TEST(DissolutionRule, OnePassSidewaysDissolvesALoneLetter) {
    const Track across{{0.2, Vec2{0.25F, 0.53F}}, {1.4, Vec2{0.75F, 0.53F}}, {1.41, {}}};
    for (const char* letter : {"I", "A", "W"})
        EXPECT_EQ(Rig(cpu(), with_track(few({{"opening", 0}}, {letter, "NEXT"}), across)).at(2.2).reading("passage"), 1)
            << letter;
}

TEST(DissolutionRule, AnAnimatedLayoutNeitherDissolvesAWordNorKeepsASweepFromDoingSo) {
    Scene scene = with_track(few({{"opening", 0}, {"heat_radius", 0.25}}),
                             {{1.0, Vec2{0.15F, 0.53F}}, {2.6, Vec2{0.85F, 0.53F}}, {2.61, {}}});
    scene.curves = {{"tracking", {{0.0, 0.0}, {3.2, 0.3}}}};
    Rig rig(cpu(), scene);
    EXPECT_EQ(rig.at(0.9).reading("displaced"), 0.0);
    EXPECT_EQ(rig.reading("passage"), 0);
    EXPECT_EQ(rig.at(3.2).reading("passage"), 1);
}

TEST(DissolutionAutoplay, HasDisplacedSixTenthsWhenItCuesTheNext) {
    for (const Size size : {landscape, portrait}) {
        Scene scene = few({}, {"I", "Stay", "The last ferry leaves at dusk"});
        scene.size = size;
        Rig rig(cpu(), scene);
        int passage = 0;
        double displaced = 0.0;
        for (TickIndex tick = 0; passage < 3 && seconds_at(tick) < rig->length(); ++tick) {
            if (rig.at(seconds_at(tick)).reading("passage") > passage) {
                EXPECT_GE(displaced, 0.6) << "passage " << passage << ", " << size.width << " wide";
                ++passage;
            }
            displaced = rig.reading("displaced");
        }
        EXPECT_EQ(passage, 3);
    }
}

// Saved scenes place their events by these times.
TEST(DissolutionAutoplay, KeepsItsReleasedLength) {
    EXPECT_NEAR(Rig(cpu(), scene_of("dissolution", {"NOTHING", "SAID", "IS LOST"}))->length(), 25.29, 0.01);
}

TEST(Stipple, UsesTheWholeBudgetWithoutClumpsOrALattice) {
    Workbench bench(cpu(), few({}, {"I", "Pneumonoultramicroscopic"}));
    for (const TextPtr& text : std::span(bench.effect().story->texts).first(2)) {
        const Shape& shape = text->shape();
        for (const int count : {100, 24'999}) EXPECT_EQ(stipple(shape, count).points.size(), count);

        const Stipple spread = stipple(shape, 1500);
        std::array<int, 8> directions{};  // to the nearest neighbour, which a lattice would favour
        for (const Vec2& point : spread.points) {
            const Vec2 offset = *std::ranges::min_element(spread.points, {}, [&](const Vec2& other) {
                return &other == &point ? 9.0F : dot(other - point, other - point);
            }) - point;
            ASSERT_GT(length(offset), 0.65F * spread.spacing);
            ++directions.at(
                static_cast<int>(std::atan2(offset.y, offset.x) / std::numbers::pi_v<float> * 8.0F + 16.5F) % 8);
        }
        EXPECT_LT(std::ranges::max(directions), 1500 / 8 * 3 / 2);
    }
}

}  // namespace
}  // namespace wm::dissolution
