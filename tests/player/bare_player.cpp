#include "player/bare_player.hpp"

#include <algorithm>
#include <cmath>

namespace wm {
namespace {

bool has_only_finite_numbers(const Value& value) {
    if (const auto* number = value.as<double>()) return std::isfinite(*number);
    const auto* items = value.as<Value::Array>();
    return items == nullptr || std::ranges::all_of(*items, has_only_finite_numbers);
}

}  // namespace

BarePlayer::BarePlayer(const Scene& scene, Services services, const PlayerOptions& options, TickIndex lead)
    : timeline_(std::move(required(prepare_scene(scene, services, options)).front())), compositor_(layers_, timeline_) {
    timeline_.rewind(lead);
}

Picture BarePlayer::frame() {
    Picture picture = Picture::blank(timeline_.scene().size);
    Device& device = timeline_.layer->context().device;
    compositor_.draw(device.begin_frame(picture.pixels()), 0.0F);
    device.end_frame();
    return picture;
}

testing::AssertionResult BarePlayer::is_finite() {
    for (const auto& clip : timeline_.clips()) {
        const ClipState state = clip->save();
        for (int index = 0; const ClipState::SavedPart& part : state.parts) {
            if (!std::ranges::all_of(part.values, [](float value) { return std::isfinite(value); }))
                return testing::AssertionFailure() << "part " << index << " after " << timeline_.ticks() << " ticks";
            ++index;
        }
    }
    Value readings = Value::Object{};
    timeline_.read(readings);
    for (const auto& [name, value] : *readings.as<Value::Object>()) {
        if (!has_only_finite_numbers(value))
            return testing::AssertionFailure() << name << " after " << timeline_.ticks() << " ticks";
    }
    return testing::AssertionSuccess();
}

}  // namespace wm
