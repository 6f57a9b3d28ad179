// Where the browser has put the letters of an inline element, so that the engine's lie exactly on the page's own.
#pragma once

#include <span>

#include "core/shape.hpp"
#include "core/value.hpp"
#include "typeset/piece.hpp"

namespace wm::web {

// Lengths are canvas units.
struct PageLayout {
    struct Passage {
        std::string text;
        std::vector<Vec2> origins;  // the left end of the baseline of each letter that has ink, in reading order

        bool operator==(const Passage&) const = default;
    };

    // Reads a layout from the page. A null value gives a layout with no passages.
    static PageLayout from(const Value& given);

    // Returns null if no passage has that text.
    const Passage* find(std::string_view text) const;
    // Does the job of text::place, with the page's positions.
    std::vector<std::size_t> place(Shape& shape, std::span<const text::Piece> pieces, float middle,
                                   const Passage& passage) const;

    bool operator==(const PageLayout&) const = default;

    float em = 0.0F;
    float tracking = 0.0F;  // ems
    std::vector<Passage> passages;
};

}  // namespace wm::web
