#include "hosts/terminal/view.hpp"

#include <utility>

#include "hosts/terminal/blocks.hpp"
#include "hosts/terminal/glyphs.hpp"
#include "hosts/terminal/halftone.hpp"
#include "hosts/terminal/palette.hpp"

namespace wm::terminal {
namespace {

constexpr std::size_t most_fine_cells = 6000;
constexpr std::size_t most_pixels = 1'000'000;  // more are drawn smaller, and enlarged

// The budget of bytes for a frame. It leaves a little room for the sequences that begin and end the frame.
constexpr std::size_t bytes_a_cell = 4;
constexpr std::size_t least_budget = 24'000;
constexpr std::size_t framing = 64;

constexpr std::string_view begin_update = "\x1b[?2026h";
constexpr std::string_view end_update = "\x1b[?2026l";

Size samples_for(const Display& display) {
    if (!display.has_pixels()) return display.cells.area() <= most_fine_cells ? fine_samples : coarse_samples;
    const Size cell = display.cell_pixels;
    for (int step = 1;; ++step) {
        const Size samples{std::max((cell.width + step / 2) / step, coarse_samples.width),
                           std::max((cell.height + step / 2) / step, coarse_samples.height)};
        if (samples.area() * display.cells.area() <= most_pixels || samples == coarse_samples) return samples;
    }
}

}  // namespace

void TerminalView::arrange(const Display& display) {
    clearing_ = std::string(wipe()) + (display.is_inline ? "\0338\x1b[J" : "\x1b[2J");
    display_ = display;
    frame_ = {display.cells, samples_for(display), display.ground};
    before_ = {};
    screen_.arrange(display, frame_.picture.size.aspect());
    const TerminalCell::Kind kind = display.has_pixels() ? TerminalCell::Kind::image : TerminalCell::Kind::picture;
    cells_ = fitted_ = {display.cells, {blocks().blank(), {}, display.ground, kind}};
    text_ = CellWriter(display);
    images_ = display.has_pixels() ? std::make_unique<ImageWriter>(display) : nullptr;
    has_new_pixels_ = false;
}

void TerminalView::draw(ScenePlayer& player) {
    player.draw(frame_.picture.pixels());
    frame_.flatten();
    if (screen_.has_grid()) {
        screen_.print_grid(frame_, cells_);
    } else if (images_) {
        has_new_pixels_ = true;
        cells_.all = fitted_.all;
        for (int row = images_->rows(); row < cells_.size.height; ++row) {
            // The colours are blurred, since otherwise they would look like a row of tiles under a photograph.
            constexpr int reach = 10;
            for (int column = 0; column < cells_.size.width; ++column) {
                const CellRange near{std::max(column - reach, 0), row, std::min(column + reach + 1, cells_.size.width),
                                     row + 1};
                CellRange pixels = frame_.pixels_of(near);
                pixels.bottom = pixels.top + 2;
                cells_.at(column, row) = {blocks().blank(), {}, frame_.mean_of(pixels)};
            }
        }
    } else {
        const bool in_halftone = display_.graphics == Graphics::braille || display_.colours == Colours::none;
        in_halftone ? fit_halftone(frame_, display_, fitted_) : fit_blocks(frame_, before_, display_, fitted_);
        cells_.all = fitted_.all;
    }
    screen_.print_text(frame_, cells_);
    reduce_colours(display_.colours, cells_);
    if (images_ || screen_.has_grid()) return;
    if (before_.rgba.empty()) before_ = Picture::blank(frame_size());
    std::swap(before_, frame_.picture);
}

void TerminalView::draw_plain(std::string_view text) {
    cells_.all = fitted_.all;
    for (int row = 0; const auto& line : wrapped(text, cells_.size.width)) {
        for (int column = 0; const TerminalGlyph* glyph : line) {
            put(cells_, column, row, {glyph, white, display_.ground, TerminalCell::Kind::words});
            column += glyph->width;
        }
        ++row;
    }
}

std::string_view TerminalView::write(bool in_full) {
    bytes_ = begin_update;
    if (!clearing_.empty()) has_kitty_images_ = false;
    bytes_ += std::exchange(clearing_, {});
    const std::size_t budget = std::max(bytes_a_cell * display_.cells.area(), least_budget) - framing;
    text_.write(cells_, in_full ? SIZE_MAX : budget, bytes_);
    if (std::exchange(has_new_pixels_, false)) {
        images_->write(frame_, cells_, text_, bytes_);
        has_kitty_images_ = display_.graphics == Graphics::kitty;
        text_.write(cells_, budget, bytes_);
    }
    if (bytes_ == begin_update) return {};
    return bytes_ += end_update;
}

}  // namespace wm::terminal
