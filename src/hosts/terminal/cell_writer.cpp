#include "hosts/terminal/cell_writer.hpp"

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

// These limits are colour distances, as distance() gives them, over a whole cell.
constexpr int unnoticed_at_rest = 5;
constexpr int unnoticed_in_motion = 16;
constexpr int ground_error = 400;  // between the terminal's background and a colour: they may be far apart
constexpr int urgent = 1 << 22;
constexpr float least_threshold = 32.0F;
constexpr float most_threshold = urgent;
constexpr float tolerance_share = 1.0F / 16.0F;

constexpr int widest_bridge = 3;  // in cells; beyond this, moving the cursor takes fewer bytes

int error_between(const TerminalCell& shown, const TerminalCell& wanted) {
    using Kind = TerminalCell::Kind;
    if (wanted.kind == Kind::covered) return 0;
    if (shown.glyph == nullptr || (shown.kind == Kind::image) != (wanted.kind == Kind::image)) return urgent;
    const bool same_glyph = shown.glyph == wanted.glyph;
    if (!same_glyph && (shown.kind == Kind::words || wanted.kind == Kind::words)) return urgent;

    const std::uint32_t was = shown.glyph->cover;
    const std::uint32_t is = wanted.glyph->cover;
    int error = shown.paper.is_ground == wanted.paper.is_ground ? 0 : ground_error;
    if ((was | is) == 0) return error + distance(shown.paper, wanted.paper);
    if (was == is) {
        const int weight = count_bits(is);
        error += (weight * distance(shown.ink, wanted.ink) + (32 - weight) * distance(shown.paper, wanted.paper)) / 32;
        // A wrong letter is less noticeable than a letter that is missing or should be gone.
        return same_glyph || !wanted.glyph->is_letter ? error : error + distance(wanted.ink, wanted.paper) / 16;
    }
    const int both = count_bits(was & is);
    const int lost = count_bits(was) - both;
    const int gained = count_bits(is) - both;
    return error + (both * distance(shown.ink, wanted.ink) + lost * distance(shown.ink, wanted.paper) +
                    gained * distance(shown.paper, wanted.ink) +
                    (32 - both - lost - gained) * distance(shown.paper, wanted.paper)) /
                       32;
}

// A block of two close colours may as well be one.
TerminalCell simplified(const TerminalCell& cell, int tolerance, const TerminalGlyph* blank) {
    const int cover = cell.glyph->weight();
    if (cover == 0 || cell.glyph->is_letter || cell.paper.is_ground) return cell;
    if (distance(cell.ink, cell.paper) * cover * (32 - cover) / 1024 > tolerance) return cell;
    return {blank, {}, mix(cell.paper, cell.ink, static_cast<float>(cover) / 32.0F), cell.kind};
}

}  // namespace

CellWriter::CellWriter(const Display& display) : display_(display), threshold_(least_threshold) {
    const TerminalCell blank{blocks().blank(),
                             {},
                             display.ground,
                             display.has_pixels() ? TerminalCell::Kind::image : TerminalCell::Kind::picture};
    places_.assign(display.cells.area(), {blank, blank});
}

void CellWriter::spoil(CellRange cells) {
    for (int row = cells.top; row < cells.bottom; ++row) {
        for (int column = cells.left; column < cells.right; ++column) {
            Place& place = places_[static_cast<std::size_t>(row) * display_.cells.width + column];
            if (place.wanted.kind == TerminalCell::Kind::image) continue;
            place.shown.glyph = nullptr;
            place.error = error_between(place.shown, place.wanted);
        }
    }
}

void CellWriter::weigh(const TerminalCells& wanted) {
    owing_.clear();
    for (int index = 0; Place & place : places_) {
        const TerminalCell& cell = wanted.all[index++];
        const bool moves = cell != place.wanted;
        if (moves) {
            place.wanted = cell;
            place.error = error_between(place.shown, cell);
        }
        if (place.error <= unnoticed_at_rest) {
            place.debt = 0;
            continue;
        }
        if (!moves || place.error > unnoticed_in_motion) {
            place.debt = std::min(place.debt + place.error * (cell.glyph->cover == 0 ? blank_weight : 1), urgent);
        }
        owing_.push_back(index - 1);
    }
}

// Moves the cursor by printing the cells before this one again, if each takes only one byte.
bool CellWriter::bridge(Pen& pen, int index, int gap, int tolerance) {
    for (int between = index - gap; between < index; ++between) {
        const TerminalCell& cell = places_[between].wanted;
        if (cell.kind != TerminalCell::Kind::picture || cell.glyph->text.size() > 1) return false;
        if (!pen.has_ink_for(cell, tolerance) || !pen.has_paper_for(cell, tolerance)) return false;
    }
    for (int between = index - gap; between < index; ++between) {
        prints_.push_back({between, pen.print(places_[between].wanted, tolerance)});
    }
    return true;
}

bool CellWriter::try_to_write(std::size_t most_bytes, std::string& out) {
    const auto threshold = static_cast<int>(threshold_);
    const auto tolerance = static_cast<int>(threshold_ * tolerance_share);
    const TerminalGlyph* const blank = blocks().blank();
    const std::size_t start = out.size();
    Pen pen(display_, out);
    prints_.clear();
    for (const int index : owing_) {
        const Place& place = places_[index];
        if (place.debt < threshold) continue;
        const int column = index % display_.cells.width;
        const int row = index / display_.cells.width;
        const int gap = pen.gap_to(column, row).value_or(widest_bridge + 1);
        if (gap > widest_bridge || !bridge(pen, index, gap, tolerance)) pen.move_to(column, row);
        const bool may_simplify = display_.colours == Colours::all;
        prints_.push_back(
            {index, pen.print(may_simplify ? simplified(place.wanted, tolerance, blank) : place.wanted, tolerance)});
        if (out.size() - start > most_bytes && threshold_ < most_threshold) {
            out.resize(start);
            return false;
        }
    }
    pen.lift();
    return true;
}

void CellWriter::write(const TerminalCells& wanted, std::size_t most_bytes, std::string& out) {
    weigh(wanted);
    const std::size_t start = out.size();
    if (most_bytes == SIZE_MAX) {
        threshold_ = least_threshold;
        for (const int index : owing_) places_[index].debt = urgent;
    }
    while (!try_to_write(most_bytes, out)) threshold_ = std::min(1.6F * threshold_, most_threshold);
    // The threshold is steered toward using nine tenths of the budget, so that most frames fit at the first try.
    const float used = static_cast<float>(out.size() - start) / static_cast<float>(most_bytes);
    threshold_ = std::clamp(threshold_ * std::max(used + 0.1F, 0.4F), least_threshold, most_threshold);

    for (const auto& [index, cell] : prints_) {
        Place& place = places_[index];
        place.shown = cell;
        place.error = error_between(cell, place.wanted);
        place.debt = 0;
        // What a wide glyph has covered must be printed again when it is wanted.
        for (int under = 1; under < cell.glyph->width; ++under) places_[index + under].shown.glyph = nullptr;
    }
}

}  // namespace wm::terminal
