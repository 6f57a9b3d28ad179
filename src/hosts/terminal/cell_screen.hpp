// Takes a frame's text from the player, and prints it as real characters: its glyph grid, small words and labels.
#pragma once

#include "effects/toolkit/frame.hpp"
#include "effects/toolkit/text_screen.hpp"
#include "hosts/terminal/cell_picture.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

class CellScreen final : public TextScreen {
  public:
    explicit CellScreen(Typesetter& typesetter) : typesetter_(typesetter) {}

    // `aspect` is the canvas's.
    void arrange(const Display& display, float aspect);

    Size size() const override { return display_.cells; }
    float fineness() const override { return is_coarse ? 0.5F : 1.0F; }
    std::shared_ptr<const Shape> legible(const TextRequest& request, std::shared_ptr<const Shape> shape) override;
    bool prints(const Shape& shape) const override;
    void print(const Frame& frame) override;

    // These three refer to the last frame that was given to print().
    bool has_grid() const { return grid_.has_value(); }
    void print_grid(const CellPicture& picture, TerminalCells& cells);
    void print_text(const CellPicture& picture, TerminalCells& cells);
    // Lets go of the player's shapes and fields.
    void forget();

    bool has_cut_text() const { return has_cut_text_; }

    bool is_coarse = false;  // set it before a player opens

  private:
    struct Spot {
        int column = 0;
        int row = 0;
    };

    // How a letter's bar (see cell_shape.hpp) shows in the picture.
    struct Trace {
        Rgb bar;
        Rgb around;
        float contrast = 0.0F;  // in levels
    };

    std::optional<Spot> spot_of(const Cluster& cluster, Vec2 shift, const TerminalGlyph& glyph) const;
    bool words_collide() const;
    void print_inscription(const Inscription& inscription, TerminalCells& cells) const;
    void print_words(const Shape& shape, const CellPicture& picture, TerminalCells& cells);
    void print_label(const Label& label, const CellPicture& picture, TerminalCells& cells) const;

    Typesetter& typesetter_;
    Display display_;
    Vec2 cell_;  // in canvas units
    bool has_cut_text_ = false;

    std::optional<GlyphGrid> grid_;
    std::vector<Label> labels_;
    std::vector<std::shared_ptr<const Shape>> words_;

    std::vector<const TerminalGlyph*> glyph_set_;
    std::vector<float> picks_;
    std::vector<float> tints_;
    std::vector<float> ground_;
    std::vector<Trace> traces_;
};

// Puts a glyph in a cell if it fits on the screen. Any wide glyph that it overlaps is erased whole.
void put(TerminalCells& cells, int column, int row, const TerminalCell& cell);

}  // namespace wm::terminal
