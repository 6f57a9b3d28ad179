// The laws of the grid.
#include <gmock/gmock.h>

#include <set>

#include "effects/vortex/grid.hpp"
#include "effects/vortex/kernels.hpp"
#include "support/rig.hpp"

namespace wm::vortex {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double week = 7 * 24 * 3600.0;
constexpr Vec2 middle{8.0F / 9.0F, 0.5F};

Device& cpu() { return test_device(DeviceKind::cpu); }

// Few cells, for the sanitizers' sake.
Scene small_scene(Value::Object params = {}, std::vector<std::string> text = {"a line"}) {
    params.insert(params.begin(), {"cells", 2000});
    Scene scene = with_track(scene_of("vortex", std::move(text), std::move(params)), {});
    scene.size = thumbnail;
    return scene;
}

std::vector<float> channel_of(const Field& field, int channel) {
    const std::vector<float> all = values_of(field);
    std::vector<float> one;
    for (std::size_t at = channel; at < all.size(); at += field.spec().channels) one.push_back(all[at]);
    return one;
}

// A grid that a test steers by hand. Each glyph is marked with the number of the cell that it began in.
class MarkedGrid {
  public:
    explicit MarkedGrid(Value::Object given = {})
        : bench(cpu(), small_scene(std::move(given))),
          params(bench.params<Params>()),
          grid(bench.context(), params),
          size(grid_size(params, bench.context().aspect)),
          passage_(required(set_passages(bench.context(), params))[0]) {
        grid.start();
        mark();
    }

    void mark() {
        std::vector<float> values(3 * size.area());
        for (std::size_t cell = 0; cell < size.area(); ++cell) values[3 * cell] = static_cast<float>(cell + 1);
        grid.cells.write(values);
    }

    // The cell that each glyph began in, or -1 for a fresh one.
    std::vector<int> origins() const {
        std::vector<int> found;
        for (const float lot : channel_of(grid.cells, 0)) found.push_back(static_cast<int>(lot) - 1);
        return found;
    }

    // Each cell's movement in one tick, in canvas units.
    std::vector<Vec2> steer(const Weather& weather, double time = 0.0) {
        grid.steer(weather, 1.0F, time);
        const std::vector<float> course = values_of(grid.course);
        std::vector<Vec2> moves;
        for (std::size_t at = 0; at < course.size(); at += 4) moves.push_back(Vec2{course[at], course[at + 1]} * cell());
        return moves;
    }

    void copy(float reroll = 0.0F) { grid.copy(passage_, {}, ticks++, reroll); }

    Vec2 cell() { return bench.context().canvas() / size.extent(); }
    Vec2 index_of(int number) const { return Size{number % size.width, number / size.width}.extent(); }
    Vec2 place_of(int number) { return (index_of(number) + Vec2{0.5F, 0.5F}) * cell(); }
    int count() const { return static_cast<int>(size.area()); }

    Workbench bench;
    Params& params;
    Grid grid;
    Size size;
    TickIndex ticks = 0;

