// Discs, streaks and sprites.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;
using Row = std::vector<float4>;

constexpr Size canvas{75, 61};
constexpr float4 white{1.0F, 1.0F, 1.0F, 1.0F};
constexpr float4 amber{0.75F, 0.5F, 0.125F, 0.875F};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
// A few roundings to float16 of values near one.
constexpr double tolerance = 3e-3;

double channel_of(float4 colour, int channel) { return constant(colour)(0, 0, channel); }

double spot(double distance, double radius) { return std::pow(std::max(1.0 - std::pow(distance / radius, 2), 0.0), 3); }

double disc_weight(float4 shape, int x, int y) {
    return spot(std::hypot(x + 0.5 - shape.x, y + 0.5 - shape.y), shape.z);
}

double streak_weight(float4 ends, double radius, int x, int y) {
    const Vec2 along{ends.z - ends.x, ends.w - ends.y};
    const Vec2 offset{x + 0.5F - ends.x, y + 0.5F - ends.y};
    const float share = along == Vec2{} ? 0.0F : std::clamp(dot(offset, along) / dot(along, along), 0.0F, 1.0F);
    return spot(length(offset - along * share), radius);
}

int most_overlapping(const Row& discs) {
    std::ptrdiff_t most = 0;
    for (int y = 0; y < canvas.height; ++y) {
        for (int x = 0; x < canvas.width; ++x) {
            const auto covers = [&](float4 shape) { return disc_weight(shape, x, y) > 0.0; };
            most = std::max(most, std::ranges::count_if(discs, covers));
        }
    }
    return static_cast<int>(most);
}

double total_light(const Field& layer) {
    const Formula value = contents(layer);
    double sum = 0.0;
    for (int y = 0; y < layer.size().height; ++y) {
        for (int x = 0; x < layer.size().width; ++x) sum += value(x, y, 0);
    }
    return sum;
}

// Marks are given in the layer's cells unless a test says otherwise.
class Scatter : public OnEachDevice {
  protected:
    static Field layer(int channels = 4, Size size = canvas) { return {device(), {size, channels, Format::float16}}; }

    static Field row_of(const Row& values) {
        return field_of(device(), {{static_cast<int>(values.size()), 1}, 4},
                        [&](int x, int, int channel) { return channel_of(values.at(x), channel); });
    }

    static ScatterOptions options_for(const Row& marks, Blend blend = Blend::add) {
        return {.grid = {static_cast<int>(marks.size()), 1}, .blend = blend};
    }

    static void discs(Field& target, const Row& shapes, const Row& colours, Blend blend = Blend::add) {
        device().scatter(target, DrawDiscs{row_of(shapes), row_of(colours)}, options_for(shapes, blend));
    }

    static void streaks(Field& target, const Row& ends, float radius, float4 colour = white) {
        device().scatter(target, DrawStreaks{row_of(ends), row_of({colour}), radius}, options_for(ends));
    }

    static void sprites(Field& target, const Row& boxes, float4 source, const Field& atlas, Blend blend = Blend::add,
                        float2 lean = {}) {
        ScatterOptions options = options_for(boxes, blend);
        options.atlas = &atlas;
        device().scatter(target, DrawSprites{row_of(boxes), row_of({source}), row_of({amber}), lean}, options);
    }

    static Field solid_atlas() { return field_of(device(), {{1, 1}, 1, Format::unorm8}, constant(white)); }
};
WM_ON_EACH_DEVICE(Scatter);

TEST_P(Scatter, ADiscFollowsItsFormulaInEveryChannel) {
    for (const Size size : {Size{1, 1}, {17, 33}, {1001, 3}, canvas}) {
        for (int channels = 1; channels <= 4; ++channels) {
            for (const float radius : {1.5F, 4.3F, 27.0F}) {
                const float4 shape{0.61F * size.width, 0.37F * size.height, radius};
                Field target = layer(channels, size);
                discs(target, {shape}, {amber});
                const Formula disc = [&](int x, int y, int c) {
                    return channel_of(amber, c) * disc_weight(shape, x, y);
                };
                EXPECT_TRUE(holds(target, disc, tolerance));
            }
        }
    }
}

