#include "hosts/terminal/pen.hpp"

#include <charconv>
#include <utility>

#include "hosts/terminal/palette.hpp"

namespace wm::terminal {
namespace {

// If a cell's foreground and background colours are closer than this, they may be swapped to save bytes.
constexpr int faint_seam = 600;

// A control sequence being put together.
class ControlSequence {
  public:
    ControlSequence& operator<<(int number) {
        end_ = std::to_chars(end_, end_ + 8, number).ptr;
        *end_++ = ';';
        return *this;
    }
    void end_with(char last, std::string& out) {
        if (end_[-1] == ';') --end_;
        *end_++ = last;
        out.append(bytes_.data(), static_cast<std::size_t>(end_ - bytes_.data()));
    }

  private:
    std::array<char, 64> bytes_{'\x1b', '['};
    char* end_ = bytes_.data() + 2;
};

// A colour of the palette takes half the bytes, so it serves wherever it is near enough.
Rgb add_colour(ControlSequence& sequence, int layer, Rgb colour, int tolerance) {
    const PaletteEntry entry = nearest_in_palette(colour);
    if (distance(entry.colour, colour) <= tolerance) {
        sequence << layer << 5 << entry.index;
        return entry.colour;
    }
    sequence << layer << 2 << colour.red << colour.green << colour.blue;
    return colour;
}

}  // namespace

void Pen::move_by(int count, char direction) {
    ControlSequence sequence;
    if (count > 1) sequence << count;
    sequence.end_with(direction, out_);
}

void Pen::move_to(int column, int row) {
    if (row != row_ && !is_inline_) {
        (ControlSequence() << row + 1 << column + 1).end_with('H', out_);
    } else if (const std::optional<int> gap = gap_to(column, row)) {
        if (*gap > 0) move_by(*gap, 'C');
    } else {
        if (row_ < 0) {
            lift();
            out_ +=
                "\x1b"
                "8";
            row_ = 0;
        }
        if (row != row_) move_by(std::abs(row - row_), row > row_ ? 'B' : 'A');
        move_by(column + 1, 'G');
    }
    row_ = row;
    column_ = column;
}

void Pen::change_colours(const TerminalCell& cell, bool new_ink, bool new_paper, int tolerance) {
    // The background colour gets a tighter tolerance, since a grey cell among dark colours looks like a blot.
    const auto within = [&](int share) { return colours_ == Colours::palette ? 255 * 255 : tolerance / share; };
    ControlSequence sequence;
    if (new_ink) {
        if (std::exchange(bold_, cell.bold) != cell.bold) sequence << (cell.bold ? 1 : 22);
        ink_ = add_colour(sequence, 38, cell.ink, within(1));
    }
    if (new_paper && cell.paper.is_ground) sequence << 49;
    if (new_paper) {
        paper_ = cell.paper.is_ground ? cell.paper : add_colour(sequence, 48, cell.paper, within(16));
    }
    sequence.end_with('m', out_);
}

TerminalCell Pen::print(TerminalCell cell, int tolerance) {
    if (colours_ != Colours::none) {
        bool new_ink = !has_ink_for(cell, tolerance);
        bool new_paper = !has_paper_for(cell, tolerance);
        if (new_ink && new_paper && cell.glyph->opposite != nullptr && !cell.paper.is_ground &&
            distance(cell.ink, cell.paper) < faint_seam) {
            const TerminalCell turned{cell.glyph->opposite, cell.paper, cell.ink, cell.kind};
            new_ink = !has_ink_for(turned, tolerance);
            new_paper = !has_paper_for(turned, tolerance);
            if (!new_ink || !new_paper) cell = turned;
        }
        if (new_ink || new_paper) change_colours(cell, new_ink, new_paper, tolerance);
        if (cell.glyph->cover != 0) cell.ink = *ink_;
        cell.paper = paper_;
    }

    const TerminalGlyph& glyph = *cell.glyph;
    const bool width_is_sure = !glyph.is_letter || glyph.text.size() == 1;
    if (glyph.width > 1) {
        // The glyph's cells are blanked first, in case the terminal draws it narrower than we expect.
        out_.append(glyph.width, ' ');
        move_by(column_ + 1, 'G');
    }
    if (glyph.text.size() == 1) {
        out_ += glyph.text[0];
    } else {
        out_ += glyph.text;
    }
    column_ = width_is_sure ? column_ + 1 : -1;
    return cell;
}

void Pen::emit(std::string_view bytes) {
    out_ += bytes;
    row_ = column_ = -1;
}

void Pen::lift() {
    if (ink_ || !paper_.is_ground) out_ += "\x1b[m";
    ink_.reset();
    paper_ = ground_;
    bold_ = false;
}

}  // namespace wm::terminal
