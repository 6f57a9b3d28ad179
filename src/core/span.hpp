// A run of text with a style of its own.
#pragma once

#include <optional>
#include <string>

#include "core/colour.hpp"

namespace wm {

// Whatever a span leaves unset is the same as in the rest of its passage.
struct Span {
    std::size_t bytes = 0;  // of the passage's text, after those of the spans before it
    std::string font{};
    std::optional<int> weight{};
    std::optional<bool> italic{};
    float size = 1.0F;  // times the passage's
    std::optional<Colour> ink{};

    bool has_face_of(const Span& other) const {
        return font == other.font && weight == other.weight && italic == other.italic;
    }
    bool operator==(const Span&) const = default;
};

}  // namespace wm