  private:
    Passage passage_;
};

int pattern_named(std::string_view name) {
    return static_cast<int>(std::ranges::find(pattern_names, name) - pattern_names.begin());
}

Weather running(int pattern, double clock = 3.0) { return {.pattern = pattern, .clock = clock, .pace = tick_seconds}; }

float mean_speed(const std::vector<Vec2>& moves) {
    float sum = 0.0F;
    for (const Vec2 move : moves) sum += length(move);
    return sum / static_cast<float>(moves.size()) / tick_seconds;
}

float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

float mean_difference(const std::vector<float>& first, const std::vector<float>& second) {
    float sum = 0.0F;
    for (std::size_t at = 0; at < first.size(); ++at) sum += std::abs(first[at] - second[at]);
    return sum / static_cast<float>(first.size());
}

// The details of all so far that have this name.
std::vector<std::string> signals_of(Workbench& bench, std::string_view name) {
    std::vector<std::string> details;
    for (const Signal& signal : bench.context().signals) {
        if (signal.name == name) details.push_back(*signal.detail.as<std::string>());
    }
    return details;
}

void press(Workbench& bench, std::initializer_list<const char*> actions) {
    for (const char* action : actions) bench.tick({}, std::array<Happening, 1>{KeyPress{action}});
}

std::string pattern_of(Workbench& bench) {
    Value readings;
    bench.effect().read(readings, {});
    return *readings.find("pattern")->as<std::string>();
}

std::string refusal_of(const Scene& scene) {
    const auto stage = Stage::open(scene, services_on(cpu()));
    return stage ? "" : stage.error().message;
}

TEST(Vortex, ThereAreAboutTenThousandCellsInAnyShapeOfFrame) {
    Workbench bench(cpu(), scene_of("vortex", {"a"}));
    for (const float aspect : {16.0F / 9.0F, 9.0F / 16.0F, 1.0F, 6.0F}) {
        const Size grid = grid_size(bench.params<Params>(), aspect);
        EXPECT_NEAR(static_cast<double>(grid.area()), 10'000.0, 400.0) << aspect;
        EXPECT_NEAR(aspect / grid.aspect(), 0.55, 0.01) << aspect;
    }
}

TEST(Vortex, ASmallScreenGetsGlyphsOfTenPixelsAndALargeOneKeepsItsCells) {
    const auto grid_on = [](Size screen) {
        Scene scene = scene_of("vortex", {"a"}, required(find_effect("vortex"))->for_screen(screen));
        return grid_size(Workbench(cpu(), scene).params<Params>(), screen.aspect());
    };
    for (const Size screen : {Size{375, 667}, Size{375, 211}, Size{800, 120}}) {
        EXPECT_GE(screen.extent().x / grid_on(screen).extent().x / figure_advance, 10.0F) << screen.height;
    }
    EXPECT_GT(grid_on({1920, 1080}).area(), 9600U);
}

TEST(Vortex, LookingOneCellLeftShiftsTheGridExactly) {
    MarkedGrid marked;
    Weather weather = running(pattern_named("wave-current"));
    weather.pace *= marked.cell().x / marked.steer(weather)[0].x;
    marked.steer(weather);
    constexpr int ticks = 9;
    for (int tick = 0; tick < ticks; ++tick) marked.copy();

    const std::vector<int> origins = marked.origins();
    for (int cell = 0; cell < marked.count(); ++cell) {
        ASSERT_EQ(origins[cell], cell % marked.size.width < ticks ? -1 : cell - ticks) << cell;
    }
}

TEST(Vortex, AFlowOfAFiftiethOfACellATickStillArrives) {
    MarkedGrid marked;
    Weather weather = running(pattern_named("wave-current"));
    weather.pace *= 0.02F * marked.cell().x / marked.steer(weather)[0].x;
    marked.steer(weather);
    for (int tick = 0; tick < 500; ++tick) marked.copy();
    const int last = marked.count() - 1;
    EXPECT_NEAR(last - marked.origins()[last], 10, 1);
}

TEST(Vortex, EveryPatternMovesMarkedGlyphsAsItsMapSays) {
    MarkedGrid marked;
    for (int pattern = 0; pattern <= hidden_pattern; ++pattern) {
        SCOPED_TRACE(name_of(pattern));
        Weather weather = running(pattern);
        weather.pace = 0.5F;  // so that glyphs move by several cells
        const std::vector<Vec2> moves = marked.steer(weather);
        marked.mark();
        marked.copy();

        int moved = 0;
        for (int cell = 0; const int origin : marked.origins()) {
            const Vec2 named = marked.index_of(cell) - moves[cell] / marked.cell();
            const Vec2 last = marked.size.extent() - Vec2{1.0F, 1.0F};
            if (origin < 0) {
                ASSERT_TRUE(named.x < 0.0F || named.y < 0.0F || named.x > last.x || named.y > last.y) << cell;
            } else {
                const Vec2 miss = marked.index_of(origin) - named;
                ASSERT_LT(std::max(std::abs(miss.x), std::abs(miss.y)), 1.0F) << cell;
            }
            moved += origin != cell++ ? 1 : 0;
        }
        EXPECT_GT(moved, marked.count() / 10);
    }
}

TEST(Vortex, CirclesAreRoundOnCellsThatAreNot) {
    MarkedGrid marked;
    const std::vector<Vec2> moves = marked.steer(running(pattern_named("spiral-nautilus")));
    // It turns as one body: the same angle everywhere, and nothing outward.
    const float angle = 0.02F * 2.0F * std::numbers::pi_v<float> * tick_seconds;
    for (int cell = 0; cell < marked.count(); ++cell) {
        const Vec2 from = marked.place_of(cell) - middle;
        ASSERT_LT(length(moves[cell] - Vec2{-from.y, from.x} * angle), 1e-6F) << cell;
    }
}

TEST(Vortex, NoPatternGathersSpeedOverAWeek) {
    MarkedGrid marked;
    for (int pattern = 0; pattern <= hidden_pattern; ++pattern) {
        const float first = mean_speed(marked.steer(running(pattern, 0.0)));
        EXPECT_GT(first, 0.01F) << name_of(pattern);
        // The week is whole laps, so look within the lap too.
        for (const double later : {week, week + 61.7, week + 199.0}) {
            EXPECT_NEAR(mean_speed(marked.steer(running(pattern, later))) / first, 1.0F, 0.35F) << name_of(pattern);
        }
    }
}

TEST(Vortex, NoFigureJumpsWhereTimeWraps) {
    // Off centre, or a hard edge would lie along the middle row at that very moment.
    MarkedGrid marked({{"centre_x", 0.493}, {"centre_y", 0.487}});
    const auto figure = [&](int pattern, double clock) {
        marked.steer(running(pattern, clock));
        return channel_of(marked.grid.course, 2);
    };
    for (int pattern = 0; pattern <= hidden_pattern; ++pattern) {
        EXPECT_LT(mean_difference(figure(pattern, pattern_lap - 1e-3), figure(pattern, pattern_lap + 1e-3)), 0.004F)
            << name_of(pattern);
    }
}

// Nothing but the clocks remembers more than a few seconds, so the grid starts where an hour leaves those.
TEST(Vortex, EveryPatternIsAliveAndInBoundsAnHourOn) {
    MarkedGrid marked;
    for (int pattern = 0; pattern <= hidden_pattern; ++pattern) {
        SCOPED_TRACE(name_of(pattern));
        marked.grid.start();
        marked.ticks = ticks_until(3637.0);
        for (int tick = 0; tick < 60; ++tick) {
            marked.steer(running(pattern, seconds_at(marked.ticks)));
            marked.copy(tick == 0 ? 1.0F : marked.params.reroll);
        }
        const std::vector<float> all = values_of(marked.grid.cells);
        EXPECT_TRUE(std::ranges::all_of(all, [](float value) { return value >= 0.0F && value <= 1.0F; }));
        const std::vector<float> lots = channel_of(marked.grid.cells, 0);
        EXPECT_GT(std::set(lots.begin(), lots.end()).size(), lots.size() / 3);
        const std::vector<float> inks = channel_of(marked.grid.cells, 1);
        EXPECT_GT(std::ranges::count_if(inks, [](float ink) { return ink > 0.3F; }), marked.count() / 40);
        EXPECT_GT(std::ranges::count_if(inks, [](float ink) { return ink < 0.2F; }), marked.count() / 5);
    }
}

TEST(Vortex, TwoCellsInAHundredAreRerolledEachTick) {
    MarkedGrid marked;
    marked.steer({});
    for (int tick = 0; tick < 35; ++tick) marked.copy(marked.params.reroll);
    const double kept = 1.0 - static_cast<double>(std::ranges::count(marked.origins(), -1)) / marked.count();
    EXPECT_NEAR(kept, std::pow(0.98, 35), 0.035);  // three standard deviations
}

TEST(Vortex, BothPatternsRunInACrossfade) {
    MarkedGrid marked;
    const int rain = pattern_named("rain-columns");
    Weather weather = running(pattern_named("wave-current"));
    const std::vector<Vec2> sideways = marked.steer(weather);
    const std::vector<Vec2> down = marked.steer(running(rain));
    weather.fading_pattern = rain;
    weather.faded = 0.5F;
    for (int cell = 0; const Vec2 move : marked.steer(weather)) {
        ASSERT_LT(length(move - mix(sideways[cell], down[cell], 0.5F)), 1e-6F);
        ++cell;
    }
}

TEST(Vortex, EveryPatternOfThePoolComesUpBeforeAnyComesAgain) {
    EXPECT_GE(pattern_count, 35);
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        std::set<int> all;
        std::set<std::string_view> rains;
        for (int turn = 0; turn < pattern_count; ++turn) {
            all.insert(pattern_in_turn(turn, {}, seed));
            rains.insert(name_of(pattern_in_turn(turn, Family{3}, seed)));
        }
        EXPECT_EQ(all.size(), pattern_names.size());
        EXPECT_FALSE(all.contains(hidden_pattern));
        EXPECT_THAT(rains, testing::AllOf(testing::SizeIs(6), testing::Each(testing::StartsWith("rain-"))));
    }

    Workbench bench(cpu(), small_scene({{"pattern_time", 1}}));
    bench.run(0.9);
    EXPECT_EQ(pattern_of(bench), "vortex-whirlpool");
    bench.run(0.2);
    EXPECT_EQ(pattern_of(bench), name_of(pattern_in_turn(1, {}, 1)));
}

TEST(Vortex, TheKaleidoscopeMirrorsFigureAndFlow) {
    MarkedGrid marked({{"wedges", 4}});
    Weather weather = running(pattern_named("wave-current"));
    weather.kaleidoscope = true;
    const std::vector<Vec2> moves = marked.steer(weather);
    const std::vector<float> inks = channel_of(marked.grid.course, 2);
    for (int cell = 0; cell < marked.count(); ++cell) {
        const int mirrored = cell + marked.size.width - 1 - 2 * (cell % marked.size.width);
        const int opposite = marked.count() - 1 - cell;
        ASSERT_NEAR(inks[cell], inks[mirrored], 0.01F);
        ASSERT_NEAR(inks[cell], inks[opposite], 0.01F);
        // A cell on a mirror's very edge belongs to either wedge.
        const Vec2 from = marked.place_of(cell) - middle;
        if (std::min(std::abs(from.x), std::abs(from.y)) < 1e-3F) continue;
        ASSERT_LT(length(moves[cell] - moves[mirrored] * Vec2{-1.0F, 1.0F}), 1e-5F) << cell;
    }
}

TEST(Vortex, TheWellAddsAPullTowardThePointer) {
    MarkedGrid marked;
    Weather weather = running(0);
    weather.pointer = {0.6F, 0.4F};
    const std::vector<Vec2> free = marked.steer(weather);
    weather.well = 1.0F;
    float strongest = 0.0F;
    for (int cell = 0; const Vec2 move : marked.steer(weather)) {
        const Vec2 pull = move - free[cell];
        const Vec2 toward = weather.pointer - marked.place_of(cell++);
        ASSERT_GT(dot(pull, toward), 0.999F * length(pull) * length(toward));
        strongest = std::max(strongest, length(pull) / tick_seconds);
    }
    EXPECT_NEAR(strongest, marked.params.well_pull, 0.01F);
}

TEST(Vortex, TheWakeReplacesThePatternWithASwirl) {
    MarkedGrid marked;
    Weather weather = running(pattern_named("wave-current"));
    weather.pointer = {0.6F, 0.4F};
    const std::vector<Vec2> free = marked.steer(weather);
    weather.wake = 1.0F;
    const float angle = 2.0F * std::numbers::pi_v<float> * marked.params.wake_swirl * tick_seconds;
    int calm = 0;
    for (int cell = 0; const Vec2 move : marked.steer(weather)) {
        const Vec2 from = marked.place_of(cell) - weather.pointer;
        const float sigmas = length(from) / marked.params.wake_radius;
        if (sigmas < 0.75F) {
            EXPECT_LT(length(move - Vec2{-from.y, from.x} * angle), 1e-6F);
            ++calm;
        }
        EXPECT_TRUE(sigmas < 5.0F || length(move - free[cell]) < 1e-6F);
        ++cell;
    }
    EXPECT_GT(calm, 10);
}

TEST(Vortex, ARippleIsARadialWaveletOnABrightRingAndRipplesAdd) {
    MarkedGrid marked;
    constexpr double age = 0.7;
    const Vec2 other{1.1F, 0.5F};
    Weather one;
    Weather two;
    one.ripples.launch(middle, 0, 1.0F);
    two.ripples.launch(other, 0, 1.0F);
    Weather both = one;
    both.ripples.launch(other, 0, 1.0F);
    const std::vector<Vec2> together = marked.steer(both, age);
    const std::vector<Vec2> second = marked.steer(two, age);
    const std::vector<Vec2> first = marked.steer(one, age);
    marked.copy();
    const std::vector<float> light = channel_of(marked.grid.aura, 0);

    for (int cell = 0; cell < marked.count(); ++cell) {
        const Vec2 from = marked.place_of(cell) - middle;
        const float ahead = (length(from) - marked.params.ripple_speed * static_cast<float>(age)) / marked.params.ripple_width;
        ASSERT_LT(length(together[cell] - first[cell] - second[cell]), 1e-6F);
        ASSERT_NEAR(cross(from, first[cell]), 0.0F, 1e-6F);
        // Outward ahead of the front, and inward behind it.
        ASSERT_TRUE(std::abs(std::abs(ahead) - 0.8F) > 0.5F || dot(from, first[cell]) * ahead > 0.0F) << cell;
        ASSERT_TRUE(std::abs(ahead) > 0.2F || light[cell] > 0.7F) << cell;
        ASSERT_TRUE(std::abs(ahead) < 5.0F || std::abs(light[cell]) < 1e-3F) << cell;
    }
}

TEST(Vortex, ASeventhRippleReplacesTheOldest) {
    Ripples ripples;
    for (TickIndex tick = 0; tick < 7; ++tick) ripples.launch({}, tick, 1.0F);
    std::set<TickIndex> left;
    for (const Ripple& ring : ripples.rings) left.insert(ring.began);
    EXPECT_THAT(left, ElementsAre(1, 2, 3, 4, 5, 6));

    Scene scene = small_scene();
    for (TickIndex tick = 0; tick < 7; ++tick) scene.events.push_back({10 * tick, Click{{0.5F, 0.5F}}});
    Rig rig(cpu(), scene);
    EXPECT_EQ(rig.at(0.4).reading("ripples"), 3);
    EXPECT_EQ(rig.at(1.1).reading("ripples"), 6);
    EXPECT_EQ(rig.at(2.6).reading("ripples"), 5);  // the second has ended too
    EXPECT_EQ(rig.at(3.5).reading("ripples"), 0);
}

TEST(Vortex, TheKonamiCodeShowsAPatternThatNoListHas) {
    Workbench bench(cpu(), small_scene({{"pattern", "spiral-coil"}, {"pattern_time", 1}}));
    press(bench, {"up", "up", "down", "down", "left", "right", "left", "right", "a", "b", "a"});
    EXPECT_EQ(pattern_of(bench), "spiral-coil");
    press(bench, {"up", "up", "up", "down", "down", "left", "right", "left", "right", "b", "a"});
    const std::string hidden = pattern_of(bench);
    EXPECT_EQ(std::ranges::count(pattern_names, hidden), 0);
    EXPECT_NE(refusal_of(small_scene({{"pattern", hidden}})), "");
    EXPECT_THAT(signals_of(bench, "achievement"), ElementsAre("old-code"));
    bench.run(1.1);
    EXPECT_EQ(pattern_of(bench), "spiral-coil");
}

TEST(Vortex, EachAchievementComesOnceAndThePerformerEarnsNone) {
    Workbench bench(cpu(), small_scene());
    for (int again = 0; again < 2; ++again) {
        for (int click = 0; click < 6; ++click) bench.tick({}, std::array<Happening, 1>{Click{{0.2F, 0.2F}}});
        press(bench, {"kaleidoscope", "well", "well", "kaleidoscope"});
        bench.run(4.1, middle);
        const auto round_the_centre = [](int step) {
            const auto angle = static_cast<float>(step);
            return middle + Vec2{std::cos(angle), std::sin(angle)} * 0.3F;
        };
        for (int step = 0; step < 20; ++step) bench.tick(Stroke{round_the_centre(step), round_the_centre(step + 1)});
        for (int pattern = 0; pattern < 12; ++pattern) press(bench, {"pattern"});
    }
    EXPECT_THAT(signals_of(bench, "achievement"),
                ElementsAre("downpour", "full-stack", "eye-of-the-storm", "stirrer", "collector"));

    Scene performed = small_scene({{"kaleidoscope", true}, {"well", true}});
    performed.pointer = PointerMode::performer;
    Rig rig(cpu(), performed);
    while (rig->time() < 2.0 * rig->length()) {
        rig->advance(0.1);
        EXPECT_EQ(std::ranges::count(rig->signals(), "achievement", &Signal::name), 0);
    }
}

TEST(Vortex, TheAccentIsSignalledAtTheStartAndAsItDrifts) {
    Workbench steady(cpu(), small_scene({{"accent", "#c08060"}}));
    steady.run(1.0);
    EXPECT_THAT(signals_of(steady, "accent"), ElementsAre("#c08060"));

    Workbench drifting(cpu(), small_scene({{"accent", "#c08060"}, {"chromatic_drift", 60}}));
    drifting.run(1.01);
    const std::vector<std::string> accents = signals_of(drifting, "accent");
    ASSERT_EQ(accents.size(), 5U);
    EXPECT_NEAR(to_oklch(*parse_colour(accents[4])).hue - to_oklch(*parse_colour(accents[0])).hue, 60.0F, 2.0F);
}

TEST(Vortex, AShortPassageIsAShapeAndALongOneALine) {
    const auto modes = [](Value::Object params) {
        Workbench bench(cpu(), scene_of("vortex", {"OPEN", "The last ferry leaves at dusk"}, std::move(params)));
        const auto passages = required(set_passages(bench.context(), bench.params<Params>()));
        return std::pair{passages[0].mode, passages[1].mode};
    };
    EXPECT_EQ(modes({}), std::pair(TextMode::shape, TextMode::line));
    EXPECT_EQ(modes({{"max_rows", 10}}), std::pair(TextMode::line, TextMode::line));
    EXPECT_EQ(modes({{"text_mode", "line"}}), std::pair(TextMode::line, TextMode::line));
    EXPECT_EQ(modes({{"text_mode", "shape"}}), std::pair(TextMode::shape, TextMode::shape));
}

TEST(Vortex, ALineSettlesInItsScriptsReadingOrder) {
    for (const auto& [text, from_the_right] : {std::pair{"abcdefghijkl", false}, std::pair{"אבגדהוזחטיכל", true}}) {
        Workbench bench(cpu(), small_scene({{"text_mode", "line"}}, {text}));
        const Passage line = required(set_passages(bench.context(), bench.params<Params>()))[0];
        std::vector<Inscription::Letter> letters;
        inscribe(line, {0.7F, 0.0F}, {}, {}, 10, 1, 0.0, letters);
        EXPECT_EQ(letters.front().stand_in.has_value(), from_the_right) << text;
        EXPECT_EQ(letters.back().stand_in.has_value(), !from_the_right) << text;
    }
}

TEST(Vortex, PassagesFollowOneAnotherWithNobodyThere) {
    Rig rig(cpu(), small_scene({{"scramble_time", 0.25}, {"legible_time", 0.3}, {"rest_time", 0.2}}, {"one", "two"}));
    for (const auto& [time, passage] : {std::pair{0.95, 0}, std::pair{1.1, 1}, std::pair{2.1, 0}}) {
        EXPECT_EQ(rig.at(time).reading("passage"), passage) << time;
    }
}

TEST(Vortex, BadInputIsRefusedWithWhatWouldDo) {
    EXPECT_THAT(refusal_of(small_scene({{"pattern", "plaid"}})),
                testing::AllOf(HasSubstr(pattern_names.front()), HasSubstr(pattern_names.back())));
    EXPECT_THAT(refusal_of(small_scene({{"glyphs", " "}})), HasSubstr("vortex.glyphs: there is nothing to draw"));
    EXPECT_THAT(refusal_of(small_scene({}, {"a", std::string(620, 'x')})),
                HasSubstr("passage 2 has 620 characters, and 619 fit"));
    EXPECT_EQ(refusal_of(small_scene({}, {std::string(619, 'x')})), "");
}

// The grid runs on the cpu whichever device draws, so nothing else would show that the patterns are sound GLSL.
TEST(Vortex, ThePatternsAreTheSameOnGl) {
    const auto look_on = [](DeviceKind kind) {
        Device& device = test_device(kind);
        const FieldSpec spec{{48, 20}, 4};
        std::array<Field, 3> fields{Field(device, spec), Field(device, spec), Field(device, spec)};
        auto& [seen, home, lens] = fields;
        device.shade({&seen, &home}, PolarTables{{3.5F, 2.0F}, {0.5F, 0.5F}, 0.0F});
        device.shade(lens, LookThrough{seen, home, 0, 3.0F, {}, {1.75F, 1.0F}, 0.07F, 1.0F});
        return values_of(lens);
    };
    EXPECT_LT(mean_difference(look_on(DeviceKind::cpu), look_on(DeviceKind::gl)), 1e-3F);
    EXPECT_TRUE(test_device(DeviceKind::gl).health()) << test_device(DeviceKind::gl).health().error().message;
}

}  // namespace
}  // namespace wm::vortex