TEST_P(Scatter, ADiscsLightIsTheSameAtAnyResolutionAndPlace) {
    constexpr float radius = 0.05F;  // from a fifth of a cell to ten cells
    for (const int side : {4, 10, 28, 50, 200}) {
        for (const Vec2 shift : {Vec2{0.0F, 0.0F}, {0.5F, 0.5F}, {0.5F, 0.0F}, {0.23F, 0.41F}}) {
            const Vec2 centre = Vec2{1.0F, 0.5F} + shift / static_cast<float>(side);
            Field target = layer(1, {2 * side, side});
            target.cover(Rect{0.0F, 0.0F, 2.0F, 1.0F});
            device().scatter(target, DrawDiscs{row_of({{centre.x, centre.y, radius}}), row_of({white})},
                             {.grid = {1, 1}});
            // The integral of (1 - d^2)^3 over the disc. Summing it by cells is roughest at the least radius, 1.4,
            // midway between four cells: 4 (1 - 0.5 / 1.4^2)^3 is 1.074 of the integral.
            const double light = std::numbers::pi / 4.0 * std::pow(radius * side, 2);
            EXPECT_NEAR(total_light(target) / light, 1.0, side < 50 ? 0.075 : 0.01) << side << " cells high";
        }
    }
}

TEST_P(Scatter, TheAreaMovesAndScalesEachAxisAndItsHeightScalesTheRadius) {
    Field target = layer(1, {60, 40});
    target.cover(Rect{3.0F, -1.0F, 2.0F, 2.0F});
    device().scatter(target, DrawDiscs{row_of({{3.5F, -0.5F, 0.5F}}), row_of({white})}, {.grid = {1, 1}});
    EXPECT_TRUE(holds(
        target,
        [](int x, int y, int) {
            return disc_weight({15.0F, 10.0F, 10.0F}, x, y);
        },
        tolerance));
}

TEST_P(Scatter, AStreakFollowsItsFormulaInAnyDirection) {
    for (const float4 ends : {float4{10.2F, 30.0F, 60.7F, 30.0F},
                              {40.0F, 55.5F, 40.0F, 4.25F},
                              {66.0F, 8.1F, 9.3F, 47.0F},
                              {20.0F, 20.0F, 20.5F, 21.0F},
                              {33.3F, 22.2F, 33.3F, 22.2F},
                              {-90.0F, -40.0F, 200.0F, 130.0F}}) {
        for (const float radius : {1.5F, 6.0F}) {
            Field target = layer();
            streaks(target, {ends}, radius, amber);
            const Formula streak = [&](int x, int y, int c) {
                return channel_of(amber, c) * streak_weight(ends, radius, x, y);
            };
            EXPECT_TRUE(holds(target, streak, tolerance)) << "from " << ends.x << ", " << ends.y;
        }
    }
}

TEST_P(Scatter, AStreaksLightIsItsBodyAndCapsEvenWhenThinnerThanACell) {
    for (const float radius : {0.1F, 0.7F, 3.0F}) {
        Field target = layer(1);
        streaks(target, {{15.2F, 12.4F, 55.2F, 42.4F}}, radius);
        const double light = 32.0 / 35.0 * radius * 50.0 + std::numbers::pi / 4.0 * radius * radius;
        EXPECT_NEAR(total_light(target) / light, 1.0, 0.01) << "radius " << radius;
    }
}

TEST_P(Scatter, ASpriteCoversTheCellsWhoseCentresItHoldsAndIsBilinear) {
    constexpr Size atlas_size{13, 9};
    const Field atlas = field_of(device(), {atlas_size, 1, Format::unorm8}, speckle);
    for (const float4 source : {float4{2.0F, 1.0F, 7.0F, 6.0F}, {0.0F, 0.0F, 13.0F, 9.0F}}) {
        for (const float4 box : {float4{20.0F, 10.0F, 7.0F, 6.0F},
                                 {3.5F, 7.5F, 30.0F, 41.0F},
                                 {40.7F, 20.2F, 3.1F, 2.6F},
                                 {-11.3F, -5.0F, 100.0F, 80.0F}}) {
            Field target = layer();
            sprites(target, {box}, source, atlas);
            const Formula sprite = [&](int x, int y, int c) {
                const double u = (x + 0.5 - box.x) / box.z;
                const double v = (y + 0.5 - box.y) / box.w;
                if (u < 0.0 || u >= 1.0 || v < 0.0 || v >= 1.0) return 0.0;
                return channel_of(amber, c) *
                       bilinear(speckle, atlas_size, source.x + u * source.z, source.y + v * source.w, 0);
            };
            // A GPU filters 8-bit textures to within a couple of levels.
            EXPECT_TRUE(holds(target, sprite, 2.5 / 255.0)) << "at " << box.x << ", " << box.y;
        }
    }
}

