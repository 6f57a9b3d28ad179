// All the passages, as blocks across the glass.
#pragma once

#include "effects/toolkit/typesetting.hpp"

namespace wm::vapor {

// One block for each passage, all of one size.
Result<TextPtr> set_blocks(const Typesetting& setting);
// What the sizes of the breath and the drips are multiplied by: 1 for a few lines that fill the frame.
float scale_of(const Text& text);
std::optional<int> block_at(const Text& text, Vec2 place);

}  // namespace wm::vapor
