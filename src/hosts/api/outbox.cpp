#include "hosts/api/outbox.hpp"

#include <algorithm>
#include <utility>

#include "hosts/common/mixer.hpp"

namespace wm::api {
namespace {

constexpr std::size_t most_events = 1024;

static_assert(WORDMATTER_SAMPLE_RATE == sample_rate);

}  // namespace

const wordmatter_value* LentValue::lend(Value value) {
    value_ = std::move(value);
    numbers_.clear();
    const auto* items = value_.as<Value::Array>();
    for (const Value& item : items != nullptr ? std::span(*items) : std::span<const Value>(&value_, 1)) {
        if (const auto* number = item.as<double>()) numbers_.push_back(*number);
        if (const auto* flag = item.as<bool>()) numbers_.push_back(*flag ? 1.0 : 0.0);
    }
    const auto* text = value_.as<std::string>();
    view_ = {numbers_.data(), numbers_.size(), text != nullptr ? text->c_str() : nullptr};
    return &view_;
}

void Outbox::post(const OutputEvent& event) {
    if (events_.size() == most_events) events_.pop_front();
    events_.push_back({event.name, event.detail, {}, event.time});
    if (event.sound) sounding_.push_back(event);
}

const wordmatter_event* Outbox::next_event() {
    if (events_.empty()) return nullptr;
    OutputEvent& oldest = events_.front();
    name_ = oldest.name;
    event_ = {name_.c_str(), oldest.time, detail_.lend(std::move(oldest.detail))};
    events_.pop_front();
    return &event_;
}

std::size_t Outbox::take_sound(std::span<float> samples, double until) {
    const auto waiting = static_cast<std::size_t>(std::max<std::int64_t>(samples_in(until) - taken_, 0));
    samples = samples.first(std::min(samples.size(), waiting));
    Mixer mixer;
    for (const OutputEvent& event : sounding_) mixer.add(event.sound, samples_in(event.time) - taken_);
    mixer.mix(samples);
    taken_ += std::ssize(samples);
    return samples.size();
}

void Outbox::drop_sound_before(double time) {
    taken_ = std::max(taken_, samples_in(time));
    std::erase_if(sounding_, [&](const OutputEvent& event) {
        return samples_in(event.time) + std::ssize(*event.sound) <= taken_;
    });
}

void Outbox::silence(double time) {
    sounding_.clear();
    taken_ = samples_in(time);
}

}  // namespace wm::api
