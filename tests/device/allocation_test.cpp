// What the cpu device asks of the heap. This is a program of its own because it replaces operator new.
#include <gtest/gtest.h>

#include "device/cells.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/heap.hpp"
#include "device/kernels.hpp"
#include "device/random_drawing.hpp"

namespace wm {
namespace {

using namespace device_test;

TEST(CpuMemory, ARepeatedDrawingAllocatesNothing) {
    for (const int threads : {1, 4}) {
        for (std::uint32_t seed = 0; seed < 4; ++seed) {
            const auto device = make_cpu_device(threads);
            RandomDrawing drawing(*device, seed, RandomDrawing::Manner::scheduled);
            EXPECT_GT(bytes_allocated_by([&] { drawing.draw(); }), 0U);
            for (int again = 0; again < 3; ++again) {
                EXPECT_EQ(bytes_allocated_by([&] { drawing.draw(); }), 0U) << threads << " threads, seed " << seed;
            }
        }
    }
}

TEST(CpuMemory, MarksThatComeIntoViewAndCrossBandsAllocateNothing) {
    const auto device = make_cpu_device(1);
    constexpr Size grid{100, 30};
    Field layer(*device, {{64, 64}, 1, Format::float16});
    const auto draw_at = [&](float y) {
        const Field discs = field_of(*device, {grid, 4}, constant({20.0F, y, 3.0F}));
        return bytes_allocated_by([&] {
            device->scatter(layer, DrawDiscs{discs, discs}, {.grid = grid});
            device->flush();
        });
    };
    EXPECT_GT(draw_at(-20.0F), 0U);
    for (const float y : {8.0F, 16.0F}) EXPECT_EQ(draw_at(y), 0U) << y;
}

TEST(CpuMemory, ATransientLayerThatIsReadInPlaceNeverExistsWhole) {
    const FieldSpec spec{{1920, 1080}, 4, Format::float16, Lifetime::transient};
    const auto device = make_cpu_device(2);
    Picture picture = Picture::blank(spec.size);
    const std::size_t bytes = bytes_allocated_by([&] {
        Field layer(*device, spec);
        Field& frame = device->begin_frame(picture.pixels());
        device->shade(layer, Fill{{0.2F, 0.2F, 0.2F, 0.2F}});
        device->shade(frame, Scaled{layer, 2.0F});
        device->end_frame();
    });
    EXPECT_EQ(picture.rgba.back(), 102);
    EXPECT_LT(bytes, spec.value_count() * sizeof(float) / 20);
}

TEST(CpuMemory, NorDoesALayerOfMarksThatIsReadAsACross) {
    const FieldSpec spec{{640, 1080}, 1, Format::float16, Lifetime::transient};
    const auto device = make_cpu_device(2);
    Field disc(*device, {{1, 1}, 4});
    Field here(*device, {spec.size});
    Field around(*device, {spec.size, 4});
    device->clear(disc, {9.0F, 9.0F, 9.0F, 9.0F});
    const auto draw = [&] {
        Field layer(*device, spec);
        device->clear(layer);
        device->scatter(layer, DrawDiscs{disc, disc}, {.grid = disc.size()});
        device->shade({&here, &around}, ReadCross{layer});
        device->flush();
    };
    draw();  // the device keeps its own scratch
    EXPECT_LT(bytes_allocated_by(draw), spec.value_count() * sizeof(float) / 20);
}

}  // namespace
}  // namespace wm
