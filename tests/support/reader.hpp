// Reads words from a picture with Tesseract. It is shown the picture softened and thresholded in a few ways, as it
// cannot read dots or uneven glow. The script of the text that is looked for chooses Tesseract's language.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "core/picture.hpp"

namespace wm {

// Whether any attempt finds the text's letters in a row, in either case. A failure says what was read.
testing::AssertionResult can_read(const Picture& picture, std::string_view text);

// Whether no attempt finds any three of them in a row.
testing::AssertionResult shows_nothing_of(const Picture& picture, std::string_view text);

}  // namespace wm
