#include "platform/text/glyph_shape.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "typeset/placement.hpp"

namespace wm::text {
namespace {

using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;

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
    static void add(cairo_t* cairo, const FontGlyph& glyph) {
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

}  // namespace

std::vector<Piece> ranked(const std::vector<ShapedPiece>& shaped) {
    std::vector<std::size_t> order(shaped.size());
    std::iota(order.begin(), order.end(), 0);
    int deepest = 0;
    for (const ShapedPiece& piece : shaped) deepest = std::max(deepest, piece.level);
    for (int level = deepest; level > 0; --level) {
        const auto is_within = [&](std::size_t piece) { return shaped[piece].level >= level; };
        for (auto last = order.begin(); last != order.end();) {
            const auto first = std::find_if(last, order.end(), is_within);
            last = std::find_if_not(first, order.end(), is_within);
            std::reverse(first, last);
        }
    }
    std::vector<Piece> pieces(shaped.begin(), shaped.end());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        pieces[order[rank]].rank = static_cast<int>(rank);
        pieces[order[rank]].right_to_left = shaped[order[rank]].level % 2 == 1;
    }
    return pieces;
}

std::shared_ptr<const Shape> glyph_shape(ShapedText text, const TextRequest& request) {
    const auto shape = std::make_shared<GlyphShape>();
    shape->missing = std::move(text.missing);
    shape->in_other_fonts = text.in_other_fonts;
    for (const std::size_t piece : place(*shape, ranked(text.pieces), text.middle, request)) {
        const Cluster& cluster = shape->clusters[shape->glyphs.size()];
        const Vec2 origin{cluster.cell.x, shape->lines[cluster.line].baseline};
        for (PlacedGlyph& placed : shape->glyphs.emplace_back(std::move(text.pieces[piece].glyphs))) {
            placed.at = origin + placed.at * shape->em;
        }
    }
    return shape;
}

}  // namespace wm::text
