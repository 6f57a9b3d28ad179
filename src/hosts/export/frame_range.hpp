// A part of a render's frames, or of a batch's rows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/error.hpp"

namespace wm {

struct FrameRange {
    std::int64_t first = 0;
    std::optional<std::int64_t> end;  // one past the last; none for all the rest
};

// One of `count` consecutive parts of a range, whose lengths differ by one at most.
struct Shard {
    std::int64_t number = 1;  // from 1
    std::int64_t count = 1;

    std::int64_t first_of(std::int64_t total) const { return total * (number - 1) / count; }
    std::int64_t end_of(std::int64_t total) const { return total * number / count; }
};

// Reads "A:B", where either end may be left out.
Result<FrameRange> read_frames(const std::string& text);
// Reads "I/N".
Result<Shard> read_shard(const std::string& text);

}  // namespace wm
