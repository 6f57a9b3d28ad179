#include "core/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits.hpp"

namespace wm {
namespace {

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
}

void scale(std::optional<double>& seconds, double factor) {
    if (seconds) *seconds *= factor;
}

void scale(SceneLayer& layer, double factor) {
    layer.at *= factor;
    layer.title = layer.title.scaled(factor);
    for (Passage& passage : layer.text) {
        passage.times = passage.times.scaled(factor);
        if (passage.count) scale(passage.count->duration, factor);
    }
    for (Curve& curve : layer.curves) {
        for (Keyframe& key : curve.keys) key.time *= curve.follows ? 1.0 : factor;
    }
}

}  // namespace

double FrameRate::time_of(std::int64_t frame) const {
    return static_cast<double>(frame) * static_cast<double>(seconds) / static_cast<double>(frames);
}

std::int64_t FrameRate::frames_in(double duration) const {
    const double count = duration * static_cast<double>(frames) / static_cast<double>(seconds);
    return std::max<std::int64_t>(1, std::llround(count));
}

bool SceneLayer::has_titles() const {
    return captions || title.any() || out_effect.any() || std::ranges::any_of(text, &Passage::is_timed);
}

std::vector<std::string> SceneLayer::effects() const {
    std::vector<std::string> names{effect};
    add_once(names, out_effect.effect);
    if (captions) add_once(names, captions->keyword_effect.effect);
    for (const Passage& passage : text) {
        add_once(names, passage.look.effect);
        add_once(names, passage.out_effect.effect);
    }
    return names;
}

std::vector<const SceneLayer*> Scene::shown_layers() const {
    std::vector<const SceneLayer*> shown;
    if (layers.empty() || !effect.empty()) shown.push_back(this);
    for (const SceneLayer& layer : layers) {
        if (!layer.is_blank) shown.push_back(&layer);
    }
    return shown;
}

const SceneLayer& Scene::main_layer() const {
    const std::vector<const SceneLayer*> shown = shown_layers();
    const auto found = std::ranges::find_if(
        shown, [](const SceneLayer* layer) { return !layer->text.empty() || !layer->image.empty(); });
    if (found != shown.end()) return **found;
    const auto spoken =
        std::ranges::find_if(shown, [](const SceneLayer* layer) { return layer->captions.has_value(); });
    return spoken != shown.end() ? **spoken : *shown.front();
}

std::vector<std::string> Scene::logo_files() const {
    std::vector<std::string> files;
    for (const SceneLayer* layer : shown_layers()) {
        add_once(files, layer->image);
        // Past the limit there is no need to count on.
        for (const Passage& passage : layer->text) {
            if (files.size() <= limits::logos) add_once(files, passage.image);
        }
    }
    return files;
}

std::vector<std::string> Scene::caption_files() const {
    std::vector<std::string> files;
    for (const SceneLayer* layer : shown_layers()) {
        if (layer->captions) add_once(files, layer->captions->file);
    }
    return files;
}

int Scene::version() const {
    const auto are_plain = [](std::span<const Passage> passages) {
        return std::ranges::all_of(passages, [](const Passage& one) { return one == Passage(one.text, one.times); });
    };
    const auto is_plain = [&](const Event& event) {
        const auto* change = std::get_if<TextChange>(&event.what);
        return change == nullptr || are_plain(change->passages);
    };
    const bool has_more = !layers.empty() || !set.empty() || !name.empty() || tagline || at != 0.0 ||
                          !portrait.empty() || !curves.empty() || out_effect.any() || blend != LayerBlend::normal ||
                          captions || background.kind == Background::Kind::footage;
    return !has_more && are_plain(text) && std::ranges::all_of(events, is_plain) ? 1 : 2;
}

void Scene::override_param(const std::string& param, Value value) {
    const bool is_only_place = layers.empty() && curves.empty() && portrait.empty() && set.empty() && name.empty();
    Value::Object& members = is_only_place ? params : set;
    std::erase_if(members, [&](const auto& member) { return same_name(member.first, param); });
    members.emplace_back(param, std::move(value));
}

Scene at_unit_speed(Scene scene) {
    const double speed = std::exchange(scene.speed, 1.0);
    scale(scene.duration, speed);
    scale(scene, speed);
    for (SceneLayer& layer : scene.layers) scale(layer, speed);
    return scene;
}

}  // namespace wm
