#include "hosts/terminal/images.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <libdeflate.h>

#include <cstring>
#include <span>

#include "platform/base64.hpp"
#include "platform/owned.hpp"

namespace wm::terminal {
namespace {

// Tile sizes, in cells. Sixels come in strips six pixels high, so six rows are a whole number of strips whatever a
// cell's height.
constexpr Size kitty_tile{20, 6};
constexpr Size sixel_tile{4, 6};

// The smallest changes, in levels, for which a tile is sent again. Grain and dither stay under both.
constexpr int noticed_in_a_pixel = 20;
constexpr int noticed_in_a_cell = 2;

constexpr std::size_t kitty_chunk = 4096;

// Cuts holes in a tile for its text, since terminals differ in how they draw an image that lies under text. Returns
// whether it cut any.
bool make_holes(const TerminalCells& cells, CellRange tile, Size per_cell, Picture& piece) {
    bool any = false;
    for (int row = 0; row < tile.size().height; ++row) {
        for (int column = 0; column < tile.size().width; ++column) {
            if (cells.at(tile.left + column, tile.top + row).kind == TerminalCell::Kind::image) continue;
            any = true;
            for (int y = row * per_cell.height; y < (row + 1) * per_cell.height; ++y) {
                for (int x = column * per_cell.width; x < (column + 1) * per_cell.width; ++x) {
                    piece.rgba[4 * (static_cast<std::size_t>(y) * piece.size.width + x) + 3] = 0;
                }
            }
        }
    }
    return any;
}

// Returns the bytes per pixel: 3, or 4 if any pixel is not opaque.
int cut_out(const CellPicture& frame, const TerminalCells& cells, CellRange tile, Picture& piece) {
    const CellRange pixels = frame.pixels_of(tile);
    piece.size = pixels.size();
    piece.rgba.resize(4 * piece.size.area());
    std::uint8_t* out = piece.rgba.data();
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const std::uint8_t* pixel = frame.at(pixels.left, y);
        for (int x = pixels.left; x < pixels.right; ++x, pixel += 4) {
            const int clear = 255 - pixel[3];
            *out++ = static_cast<std::uint8_t>(pixel[0] - frame.ground.red * clear / 255);
            *out++ = static_cast<std::uint8_t>(pixel[1] - frame.ground.green * clear / 255);
            *out++ = static_cast<std::uint8_t>(pixel[2] - frame.ground.blue * clear / 255);
            *out++ = pixel[3];
        }
    }
    const bool is_opaque = straighten(piece);
    if (make_holes(cells, tile, frame.per_cell, piece) || !is_opaque) return 4;
    for (std::size_t pixel = 0; pixel < piece.size.area(); ++pixel) {
        std::memmove(&piece.rgba[3 * pixel], &piece.rgba[4 * pixel], 3);
    }
    return 3;
}

}  // namespace

ImageWriter::ImageWriter(const Display& display)
    : display_(display),
      rows_(display.cells.height - (display.graphics == Graphics::sixel && !display.is_inline ? 1 : 0)),
      had_text_(display.cells.area()),
      // Another run's images may be in the scroll-back, and would be replaced by ours of the same id.
      first_id_(static_cast<std::uint32_t>(g_random_int_range(1 << 16, 1 << 30)) & ~1U) {
    const Size tile = display.graphics == Graphics::kitty ? kitty_tile : sixel_tile;
    for (int top = 0; top < rows_; top += tile.height) {
        for (int left = 0; left < display.cells.width; left += tile.width) {
            tiles_.push_back(
                {{left, top, std::min(left + tile.width, display.cells.width), std::min(top + tile.height, rows_)}});
        }
    }
}

