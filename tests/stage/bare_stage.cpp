#include "stage/bare_stage.hpp"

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

BareStage::BareStage(Scene scene, Services services, StageOptions options, TickIndex lead)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      runner_(scene_, options_, required(open_scene(scene_, services, options_))),
      painter_(scene_.background, options_.background) {
    runner_.rewind(lead);
}

Picture BareStage::frame() {
    Picture picture = Picture::blank(scene_.size);
    Device& device = runner_.cast->context().device;
    painter_.draw(device.begin_frame(picture.pixels()), *runner_.cast, runner_.clock(), 0.0F);
    device.end_frame();
    return picture;
}

testing::AssertionResult BareStage::is_finite() {
    Effect& effect = runner_.cast->effect();
    const std::vector<Field*> fields = effect.state().fields;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const auto is_finite = [](float value) { return std::isfinite(value); };
        if (*fields[index] && !std::ranges::all_of(values_of(*fields[index]), is_finite))
            return testing::AssertionFailure() << "field " << index << " after " << runner_.ticks() << " ticks";
    }
    Value readings = Value::Object{};
    effect.read(readings, runner_.cast->context().canvas() * 0.5F);
    for (const auto& [name, value] : *readings.as<Value::Object>()) {
        if (!has_only_finite_numbers(value))
            return testing::AssertionFailure() << name << " after " << runner_.ticks() << " ticks";
    }
    return testing::AssertionSuccess();
}

}  // namespace wm
