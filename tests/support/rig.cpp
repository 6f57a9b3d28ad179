#include "support/rig.hpp"

#include "platform/pango_typesetter.hpp"
#include "support/reader.hpp"

namespace wm {

Services services_on(Device& device) {
    static const std::unique_ptr<Typesetter> typesetter = make_pango_typesetter();
    return {device, is_gl(device) ? test_device(DeviceKind::cpu) : device, *typesetter};
}

Scene scene_of(std::string_view effect, std::vector<std::string> text, Value::Object params) {
    Scene scene;
    scene.effect = effect;
    scene.text = std::move(text);
    scene.size = landscape;
    scene.params = std::move(params);
    return scene;
}

Scene with_track(Scene scene, Track track) {
    scene.pointer = track.empty() ? PointerMode::none : PointerMode::track;
    scene.track = std::move(track);
    return scene;
}

Rig::Rig(Device& device, const Scene& scene, StageOptions options)
    : Rig(required(Stage::open(scene, services_on(device), std::move(options))), scene.size) {}

Rig Rig::poster(Device& device, const Scene& scene, int passage) {
    return {required(Stage::open_poster(scene, passage, services_on(device))), scene.size};
}

Rig& Rig::at(double seconds) {
    stage_->seek(seconds);
    return *this;
}

Picture Rig::frame() {
    Picture picture = Picture::blank(size_);
    stage_->draw(picture.pixels());
    return picture;
}

double Rig::reading(std::string_view name) {
    const Value readings = stage_->readings();
    const Value* found = readings.find(name);
    check(found != nullptr && found->as<double>() != nullptr, "the reading is a number");
    return *found->as<double>();
}

Workbench::Workbench(Device& device, const Scene& scene)
    : cast_(required(Cast::open(*required(find_effect(scene.effect)), scene, services_on(device),
                                {scene.text, scene.params, scene.size.aspect()}))) {
    effect().start();
}

void Workbench::run(double seconds, std::optional<Vec2> pointer) {
    for (TickIndex left = ticks_until(seconds); left > 0; --left) {
        tick(pointer ? std::optional(Stroke{*pointer, *pointer}) : std::nullopt);
    }
}

void Workbench::tick(std::optional<Stroke> pointer, std::span<const Happening> happenings) {
    effect().tick({now++, pointer, happenings});
    context().cpu.flush();
    context().device.flush();
}

std::vector<float> values_of(const Field& field) {
    std::vector<float> values(field.spec().value_count());
    field.read(values);
    return values;
}

double seconds_legible(Rig& rig, int passage, std::string_view text, double enough) {
    constexpr double looks_a_second = 5.0;
    const auto needed = static_cast<std::size_t>(std::ceil(enough * looks_a_second)) + 1;
    // Reading is slow, so frames wait until they could complete a run, and are read from the last back.
    std::vector<Picture> unread;
    std::size_t run = 0;
    std::size_t longest = 1;
    for (int look = static_cast<int>(rig->time() * looks_a_second); look <= rig->length() * looks_a_second; ++look) {
        if (*rig.at(look / looks_a_second)->readings().find("passage") != Value(passage)) {
            unread.clear();
            run = 0;
            continue;
        }
        unread.push_back(rig.frame());
        if (run + unread.size() < needed) continue;
        const auto miss =
            std::find_if(unread.rbegin(), unread.rend(), [&](const Picture& frame) { return !can_read(frame, text); });
        if (miss == unread.rend()) return static_cast<double>(needed - 1) / looks_a_second;
        run = static_cast<std::size_t>(miss - unread.rbegin());
        longest = std::max(longest, run);
        unread.clear();
    }
    return static_cast<double>(longest - 1) / looks_a_second;
}

}  // namespace wm