bool ImageWriter::has_changed(const CellPicture& frame, const TerminalCells& cells, CellRange tile) const {
    if (shown_.size != frame.picture.size) return true;
    const int length = 4 * frame.per_cell.width;
    const int noticed = noticed_in_a_cell * 3 * static_cast<int>(frame.per_cell.area());
    for (int row = tile.top; row < tile.bottom; ++row) {
        for (int column = tile.left; column < tile.right; ++column) {
            // Text wipes out the sixels under it, and needs a hole in a kitty image.
            const bool had_text = had_text_[static_cast<std::size_t>(row) * cells.size.width + column];
            const bool has_text = cells.at(column, row).kind != TerminalCell::Kind::image;
            if (had_text != has_text && (had_text || display_.graphics == Graphics::kitty)) return true;
            int sum = 0;
            int most = 0;
            for (int y = 0; y < frame.per_cell.height; ++y) {
                const std::uint8_t* is = frame.at(column * frame.per_cell.width, row * frame.per_cell.height + y);
                const std::uint8_t* was = shown_.rgba.data() + (is - frame.picture.rgba.data());
                if (std::memcmp(is, was, length) == 0) continue;
                for (int at = 0; at < length; ++at) {
                    sum += std::abs(is[at] - was[at]);
                    most = std::max(most, std::abs(is[at] - was[at]));
                }
            }
            if (sum > noticed || most > noticed_in_a_pixel) return true;
        }
    }
    return false;
}

void ImageWriter::remember(const CellPicture& frame, CellRange tile) {
    shown_.rgba.resize(frame.picture.rgba.size());
    const CellRange pixels = frame.pixels_of(tile);
    for (int y = pixels.top; y < pixels.bottom; ++y) {
        const std::uint8_t* row = frame.at(pixels.left, y);
        std::copy_n(row, 4 * pixels.size().width, shown_.rgba.data() + (row - frame.picture.rgba.data()));
    }
}

// A tile takes turns between two ids, since sending one again blanks it until the last byte has come.
void ImageWriter::write_kitty(const CellPicture& frame, const TerminalCells& cells, Tile& tile, Pen& pen) {
    const int depth = cut_out(frame, cells, tile.cells, piece_);
    static const Owned<libdeflate_compressor, libdeflate_free_compressor> quickest{libdeflate_alloc_compressor(1)};
    const std::size_t length = depth * piece_.size.area();
    packed_.resize(libdeflate_zlib_compress_bound(quickest.get(), length));
    const std::size_t packed =
        libdeflate_zlib_compress(quickest.get(), piece_.rgba.data(), length, packed_.data(), packed_.size());
    const std::string coded = in_base64(std::span(packed_).first(packed));

    const std::uint32_t old = tile.image;
    tile.image = old != 0 ? old ^ 1U : first_id_ + 2 * static_cast<std::uint32_t>(&tile - tiles_.data());
    std::string keys =
        fmt::format("a=T,i={},f={},o=z,s={},v={},c={},r={},C=1,", tile.image, 8 * depth, piece_.size.width,
                    piece_.size.height, tile.cells.size().width, tile.cells.size().height);
    pen.move_to(tile.cells.left, tile.cells.top);
    for (std::string_view rest = coded; !rest.empty(); keys.clear()) {
        const std::string_view chunk = rest.substr(0, kitty_chunk);
        rest.remove_prefix(chunk.size());
        pen.emit(fmt::format("\x1b_G{}q=2,m={};{}\x1b\\", keys, rest.empty() ? 0 : 1, chunk));
    }
    if (old != 0) pen.emit(fmt::format("\x1b_Ga=d,d=I,i={},q=2\x1b\\", old));
}

void ImageWriter::write(const CellPicture& frame, const TerminalCells& cells, CellWriter& text, std::string& out) {
    Pen pen(display_, out);
    CellRange band;  // a row of tiles goes as one sixel image, since each has a palette to send
    for (Tile& tile : tiles_) {
        if (has_changed(frame, cells, tile.cells)) {
            if (display_.graphics == Graphics::kitty) {
                write_kitty(frame, cells, tile, pen);
                remember(frame, tile.cells);
            } else {
                band = {band.empty() ? tile.cells.left : band.left, tile.cells.top, tile.cells.right,
                        tile.cells.bottom};
            }
        }
        if (band.empty() || tile.cells.right < cells.size.width) continue;
        pen.move_to(band.left, band.top);
        pen.emit(sixel_.encode(frame, band, display_));
        remember(frame, band);
        text.spoil(band);
        band = {};
    }
    shown_.size = frame.picture.size;
    for (std::size_t index = 0; index < cells.all.size(); ++index) {
        had_text_[index] = cells.all[index].kind != TerminalCell::Kind::image;
    }
}

}  // namespace wm::terminal
