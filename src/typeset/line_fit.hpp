// Where lines break, so that the text is as large as its box allows. Lengths are ems.
#pragma once

#include <span>
#include <vector>

#include "core/shape.hpp"
#include "typeset/piece.hpp"

namespace wm::text {

// A line that has ink.
struct Row {
    std::size_t begin = 0;  // the range of its pieces
    std::size_t end = 0;
    // Its baseline's distance below the first row's, in units of the pitch (see pitch_of). If all lines have the usual
    // size, this is the line's index, counting blank lines.
    float depth = 0.0F;
    Rect ink;           // y is measured from its baseline; x is not meaningful
    float size = 1.0F;  // the size of its largest piece
};

// The pitch, which is the distance between baselines. If `line_height` is 1 or more, the pitch is increased until no
// two lines touch.
float pitch_of(std::span<const Row> rows, float line_height);

// The bounding box of all the rows' ink, with their left edges at x = 0 and the baseline of depth 0 at y = 0.
Rect ink_of(std::span<const Row> rows, float pitch);

// The largest em at which this ink fits the request's box, with its padding.
inline float em_to_fit(Rect ink, const TextRequest& request) {
    const Vec2 fits = request.box.extent() / ink.grown(request.padding).extent();
    return std::min(fits.x, fits.y);
}

std::vector<Row> break_lines(std::span<const Piece> pieces, const TextRequest& request);

}  // namespace wm::text
