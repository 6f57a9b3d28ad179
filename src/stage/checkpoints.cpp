#include "stage/checkpoints.hpp"

#include <algorithm>

namespace wm {
namespace {

std::size_t bytes_of(const State& state) {
    std::size_t bytes = state.bytes.size();
    for (const Field* field : state.fields) bytes += *field ? field->spec().value_count() * sizeof(float) : 0;
    return bytes;
}

std::size_t bytes_of(const std::vector<Checkpoint>& checkpoints) {
    std::size_t bytes = 0;
    for (const Checkpoint& checkpoint : checkpoints) {
        bytes += checkpoint.plain.size();
        for (const auto& field : checkpoint.fields) bytes += field.values.size() * sizeof(float);
    }
    return bytes;
}

Checkpoint::SavedField saved(const Field& field) {
    if (!field) return {};
    Checkpoint::SavedField copy{&field.device(), field.spec(), std::vector<float>(field.spec().value_count())};
    field.read(copy.values);
    return copy;
}

}  // namespace

void Checkpoint::restore(Cast& cast) const {
    check(static_cast<bool>(cast.adopt(settings)), "settings that worked before work again");
    const State state = cast.effect().state();
    std::ranges::copy(plain, state.bytes.begin());
    for (std::size_t index = 0; index < fields.size(); ++index) {
        Field& field = *state.fields.at(index);
        if (fields[index].device == nullptr) {
            field = Field();
        } else {
            field.fit(*fields[index].device, fields[index].spec);
            field.write(fields[index].values);
        }
    }
}

void Checkpoints::offer(TickIndex tick, Cast& cast, const Direction& direction) {
    if (memory_ == 0 || tick % step_ != 0 || (!saved_.empty() && saved_.back().tick >= tick)) return;
    const State state = cast.effect().state();
    if (bytes_of(state) > memory_) return;
    while (bytes_of(saved_) + bytes_of(state) > memory_) {
        step_ *= 2;
        std::erase_if(saved_, [&](const Checkpoint& checkpoint) { return checkpoint.tick % step_ != 0; });
    }
    if (tick % step_ != 0) return;

    saved_.push_back({tick, cast.settings(), direction, {state.bytes.begin(), state.bytes.end()}, {}});
    for (const Field* field : state.fields) saved_.back().fields.push_back(saved(*field));
}

const Checkpoint* Checkpoints::before(TickIndex tick) const {
    const auto after = std::ranges::upper_bound(saved_, tick, {}, &Checkpoint::tick);
    return after == saved_.begin() ? nullptr : &*(after - 1);
}

void Checkpoints::clear() {
    saved_.clear();
    step_ = first_step;
}

}  // namespace wm