TEST_P(Scatter, ASpriteIsAnyParallelogramOfCoverageOrColour) {
    constexpr Size atlas_size{13, 9};
    constexpr float4 source{0.0F, 1.0F, 13.0F, 8.0F};
    // Turned a little, a quarter and a half; sheared off the canvas; mirrored each way; and at its own size.
    const std::vector<std::pair<float4, float2>> shapes{{{30.13F, 5.21F, 35.3F, 28.1F}, {12.7F, -10.9F}},
                                                        {{50.2F, 7.3F, 0.0F, 0.0F}, {39.1F, -24.4F}},
                                                        {{60.3F, 50.1F, -41.0F, -33.0F}, {}},
                                                        {{-20.17F, -9.31F, 120.3F, 47.9F}, {31.3F, 17.7F}},
                                                        {{66.37F, 9.11F, -45.3F, 30.7F}, {8.3F, 3.9F}},
                                                        {{8.0F, 40.0F, 13.0F, -8.0F}, {}},
                                                        {{3.0F, 12.0F, 13.0F, 8.0F}, {}}};
    for (const int channels : {1, 4}) {
        const Field atlas = field_of(device(), {atlas_size, channels, Format::unorm8}, speckle);
        for (const Blend blend : {Blend::add, Blend::over}) {
            for (const auto& shape : shapes) {
                const float4 box = shape.first;
                const float2 lean = shape.second;
                Field target = field_of(device(), {canvas, 4, Format::float16}, constant(amber));
                sprites(target, {box}, source, atlas, blend, lean);
                const Formula sprite = [&](int x, int y, int c) {
                    const double area = 1.0 * box.z * box.w - 1.0 * lean.x * lean.y;
                    const double u = ((x + 0.5 - box.x) * box.w - (y + 0.5 - box.y) * lean.y) / area;
                    const double v = ((y + 0.5 - box.y) * box.z - (x + 0.5 - box.x) * lean.x) / area;
                    if (u < 0.0 || u >= 1.0 || v < 0.0 || v >= 1.0) return channel_of(amber, c);
                    const auto ink = [&](int of) {
                        return channel_of(amber, of) * bilinear(speckle, atlas_size, source.x + u * source.z,
                                                                source.y + v * source.w, of % channels);
                    };
                    return ink(c) + channel_of(amber, c) * (blend == Blend::over ? 1.0 - ink(3) : 1.0);
                };
                // Each axis is sampled to the nearest 256th of a cell, in the colour and in its alpha.
                EXPECT_TRUE(holds(target, sprite, 1.0 / 128.0)) << channels << " channels at " << box.x;
            }
        }
    }
}

TEST_P(Scatter, ASpriteAtHalfItsSizeIsTheExactMeanOfFourTexels) {
    constexpr Size size{3840, 9};
    constexpr float pixel = 1.0F / 2160.0F;  // no float holds it, so scaling leaves errors
    for (const int channels : {1, 4}) {
        const Field atlas = field_of(device(), {{74, 14}, channels, Format::unorm8}, speckle);
        for (const int left : {0, 1001, 3799}) {
            Field target = layer(1, size);
            target.cover(target.area().scaled({pixel, pixel}));
            const float4 box = to_float4(Rect{1.0F * left, 1.0F, 37.0F, 7.0F}.scaled({pixel, pixel}));
            sprites(target, {box}, {0.0F, 0.0F, 74.0F, 14.0F}, atlas);
            const Formula mean = [&](int x, int y, int) {
                if (x < left || x >= left + 37 || y < 1 || y >= 8) return 0.0;
                return amber.x * bilinear(speckle, atlas.size(), 2 * (x - left) + 1, 2 * (y - 1) + 1, 0);
            };
            // One rounding to float16 on gl, which is less than a quarter of a level.
            EXPECT_TRUE(holds(target, mean, GetParam() == DeviceKind::cpu ? 2e-7 : 1.0 / 2048.0)) << left;
        }
    }
}

