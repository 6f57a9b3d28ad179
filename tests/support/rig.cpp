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
    int longest = 0;
    int run = -1;  // intervals between the looks that could read it
    for (int look = 0; look <= rig->length() * looks_a_second && longest < enough * looks_a_second; ++look) {
        const bool showing = *rig.at(look / looks_a_second)->readings().find("passage") == Value(passage);
        run = showing && can_read(rig.frame(), text) ? run + 1 : -1;
        longest = std::max(longest, run);
    }
    return longest / looks_a_second;
}

}  // namespace wm
