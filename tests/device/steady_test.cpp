// What whole frames ask of the heap, once their text has been set and each of their passes has run.
#include <cmath>

#include "device/cpu/cpu_device.hpp"
#include "device/heap.hpp"
#include "support/rig.hpp"

namespace wm {
namespace {

TEST(SteadyFrames, AllocateNothingUnderAMovingPointer) {
    constexpr int warming = 45;
    constexpr int watched = 25;
    for (const EffectInfo& effect : all_effects()) {
        const auto device = make_cpu_device(2);
        Scene scene = scene_of(effect.name, {"STEADY"}, {{"hint", false}});
        scene.pointer = PointerMode::live;
        const Rig rig(*device, scene);
        Picture picture = Picture::blank(thumbnail);
        const auto play = [&](int frame) {
            rig->point(Vec2{0.5F + 0.3F * std::sin(0.1F * static_cast<float>(frame)), 0.5F});
            rig.play(tick_seconds);
            rig->draw(picture.pixels());
        };
        for (int frame = 0; frame < warming; ++frame) play(frame);
        for (int frame = warming; frame < warming + watched; ++frame) {
            EXPECT_EQ(bytes_allocated_by([&] { play(frame); }), 0U) << effect.name << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace wm
