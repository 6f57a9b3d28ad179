#include "player/scene_layers.hpp"

#include <algorithm>

#include "core/reading.hpp"

namespace wm {
namespace {

bool has_parameter(const SceneLayer& layer, std::string_view name) {
    return std::ranges::any_of(layer.effects(), [&](const std::string& effect) {
        const auto info = find_effect(effect);
        return info && has_param((*info)->params, name);
    });
}

bool takes(const LayerScene& layer, const InputEvent& what) {
    if (const auto* change = std::get_if<ParamChange>(&what)) return has_parameter(layer.scene, change->name);
    if (const auto* key = std::get_if<KeyPress>(&what); key != nullptr && key->action != next_action.name)
        return std::ranges::count((*find_effect(layer.scene.effect))->actions, key->action, &Action::name) > 0;
    return std::holds_alternative<Click>(what) || std::holds_alternative<Beat>(what) ||
           std::holds_alternative<AspectChange>(what);
}

// The time since a layer's start. Earlier times become zero.
double since(double start, double time) { return std::max(time - start, 0.0); }

// With no effect, the top level's parameters and curves can only be meant for its layers.
void take_defaults(const Scene& top, SceneLayer& layer) {
    if (layer.font.empty()) layer.font = top.font;
    for (const auto time : {&TitleTimes::in, &TitleTimes::hold, &TitleTimes::out}) {
        if (!(layer.title.*time)) layer.title.*time = top.title.*time;
    }
    if (layer.pointer == PointerMode::unset) {
        layer.pointer = top.pointer;
        layer.track = top.track;
        for (TrackPoint& point : layer.track) point.time = since(layer.at * top.speed, point.time + top.at * top.speed);
    }
    const auto is_open = [&](std::string_view name) {
        const auto is_it = [&](const auto& member) { return same_name(member.first, name); };
        return (top.effect.empty() ? has_parameter(layer, name) : find_common_param(name) != nullptr) &&
               std::ranges::none_of(layer.params, is_it) &&
               std::ranges::none_of(layer.curves, [&](const Curve& curve) { return same_name(curve.param, name); });
    };
    const auto open_among = [&](Value::Object members) {
        std::erase_if(members, [&](const auto& member) { return !is_open(member.first); });
        return members;
    };
    const Value::Object params = open_among(top.params);
    const Value::Object portrait = open_among(top.portrait);
    for (Curve curve : top.curves) {
        if (!top.effect.empty() || !is_open(curve.param)) continue;
        for (Keyframe& key : curve.keys) key.time -= curve.follows ? 0.0 : layer.at;
        layer.curves.push_back(std::move(curve));
    }
    layer.params.insert(layer.params.begin(), params.begin(), params.end());
    layer.portrait.insert(layer.portrait.begin(), portrait.begin(), portrait.end());
}

// Refuses a parameter of the top level that no layer has, unless the top level has an effect of its own.
Status check_defaults(const Scene& top, std::span<const LayerScene> layers) {
    Status known;
    const auto check_name = [&](std::string_view key, std::string_view name) {
        const auto has_it = [&](const LayerScene& layer) { return has_parameter(layer.scene, name); };
        if (known && top.effect.empty() && std::ranges::none_of(layers, has_it))
            known = find_param(key, (*find_effect(top.main_layer().effect))->params, name).error();
    };
    for (const auto& [name, value] : top.params) check_name("params", name);
    for (const auto& [name, value] : top.portrait) check_name("portrait", name);
    for (const Curve& curve : top.curves) check_name("animate", curve.param);
    return known;
}

void override_param(SceneLayer& layer, const ParamChange& change) {
    std::erase_if(layer.curves, [&](const Curve& curve) { return same_name(curve.param, change.name); });
    std::erase_if(layer.portrait, [&](const auto& member) { return same_name(member.first, change.name); });
    std::erase_if(layer.params, [&](const auto& member) { return same_name(member.first, change.name); });
    layer.params.emplace_back(change.name, change.value);
}

// The top level's `set` and its events reach the layers as a host's own would.
Status share_inputs(const Scene& top, std::span<LayerScene> layers) {
    std::vector<const LayerScene*> all;
    for (const LayerScene& layer : layers) all.push_back(&layer);
    for (const auto& [name, value] : top.set) {
        // A layer that empty fields have left blank can still be named.
        const auto is_blank = [&, &dotted = name](const SceneLayer& layer) {
            return layer.is_blank && dotted.starts_with(layer.name + ".");
        };
        if (std::ranges::any_of(top.layers, is_blank)) continue;
        const auto shares = share_out(ParamChange{name, value}, all);
        if (!shares) return shares.error();
        for (std::size_t index = 0; index < layers.size(); ++index) {
            if (const auto& share = (*shares)[index])
                override_param(layers[index].scene, std::get<ParamChange>(*share));
        }
    }
    for (const Event& event : top.events) {
        const auto shares = share_out(event.what, all);
        if (!shares) return shares.error();
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const TickIndex tick =
                event.tick + ticks_until(top.at * top.speed) - ticks_until(layers[index].scene.at * top.speed);
            if (const auto& share = (*shares)[index]; share && (tick >= 0 || changes_settings(event.what)))
                layers[index].scene.events.push_back({std::max<TickIndex>(tick, 0), *share});
        }
    }
    for (LayerScene& layer : layers) std::ranges::stable_sort(layer.scene.events, {}, &Event::tick);
    return {};
}

}  // namespace

