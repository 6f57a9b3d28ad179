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
    float depth = 0.0F;  // of its baseline, in pitches; among lines of the usual size, its number, counting blank ones
    Rect ink;            // y is from its baseline; x means nothing
    float size = 1.0F;   // of its largest piece
};

// The distance between baselines. From a line height of 1 up, it grows until no two lines touch.
float pitch_of(std::span<const Row> rows, float line_height);

// The ink of all the rows, with x from 0 and y from a depth of 0.
Rect ink_of(std::span<const Row> rows, float pitch);

// The largest em at which this ink fits the request's box, with its padding.
inline float em_to_fit(Rect ink, const TextRequest& request) {
    const Vec2 fits = request.box.extent() / ink.grown(request.padding).extent();
    return std::min(fits.x, fits.y);
}

std::vector<Row> break_lines(std::span<const Piece> pieces, const TextRequest& request);

}  // namespace wm::text
