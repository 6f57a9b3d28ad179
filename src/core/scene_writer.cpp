// Writes a scene as a document that reads back as the same scene. Keys at their defaults are left out.
#include "core/decimal.hpp"
#include "core/scene.hpp"
#include "core/scene_format.hpp"

namespace wm {
namespace {

using Member = Value::Object::value_type;

void add_times(const TitleTimes& times, Value& object) {
    for (const auto& [name, member] : scene_format::time_keys) {
        if (const std::optional<double>& seconds = times.*member) object[name] = *seconds;
    }
}

void add_text(std::string_view key, const std::string& text, Value& object) {
    if (!text.empty()) object[key] = text;
}

void add_choice(const EffectChoice& choice, Value& object) {
    add_text("effect", choice.effect, object);
    add_text("preset", choice.preset, object);
    if (!choice.params.empty()) object["params"] = choice.params;
}

void add_out_effect(const EffectChoice& choice, Value& object) {
    if (choice.any()) add_choice(choice, object["out_effect"]);
}

Value written(const Span& span, std::string_view text) {
    Value object = Value::Object{{"text", text}};
    add_text("font", span.font, object);
    if (span.weight) object["weight"] = *span.weight;
    if (span.italic) object["italic"] = *span.italic;
    if (span.size != 1.0F) object["size"] = short_decimal(span.size);
    if (span.ink) object["ink"] = format_colour(*span.ink);
    return object;
}

Value written(const Counter& counter) {
    Value object = Value::Object{{"from", counter.from}, {"to", counter.to}, {"format", counter.format}};
    if (counter.duration) object["duration"] = *counter.duration;
    add_text("ease", counter.ease.text(), object);
    return object;
}

Value written(const Passage& passage) {
    if (passage == Passage(passage.text)) return passage.text;
    Value object;
    Value::Array spans;
    for (std::size_t start = 0; const Span& span : passage.spans)
        spans.push_back(
            written(span, std::string_view(passage.text).substr(std::exchange(start, start + span.bytes), span.bytes)));
    if (passage.count) {
        object["count"] = written(*passage.count);
    } else if (spans.empty()) {
        object["text"] = passage.text;
    } else {
        object["spans"] = std::move(spans);
    }
    add_text("image", passage.image, object);
    add_times(passage.times, object);
    add_choice(passage.look, object);
    add_out_effect(passage.out_effect, object);
    return object;
}

Value written(const std::vector<Passage>& passages) {
    Value::Array list;
    for (const Passage& passage : passages) list.push_back(written(passage));
    return list;
}

Value written(const Curve& curve) {
    if (curve.follows) {
        return Value::Object{{"follow", band_names[static_cast<std::size_t>(*curve.follows)]},
                             {"from", curve.keys[0].value},
                             {"to", curve.keys[1].value}};
    }
    Value::Array keys;
    for (const Keyframe& key : curve.keys)
        add_text("ease", key.ease.text(), keys.emplace_back(Value::Object{{"t", key.time}, {"value", key.value}}));
    return keys;
}

Value written(FrameRate fps) {
    if (fps.seconds == 1) return static_cast<double>(fps.frames);
    return std::to_string(fps.frames) + "/" + std::to_string(fps.seconds);
}

Value written(const Background& background) {
    if (background.kind == Background::Kind::colour) return format_colour(background.colour);
    return background.kind == Background::Kind::transparent ? "transparent" : background.file;
}

Value written(const TrackPoint& point) {
    if (!point.at) return Value::Object{{"t", point.time}, {"leave", true}};
    return Value::Object{{"t", point.time}, {"x", short_decimal(point.at->x)}, {"y", short_decimal(point.at->y)}};
}

Member member(const Click& what) { return {"click", Value::Array{short_decimal(what.at.x), short_decimal(what.at.y)}}; }
Member member(const KeyPress& what) { return {"key", what.action}; }
Member member(const Beat& what) { return {"beat", short_decimal(what.strength)}; }
Member member(const Cue& what) { return {"cue", what.passage}; }
Member member(const ParamChange& what) { return {"set", Value::Object{{what.name, what.value}}}; }
Member member(const TextChange& what) { return {"text", written(what.passages)}; }
Member member(const AspectChange& what) { return {"aspect", short_decimal(what.aspect)}; }

Value written(const Event& event) {
    return Value::Object{{"t", seconds_at(event.tick)},
                         std::visit([](const auto& what) { return member(what); }, event.what)};
}

template <typename T>
Value each_written(const std::vector<T>& items) {
    Value::Array list;
    list.reserve(items.size());
    for (const T& item : items) list.push_back(written(item));
    return list;
}

// What a layer shows, and when.
void add_content(const SceneLayer& layer, Value& object) {
    add_text("name", layer.name, object);
    add_text("effect", layer.effect, object);
    if (!layer.text.empty() || layer.is_blank) object["text"] = written(layer.text);
    add_text("image", layer.image, object);
    if (layer.tagline) object["tagline"] = written(*layer.tagline);
    if (const std::optional<Captions>& captions = layer.captions) {
        object["captions"] = captions->file.empty() ? Value(true) : Value(captions->file);
        if (!captions->keywords.empty())
            object["keywords"] = Value::Array(captions->keywords.begin(), captions->keywords.end());
        if (captions->keyword_effect.any()) add_choice(captions->keyword_effect, object["keyword_effect"]);
    }
    if (layer.at != 0.0) object["at"] = layer.at;
    add_times(layer.title, object);
    if (layer.loop) object["loop"] = true;
}

// How it looks, and what acts on it.
void add_look(const SceneLayer& layer, std::uint32_t usual_seed, Value& object) {
    if (layer.seed != usual_seed) object["seed"] = static_cast<double>(layer.seed);
    add_text("font", layer.font, object);
    add_choice({{}, layer.preset, layer.params}, object);
    if (!layer.portrait.empty()) object["portrait"] = layer.portrait;
    for (const Curve& curve : layer.curves) object["animate"][curve.param] = written(curve);
    add_out_effect(layer.out_effect, object);
    if (layer.blend != LayerBlend::normal)
        object["blend"] = scene_format::blend_words[static_cast<std::size_t>(layer.blend)];
    for (std::size_t i = 0; i < scene_format::pointer_modes.size(); ++i) {
        if (layer.pointer == scene_format::pointer_modes[i]) object["pointer"] = scene_format::pointer_words[i];
    }
    if (layer.pointer == PointerMode::track) object["pointer"] = each_written(layer.track);
    if (!layer.events.empty()) object["events"] = each_written(layer.events);
}

}  // namespace

Value to_value(const Scene& scene) {
    const Scene plain;
    Value document;
    document["version"] = scene.version();
    add_content(scene, document);
    add_text("audio", scene.audio, document);
    document["size"] = Value::Array{scene.size.width, scene.size.height};
    if (scene.fps != plain.fps) document["fps"] = written(scene.fps);
    if (scene.duration) document["duration"] = *scene.duration;
    if (scene.speed != plain.speed) document["speed"] = scene.speed;
    if (scene.mute) document["mute"] = true;
    if (scene.background.kind != plain.background.kind) document["background"] = written(scene.background);
    add_look(scene, plain.seed, document);
    if (!scene.set.empty()) document["set"] = scene.set;
    Value::Array layers;
    for (const SceneLayer& layer : scene.layers) {
        add_content(layer, layers.emplace_back());
        add_look(layer, usual_seed(scene, layers.size() - 1), layers.back());
    }
    if (!layers.empty()) document["layers"] = std::move(layers);
    return document;
}

}  // namespace wm
