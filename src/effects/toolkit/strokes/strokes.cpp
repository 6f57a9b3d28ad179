#include "effects/toolkit/strokes/strokes.hpp"

#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

constexpr float cells_to_an_em = 170.0F;
constexpr float most_cells = 500'000.0F;  // in all the parts
constexpr float longest_side = 4000.0F;   // cells
constexpr float margin = 3.0F;            // cells of ground round each part

StrokePoint between(const StrokePoint& from, const StrokePoint& to, float share) {
    return {mix(from.at, to.at, share), mix(from.radius, to.radius, share), mix(from.along, to.along, share),
            share < 0.5F ? from.glyph : to.glyph};
}

TextPart drawn(const Text& text, int first, int end, Rect ink, float most_to_unit) {
    const Glyph& lead = text.glyphs[first];
    const Cluster& cluster = lead.shape->clusters[lead.cluster];
    const float em = lead.shape->em * cluster.size;
    const float per_unit = std::min({text.has_logo ? most_to_unit : cells_to_an_em / em, most_to_unit,
                                     longest_side / std::max(ink.width, ink.height)});
    const Vec2 sides{std::ceil(ink.width * per_unit + 2.0F * margin), std::ceil(ink.height * per_unit + 2.0F * margin)};
    TextPart part{
        .cells = {{static_cast<int>(sides.x), static_cast<int>(sides.y)},
                  {ink.x - margin / per_unit, ink.y - margin / per_unit, sides.x / per_unit, sides.y / per_unit}},
        .first_glyph = first,
        .end_glyph = end,
        .em = em,
        .is_right_to_left = lead.shape->lines[cluster.line].right_to_left};

    Coverage coverage{part.cells.size, std::vector<std::uint8_t>(part.cells.size.area())};
    part.glyphs.assign(coverage.pixels.size(), -1);
    for (int glyph = first; glyph < end; ++glyph) {
        each_cell(*text.glyphs[glyph].shape, text.glyphs[glyph].cluster, part.cells, [&](std::size_t at, int level) {
            if (level > coverage.pixels[at]) part.glyphs[at] = glyph;
            coverage.pixels[at] = static_cast<std::uint8_t>(std::min(coverage.pixels[at] + level, 255));
        });
    }
    // Assign each empty cell to the glyph on its left, or failing that to the one on its right or above it.
    const auto width = static_cast<std::size_t>(part.cells.size.width);
    for (std::size_t row = 0; row < part.glyphs.size(); row += width) {
        const std::span owners = std::span(part.glyphs).subspan(row, width);
        const auto inked = std::ranges::find_if(owners, [](int owner) { return owner >= 0; });
        int last = inked != owners.end() ? *inked : -1;
        for (int& owner : owners) {
            last = owner >= 0 ? owner : last;
            owner = last >= 0 ? last : (row > 0 ? *(&owner - width) : first);
        }
    }

    part.depths = signed_distances(with_hairlines_kept(std::move(coverage), 2.0F));
    double inside = 0.0;
    double summed = 0.0;
    for (float& depth : part.depths) {
        depth /= per_unit;
        inside += depth > 0.0F ? 1.0 : 0.0;
        summed += std::max(depth, 0.0F);
    }
    // The mean depth within a long stroke is a quarter of its width.
    part.weight = std::max(static_cast<float>(4.0 * summed / std::max(inside, 1.0)), 1.0F / per_unit);
    return part;
}

}  // namespace

StrokePoint Stroke::point_at(float along) const {
    if (length() <= 0.0F) return points[0];
    const float within = is_closed ? along - length() * std::floor(along / length()) : along;
    const auto next = std::upper_bound(points.begin() + 1, points.end() - 1, within,
                                       [](float wanted, const StrokePoint& point) { return wanted < point.along; });
    const StrokePoint& last = *(next - 1);
    return between(last, *next,
                   std::clamp((within - last.along) / std::max(next->along - last.along, 1e-12F), 0.0F, 1.0F));
}

Vec2 Stroke::direction_at(float along) const {
    const float step = length() / static_cast<float>(points.size() - 1);
    return unit(point_at(along + step).at - point_at(along - step).at);
}

void Stroke::reverse() {
    const float whole = length();
    std::ranges::reverse(points);
    for (StrokePoint& point : points) point.along = whole - point.along;
    std::swap(starts_in_stroke, ends_in_stroke);
}

Stroke Stroke::redrawn(float spacing, float smoothing, float from, float to) const {
    const bool stays_closed = is_closed && to == HUGE_VALF;
    if (to == HUGE_VALF) to = length();
    const int steps = std::max(static_cast<int>(std::ceil((to - from) / spacing)), stays_closed ? 6 : 1);
    std::vector<StrokePoint> even;
    for (int step = 0; step <= steps; ++step) {
        const float along = mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
        // The smoothing window narrows toward each end of an open stroke, so that the end stays where it is.
        const float reach = is_closed ? std::min(2.0F * smoothing, 0.2F * length())
                                      : std::min({2.0F * smoothing, along, length() - along});
        StrokePoint point = point_at(along);
        Vec2 sum;
        float radii = 0.0F;
        float total = 0.0F;
        for (int tap = -5; tap <= 5; ++tap) {
            const float share = static_cast<float>(tap) / 5.0F;
            const float weight = 1.0F + share * share * (share * share - 1.9F);
            const StrokePoint near = point_at(along + share * reach);
            sum = sum + near.at * weight;
            radii += near.radius * weight;
            total += weight;
        }
        point.at = sum / total;
        point.radius = radii / total;
        even.push_back(point);
    }
    Stroke made = stroke_through(std::move(even), stays_closed);
    made.starts_in_stroke = starts_in_stroke;
    made.ends_in_stroke = ends_in_stroke;
    return made;
}

Stroke stroke_through(std::vector<StrokePoint> points, bool is_closed) {
    if (points.size() == 1) points.push_back(points[0]);
    points[0].along = 0.0F;
    for (std::size_t at = 1; at < points.size(); ++at)
        points[at].along = points[at - 1].along + length(points[at].at - points[at - 1].at);
    return {std::move(points), is_closed};
}

StrokePoint TextPart::point_at(Vec2 at) const {
    const auto within = [](float place, int count) {
        return std::clamp(static_cast<int>(std::lround(place)), 0, count - 1);
    };
    const std::size_t cell =
        Size{cells.size.width, within(at.y, cells.size.height)}.area() + within(at.x, cells.size.width);
    return {cells.area.corner() + (at + Vec2{0.5F, 0.5F}) * cell_side(), std::max(depths[cell], 0.5F * cell_side()),
            0.0F, glyphs[cell]};
}

std::vector<TextPart> parts_of(const Text& text, TextPart::Of kind) {
    const bool by_words = kind != TextPart::Of::letters || text.has_logo;
    const auto part_of = [&](int glyph) {
        const int part = by_words ? text.glyphs[glyph].word : text.glyphs[glyph].letter;
        return std::pair(text.glyphs[glyph].line, kind == TextPart::Of::lines ? 0 : part);
    };
    float area = 1e-9F;
    for (const Rect& ink : by_words ? text.words : text.letters) area += ink.width * ink.height;
    std::vector<TextPart> parts;
    const auto count = static_cast<int>(text.glyphs.size());
    for (int first = 0, end = 0; first < count; first = end) {
        Rect ink;
        for (; end < count && part_of(end) == part_of(first); ++end) ink = text::united(ink, text.glyphs[end].ink);
        parts.push_back(drawn(text, first, end, ink, std::sqrt(most_cells / area)));
    }
    return parts;
}

}  // namespace wm
