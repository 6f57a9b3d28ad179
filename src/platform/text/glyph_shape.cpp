#include "platform/text/glyph_shape.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "typeset/placement.hpp"
#include "typeset/spans.hpp"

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
        fill(Surface(cairo_image_surface_create_for_data(data, CAIRO_FORMAT_A8, pixels.width, pixels.height, stride)),
             area, pixels, cluster);

        for (std::size_t y = 1; stride != pixels.width && y < static_cast<std::size_t>(pixels.height); ++y) {
            std::memmove(data + y * pixels.width, data + y * stride, pixels.width);
        }
        coverage.pixels.resize(pixels.area());
        for (std::size_t n = cluster.value_or(0); n < (cluster ? *cluster + 1 : clusters.size()); ++n)
            each_picture(n,
                         [&](const PlacedArtwork& placed) { placed.add_to(coverage, area, !clusters[n].is_picture); });
        return coverage;
    }

    Picture paint(Rect area, Size pixels, int cluster) const override {
        Picture picture = Picture::blank(pixels);
        each_picture(cluster, [&](const PlacedArtwork& placed) { placed.add_to(picture, area); });
        return picture;
    }

    // For each cluster. Their places are in canvas units.
    std::vector<std::vector<PlacedGlyph>> glyphs;

  private:
    template <typename Visit>
    void each_picture(std::size_t cluster, const Visit& visit) const {
        const float size = em * clusters[cluster].size;
        for (const auto& [glyph, at] : glyphs[cluster]) {
            if (glyph->artwork) visit(PlacedArtwork{glyph->artwork, moved(glyph->ink.scaled({size, size}), at)});
        }
    }

    void fill(const Surface& surface, Rect area, Size pixels, std::optional<int> only) const {
        const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
        cairo_set_tolerance(cairo.get(), 0.05);
        const double across = static_cast<double>(pixels.width) / area.width;
        const double down = static_cast<double>(pixels.height) / area.height;

        const std::size_t end = only ? *only + 1 : clusters.size();
        for (std::size_t n = only.value_or(0); n < end; ++n) {
            if (has_ink(clusters[n].ink) && overlap(clusters[n].ink, area)) {
                const float size = em * clusters[n].size;
                for (const auto& [glyph, at] : glyphs[n]) {
                    const cairo_matrix_t place{across * size,         0.0, 0.0, down * size, across * (at.x - area.x),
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

std::shared_ptr<const Shape> glyph_shape(std::vector<ShapedText> faces, const TextRequest& request) {
    const auto shape = std::make_shared<GlyphShape>();
    shape->missing = std::move(faces[0].missing);
    shape->in_other_fonts = faces.size() == 1 && faces[0].in_other_fonts;
    std::vector<std::vector<Piece>> measured;
    measured.reserve(faces.size());
    for (const ShapedText& face : faces) measured.push_back(ranked(face.pieces));
    const std::vector<Piece> pieces = styled(measured, request);
    for (const std::size_t source : place(*shape, pieces, faces[0].middle, request)) {
        Cluster& cluster = shape->clusters[shape->glyphs.size()];
        const Vec2 origin{cluster.cell.x, shape->lines[cluster.line].baseline};
        ShapedPiece& shaped = faces[pieces[source].face].pieces[pieces[source].place_in_face];
        for (PlacedGlyph& placed : shape->glyphs.emplace_back(std::move(shaped.glyphs))) {
            placed.at = origin + placed.at * (shape->em * cluster.size);
            if (placed.glyph->artwork) show_artwork(*placed.glyph->artwork, request, cluster);
        }
    }
    return shape;
}

}  // namespace wm::text
