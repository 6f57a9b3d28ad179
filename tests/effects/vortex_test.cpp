// The laws of the grid.
#include <set>

#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"
#include "vortex_scenes.hpp"

namespace wm::vortex {
namespace {

constexpr double week = 7 * 24 * 3600.0;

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
        : bench(cpu(), small_scene(std::move(given))), vortex(bench.effect<Vortex>()), size(vortex.grid.size()) {
        mark();
    }

    void mark() {
        std::vector<float> values(3 * size.area());
        for (std::size_t cell = 0; cell < size.area(); ++cell) values[3 * cell] = static_cast<float>(cell + 1);
        vortex.grid.write(values);
    }

    // The cell that each glyph began in, or -1 for a fresh one.
    std::vector<int> origins() const {
        std::vector<int> found;
        for (const float lot : channel_of(vortex.grid, 0)) found.push_back(static_cast<int>(lot) - 1);
        return found;
    }

    // Each cell's movement in one tick, in canvas units.
    std::vector<Vec2> steer(const VortexMotion& motion) {
        motion_ = motion;
        std::vector<Vec2> moves;
        bench.instead_of_tick([&](const Step& s) {
            const Field& course = vortex.steer(s, motion).course;
            figure = channel_of(course, 2);
            const std::vector<float> values = values_of(course);
            for (std::size_t at = 0; at < values.size(); at += 4)
                moves.push_back(Vec2{values[at], values[at + 1]} * cell());
        });
        return moves;
    }

    // As it was last steered.
    void copy(float reroll = 0.0F) {
        bench.instead_of_tick([&](const Step& s) { vortex.copy(s, vortex.steer(s, motion_), {}, ticks++, reroll); });
    }

    Vec2 cell() { return bench.layer().context().extent / size.extent(); }
    Vec2 index_of(int number) const { return Size{number % size.width, number / size.width}.extent(); }
    Vec2 place_of(int number) { return (index_of(number) + Vec2{0.5F, 0.5F}) * cell(); }
    int count() const { return static_cast<int>(size.area()); }

    Workbench bench;
    Vortex& vortex;
    Size size;
    TickIndex ticks = 0;
    std::vector<float> figure;  // each cell's ink, as it was last steered

