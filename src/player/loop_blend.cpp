#include "player/loop_blend.hpp"

namespace wm {
namespace {

constexpr TickIndex longest_blend = 30;
constexpr std::size_t most_values = std::size_t{8} << 20U;  // to keep; a larger state blends in fewer ticks

std::size_t values_in(Part* part) {
    const Field* field = part->field();
    return field != nullptr && *field ? field->spec().value_count() : 0;
}

}  // namespace

void LoopBlend::keep(const PartOwner& effect, TickIndex left, TickIndex lap) {
    if (left >= longest_blend || 2 * left > lap) return;
    std::size_t values = 0;
    for (Part* part : effect.parts) values += values_in(part);
    const auto index = static_cast<std::size_t>(left);
    if (index * values > most_values) return;
    kept_.resize(std::max(kept_.size(), index + 1));
    for (Part* part : effect.parts) {
        std::vector<float>& copy = kept_[index].emplace_back(values_in(part));
        if (!copy.empty()) part->field()->read(copy);
    }
}

void LoopBlend::blend(const PartOwner& effect, TickIndex left) {
    const auto index = static_cast<std::size_t>(left);
    if (index >= kept_.size()) return;
    // Each tick takes an equal part of what remains, and the last takes all of it.
    const float own_share = static_cast<float>(left) / static_cast<float>(left + 1);
    for (std::size_t number = 0; number < kept_[index].size(); ++number) {
        const std::vector<float>& earlier = kept_[index][number];
        if (earlier.empty() || values_in(effect.parts[number]) != earlier.size()) continue;
        Field& field = *effect.parts[number]->field();
        values_.resize(earlier.size());
        field.read(values_);
        for (std::size_t at = 0; at < earlier.size(); ++at) values_[at] = mix(earlier[at], values_[at], own_share);
        field.write(values_);
    }
}

}  // namespace wm
