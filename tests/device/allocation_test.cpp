// What the cpu device asks of the heap. This is a program of its own because it replaces operator new.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "device/cpu/cpu_device.hpp"
#include "device/kernels.hpp"
#include "device/random_drawing.hpp"

namespace {

std::atomic<std::size_t> bytes_asked_for = 0;

}  // namespace

// Not inlined, or the compiler takes free() after new for a mistake.
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    bytes_asked_for += bytes;
    return std::malloc(bytes);
}

void* operator new(std::size_t bytes) {
    void* memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

namespace wm {
namespace {

using namespace device_test;

template <typename Work>
std::size_t bytes_allocated_by(const Work& work) {
    const std::size_t before = bytes_asked_for;
    work();
    return bytes_asked_for - before;
}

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

}  // namespace
}  // namespace wm
