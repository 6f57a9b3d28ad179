// When each layer's passages come and go, for an editor to draw.
#include "player/scene_player_impl.hpp"

namespace wm {
namespace {

// Autoplay has no entrances or exits, so each of its passages is all hold.
Value::Array clips_of(const Schedule& schedule, double begins, double speed) {
    const std::vector<Chapter>& chapters = schedule.script.chapters;
    Value::Array clips;
    const auto add = [&](std::size_t passage, const Title& title) {
        clips.emplace_back(Value::Array{static_cast<int>(passage), begins + title.start / speed, title.in / speed,
                                        title.hold / speed, title.out / speed});
    };
    for (std::size_t index = 0; index < schedule.titles.size(); ++index) add(index, schedule.titles[index]);
    for (std::size_t index = 0; schedule.titles.empty() && index < chapters.size(); ++index) {
        const double end = index + 1 < chapters.size() ? chapters[index + 1].start : schedule.script.length;
        add(chapters[index].passage, {.start = chapters[index].start, .hold = end - chapters[index].start});
    }
    return clips;
}

}  // namespace

Value ScenePlayer::layer_times() const {
    Value::Array layers;
    for (PlayingLayer& playing : impl_->layers) {
        Layer& layer = playing.first_layer(impl_->services);
        layers.emplace_back(
            Value::Object{{"place", playing.timeline.layer->role.place},
                          {"is_timed", layer.context().is_timed},
                          {"clips", clips_of(layer.schedule(), playing.timeline.scene().at, impl_->speed)}});
    }
    return layers;
}

}  // namespace wm
