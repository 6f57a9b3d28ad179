// The parameters of a layer that has captions. The player carries them out, so no effect reads them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/colour.hpp"

namespace wm {

struct CaptionParams {
    enum class Highlight : std::uint8_t { colour, wipe, pill, none };
    static constexpr std::array<std::string_view, 4> highlight_names{"colour", "wipe", "pill", "none"};

    std::optional<int> page_words;
    int page_lines{};
    bool capitals{};
    Highlight highlight{};
    float upcoming_opacity{};
    std::optional<Colour> past_colour;
    Colour keyword_colour;
    float word_pop{};
    float word_strength{};
    float word_fill{};
};

}  // namespace wm
