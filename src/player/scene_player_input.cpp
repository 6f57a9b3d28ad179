// What a host sends to a player while it plays.
#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "player/scene_player_impl.hpp"

namespace wm {
namespace {

constexpr float widest_aspect = static_cast<float>(limits::largest_side) / limits::smallest_side;

Vec2 within_frame(Vec2 at) { return {std::clamp(at.x, 0.0F, 1.0F), std::clamp(at.y, 0.0F, 1.0F)}; }

}  // namespace

Status ScenePlayer::Impl::validate(const Settings& settings) {
    if (!validator) {
        auto opened = Layer::open(layer.info, scene, services, timeline.first_settings, options);
        if (!opened) return opened.error();
        validator = std::move(*opened);
    }
    validator->lettering.warnings.clear();
    return validator->adopt(settings);
}

void ScenePlayer::point(std::optional<Vec2> at) {
    impl_->timeline.router.point(at ? std::optional(within_frame(*at)) : at);
}

void ScenePlayer::click(Vec2 at) {
    if (impl_->timeline.router.takes_pointer()) impl_->timeline.router.queued.emplace_back(Click{within_frame(at)});
}

void ScenePlayer::set_touch(bool touch) { impl_->compositor.is_touched = touch; }

Status ScenePlayer::send(InputEvent what) {
    Impl& impl = *impl_;
    if (auto* text = std::get_if<TextChange>(&what)) {
        auto passages = clean_passages(std::move(text->passages));
        if (!passages) return passages.error();
        text->passages = passages->empty() ? effect().sample.passages : *passages;
    }
    if (auto* change = std::get_if<AspectChange>(&what)) {
        if (!(change->aspect > 0.0F)) return bad_input("aspect: give the canvas's width over its height");
        change->aspect = std::clamp(change->aspect, 1.0F / widest_aspect, widest_aspect);
    }
    if (!changes_settings(what)) {
        if (Status known = impl.layer.check(what); !known) return known;
        impl.timeline.interrupt(std::move(what));
        return {};
    }

    Settings settings = impl.timeline.first_settings;
    settings.apply(what);
    if (!std::holds_alternative<AspectChange>(what)) {
        if (Status tried = impl.validate(settings); !tried) return tried;
    }
    impl.timeline.first_settings = std::move(settings);
    impl.timeline.checkpoints.clear();
    impl.timeline.ticks() == 0 ? impl.rewind() : impl.timeline.interrupt(std::move(what));
    return {};
}

void ScenePlayer::show_changes() {
    Timeline& timeline = impl_->timeline;
    if (!timeline.recorder) return timeline.show_changes();
    if (!timeline.router.queued.empty()) seek(time() + tick_seconds / impl_->scene.speed);
}

void ScenePlayer::fit_screen(Size size) {
    Impl& impl = *impl_;
    if (size.aspect() != impl.timeline.first_settings.aspect) static_cast<void>(send(AspectChange{size.aspect()}));
    if (effect().for_screen == nullptr) return;

    const Value ours = std::exchange(impl.screen_params, {});
    const Value preset = impl.layer.preset();
    const Value current = impl.timeline.first_settings.params;
    for (const auto& [name, value] : effect().for_screen(size)) {
        const Value* set = current.find(name);
        const bool is_ours = set != nullptr && ours.find(name) != nullptr && *set == *ours.find(name);
        if (!is_ours && (set != nullptr || preset.find(name) != nullptr)) continue;
        const Value usual = std::ranges::find(effect().params, name, &Param::name)->spec.value.value();
        if (value != (is_ours ? *set : usual))
            check(static_cast<bool>(send(ParamChange{name, value})), "a screen's parameters are valid");
        impl.screen_params.emplace_back(name, value);
    }
}

void ScenePlayer::set_background(Background background, std::shared_ptr<const Picture> picture) {
    impl_->layer.set_background(std::move(background), std::move(picture));
    impl_->timeline.checkpoints.clear();  // a clip's area follows the background
}

void ScenePlayer::refresh_text() {
    Impl& impl = *impl_;
    if (const Status set = impl.layer.lay_out_again(); !set)
        return impl.layer.lettering.warnings.push_back(set.error().message);
    impl.timeline.checkpoints.clear();
    impl.compositor.forget_labels();
    impl.timeline.ticks() == 0 ? impl.rewind() : impl.timeline.step_in_place();
}

}  // namespace wm
