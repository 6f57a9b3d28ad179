#include "hosts/cli/demo.hpp"

#include "hosts/cli/load.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/spare_name.hpp"
#include "hosts/export/render.hpp"
#include "hosts/window/play.hpp"
#include "hosts/window/window.hpp"

namespace wm {
namespace {

// A first look should not take minutes to render.
constexpr Size reel_size{1280, 720};
constexpr FrameRate reel_fps{30, 1};
constexpr double sample_seconds = 10.0;

}  // namespace

Status demo(Call call, const Machine& machine) {
    const bool in_window = !call.has("output") && has_display();
    call.words.insert(call.words.begin(), std::string(all_effects().front().name));
    auto loaded = load_scene(call);
    if (!loaded) return loaded.error();

    Scene& scene = loaded->scene;
    scene.params = {{"hud", true}, {"hint", in_window}};
    if (!in_window) {
        if (!loaded->size_given) scene.size = reel_size;
        if (!loaded->fps_given) scene.fps = reel_fps;
        if (scene.text.empty() && !scene.duration) scene.duration = sample_seconds;
    }
    std::vector<LoadedScene> scenes;
    for (const EffectInfo& effect : all_effects()) scenes.emplace_back(*loaded).scene.effect = effect.name;

    if (in_window) return play_in_turn(std::move(scenes), machine);
    const std::string output = call.has("output") ? call.value("output") : spare_name("demo.mp4");
    if (!call.has("output")) say("There is no display, so the effects go into " + output);
    return render(scenes, {.output = output}, machine);
}

}  // namespace wm
