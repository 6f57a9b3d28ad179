// What a host sends to a player while it plays.
#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "player/scene_player_impl.hpp"

namespace wm {
namespace {

constexpr float widest_aspect = static_cast<float>(limits::largest_side) / limits::smallest_side;

Vec2 within_frame(Vec2 at) { return {std::clamp(at.x, 0.0F, 1.0F), std::clamp(at.y, 0.0F, 1.0F)}; }

Status tidy(InputEvent& what, const EffectInfo& effect) {
    if (auto* text = std::get_if<TextChange>(&what)) {
        if (Status cleaned = store(clean_passages(std::move(text->passages)), text->passages); !cleaned) return cleaned;
        if (text->passages.empty()) text->passages.assign(effect.sample.passages.begin(), effect.sample.passages.end());
    }
    if (auto* change = std::get_if<AspectChange>(&what)) {
        if (!(change->aspect > 0.0F)) return bad_input("aspect: give the canvas's width over its height");
        change->aspect = std::clamp(change->aspect, 1.0F / widest_aspect, widest_aspect);
    }
    return {};
}

Status check_for(PlayingLayer& layer, const InputEvent& what, Services services) {
    if (!changes_settings(what)) return layer.timeline.layer->check(what);
    if (std::holds_alternative<AspectChange>(what)) return {};
    Settings settings = layer.timeline.first_settings;
    settings.apply(what);
    return layer.validate(settings, services);
}

// Gives the layer those of its effect's parameters for a screen that the user has not set. Says whether any changed.
bool suit_screen(PlayingLayer& layer, Size size) {
    const EffectInfo& effect = layer.timeline.layer->info;
    if (effect.for_screen == nullptr) return false;
    const Value ours = std::exchange(layer.screen_params, {});
    const Preset* const chosen = layer.timeline.layer->setup()->preset;
    const Value preset = chosen != nullptr ? chosen->params() : Value::Object();
    const Value current = layer.timeline.first_settings.params;
    bool has_changed = false;
    for (const auto& [name, value] : effect.for_screen(size)) {
        const Value* set = current.find(name);
        const bool is_ours = set != nullptr && ours.find(name) != nullptr && *set == *ours.find(name);
        if (!is_ours && (set != nullptr || preset.find(name) != nullptr)) continue;
        const Value usual = std::ranges::find(effect.params, name, &Param::name)->spec.value.value();
        if (value != (is_ours ? *set : usual)) {
            layer.take(ParamChange{name, value});
            has_changed = true;
        }
        layer.screen_params.emplace_back(name, value);
    }
    return has_changed;
}

}  // namespace

Status PlayingLayer::validate(const Settings& settings, Services services) {
    const Layer& layer = *timeline.layer;
    if (!validator) {
        Status opened = store(Layer::open(layer.info, timeline.scene(), services, timeline.first_settings,
                                          timeline.options(), layer.role),
                              validator);
        if (!opened) return opened;
    }
    validator->lettering.warnings.clear();
    return validator->adopt(settings);
}

void PlayingLayer::take(InputEvent what) {
    if (changes_settings(what)) {
        timeline.first_settings.apply(what);
        timeline.checkpoints.clear();
        if (timeline.ticks() == 0) return;
    } else if (!timeline.has_begun(0.0F)) {
        return;
    }
    timeline.interrupt(std::move(what));
}

void ScenePlayer::point(std::optional<Vec2> at) {
    for (std::size_t index = 0; index < impl_->layers.size(); ++index) {
        const LayerPainter& painter = impl_->compositor.painter(index);
        impl_->layers[index].timeline.router.point(at ? std::optional(within_frame(painter.within_layer(*at))) : at);
    }
}

void ScenePlayer::click(Vec2 at) {
    for (std::size_t index = 0; index < impl_->layers.size(); ++index) {
        Timeline& timeline = impl_->layers[index].timeline;
        if (timeline.router.takes_pointer() && timeline.has_begun(0.0F))
            timeline.router.queued.emplace_back(Click{within_frame(impl_->compositor.painter(index).within_layer(at))});
    }
}

void ScenePlayer::set_touch(bool touch) { impl_->compositor.is_touched = touch; }

Status ScenePlayer::send(InputEvent what) {
    Impl& impl = *impl_;
    if (Status tidied = tidy(what, effect()); !tidied) return tidied;
    std::vector<const LayerScene*> sources;
    for (const PlayingLayer& layer : impl.layers) sources.push_back(&layer.timeline.source());
    auto shares = share_out(what, sources);
    if (!shares) return shares.error();
    for (std::size_t index = 0; index < shares->size(); ++index) {
        const std::optional<InputEvent>& share = (*shares)[index];
        if (Status known = share ? check_for(impl.layers[index], *share, impl.services) : Status(); !known)
            return known;
    }
    for (std::size_t index = 0; index < shares->size(); ++index) {
        if (std::optional<InputEvent>& share = (*shares)[index]) impl.layers[index].take(std::move(*share));
    }
    if (changes_settings(what) && impl.main.timeline.ticks() == 0) impl.rewind();
    return {};
}

void ScenePlayer::show_changes() {
    const auto is_waiting = [](const PlayingLayer& layer) { return !layer.timeline.router.queued.empty(); };
    if (!impl_->options.record) {
        for (PlayingLayer& layer : impl_->layers) layer.timeline.show_changes();
    } else if (std::ranges::any_of(impl_->layers, is_waiting)) {
        seek(time() + tick_seconds / impl_->speed);
    }
}

void ScenePlayer::fit_screen(Size size) {
    Impl& impl = *impl_;
    if (size.aspect() != impl.main.timeline.first_settings.aspect) static_cast<void>(send(AspectChange{size.aspect()}));
    bool has_changed = false;
    for (PlayingLayer& layer : impl.layers) has_changed = suit_screen(layer, size) || has_changed;
    if (has_changed && impl.main.timeline.ticks() == 0) impl.rewind();
}

void ScenePlayer::set_background(const Background& background, const std::shared_ptr<const Picture>& picture) {
    for (PlayingLayer& layer : impl_->layers) {
        layer.timeline.layer->set_background(background, picture);
        layer.timeline.checkpoints.clear();  // a clip's area follows the background
    }
}

void ScenePlayer::refresh_text() {
    Impl& impl = *impl_;
    impl.compositor.forget_labels();
    for (PlayingLayer& playing_layer : impl.layers) {
        Timeline& timeline = playing_layer.timeline;
        if (const Status set = timeline.layer->lay_out_again(); !set)
            timeline.layer->lettering.warnings.push_back(set.error().message);
        timeline.checkpoints.clear();
        if (timeline.ticks() > 0) timeline.step_in_place();
    }
    if (impl.main.timeline.ticks() == 0) impl.rewind();
}

}  // namespace wm