TEST_P(Scatter, CopiedAndFilteredSpritesKeepTheirOrder) {
    const Field atlas = field_of(device(), {{4, 4}, 1, Format::unorm8}, constant(white));
    Row boxes;
    Row colours;
    for (int mark = 0; mark < 12; ++mark) {
        boxes.push_back({2.0F * mark, 0.0F, mark % 3 == 0 ? 4.25F : 4.0F, 4.0F});
        colours.push_back({1.0F * mark, 0.0F, 0.0F, 1.0F});
    }
    Field target = layer(1, {24, 4});
    device().scatter(target, DrawSprites{row_of(boxes), row_of({{0.0F, 0.0F, 4.0F, 4.0F}}), row_of(colours), {}},
                     {.grid = {12, 1}, .blend = Blend::over, .atlas = &atlas});
    EXPECT_TRUE(holds(
        target, [](int x, int, int) { return x / 2; }, 1e-5));
}

TEST_P(Scatter, SpritesThatAbutLeaveNoGapAndNoOverlap) {
    Row boxes;
    for (int tile = 0; tile < 64; ++tile) boxes.push_back({10.25F * (tile % 8), 8.5F * (tile >> 3), 10.25F, 8.5F});
    Field target = layer();
    sprites(target, boxes, {0.0F, 0.0F, 1.0F, 1.0F}, solid_atlas());
    EXPECT_TRUE(holds(target, constant(amber), 1e-6));
}

TEST_P(Scatter, MarksBlendInOrderOverWhatWasThere) {
    Row shapes;
    Row colours;
    for (int mark = 0; mark < 40; ++mark) {
        const auto random = [&](int which) { return static_cast<float>(speckle(mark, mark / 3, which)); };
        shapes.push_back({75.0F * random(0), 61.0F * random(7), 3.0F + 15.0F * random(2)});
        colours.push_back({0.3F * random(3), 0.3F * random(4), 0.3F * random(5), 0.3F});
    }
    const int deepest = most_overlapping(shapes);
    for (const Blend blend : {Blend::add, Blend::over}) {
        for (int channels = 1; channels <= 4; ++channels) {
            Field target = field_of(device(), {canvas, channels, Format::float16}, speckle);
            discs(target, shapes, colours, blend);
            const Formula blended = [&](int x, int y, int c) {
                double value = speckle(x, y, c);
                for (std::size_t mark = 0; mark < shapes.size(); ++mark) {
                    const double weight = disc_weight(shapes[mark], x, y);
                    if (weight == 0.0) continue;
                    if (blend == Blend::over) value *= 1.0 - colours[mark].w * weight;
                    value += channel_of(colours[mark], c) * weight;
                }
                return value;
            };
            // A GPU may cut each blend down to float16: by 1/512 among sums of up to 4, and 1/2048 under 1.
            const double each_blend = blend == Blend::add ? 1.0 / 512.0 : 1.0 / 2048.0;
            EXPECT_TRUE(holds(target, blended, GetParam() == DeviceKind::cpu ? 1e-5 : (deepest + 1) * each_blend));
        }
    }
}

TEST_P(Scatter, TheLastOfManyOpaqueMarksIsOnTop) {
    constexpr Size grid{67, 150};
    const Field boxes = field_of(device(), {{1, 1}, 4}, constant({0.0F, 0.0F, 1.0F, 1.0F}));
    const Field colours = field_of(device(), {grid, 4}, [](int x, int y, int c) {
        return std::array{x, y, 0, 1}.at(c);
    });
    const Field atlas = solid_atlas();
    for (const int count : {1, 68, 67 * 100 + 5, 67 * 150}) {
        Field target = layer(4, {3, 40});
        target.cover(Rect{0.0F, 0.0F, 1.0F, 1.0F});
        device().scatter(target, DrawSprites{boxes, boxes, colours, {}},
                         {.grid = grid, .count = count, .blend = Blend::over, .atlas = &atlas});
        const Formula last = [&](int, int, int c) {
            return std::array{(count - 1) % grid.width, (count - 1) / grid.width, 0, 1}.at(c);
        };
        EXPECT_TRUE(holds(target, last, tolerance)) << count << " marks";
    }
}

