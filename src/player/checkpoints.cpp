#include "player/checkpoints.hpp"

#include <algorithm>

namespace wm {

void Checkpoints::offer(TickIndex tick, const Layer& layer, const RouterState& router,
                        std::span<const std::unique_ptr<Clip>> clips) {
    if (tick % step_ != 0 || clips.empty() || (before(tick) != nullptr && before(tick)->tick == tick)) return;
    std::size_t bytes = sizeof(Checkpoint);
    for (const auto& clip : clips) {
        for (Part* part : clip->effect().parts) {
            const Field* field = part->field();
            bytes +=
                part->bytes().size() + (field != nullptr && *field ? field->spec().value_count() * sizeof(float) : 0);
        }
    }
    if (bytes > memory_) return;
    while (used_ + bytes > memory_ && tick % step_ == 0) {
        step_ *= 2;
        std::erase_if(saved_, [&](const Checkpoint& checkpoint) {
            used_ -= checkpoint.tick % step_ != 0 ? checkpoint.bytes : 0;
            return checkpoint.tick % step_ != 0;
        });
    }
    if (tick % step_ != 0) return;

    Checkpoint made{.tick = tick, .settings = layer.settings(), .router = router, .bytes = bytes};
    for (const auto& clip : clips) made.clips.push_back(clip->save());
    used_ += bytes;
    saved_.insert(std::ranges::upper_bound(saved_, tick, {}, &Checkpoint::tick), std::move(made));
}

const Checkpoint* Checkpoints::before(TickIndex tick) const {
    const auto after = std::ranges::upper_bound(saved_, tick, {}, &Checkpoint::tick);
    return after == saved_.begin() ? nullptr : &*(after - 1);
}

}  // namespace wm
