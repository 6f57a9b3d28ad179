#include "platform/text/glyph_shape.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace wm::text {
namespace {

using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;

bool overlap(Rect a, Rect b) { return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom(); }

class GlyphShape final : public Shape {
  public:
    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        check(!cluster || static_cast<std::size_t>(*cluster) < clusters.size(), "the shape has no such cluster");
        if (!has_ink(area) || pixels.area() == 0) return {pixels, std::vector<std::uint8_t>(pixels.area())};
        const int stride = cairo_format_stride_for_width(CAIRO_FORMAT_A8, pixels.width);
        Coverage coverage{pixels, std::vector<std::uint8_t>(Size{stride, pixels.height}.area())};
        std::uint8_t* const data = coverage.pixels.data();
        paint(Surface(cairo_image_surface_create_for_data(data, CAIRO_FORMAT_A8, pixels.width, pixels.height, stride)),
              area, pixels, cluster);

        for (std::size_t y = 1; stride != pixels.width && y < static_cast<std::size_t>(pixels.height); ++y) {
            std::memmove(data + y * pixels.width, data + y * stride, pixels.width);
        }
        coverage.pixels.resize(pixels.area());
        return coverage;
    }

    // For each cluster. Their places are in canvas units.
    std::vector<std::vector<PlacedGlyph>> glyphs;

  private:
    void paint(const Surface& surface, Rect area, Size pixels, std::optional<int> only) const {
        const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
        cairo_set_tolerance(cairo.get(), 0.05);
        const double across = static_cast<double>(pixels.width) / area.width;
        const double down = static_cast<double>(pixels.height) / area.height;

        const std::size_t end = only ? *only + 1 : clusters.size();
        for (std::size_t n = only.value_or(0); n < end; ++n) {
            if (has_ink(clusters[n].ink) && overlap(clusters[n].ink, area)) {
                for (const auto& [glyph, at] : glyphs[n]) {
                    const cairo_matrix_t place{across * em,           0.0, 0.0, down * em, across * (at.x - area.x),
                                               down * (at.y - area.y)};
                    cairo_set_matrix(cairo.get(), &place);
                    add(cairo.get(), *glyph);
                }
            }
            // A line is filled at once, or letters that join would show a seam.
            if (n + 1 == end || clusters[n + 1].line != clusters[n].line) cairo_fill(cairo.get());
        }
    }

    // Cairo only reads what it is given here, though its types do not say so.
    static void add(cairo_t* cairo, const Glyph& glyph) {
        const cairo_path_t path{CAIRO_STATUS_SUCCESS, const_cast<cairo_path_data_t*>(glyph.outline.data()),
                                static_cast<int>(glyph.outline.size())};
        cairo_append_path(cairo, &path);
        if (glyph.picture.pixels.empty()) return;

        const Size size = glyph.picture.size;
        const Surface picture(
            cairo_image_surface_create_for_data(const_cast<std::uint8_t*>(glyph.picture.pixels.data()), CAIRO_FORMAT_A8,
                                                size.width, size.height, size.width));
        cairo_translate(cairo, glyph.ink.x, glyph.ink.y);
        cairo_scale(cairo, glyph.ink.width / size.extent().x, glyph.ink.height / size.extent().y);
        cairo_mask_surface(cairo, picture.get(), 0.0, 0.0);
    }
};

// Left to right, by rule L2 of the Unicode bidirectional algorithm. The spaces where a line wraps are dropped.
std::vector<Piece*> in_visual_order(std::span<Piece> pieces, const Row& row) {
    std::size_t end = row.end;
    if (end < pieces.size() && pieces[end].paragraph == pieces[row.begin].paragraph) {
        while (!has_ink(pieces[end - 1].ink)) --end;
    }
    std::vector<Piece*> order;
    int deepest = 0;
    for (Piece& piece : pieces.subspan(row.begin, end - row.begin)) {
        order.push_back(&piece);
        deepest = std::max(deepest, piece.level);
    }
    for (int level = deepest; level > 0; --level) {
        const auto is_within = [level](const Piece* piece) { return piece->level >= level; };
        for (auto last = order.begin(); last != order.end();) {
            const auto first = std::find_if(last, order.end(), is_within);
            last = std::find_if_not(first, order.end(), is_within);
            std::reverse(first, last);
        }
    }
    return order;
}

Rect ink_along(std::span<Piece* const> order) {
    Rect ink;
    double pen = 0.0;
    for (const Piece* piece : order) {
        ink = united(ink, moved(piece->ink, {static_cast<float>(pen), 0.0F}));
        pen += piece->advance;
    }
    return ink;
}

// The share of the spare room that goes to the left, and above.
Vec2 alignment(const TextRequest& request) {
    const Align across = request.style.align;
    const VerticalAlign down = request.valign;
    return {across == Align::centre ? 0.5F : static_cast<float>(across == Align::right),
            down == VerticalAlign::middle ? 0.5F : static_cast<float>(down == VerticalAlign::bottom)};
}

}  // namespace

std::shared_ptr<const Shape> place_rows(ShapedText text, std::vector<Row> rows, const TextRequest& request) {
    const auto shape = std::make_shared<GlyphShape>();
    const Rect box = request.box;
    const Vec2 share = alignment(request);
    shape->missing = std::move(text.missing);
    shape->em = request.em.value_or(box.height);
    shape->ink = moved({}, box.corner() + box.extent() * share);
    if (rows.empty()) return shape;

    std::vector<std::vector<Piece*>> orders;
    for (Row& row : rows) row.ink = ink_along(orders.emplace_back(in_visual_order(text.pieces, row)));
    const float pitch = pitch_of(rows, request.style.line_height);
    const Rect block = ink_of(rows, pitch);
    // A hair under, so that rounding cannot put ink outside the box.
    const float largest = 0.9999F * em_to_fit(block, box);
    const float em = shape->em = std::min(largest, request.em.value_or(largest));
    // Breaks are chosen in reading order, and a line of mixed directions can be a side bearing wider than it seemed.
    shape->shrunk = request.em && em < 0.99F * *request.em;

    const float first_baseline = box.y + (box.height - block.height * em) * share.y - block.y * em;
    for (std::size_t line = 0; line < rows.size(); ++line) {
        const Row& row = rows[line];
        const float baseline = first_baseline + pitch * em * static_cast<float>(row.number);
        const float cell_top = baseline + (text.middle - pitch / 2.0F) * em;
        double pen = box.x + (box.width - row.ink.width * em) * share.x - row.ink.x * em;
        const Rect ink = moved(row.ink.scaled({em, em}), {static_cast<float>(pen), baseline});
        shape->lines.push_back({ink, baseline, text.pieces[row.begin].in_right_to_left_paragraph});
        shape->ink = united(shape->ink, ink);

        for (Piece* piece : orders[line]) {
            const Vec2 origin{static_cast<float>(pen), baseline};
            const Rect cell{origin.x, cell_top, piece->advance * em, pitch * em};
            shape->clusters.push_back(
                {std::move(piece->text), moved(piece->ink.scaled({em, em}), origin), cell, static_cast<int>(line)});
            for (PlacedGlyph& placed : piece->glyphs) placed.at = origin + placed.at * em;
            shape->glyphs.push_back(std::move(piece->glyphs));
            pen += cell.width;
        }
    }
    return shape;
}

}  // namespace wm::text
