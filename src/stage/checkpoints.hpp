// Saved states, so that seeking need not play from the start.
#pragma once

#include <cstddef>
#include <vector>

#include "stage/cast.hpp"
#include "stage/director.hpp"

namespace wm {

struct Checkpoint {
    struct SavedField {
        Device* device = nullptr;  // none where the field was not yet made
        FieldSpec spec{};
        std::vector<float> values{};
    };

    TickIndex tick = 0;  // the next to run
    Settings settings;
    Direction direction;
    std::vector<std::byte> plain;
    std::vector<SavedField> fields;

    void restore(Cast& cast) const;
};

// They lie at even steps. When they outgrow their memory, every other one goes and the step doubles.
class Checkpoints {
  public:
    explicit Checkpoints(std::size_t memory) : memory_(memory) {}

    // Saves the state if one is due at this tick.
    void offer(TickIndex tick, Cast& cast, const Direction& direction);
    // The last at or before this tick.
    const Checkpoint* before(TickIndex tick) const;
    void clear();

  private:
    static constexpr TickIndex first_step = 30;

    std::size_t memory_;
    TickIndex step_ = first_step;
    std::vector<Checkpoint> saved_;  // in order of tick
};

}  // namespace wm
