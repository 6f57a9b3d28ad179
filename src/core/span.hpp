// A run of text with a style of its own.
#pragma once

#include <optional>
#include <string>

#include "core/colour.hpp"

namespace wm {

// Whatever a span leaves unset is the same as in the rest of its passage.
struct Span {
    std::size_t bytes = 0;  // its length in the passage's text; it starts where the previous span ends
    std::string font{};
    std::optional<int> weight{};
    std::optional<bool> italic{};
    float size = 1.0F;  // as a multiple of the passage's font size
    std::optional<Colour> ink{};

    bool has_face_of(const Span& other) const {
        return font == other.font && weight == other.weight && italic == other.italic;
    }
    bool operator==(const Span&) const = default;
};

}  // namespace wm