Result<std::vector<LayerScene>> split_into_layers(const Scene& scene) {
    Scene shared;
    shared.audio = scene.audio;
    shared.size = scene.size;
    shared.fps = scene.fps;
    shared.duration = scene.duration;
    shared.speed = scene.speed;
    shared.mute = scene.mute;
    shared.background = scene.background;

    std::vector<LayerScene> layers;
    const SceneLayer* const main = &scene.main_layer();
    for (const SceneLayer* layer : scene.shown_layers()) {
        LayerScene& made =
            layers.emplace_back(LayerScene{shared, {.is_among_others = !scene.layers.empty()}, layer == main});
        static_cast<SceneLayer&>(made.scene) = *layer;
        if (layer == &scene) {
            made.scene.events.clear();
        } else {
            made.role.place = item_of("layers", layer - scene.layers.data());
            made.role.repeats_alone = layer->loop && !scene.loop;
            made.scene.loop = layer->loop || scene.loop;
        }
        if (const auto info = find_effect(layer->effect); !info)
            return layer == &scene ? info.error()
                                   : error_at(member_of(made.role.place, "effect"), info.error().message);
        if (layer != &scene) take_defaults(scene, made.scene);
    }
    Status done = check_defaults(scene, layers);
    if (done) done = share_inputs(scene, layers);
    if (!done) return done.error();
    return layers;
}

Result<std::vector<std::optional<InputEvent>>> share_out(const InputEvent& what,
                                                         std::span<const LayerScene* const> layers) {
    std::vector<std::optional<InputEvent>> shares(layers.size());
    const auto* change = std::get_if<ParamChange>(&what);
    if (const std::size_t dot = change != nullptr ? change->name.find('.') : std::string::npos;
        dot != std::string::npos) {
        const std::string name = change->name.substr(0, dot);
        std::vector<std::string_view> names;
        for (std::size_t index = 0; index < layers.size(); ++index) {
            const std::string& own = layers[index]->scene.name;
            if (own.empty()) continue;
            names.push_back(own);
            if (own == name) shares[index] = ParamChange{change->name.substr(dot + 1), change->value};
        }
        if (std::ranges::count(names, name) > 0) return shares;
        if (names.empty()) return error_at(in_quotes(change->name), R"(no layer has a "name")");
        return error_at(in_quotes(change->name), unknown_choice("layer", name, names));
    }

    const bool is_taken =
        layers.size() > 1 && std::ranges::any_of(layers, [&](const LayerScene* one) { return takes(*one, what); });
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (is_taken ? takes(*layers[index], what) : layers[index]->is_main) shares[index] = what;
    }
    return shares;
}

}  // namespace wm
