#include "player/recorder.hpp"

#include "core/limits.hpp"

namespace wm {

Recorder::Recorder(Scene scene, const Settings& settings, std::optional<Vec2> pointer) : scene_(std::move(scene)) {
    scene_.text = settings.passages;
    scene_.params = settings.params;
    scene_.portrait = settings.portrait;
    scene_.loop = false;
    scene_.pointer = PointerMode::track;
    scene_.track = {{0.0, pointer}};
    // A scene with any cue changes passage only on cues. This one stops a replay from moving on by itself.
    scene_.events = {{0, Cue{0}}};
    if (settings.aspect != scene_.size.aspect()) scene_.events.emplace_back().what = AspectChange{settings.aspect};
}

void Recorder::note(TickIndex tick, std::optional<Vec2> pointer, std::span<const InputEvent> inputs) {
    if (seconds_at(tick + 1) > limits::seconds) return;
    for (const InputEvent& what : inputs) scene_.events.push_back({tick, what});

    const TrackPoint last = scene_.track.back();
    if (pointer == last.at) return;
    if (pointer && last.at && last.time < seconds_at(tick)) scene_.track.push_back({seconds_at(tick), last.at});
    scene_.track.push_back({seconds_at(tick + 1), pointer});
}

Scene Recorder::scene(double duration) const {
    Scene scene = scene_;
    // The duration includes the frame that was showing.
    scene.duration = std::min(duration + scene.fps.time_of(1), limits::seconds);
    return scene;
}

void keep_title_times(Scene& take, std::span<const Title> titles, double length) {
    if (titles.empty() || take.captions) return;
    const double speed = take.speed;
    take.duration = std::max(*take.duration, length);
    for (std::size_t index = 0; index < std::min(titles.size(), take.text.size()); ++index) {
        const Title& title = titles[index];
        take.text[index].times = {title.start / speed, title.in / speed, title.hold / speed, title.out / speed};
    }
}

}  // namespace wm
