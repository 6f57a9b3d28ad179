// Passes keep their order, whatever a device does with them.
#include <cmath>
#include <utility>

#include "device/cells.hpp"
#include "device/kernels.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;

class Schedule : public OnEachDevice {};
WM_ON_EACH_DEVICE(Schedule);

TEST_P(Schedule, PingPongPassesSeeAllOfTheLastOne) {
    constexpr Size size{21, 90};
    constexpr int steps = 7;
    Field now = field_of(device(), {size, 4}, speckle);
    Field next(device(), now.spec());
    for (int step = 0; step < steps; ++step) {
        device().shade(next, ReadNearby{now, 1, 5});
        std::swap(now, next);
    }
    const Formula at = clamped(speckle, size);
    EXPECT_TRUE(holds(now, [&](int x, int y, int c) { return at(x + steps, y + 5 * steps, c); }));
}

TEST_P(Schedule, AFieldIsNotOverwrittenUntilEarlierPassesHaveReadIt) {
    constexpr Size size{21, 90};
    Field source = field_of(device(), {size, 4}, speckle);
    Field moved(device(), source.spec());
    device().shade(moved, ReadNearby{source, 0, -40});
    device().shade(source, Fill{});
    const Formula at = clamped(speckle, size);
    EXPECT_TRUE(holds(moved, [&](int x, int y, int c) { return at(x, y - 40, c); }));
}

// The cpu device lays the ground and the shade at one visit.
TEST_P(Schedule, AShadeOverACopyOrAClearingGivesWhatItDoesAfterAFlush) {
    for (const Size size : {Size{17, 33}, {1001, 20}, {1024, 20}}) {
        const FieldSpec pixels{size, 4, Format::unorm8};
        const Field ground = field_of(device(), pixels, speckle);
        const Field tint = field_of(device(), {size, 4}, [](int x, int y, int c) { return speckle(y, x, c); });
        const Field patches =
            field_of(device(), {size}, [](int x, int y, int) { return (x / 90 + y) % 3 == 2 ? 0.3 : 0.0; });
        for (const bool copies : {true, false}) {
            const auto drawn = [&](bool flushes) {
                Field target = field_of(device(), pixels, constant({1.0F, 1.0F, 1.0F, 1.0F}));
                copies ? device().copy(target, ground) : device().clear(target);
                if (flushes) device().flush();
                device().shade(target, TintedSparsely{tint, patches, patches}, {.blend = Blend::over, .dither = true});
                return target;
            };
            EXPECT_TRUE(holds(drawn(false), contents(drawn(true)))) << size.width << (copies ? " copy" : " clear");
        }
    }
}

// Whatever a device does with transient layers, the picture is the one that kept layers give.
Field drawn_through_layers(Device& device, Size size, Lifetime lifetime, int frames) {
    const Field source = field_of(device, {size, 4}, speckle);
    const Field shapes =
        field_of(device, {{30, 1}, 4}, [](int x, int y, int c) { return speckle(x, y, c) * (c == 2 ? 0.2 : 1.0); });
    const FieldSpec layer{size, 4, Format::float16, lifetime};
    Field light(device, layer);
    Field squared(device, layer);
    Field moved(device, layer);
    Field last(device, layer);
    Field small(device, {{size.width / 3 + 1, size.height / 3 + 1}, 4, Format::float16, lifetime});
    Field picture(device, {size, 4, Format::float16});

    for (int frame = 0; frame < frames; ++frame) {
        device.clear(light, {0.125F, 0.0F, 0.0F, 0.25F});
        light.cover(Rect{0.0F, 0.0F, 1.0F, 1.0F});
        device.scatter(light, DrawDiscs{shapes, shapes}, {.grid = shapes.size()});
        device.shade(light, Scaled{source, 0.5F},
                     {.blend = Blend::over, .region = cells_under({0.3F, 0.3F, 0.5F, 0.5F}, {1.0F, 1.0F}, size)});
        device.shade(squared, Multiplied{light, light});
        device.shade(moved, ReadNearby{squared, 1, 9});
        device.shade(small, TakeFour{moved});
        device.copy(last, moved);
        device.shade(last, TakeCubic{small}, {.blend = Blend::add});
        device.shade(picture, Scaled{last, 0.5F});
        device.flush();
    }
    return picture;
}

TEST_P(Schedule, TransientLayersGiveWhatKeptOnesDo) {
    for (const Size size : {Size{1, 1}, {17, 33}, {1001, 3}, {90, 131}}) {
        const Formula kept = contents(drawn_through_layers(device(), size, Lifetime::kept, 1));
        EXPECT_GT(kept(0, 0, 3), 0.0);
        EXPECT_TRUE(holds(drawn_through_layers(device(), size, Lifetime::transient, 2), kept));
    }
}

