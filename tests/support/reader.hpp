// Reads words from a picture with Tesseract, as a whole and then line by line. The picture is softened and scaled by
// the height of its letters, and should hold little else. The script of the text that is looked for chooses Tesseract's
// language. Where the text's shape is known, Rig::shows is stricter and quicker.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "core/picture.hpp"

namespace wm {

// Whether it finds the text's letters in a row, in either case. A failure says what was read.
testing::AssertionResult can_read(const Picture& picture, std::string_view text);

// Whether it finds no three of them in a row.
testing::AssertionResult shows_nothing_of(const Picture& picture, std::string_view text);

}  // namespace wm
