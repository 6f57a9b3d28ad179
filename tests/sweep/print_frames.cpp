// Writes a few small frames of one effect to standard output as RGBA, so that two kinds of processor can be compared.
#include <cstdio>
#include <initializer_list>

#include "device/cpu/cpu_device.hpp"
#include "player/every_effect.hpp"
#include "support/pictures.hpp"

namespace wm {
namespace {

// The width is odd, so that each row ends in part of a vector.
constexpr Size size{161, 90};

void print_frames(const Scene& scene, std::initializer_list<double> times) {
    const auto device = make_cpu_device(1);
    Rig rig(*device, scene);
    for (const double time : times) {
        const Picture frame = rig.at(time).frame();
        check(mean_alpha(frame) > 0.0, "each frame shows something");
        check(std::fwrite(frame.rgba.data(), frame.rgba.size(), 1, stdout) == 1, "the frame is written");
    }
}

void print_frames(std::string_view effect) {
    Scene scene = scene_of(effect, {"HARBOUR"});
    scene.size = size;
    // A fluid's grid does not shrink with the frame, and at its usual detail it takes minutes under an emulator.
    if (ForEachEffect::is_fluid(effect)) scene.params.emplace_back("detail", "low");

    // The pointer crosses the text and clicks.
    Scene played = with_track(scene, {{0.1, Vec2{0.1F, 0.4F}}, {0.7, Vec2{0.6F, 0.55F}}});
    played.events.push_back({ticks_until(0.7), Click{{0.6F, 0.55F}}});
    print_frames(played, {0.6, 1.0});

    // A title on a transparent background is drawn as it comes in, holds and goes out.
    scene.title = {.in = 0.6, .hold = 0.3, .out = 0.6};
    scene.background.kind = Background::Kind::transparent;
    print_frames(scene, {0.4, 0.8, 1.1});
}

}  // namespace
}  // namespace wm

int main(int count, char** arguments) {
    wm::check(count == 2, "the one argument is an effect's name");
    wm::print_frames(arguments[1]);
}
