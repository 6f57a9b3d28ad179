// Where lines break, so that the text is as large as its box allows. Lengths are ems.
#pragma once

#include <span>
#include <vector>

#include "core/shape.hpp"
#include "typeset/piece.hpp"

namespace wm::text {

// A line that has ink.
struct Row {
    std::size_t begin = 0;  // its pieces
    std::size_t end = 0;
    int number = 0;  // counting blank lines too
    Rect ink;        // y is from its baseline; x means nothing
};

// The distance between baselines. From a line height of 1 up, it grows until no two lines touch.
float pitch_of(std::span<const Row> rows, float line_height);

// The ink of all the rows, with x from 0 and y from the baseline of line number 0.
Rect ink_of(std::span<const Row> rows, float pitch);

// The largest em at which this ink fits the box.
inline float em_to_fit(Rect ink, Rect box) { return std::min(box.width / ink.width, box.height / ink.height); }

std::vector<Row> break_lines(std::span<const Piece> pieces, const TextRequest& request);

}  // namespace wm::text