TEST_P(Scatter, AnInstanceIsACellOfItsGrid) {
    constexpr Size grid{19, 7};
    constexpr int count = 19 * 5 + 3;
    const Field coarse = field_of(device(), {{4, 3}}, speckle);
    const Field table = field_of(device(), {grid, 1, Format::unorm8}, speckle);
    const Field atlas = solid_atlas();
    Field target = layer(4, grid);
    device().scatter(target, DrawInstances{coarse, table}, {.grid = grid, .count = count, .atlas = &atlas});

    const Formula instance = [&](int x, int y, int c) {
        const double number = y * grid.width + x;
        const double v = (y + 0.5) / grid.height;
        const double resampled = bilinear(speckle, coarse.size(), (x + 0.5) / grid.width * 4, v * 3, 0);
        return number < count ? std::array{number, v, resampled, clamped(speckle, grid)(x + 1, y, 0)}.at(c) : 0.0;
    };
    EXPECT_TRUE(holds(target, instance, tolerance));
}

TEST_P(Scatter, DiscsAreCutAtTheEdges) {
    const Row shapes{{-2.0F, 30.0F, 6.0F},  {76.0F, 10.0F, 6.0F}, {30.0F, -3.0F, 6.0F},  {50.0F, 63.0F, 6.0F},
                     {75.0F, 61.0F, 9.0F},  {0.0F, 0.0F, 2.0F},   {-50.0F, 30.0F, 6.0F}, {30.0F, 500.0F, 6.0F},
                     {1e20F, -1e20F, 6.0F}, {3e9F, 30.0F, 6.0F},  {30.0F, 30.0F, 1e12F}};
    Field target = layer(1);
    discs(target, shapes, {{0.5F}});
    const Formula all = [&](int x, int y, int) {
        double sum = 0.0;
        for (const float4 shape : shapes) sum += 0.5 * disc_weight(shape, x, y);
        return sum;
    };
    EXPECT_TRUE(holds(target, all, tolerance));
}

TEST_P(Scatter, AMarkWithNoPlaceOrNoColourDrawsNothing) {
    const Field atlas = solid_atlas();
    for (const Blend blend : {Blend::add, Blend::over}) {
        Field target = field_of(device(), {canvas, 4, Format::float16}, speckle);
        const Formula before = contents(target);
        for (const float bad : {not_a_number, infinity, -infinity}) {
            const Row places{{bad, 9.0F, 20.0F, 20.0F}, {9.0F, bad, 20.0F, 20.0F}, {9.0F, 9.0F, bad, 20.0F}};
            discs(target, places, Row(places.size(), amber), blend);
            streaks(target, places, 3.0F);
            streaks(target, {{9.0F, 9.0F, 20.0F, bad}}, 3.0F);
            streaks(target, {{9.0F, 9.0F, 20.0F, 20.0F}}, bad);
            sprites(target, places, white, atlas, blend);
            EXPECT_TRUE(holds(target, before)) << "with " << bad;
        }
        discs(target, {{9.0F, 9.0F, 5.0F}, {9.0F, 9.0F, 0.0F}}, {{}, amber}, blend);
        sprites(target, {{9.0F, 9.0F, 0.0F, 5.0F}, {9.5F, 9.5F, 5.0F, 0.0F}, {9.5F, 9.5F, 0.0F, 0.0F}}, white, atlas,
                blend);
        sprites(target, {{9.5F, 9.5F, 20.0F, 10.0F}}, white, atlas, blend, {20.0F, 10.0F});
        for (const float bad : {not_a_number, infinity}) {
            sprites(target, {{9.0F, 9.0F, 20.0F, 20.0F}}, white, atlas, blend, {bad, 0.0F});
            sprites(target, {{9.0F, 9.0F, 20.0F, 20.0F}}, {0.0F, 0.0F, bad, 1.0F}, atlas, blend);
        }
        EXPECT_TRUE(holds(target, before));
    }
}

TEST_P(Scatter, ABadMarkSparesItsNeighbours) {
    constexpr float4 good{30.0F, 30.0F, 8.0F};
    Field target = layer(1);
    discs(target, {{not_a_number, 30.0F, 8.0F}, good, {30.0F, infinity, 8.0F}}, {white, white, white});
    EXPECT_TRUE(holds(
        target, [=](int x, int y, int) { return disc_weight(good, x, y); }, tolerance));
}

}  // namespace
}  // namespace wm
