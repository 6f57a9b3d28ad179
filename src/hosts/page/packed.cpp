#include "hosts/page/packed.hpp"

#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/page/packed_pictures.hpp"
#include "hosts/page/packed_track.hpp"
#include "platform/json.hpp"

namespace wm {
namespace {

struct ValidatedScene {
    const EffectInfo* effect = nullptr;
    double length = 0.0;  // of the scene, in seconds
    Picture poster;
};

// Opening the scene finds any mistake in it. Drawing a poster finds the fonts of its text and its HUD.
Result<ValidatedScene> validate(const LoadedScene& loaded, FontWatcher& fonts) {
    const auto cpu = make_cpu_device(1);
    ValidatedScene found{.poster = Picture::blank(loaded.scene.size)};
    auto player = open_player(loaded, {*cpu, *cpu, fonts}, {.live = true});
    if (!player) return player.error();
    found.effect = &(*player)->effect();
    found.length = (*player)->length();

    player->reset();
    player = open_player(loaded, {*cpu, *cpu, fonts}, {}, 0);
    if (!player) return player.error();
    (*player)->draw(found.poster.pixels());
    print_warnings(**player, fonts);
    return found;
}

Result<Value> with_files_inside(const LoadedScene& loaded, double length) {
    Scene scene = loaded.scene;
    scene.font.clear();
    Status packed;
    if (loaded.background)
        packed = store(packed_background(*loaded.background, scene.background.file), scene.background.file);
    if (packed && loaded.image) packed = store(packed_logo(*loaded.image), scene.image);
    if (packed && loaded.track) packed = store(packed_track(loaded, length), scene.audio);
    if (!packed) return packed.error();
    return to_value(scene);
}

// Every passage that will show. A player need not typeset one until its time, so watching it would miss some.
std::string passage_text(const Scene& scene, const EffectInfo& effect) {
    std::string text;
    if (!scene.image.empty()) return text;
    const auto add = [&](const std::vector<std::string>& passages) {
        for (const std::string& passage : passages.empty() ? effect.sample.passages : passages) text += passage + ' ';
    };
    add(scene.text);
    for (const Event& event : scene.events) {
        if (const auto* change = std::get_if<TextChange>(&event.what)) add(change->passages);
    }
    return text;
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

Result<Packed> pack(const LoadedScene& loaded, Words words) {
    const Scene& scene = loaded.scene;
    FontWatcher fonts;
    auto validated = validate(loaded, fonts);
    if (!validated) return validated.error();
    const EffectInfo& effect = *validated->effect;

    auto style = fonts.style_sheet(scene.font.empty() ? std::string(effect.font) : scene.font,
                                   passage_text(scene, effect), label_text(scene), words);
    if (!style) return style.error();
    auto document = with_files_inside(loaded, validated->length);
    if (!document) return document.error();
    return Packed{.effect = &effect,
                  .scene = std::move(*document),
                  .style = std::move(*style),
                  .poster = std::move(validated->poster),
                  .sound = (effect.has_sound || !scene.audio.empty()) && !scene.mute};
}

}  // namespace wm
