// What whole frames ask of the heap, once their text has been set and drawn.
#include <cmath>

#include "device/cpu/cpu_device.hpp"
#include "device/heap.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

TEST(SteadyFrames, AllocateNothingUnderAMovingPointer) {
    constexpr int warming = 45;
    constexpr int watched = 60;
    for (const EffectInfo& effect : all_effects()) {
        const auto device = make_cpu_device(2);
        Scene scene = scene_of(effect.name, {"STEADY"}, {{"hint", false}});
        scene.pointer = PointerMode::live;
        const Rig rig(*device, scene);
        Picture picture = Picture::blank(thumbnail);
        for (int frame = 0; frame < warming + watched; ++frame) {
            const std::size_t bytes = bytes_allocated_by([&] {
                rig->point(Vec2{0.5F + 0.3F * std::sin(0.1F * static_cast<float>(frame)), 0.5F});
                rig->advance(tick_seconds);
                rig->draw(picture.pixels());
            });
            EXPECT_TRUE(frame < warming || bytes == 0)
                << effect.name << ", frame " << frame << ": " << bytes << " bytes";
        }
    }
}

}  // namespace
}  // namespace wm
