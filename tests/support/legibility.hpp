// Whether a frame shows a text, judged by comparing the frame's lightness with the text's own mask, letter by letter.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "core/picture.hpp"
#include "core/shape.hpp"

namespace wm {

std::string without_spaces(std::string_view text);

// Whether every letter of `part` is there, in its own shape and with enough contrast, all lighter or all darker than
// the ground. The text may have been moved, or made taller, as a whole. A failure names the worst letter.
testing::AssertionResult shows_letters(const Picture& frame, const Shape& shape, std::string_view part);

}  // namespace wm
