// What a host sends to a stage while it plays.
#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "stage/parts.hpp"

namespace wm {
namespace {

constexpr float widest_aspect = static_cast<float>(limits::largest_side) / limits::smallest_side;

Vec2 within_frame(Vec2 at) { return {std::clamp(at.x, 0.0F, 1.0F), std::clamp(at.y, 0.0F, 1.0F)}; }

}  // namespace

Status Stage::Parts::try_out(const Settings& settings) {
    if (!understudy) {
        auto opened = Cast::open(cast.info(), scene, services, runner.first_settings, options);
        if (!opened) return opened.error();
        understudy = std::move(*opened);
    }
    understudy->context().warnings.clear();
    if (const auto tried = understudy->adopt(settings); !tried) return tried.error();
    return {};
}

void Stage::point(std::optional<Vec2> at) { parts_->runner.director.point(at ? std::optional(within_frame(*at)) : at); }

void Stage::click(Vec2 at) {
    if (parts_->runner.director.takes_pointer()) parts_->runner.director.queue(Click{within_frame(at)});
}

void Stage::set_touch(bool touch) { parts_->cast.context().touch = touch; }

Status Stage::send(Happening what) {
    Parts& parts = *parts_;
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
        if (Status known = parts.cast.check(what); !known) return known;
        parts.runner.interrupt(std::move(what));
        return {};
    }

    Settings settings = parts.runner.first_settings;
    settings.apply(what);
    if (!std::holds_alternative<AspectChange>(what)) {
        if (Status tried = parts.try_out(settings); !tried) return tried;
    }
    parts.runner.first_settings = std::move(settings);
    parts.runner.checkpoints.clear();
    parts.runner.ticks() == 0 ? parts.rewind() : parts.runner.interrupt(std::move(what));
    return {};
}

void Stage::fit_screen(Size size) {
    Parts& parts = *parts_;
    if (size.aspect() != parts.runner.first_settings.aspect) static_cast<void>(send(AspectChange{size.aspect()}));
    if (effect().for_screen == nullptr) return;

    const Value ours = std::exchange(parts.screen_params, {});
    const Value preset = parts.cast.preset();
    const Value current = parts.runner.first_settings.params;
    for (const auto& [name, value] : effect().for_screen(size)) {
        const Value* set = current.find(name);
        const bool is_ours = set != nullptr && ours.find(name) != nullptr && *set == *ours.find(name);
        if (!is_ours && (set != nullptr || preset.find(name) != nullptr)) continue;
        const Value usual = std::ranges::find(effect().params, name, &Param::name)->spec.value.value();
        if (value != (is_ours ? *set : usual))
            check(static_cast<bool>(send(ParamChange{name, value})), "a screen's parameters are valid");
        parts.screen_params.emplace_back(name, value);
    }
}

void Stage::set_background(Background background, std::shared_ptr<const Picture> picture) {
    parts_->cast.set_background(background, picture);
    parts_->painter.set_background(std::move(background), std::move(picture));
}

void Stage::refresh_text() {
    Parts& parts = *parts_;
    if (const Status set = parts.cast.lay_out_again(); !set)
        return parts.cast.context().warnings.push_back(set.error().message);
    parts.runner.checkpoints.clear();
    parts.painter.forget_labels();
    parts.runner.ticks() == 0 ? parts.rewind() : parts.cast.effect().adapt();
}

}  // namespace wm
