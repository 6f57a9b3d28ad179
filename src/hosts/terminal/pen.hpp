// The terminal's cursor and colours during one frame, and the shortest sequences that change them.
#pragma once

#include <optional>
#include <string_view>

#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// How much more a wrong colour shows in a blank cell than in one with a glyph to hide it.
inline constexpr int blank_weight = 3;

class Pen {
  public:
    // The pen appends to `out`. It assumes that the terminal starts with its default colours.
    Pen(const Display& display, std::string& out)
        : out_(out),
          colours_(display.colours),
          is_inline_(display.is_inline),
          ground_(display.ground),
          paper_(ground_) {}

    void move_to(int column, int row);
    // How many cells the cursor is to the left of this cell. There is no result unless the cursor is known to be on
    // that row, at or before it.
    std::optional<int> gap_to(int column, int row) const {
        return row == row_ && column_ >= 0 && column_ <= column ? std::optional(column - column_) : std::nullopt;
    }

    // Whether the pen's current colour is within `tolerance` of the cell's. The distance is weighted by how much of the
    // cell that colour fills.
    bool has_ink_for(const TerminalCell& cell, int tolerance) const {
        const int cover = cell.glyph->weight();
        return cover == 0 || (ink_ && bold_ == cell.bold && distance(*ink_, cell.ink) * cover <= 32 * tolerance);
    }
    bool has_paper_for(const TerminalCell& cell, int tolerance) const {
        const int weight = cell.glyph->cover == 0 ? 32 * blank_weight : 32 - cell.glyph->weight();
        return paper_.is_ground == cell.paper.is_ground && distance(paper_, cell.paper) * weight <= 32 * tolerance;
    }

    // Prints a cell at the cursor, and returns it with the colours that were really used.
    TerminalCell print(TerminalCell cell, int tolerance);
    // Sends bytes after which the cursor's position is unknown.
    void emit(std::string_view bytes);
    // Restores the terminal's default colours.
    void lift();

  private:
    void change_colours(const TerminalCell& cell, bool new_ink, bool new_paper, int tolerance);
    void move_by(int count, char direction);

    std::string& out_;
    Colours colours_;
    bool is_inline_;
    Rgb ground_;
    int row_ = -1;     // unknown
    int column_ = -1;  // unknown
    std::optional<Rgb> ink_;
    Rgb paper_;
    bool bold_ = false;
};

}  // namespace wm::terminal
