// Draws labels from an atlas, on whole pixels.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "effects/toolkit/atlas.hpp"
#include "effects/toolkit/frame.hpp"
#include "effects/toolkit/typesetting.hpp"

namespace wm {

inline constexpr const char* label_font = "Manrope";
inline constexpr int label_weight = 500;

class LabelPainter {
  public:
    void draw(Frame& frame, Lettering& lettering);

  private:
    // One image in the atlas: a whole label of words, or a single character of a label of figures.
    struct Piece {
        std::string text;
        Label::Face face;
        Align align;
        float em;
        float width;

        CellRange place{};  // in the atlas
        Vec2 offset{};      // a figure's corner, in pixels from the start of its baseline
    };

    struct Stamp {
        CellRange place;
        Vec2 corner;
        Colour colour;
    };

    void make_legible(Frame& frame, const Label& label, std::span<Stamp> stamps);
    const Piece& piece_for(std::string_view text, const Label& label, Lettering& lettering);
    void stamp_words(const Label& label, Lettering& lettering);
    void stamp_figures(const Label& label, Lettering& lettering);

    Size size_;
    Atlas atlas_;
    std::vector<Piece> pieces_;
    std::vector<Stamp> stamps_;
};

}  // namespace wm
