#include "hosts/page/packed.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/page/data_url.hpp"
#include "hosts/page/packed_pictures.hpp"
#include "hosts/page/packed_track.hpp"
#include "platform/json.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

struct ValidatedScene {
    double length = 0.0;  // of the scene, in seconds
    bool has_sound = false;
    Picture poster;
};

// Opening the scene finds any mistake in it. Drawing a poster finds the fonts of its text and its HUD.
Result<ValidatedScene> validate(const LoadedScene& loaded, FontWatcher& fonts) {
    const auto cpu = make_cpu_device(1);
    ValidatedScene found{.poster = Picture::blank(loaded.scene.size)};
    auto player = open_player(loaded, {*cpu, *cpu, fonts}, {.live = true});
    if (!player) return player.error();
    found.has_sound = (*player)->has_sound();
    found.length = (*player)->length();

    player->reset();
    player = open_player(loaded, {*cpu, *cpu, fonts}, {}, 0);
    if (!player) return player.error();
    (*player)->draw(found.poster.pixels());
    print_warnings(**player, fonts);
    return found;
}

// Every text that may show: the layers' passages and taglines, and those that events bring.
template <typename Visit>
void each_passage(const Scene& scene, const Visit& visit) {
    const auto in_events = [&](const SceneLayer& layer) {
        for (const Event& event : layer.events) {
            if (const auto* change = std::get_if<TextChange>(&event.what))
                std::ranges::for_each(change->passages, visit);
        }
    };
    if (scene.effect.empty()) in_events(scene);
    for (const SceneLayer* layer : scene.shown_layers()) {
        if (layer->tagline) visit(*layer->tagline);
        if (!layer->image.empty()) continue;
        std::ranges::for_each(layer->text, visit);
        if (layer->text.empty()) std::ranges::for_each((*find_effect(layer->effect))->sample.passages, visit);
        in_events(*layer);
    }
}

// A player need not typeset a passage until its time, so watching it would miss some. Captions are measured at once.
void note_passages(const Scene& scene, FontWatcher& fonts) {
    each_passage(scene, [&](const Passage& passage) {
        fonts.expect(passage.count ? passage.text + "-0123456789.,' " : passage.text, passage.spans);
    });
    for (const SceneLayer* layer : scene.shown_layers()) {
        for (const std::string& name : layer->effects()) {
            const EffectInfo& effect = **find_effect(name);
            if (layer->font.empty() && scene.font.empty() && name != layer->out_effect.effect)
                fonts.expect({std::string(effect.font), effect.font_weight});
        }
    }
}

// All the user's text that a hint or a caption could repeat.
std::string label_text(const Scene& scene) {
    Value document = to_value(scene);
    change_file_names(document, [](const std::filesystem::path& /*file*/) { return "none"; });
    each_part(document, [](Value& part) { part.erase("font"); });
    return to_json(document);
}

Status put_files_inside(Value& document, const LoadedScene& loaded, double length) {
    Status packed;
    if (loaded.background)
        packed = store(packed_background(*loaded.background, loaded.scene.background.file), document["background"]);
    if (packed && loaded.track) packed = store(packed_track(loaded, length), document["audio"]);
    each_part(document, [&](Value& part) {
        const Value* const name = part.find("captions");
        if (name != nullptr && name->as<std::string>() != nullptr)
            part["captions"] = json_url(to_json(to_value(*loaded.transcripts.at(*name->as<std::string>()))));
    });
    each_part(document, [&](Value& part) {
        const Value* const name = part.find("image");
        if (name == nullptr || !packed) return;
        const auto logo = loaded.logos.find(*name->as<std::string>());
        logo != loaded.logos.end() ? void(packed = store(packed_logo(*logo->second), part["image"]))
                                   : part.erase("image");
    });
    return packed;
}

// An empty field hides its layer or its tagline, whose effect and font are still needed if it is filled later.
LoadedScene with_words_in_every_field(LoadedScene loaded, Value document) {
    for (const std::string& name : field_names(document)) {
        if (document["fields"][name] != Value("") || !is_used_in(document, name, {"text", "tagline"})) continue;
        document["fields"][name] = "a";
        // A field within a passage may also name a picture, or stand for a number.
        const Result<Scene> filled = parse_scene(document);
        if (filled && filled->logo_files() == loaded.scene.logo_files()) {
            loaded.scene = *filled;
        } else {
            document["fields"][name] = "";
        }
    }
    return loaded;
}

}  // namespace

bool mentions(const Value& value, const std::string& field) {
    const std::string quoted = to_json("{" + field + "}");
    return to_json(value).find(quoted.substr(1, quoted.size() - 2)) != std::string::npos;
}

bool is_used_in(Value& document, const std::string& field, std::initializer_list<std::string_view> keys) {
    bool is_used = false;
    each_part(document, [&](const Value& part) {
        for (const std::string_view key : keys)
            is_used = is_used || (part.find(key) != nullptr && mentions(*part.find(key), field));
    });
    return is_used;
}

Result<Packed> pack(const LoadedScene& given, Value document, Words words) {
    const LoadedScene loaded = words == Words::to_come ? with_words_in_every_field(given, document) : given;
    const Scene& scene = loaded.scene;
    if (loaded.footage)
        return error_at("background", "a page cannot hold a video; render one, or put the element over a <video>");
    FontWatcher fonts;
    auto validated = validate(loaded, fonts);
    if (!validated) return validated.error();
    if (const Status inside = put_files_inside(document, loaded, validated->length); !inside) return inside.error();

    // A scene of one face is set in the element's own font. In any other, and in one with fields, each font is
    // named after its family here.
    const bool has_one_face = scene.version() == 1 && document.find("fields") == nullptr;
    note_passages(scene, fonts);
    each_part(document, [&](Value& part) {
        const Value* const font = part.find("font");
        if (font == nullptr) return;
        has_one_face ? part.erase("font") : void(part["font"] = fonts.name_in_page(*font->as<std::string>()));
    });
    // The element leaves a scene with layers in its effects' own fonts, and gives any other the page's.
    if (!has_one_face && document.find("layers") == nullptr) document["layers"] = Value::Array();
    const EffectInfo* const effect = *find_effect(given.scene.main_layer().effect);
    const std::string main_font = scene.font.empty() ? std::string(effect->font) : scene.font;
    auto style = fonts.style_sheet(has_one_face ? std::optional(main_font) : std::nullopt, label_text(scene), words);
    if (!style) return style.error();

    std::vector<std::string> effects;
    for (const SceneLayer* layer : scene.shown_layers()) {
        for (const std::string& name : layer->effects()) {
            if (std::ranges::count(effects, name) == 0) effects.push_back(name);
        }
    }
    return Packed{.effect = effect,
                  .effects = std::move(effects),
                  .scene = std::move(document),
                  .style = std::move(*style),
                  .poster = std::move(validated->poster),
                  .sound = (validated->has_sound || !scene.audio.empty()) && !scene.mute,
                  .length = validated->length};
}

}  // namespace wm