TEST_P(Schedule, ACrossSeesTheMarksOfATransientLayerBeyondItsBand) {
    enum class Twist { none, shaded_too, read_again_later };
    constexpr Size size{90, 131};
    // Small discs that begin and end on every row.
    const Field discs = field_of(device(), {{64, 3}, 4}, [](int x, int y, int c) {
        return c == 2 ? 2.0 + y : (c == 0 ? 90.0 * speckle(x, y, c) : 0.7 * (64 * y + x));
    });
    const Field colours = field_of(device(), discs.spec(), constant({0.5F, 0.0F, 0.0F, 0.0F}));
    const Field ground = field_of(device(), {size}, speckle);
    const auto neighbours = [&](Lifetime lifetime, Twist twist) {
        Field layer(device(), {size, 1, Format::float16, lifetime});
        Field here(device(), {size});
        Field around(device(), {size, 4});
        Field small(device(), {{9, 13}});
        device().clear(layer, {0.25F});
        if (twist == Twist::shaded_too) device().shade(layer, TakeOne{ground});
        device().scatter(layer, DrawDiscs{discs, colours}, {.grid = discs.size()});
        device().shade({&here, &around}, ReadCross{layer});
        if (twist == Twist::read_again_later) device().shade(small, TakeOne{layer});
        return contents(around);
    };
    for (const Twist twist : {Twist::none, Twist::shaded_too, Twist::read_again_later}) {
        const Formula kept = neighbours(Lifetime::kept, twist);
        const Field banded = field_of(device(), {size, 4}, neighbours(Lifetime::transient, twist));
        EXPECT_TRUE(holds(banded, kept, 1e-5)) << static_cast<int>(twist);
    }
}

TEST_P(Schedule, AChainOfTransientLayersReachesItsEnd) {
    constexpr Size size{90, 131};
    const Field source = field_of(device(), {size, 4}, speckle);
    Field first(device(), {size, 4, Format::float32, Lifetime::transient});
    Field second(device(), first.spec());
    Field result(device(), {size, 4});
    device().shade(first, Scaled{source, 2.0F});
    device().shade(second, Multiplied{first, source});
    device().shade(first, Scaled{second, 0.25F});
    device().shade(result, TakeFour{first});
    EXPECT_TRUE(holds(
        result, [](int x, int y, int c) { return 0.5 * std::pow(speckle(x, y, c), 2); }, 1e-6));
}

TEST_P(Schedule, AFrameFillsTheCallersRowsAndNothingBetweenThem) {
    constexpr std::uint8_t guard = 0xA5;
    constexpr std::size_t margin = 64;
    for (const Size size : odd_sizes) {
        for (const int spare_pixels : {0, 3}) {
            const std::size_t stride = 4 * static_cast<std::size_t>(size.width + spare_pixels);
            std::vector<std::uint8_t> memory(2 * margin + stride * size.height, guard);
            std::vector<std::uint8_t> expected = memory;
            for (int y = 0; y < size.height; ++y) {
                for (int at = 0; at < 4 * size.width; ++at) {
                    expected[margin + y * stride + at] = std::lround(255.0 * speckle(at / 4, y, at % 4));
                }
            }

            const Field source = field_of(device(), {size, 4}, speckle);
            device().shade(device().begin_frame({memory.data() + margin, size, stride}), TakeFour{source});
            device().end_frame();
            EXPECT_EQ(memory, expected) << size.width << " wide, with " << spare_pixels << " spare";
        }
    }
}

TEST_P(Schedule, AFrameTakesClearsCopiesAndBlends) {
    const Field white = field_of(device(), {{2, 1}, 4, Format::unorm8}, constant({1.0F, 1.0F, 1.0F, 1.0F}));
    Picture picture = Picture::blank(white.size());

    Field& copied = device().begin_frame(picture.pixels());
    device().copy(copied, white);
    device().shade(copied, Fill{{0.2F, 0.0F, 0.0F, 0.6F}}, {.blend = Blend::over, .region = CellRange{1, 0, 2, 1}});
    device().end_frame();
    EXPECT_EQ(picture.rgba, (std::vector<std::uint8_t>{255, 255, 255, 255, 153, 102, 102, 255}));

    device().clear(device().begin_frame(picture.pixels()), {0.2F, 0.0F, 0.0F, 0.4F});
    device().end_frame();
    EXPECT_EQ(picture.rgba, (std::vector<std::uint8_t>{51, 0, 0, 102, 51, 0, 0, 102}));
}

}  // namespace
}  // namespace wm
