#include "effects/toolkit/bodies/bodies.hpp"

#include "effects/toolkit/bounds.hpp"

namespace wm {
namespace {

constexpr std::size_t most_bodies = 100;
constexpr std::size_t most_points = 160;  // on each body's rim

BodyShape shape_of(const Text& text, TextPart piece, float skin) {
    BodyShape shape{std::move(piece)};
    const TextPart& own = shape.piece;
    const float cell_area = own.cell_side() * own.cell_side();
    const auto each_inked = [&](const auto& visit) {
        for (int cell = 0; cell < std::ssize(own.depths); ++cell) {
            if (own.depths[cell] > 0.0F)
                visit(own.point_at(Size{cell % own.cells.size.width, cell / own.cells.size.width}.extent()).at);
        }
    };
    // Count one extra cell at the middle, so that a shape too faint to cover any cell still has mass.
    shape.centre = own.cells.area.centre();
    float count = 1.0F;
    each_inked([&](Vec2 place) { shape.centre = mix(shape.centre, place, 1.0F / (count += 1.0F)); });
    shape.mass = count * cell_area;
    shape.inertia = cell_area * cell_area;
    each_inked([&](Vec2 place) { shape.inertia += cell_area * dot(place - shape.centre, place - shape.centre); });

    Bounds ink;
    for (int glyph = own.first_glyph; glyph < own.end_glyph; ++glyph) ink.add(text.glyphs[glyph].ink);
    shape.ink = ink.rect();

    // Corners do most of the touching, so there is a point at each as well as at even steps.
    const float spacing = std::max({0.07F * own.em, 0.04F * length(shape.ink.extent()), 2.0F * own.cell_side()});
    for (const Stroke& outline : outlines(own, 0.0F)) {
        const StrokePoint* kept = nullptr;
        for (const StrokePoint& point : outline.points) {
            const Vec2 way = unit(outline.point_at(point.along + 2.0F * own.cell_side()).at - point.at);
            if (kept != nullptr && point.along - kept->along < spacing && dot(way, unit(point.at - kept->at)) > 0.7F)
                continue;
            kept = &point;
            shape.rim.push_back(point.at - turned_right(outline.direction_at(point.along)) * (skin * own.em) -
                                shape.centre);
            shape.radius = std::max(shape.radius, length(shape.rim.back()));
        }
    }
    if (const std::size_t stride = 1 + shape.rim.size() / most_points; stride > 1) {
        for (std::size_t kept = 0; kept * stride < shape.rim.size(); ++kept) shape.rim[kept] = shape.rim[kept * stride];
        shape.rim.resize((shape.rim.size() + stride - 1) / stride);
    }
    return shape;
}

float overlap_of(const BodyShape& first, const BodyShape& second) {
    float deepest = -HUGE_VALF;
    if (length(first.centre - second.centre) > first.radius + second.radius) return deepest;
    for (const Vec2 point : first.rim)
        deepest = std::max(deepest, second.depth_at(point + first.centre - second.centre));
    return deepest;
}

}  // namespace

float BodyShape::depth_at(Vec2 place) const {
    const Size size = piece.cells.size;
    const Vec2 at = (place + centre - piece.cells.area.corner()) * piece.cells.cells_per_unit() - Vec2{0.5F, 0.5F};
    if (!(at.x >= 0.0F && at.y >= 0.0F && at.x < size.extent().x - 1.0F && at.y < size.extent().y - 1.0F))
        return -3.0F * piece.cell_side();
    const Size corner{static_cast<int>(at.x), static_cast<int>(at.y)};
    const float* upper = &piece.depths[Size{size.width, corner.height}.area() + corner.width];
    const float* lower = upper + size.width;
    const Vec2 part = at - corner.extent();
    return mix(mix(upper[0], upper[1], part.x), mix(lower[0], lower[1], part.x), part.y);
}

BodyShapes shapes_of(const Text& text, float skin) {
    const auto shapes_for = [&](TextPart::Of kind, float margin) {
        std::vector<BodyShape> shapes;
        for (TextPart& piece : parts_of(text, kind)) shapes.push_back(shape_of(text, std::move(piece), margin));
        return shapes;
    };
    TextPart::Of kind = text.words.size() > most_bodies ? TextPart::Of::lines : TextPart::Of::words;
    if (text.letters.size() <= most_bodies) {
        const std::vector<BodyShape> letters = shapes_for(TextPart::Of::letters, 0.004F);
        std::size_t touching = 0;
        for (std::size_t at = 1; at < letters.size(); ++at)
            touching +=
                std::max(overlap_of(letters[at - 1], letters[at]), overlap_of(letters[at], letters[at - 1])) > 0.0F ? 1
                                                                                                                    : 0;
        if (3 * touching <= letters.size() - std::min(text.words.size(), letters.size())) kind = TextPart::Of::letters;
    }
    BodyShapes made{kind != TextPart::Of::lines, shapes_for(kind, skin), 0.002F * text.em};
    if (!made.collide) return made;
    for (const BodyShape& first : made.shapes) {
        for (const BodyShape& second : made.shapes) {
            if (&first != &second) made.slack = std::max(made.slack, overlap_of(first, second));
        }
    }
    return made;
}

}  // namespace wm
