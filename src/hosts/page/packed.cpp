#include "hosts/page/packed.hpp"

#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/page/packed_pictures.hpp"
#include "hosts/page/packed_track.hpp"
#include "platform/json.hpp"

namespace wm {
namespace {

struct Rehearsal {
    const EffectInfo* effect = nullptr;
    double length = 0.0;  // of the scene, in seconds
    Picture poster;
};

// Opening the scene finds any mistake in it and sets all its passages. Drawing a poster finds the fonts of its HUD.
Result<Rehearsal> rehearse(const Show& show, FontWatcher& fonts) {
    const auto cpu = make_cpu_device(1);
    Rehearsal found{.poster = Picture::blank(show.scene.size)};
    auto stage = open_stage(show, {*cpu, *cpu, fonts}, {.live = true});
    if (!stage) return stage.error();
    found.effect = &(*stage)->effect();
    found.length = (*stage)->length();

    stage->reset();
    stage = open_stage(show, {*cpu, *cpu, fonts}, {}, 0);
    if (!stage) return stage.error();
    (*stage)->draw(found.poster.pixels());
    print_warnings(**stage, fonts);
    return found;
}

Result<Value> with_files_inside(const Show& show, double length) {
    Scene scene = show.scene;
    scene.font.clear();
    Status packed;
    if (show.background)
        packed = store(packed_background(*show.background, scene.background.file), scene.background.file);
    if (packed && show.image) packed = store(packed_logo(*show.image), scene.image);
    if (packed && show.track) packed = store(packed_track(show, length), scene.audio);
    if (!packed) return packed.error();
    return to_value(scene);
}

// All the user's text that a hint or a caption could repeat.
std::string label_text(const Scene& scene) {
    Scene words;
    words.text = scene.text;
    words.params = scene.params;
    words.events = scene.events;
    return to_json(to_value(words));
}

}  // namespace

Result<Packed> pack(const Show& show, Words words) {
    const Scene& scene = show.scene;
    FontWatcher fonts;
    auto rehearsal = rehearse(show, fonts);
    if (!rehearsal) return rehearsal.error();
    const EffectInfo& effect = *rehearsal->effect;

    auto style =
        fonts.style_sheet(scene.font.empty() ? std::string(effect.font) : scene.font, label_text(scene), words);
    if (!style) return style.error();
    auto document = with_files_inside(show, rehearsal->length);
    if (!document) return document.error();
    return Packed{.effect = &effect,
                  .scene = std::move(*document),
                  .style = std::move(*style),
                  .poster = std::move(rehearsal->poster),
                  .sound = (effect.has_sound || !scene.audio.empty()) && !scene.mute};
}

}  // namespace wm
