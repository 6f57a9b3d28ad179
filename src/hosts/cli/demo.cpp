#include "hosts/cli/demo.hpp"

#include <algorithm>

#include "hosts/cli/load.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/spare_name.hpp"
#include "hosts/export/render.hpp"
#include "hosts/window/play.hpp"
#include "hosts/window/window.hpp"
#include "platform/json.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

constexpr std::string_view showreel_json =
#include "hosts/cli/showreel.inc"
    ;

// A first look should not take minutes to render.
constexpr Size reel_size{1280, 720};
constexpr FrameRate reel_fps{30, 1};
constexpr double reading_pace = 20.0;  // letters a second

// Each shot is a passage with its own effect and all three times. An effect that the file lacks gets a plain shot.
Scene showreel() {
    const Result<Value> document = parse_json(showreel_json, "showreel");
    Result<Scene> reel = document ? parse_scene(*document) : document.error();
    check(static_cast<bool>(reel), "the showreel is a scene");
    const auto effect_of = [](const Passage& shot) -> std::string_view { return shot.look.effect; };
    for (const EffectInfo& effect : all_effects()) {
        if (std::ranges::count(reel->text, effect.name, effect_of) > 0) continue;
        Passage& shot = *reel->text.emplace(reel->text.end() - 1, std::string(effect.name), TitleTimes{{}, 1, 1, 1});
        shot.look.effect = effect.name;
    }
    return std::move(*reel);
}

// The shot with the user's words or logo, and their times.
Passage adapted(const Passage& shot, const Scene& asked, std::size_t number, std::optional<double> share) {
    Passage made = asked.text.empty() ? shot : asked.text[number % asked.text.size()];
    made.image = asked.image;
    made.look = shot.look;
    const std::string& preset = shot.look.preset;
    made.look.params.emplace_back("hint_text", shot.look.effect + (preset.empty() ? "" : " · " + preset));

    const double reading = static_cast<double>(text::length_in_letters(made.text)) / reading_pace;
    // A shot that is cut short would never show the exit that the user has asked for.
    const double out = std::max(shot.times.out.value(), asked.out_effect.any() ? 1.0 : 0.0);
    const TitleTimes times{.in = asked.title.in.value_or(shot.times.in.value()),
                           .hold = asked.title.hold.value_or(std::max(shot.times.hold.value(), reading)),
                           .out = asked.title.out.value_or(out)};
    const double length = times.in.value() + times.hold.value() + times.out.value();
    made.times = share && length > 0.0 ? times.scaled(*share / length) : times;
    return made;
}

// Makes the scene that the flags gave into the showreel. `share` is how long each shot is to last.
void cut_showreel(Scene& scene, std::optional<double> share) {
    const Scene reel = showreel();
    if (scene.captions) {
        SceneLayer& captions = scene.layers.emplace_back();
        captions.effect = reel.effect;
        captions.captions = std::exchange(scene.captions, {});
    }
    std::vector<Passage> shots;
    double length = 0.0;
    for (std::size_t number = 0; number < std::max(reel.text.size(), scene.text.size()); ++number) {
        const TitleTimes& times =
            shots.emplace_back(adapted(reel.text[number % reel.text.size()], scene, number, share)).times;
        length += times.in.value() + times.hold.value() + times.out.value();
    }
    scene.effect = reel.effect;
    scene.params = reel.params;
    scene.text = std::move(shots);
    scene.image.clear();
    scene.title = {};
    scene.duration = length;
}

}  // namespace

Status demo(Call call, const Machine& machine) {
    call.words.insert(call.words.begin(), std::string(all_effects().front().name));
    auto loaded = load_scene(call);
    if (!loaded) return loaded.error();
    Scene& scene = loaded->scene;
    cut_showreel(scene, call.has("duration") ? scene.duration : std::nullopt);
    if (!call.has("output") && has_display()) return play_showreel(std::move(*loaded), machine);

    if (!loaded->size_given) scene.size = loaded->size_like(reel_size);
    if (!loaded->fps_given) scene.fps = reel_fps;
    const std::string output = call.has("output") ? call.value("output") : spare_name("demo.mp4");
    if (!call.has("output")) say("There is no display, so the showreel goes into " + output);
    return render(*loaded, {.output = output}, machine);
}

}  // namespace wm
