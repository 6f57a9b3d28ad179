#include "stage/seam.hpp"

namespace wm {
namespace {

constexpr TickIndex longest_blend = 30;
constexpr std::size_t most_values = std::size_t{8} << 20U;  // to keep; a larger state blends in fewer ticks

}  // namespace

void Seam::keep(Effect& effect, TickIndex left, TickIndex lap) {
    if (left >= longest_blend || 2 * left > lap) return;
    const State state = effect.state();
    std::size_t values = 0;
    for (const Field* field : state.fields) values += *field ? field->spec().value_count() : 0;
    const auto index = static_cast<std::size_t>(left);
    if (index * values > most_values) return;

    kept_.resize(std::max(kept_.size(), index + 1));
    for (const Field* field : state.fields) {
        std::vector<float>& copy = kept_[index].emplace_back(*field ? field->spec().value_count() : 0);
        if (*field) field->read(copy);
    }
}

void Seam::blend(Effect& effect, TickIndex left) {
    const auto index = static_cast<std::size_t>(left);
    if (index >= kept_.size()) return;
    // Each tick takes an equal part of what remains, and the last takes all of it.
    const float own_share = static_cast<float>(left) / static_cast<float>(left + 1);
    const State state = effect.state();
    for (std::size_t number = 0; number < kept_[index].size(); ++number) {
        Field& field = *state.fields[number];
        const std::vector<float>& earlier = kept_[index][number];
        if (!field || field.spec().value_count() != earlier.size()) continue;
        values_.resize(earlier.size());
        field.read(values_);
        for (std::size_t at = 0; at < earlier.size(); ++at) values_[at] = mix(earlier[at], values_[at], own_share);
        field.write(values_);
    }
}

}  // namespace wm