  private:
    VortexMotion motion_;
};

int pattern_named(std::string_view name) {
    return static_cast<int>(std::ranges::find(pattern_names, name) - pattern_names.begin());
}

VortexMotion running(int pattern, double clock = 3.0) {
    return {.pattern = pattern, .clock = clock, .pace = tick_seconds};
}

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

TEST(Vortex, LookingOneCellLeftShiftsTheGridExactly) {
    MarkedGrid marked;
    VortexMotion motion = running(pattern_named("wave-current"));
    motion.pace *= marked.cell().x / marked.steer(motion)[0].x;
    marked.steer(motion);
    constexpr int ticks = 9;
    for (int tick = 0; tick < ticks; ++tick) marked.copy();

    const std::vector<int> origins = marked.origins();
    for (int cell = 0; cell < marked.count(); ++cell) {
        ASSERT_EQ(origins[cell], cell % marked.size.width < ticks ? -1 : cell - ticks) << cell;
    }
}

TEST(Vortex, AFlowOfAFiftiethOfACellATickStillArrives) {
    MarkedGrid marked;
    VortexMotion motion = running(pattern_named("wave-current"));
    motion.pace *= 0.02F * marked.cell().x / marked.steer(motion)[0].x;
    marked.steer(motion);
    for (int tick = 0; tick < 500; ++tick) marked.copy();
    const int last = marked.count() - 1;
    EXPECT_NEAR(last - marked.origins()[last], 10, 1);
}

TEST(Vortex, EveryPatternMovesMarkedGlyphsAsItsMapSays) {
    MarkedGrid marked;
    for (int pattern = 0; pattern <= hidden_pattern; ++pattern) {
        SCOPED_TRACE(name_of(pattern));
        VortexMotion motion = running(pattern);
        motion.pace = 0.5F;  // so that glyphs move by several cells
        const std::vector<Vec2> moves = marked.steer(motion);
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

// A pinhole camera sees the place (u, v) of a plane at (u, v cos tilt) / (1 - k v cos tilt).
TEST(Vortex, OnATiltedPlaneGlyphsStillGoRoundItsCircles) {
    constexpr float tilt = 0.25F * std::numbers::pi_v<float>;
    MarkedGrid marked({{"tilt", 45}, {"centre_y", 0.45}});
    const Camera camera = marked.vortex.camera(marked.bench.layer().context());
    const auto on_plane = [&](Vec2 place) {
        const Vec2 seen = (place - Vec2{middle.x, 0.45F}) / 0.5F;
        const float cosine = std::sqrt(1.0F - camera.roll * camera.roll);
        const Vec2 level = seen * cosine + Vec2{-seen.y, seen.x} * camera.roll;
        return Vec2{level.x, level.y / std::cos(tilt)} / (1.0F + camera.perspective * level.y);
    };
    const float angle = 0.02F * 2.0F * std::numbers::pi_v<float> * tick_seconds;
    for (int cell = 0; const Vec2 move : marked.steer(running(pattern_named("spiral-nautilus")))) {
        const Vec2 from = on_plane(marked.place_of(cell));
        const Vec2 moved = on_plane(marked.place_of(cell) + move) - from;
        // The margin is for taking a finite step along a curve.
        ASSERT_LT(length(moved - Vec2{-from.y, from.x} * angle), 0.02F * angle * (length(from) + 0.1F)) << cell;
        ++cell;
    }
}

TEST(Vortex, StrandsLieAlongTheFlowAndRideIt) {
    Workbench bench(cpu(), small_scene({{"pattern", "wave-current"}, {"strands", 0.1}}));
    const Grid& chains = bench.effect<Vortex>().chains;
    bench.run(0.2);
    const std::vector<float> before = values_of(chains);
    bench.tick();
    const std::vector<float> after = values_of(chains);
    ASSERT_GT(chains.size().height, 50);
    for (std::size_t link = 0; link < chains.size().area(); ++link) {
        const std::size_t at = 4 * link;
        const bool was_born = after[at + 2] < before[at + 2];
        ASSERT_TRUE(was_born || after[at] > before[at]) << link;
        if (link % chains.size().width == 0) continue;
        ASSERT_LT(after[at], after[at - 4]) << link;
        ASSERT_NEAR(after[at + 1], after[at - 3], 1e-4F) << link;
    }
}

TEST(Vortex, SparksComeOnlyFromTheWords) {
    const auto live_sparks = [](double seconds) {
        Workbench bench(
            cpu(),
            small_scene(
                {{"sparks", 1}, {"text_mode", "shape"}, {"scramble_time", 0.2}, {"legible_time", 1}, {"rest_time", 60}},
                {"O"}));
        bench.run(seconds);
        return std::ranges::count_if(channel_of(bench.effect<Vortex>().chains, 3),
                                     [](float lot) { return lot >= 0.0F; });
    };
    EXPECT_GT(live_sparks(1.2), 0);
    EXPECT_EQ(live_sparks(5.0), 0);
}

TEST(Vortex, TheHushRoundWordsHasNoStraightEdge) {
    Workbench bench(cpu(), small_scene({{"text_mode", "shape"}, {"hush", 0.9}}, {"HARBOUR"}));
    bench.run(1.5);
    const Grid& aura = bench.effect<Vortex>().aura;
    const Rect ink = bench.effect().story->texts[0]->ink;
    const CellRange above = aura.placement().cells_under({ink.x, ink.y - 0.13F, ink.width, 0.001F});
    const std::vector<float> hush = channel_of(aura, 1);
    const auto [least, most] =
        std::ranges::minmax(std::span(hush).subspan(above.top * aura.size().width + above.left, above.size().width));
    EXPECT_GT(most - least, 0.25F);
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
        return marked.figure;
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
        marked.vortex.grid.clear();
        marked.ticks = ticks_until(3637.0);
        for (int tick = 0; tick < 60; ++tick) {
            marked.steer(running(pattern, seconds_at(marked.ticks)));
            marked.copy(tick == 0 ? 1.0F : marked.vortex.reroll);
        }
        const std::vector<float> all = values_of(marked.vortex.grid);
        EXPECT_TRUE(std::ranges::all_of(all, [](float value) { return value >= 0.0F && value <= 1.0F; }));
        const std::vector<float> lots = channel_of(marked.vortex.grid, 0);
        EXPECT_GT(std::set(lots.begin(), lots.end()).size(), lots.size() / 3);
        const std::vector<float> inks = channel_of(marked.vortex.grid, 1);
        EXPECT_GT(std::ranges::count_if(inks, [](float ink) { return ink > 0.3F; }), marked.count() / 40);
        EXPECT_GT(std::ranges::count_if(inks, [](float ink) { return ink < 0.2F; }), marked.count() / 5);
    }
}

TEST(Vortex, TwoCellsInAHundredAreRerolledEachTick) {
    MarkedGrid marked;
    marked.steer({});
    for (int tick = 0; tick < 35; ++tick) marked.copy(marked.vortex.reroll);
    const double kept = 1.0 - static_cast<double>(std::ranges::count(marked.origins(), -1)) / marked.count();
    EXPECT_NEAR(kept, std::pow(0.98, 35), 0.035);  // three standard deviations
}

TEST(Vortex, BothPatternsRunInACrossfade) {
    MarkedGrid marked;
    const int rain = pattern_named("rain-columns");
    VortexMotion motion = running(pattern_named("wave-current"));
    const std::vector<Vec2> sideways = marked.steer(motion);
    const std::vector<Vec2> down = marked.steer(running(rain));
    motion.fading_pattern = rain;
    motion.faded = 0.5F;
    for (int cell = 0; const Vec2 move : marked.steer(motion)) {
        ASSERT_LT(length(move - mix(sideways[cell], down[cell], 0.5F)), 1e-6F);
        ++cell;
    }
}

TEST(Vortex, TheKaleidoscopeMirrorsFigureAndFlow) {
    MarkedGrid marked({{"wedges", 4}});
    VortexMotion motion = running(pattern_named("wave-current"));
    motion.kaleidoscope = true;
    const std::vector<Vec2> moves = marked.steer(motion);
    const std::vector<float> inks = marked.figure;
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
    VortexMotion motion = running(0);
    motion.pointer = {0.6F, 0.4F};
    const std::vector<Vec2> free = marked.steer(motion);
    motion.well = 1.0F;
    float strongest = 0.0F;
    for (int cell = 0; const Vec2 move : marked.steer(motion)) {
        const Vec2 pull = move - free[cell];
        const Vec2 toward = motion.pointer - marked.place_of(cell++);
        ASSERT_GT(dot(pull, toward), 0.999F * length(pull) * length(toward));
        strongest = std::max(strongest, length(pull) / tick_seconds);
    }
    EXPECT_NEAR(strongest, marked.vortex.well_pull, 0.01F);
}

TEST(Vortex, TheWakeReplacesThePatternWithASwirl) {
    MarkedGrid marked;
    VortexMotion motion = running(pattern_named("wave-current"));
    motion.pointer = {0.6F, 0.4F};
    const std::vector<Vec2> free = marked.steer(motion);
    motion.wake = 1.0F;
    const float angle = 2.0F * std::numbers::pi_v<float> * marked.vortex.wake_swirl * tick_seconds;
    int calm = 0;
    for (int cell = 0; const Vec2 move : marked.steer(motion)) {
        const Vec2 from = marked.place_of(cell) - motion.pointer;
        const float sigmas = length(from) / marked.vortex.wake_radius;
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
    VortexMotion one{.ticks = ticks_until(age)};
    VortexMotion two = one;
    one.launch({middle, 0, 1.0F});
    two.launch({other, 0, 1.0F});
    VortexMotion both = one;
    both.launch({other, 0, 1.0F});
    const std::vector<Vec2> together = marked.steer(both);
    const std::vector<Vec2> second = marked.steer(two);
    const std::vector<Vec2> first = marked.steer(one);
    marked.copy();
    const std::vector<float> light = channel_of(marked.vortex.aura, 0);

    for (int cell = 0; cell < marked.count(); ++cell) {
        const Vec2 from = marked.place_of(cell) - middle;
        const float ahead =
            (length(from) - marked.vortex.ripple_speed * static_cast<float>(age)) / marked.vortex.ripple_width;
        ASSERT_LT(length(together[cell] - first[cell] - second[cell]), 1e-6F);
        ASSERT_NEAR(cross(from, first[cell]), 0.0F, 1e-6F);
        // Outward ahead of the front, and inward behind it.
        ASSERT_TRUE(std::abs(std::abs(ahead) - 0.8F) > 0.5F || dot(from, first[cell]) * ahead > 0.0F) << cell;
        ASSERT_TRUE(std::abs(ahead) > 0.2F || light[cell] > 0.7F) << cell;
        ASSERT_TRUE(std::abs(ahead) < 5.0F || std::abs(light[cell]) < 1e-3F) << cell;
    }
}

// The grid runs on the cpu whichever device draws, so nothing else would show that the patterns are sound GLSL.
TEST(Vortex, ThePatternsAreTheSameOnGl) {
    const auto look_on = [](DeviceKind kind) {
        Device& device = test_device(kind);
        const FieldSpec spec{{48, 20}, 4};
        std::array<Field, 3> fields{Field(device, spec), Field(device, spec), Field(device, spec)};
        auto& [seen, home, lens] = fields;
        device.shade({&seen, &home}, PolarTables{{3.5F, 2.0F}, {0.5F, 0.5F}, 0.0F, {}});
        device.shade(lens, LookThrough{seen, home, 0, 3.0F, {}, {1.75F, 1.0F}, 0.07F, 1.0F});
        return values_of(lens);
    };
    EXPECT_LT(mean_difference(look_on(DeviceKind::cpu), look_on(DeviceKind::gl)), 1e-3F);
    EXPECT_TRUE(test_device(DeviceKind::gl).health()) << test_device(DeviceKind::gl).health().error().message;
}

}  // namespace
}  // namespace wm::vortex
