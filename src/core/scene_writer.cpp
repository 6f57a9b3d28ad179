// Writes a scene as the document that gives it back, leaving defaults out.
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

Value written(const std::vector<std::string>& passages, const std::vector<TitleTimes>& times) {
    Value::Array list(passages.begin(), passages.end());
    for (std::size_t i = 0; i < std::min(list.size(), times.size()); ++i) {
        if (!times[i].any()) continue;
        list[i] = Value::Object{{"text", passages[i]}};
        add_times(times[i], list[i]);
    }
    return list;
}

Value written(FrameRate fps) {
    if (fps.seconds == 1) return static_cast<double>(fps.frames);
    return std::to_string(fps.frames) + "/" + std::to_string(fps.seconds);
}

Value written(const Background& background) {
    if (background.kind == Background::Kind::colour) return format_colour(background.colour);
    if (background.kind == Background::Kind::picture) return background.file;
    return "transparent";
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
Member member(const TextChange& what) { return {"text", written(what.passages, {})}; }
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

}  // namespace

Value to_value(const Scene& scene) {
    const Scene plain;
    Value document;
    document["version"] = scene_version;
    document["effect"] = scene.effect;
    if (!scene.text.empty()) document["text"] = written(scene.text, scene.passage_times);
    if (!scene.image.empty()) document["image"] = scene.image;
    if (!scene.audio.empty()) document["audio"] = scene.audio;
    add_times(scene.title, document);
    if (scene.loop) document["loop"] = true;
    document["size"] = Value::Array{scene.size.width, scene.size.height};
    if (scene.fps != plain.fps) document["fps"] = written(scene.fps);
    if (scene.duration) document["duration"] = *scene.duration;
    if (scene.speed != plain.speed) document["speed"] = scene.speed;
    if (scene.seed != plain.seed) document["seed"] = static_cast<double>(scene.seed);
    if (scene.mute) document["mute"] = true;
    if (!scene.font.empty()) document["font"] = scene.font;
    if (!scene.preset.empty()) document["preset"] = scene.preset;
    if (!scene.params.empty()) document["params"] = scene.params;
    if (scene.background.kind != plain.background.kind) document["background"] = written(scene.background);
    for (std::size_t i = 0; i < scene_format::pointer_modes.size(); ++i) {
        if (scene.pointer == scene_format::pointer_modes[i]) document["pointer"] = scene_format::pointer_words[i];
    }
    if (scene.pointer == PointerMode::track) document["pointer"] = each_written(scene.track);
    if (!scene.events.empty()) document["events"] = each_written(scene.events);
    return document;
}

}  // namespace wm
