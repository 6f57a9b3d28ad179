#include "effects/sidechain/letters.hpp"

#include <numeric>

#include "effects/toolkit/hairlines.hpp"
#include "effects/toolkit/masks.hpp"
#include "effects/toolkit/strokes/strokes.hpp"

namespace wm::sidechain {
namespace {

// The coding of depths, as face.glsl describes it.
constexpr float fine_codes = 0.32F;
constexpr float fine_slope = 10.0F;
constexpr float coarse_slope = 200.0F;

// Depths are exact within this many cells of the outline, which covers the bevel and the stencil of its normals.
constexpr float exact_cells = 5.0F;

// The next three lengths are in ems.
constexpr float segment_tolerance = 0.0011F;
constexpr float longest_segment = 0.12F;  // a long slanting streak costs its whole bounding box
constexpr float corner_reach = 0.016F;

constexpr float corner_cosine = 0.62F;  // an outline that turns more than this within that reach has a corner
constexpr float tie_centring = 4.0F;    // how much a spring prefers a letter's middle height to its outermost ink

struct OutlineItem {
    Vec2 from;
    Vec2 to;
    float4 link;
};

struct OutlineItems {
    std::vector<OutlineItem> segments;
    std::vector<OutlineItem> dots;
    std::vector<OutlineItem> corners;
};

std::uint8_t byte_of_code(float code) {
    return static_cast<std::uint8_t>(std::clamp(255.0F * code + 128.0F, 0.0F, 255.0F));
}

// A picture of a part's size, from the four codes that `codes_at` gives for each cell. It is handed a function that
// takes an offset from that cell and gives the depth there, in cells.
template <typename Codes>
Picture coded_picture(const TextPart& part, const Codes& codes_at) {
    const Size size = part.cells.size;
    const float per_unit = 1.0F / part.cell_side();
    Picture picture = Picture::blank(size);
    auto byte = picture.rgba.begin();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto depth = [&](int right, int down) {
                const int row = std::clamp(y + down, 0, size.height - 1);
                return part.depths[row * size.width + std::clamp(x + right, 0, size.width - 1)] * per_unit;
            };
            for (const float code : codes_at(depth)) *byte++ = byte_of_code(code);
        }
    }
    return picture;
}

Picture depths_of(const TextPart& part) {
    const auto coded = [](float depth) {
        const float fine = std::clamp(depth / fine_slope, -fine_codes, fine_codes);
        return fine + (depth - fine * fine_slope) / coarse_slope;
    };
    return coded_picture(part, [&](const auto& depth) {
        return std::array{coded(depth(0, 0)), coded(depth(1, 0)), coded(depth(0, 1)), coded(depth(1, 1))};
    });
}

// The outward normals of the nearest edges. The stencil is wide, since the depths are rough and a bevel would show
// that.
Picture normals_of(const TextPart& part) {
    return coded_picture(part, [](const auto& depth) {
        const float falling = depth(2, 2) - depth(-2, -2);
        const float rising = depth(2, -2) - depth(-2, 2);
        const Vec2 inward = unit({falling + rising + 2.0F * (depth(2, 0) - depth(-2, 0)),
                                  falling - rising + 2.0F * (depth(0, 2) - depth(0, -2))});
        return std::array{-0.5F * inward.x, -0.5F * inward.y, 0.0F, 0.0F};
    });
}

// A part's depths are good to half a cell, which would leave notches in the curves of a large letter. So its outlines
// are traced on cells of half the size, as the contour of 50% coverage.
std::vector<Stroke> fine_outlines(const Text& text, const TextPart& part) {
    const Size size{2 * part.cells.size.width, 2 * part.cells.size.height};
    TextPart fine{.cells = {size, part.cells.area}};
    const Coverage coverage =
        with_hairlines_kept(coverage_of(text, part.first_glyph, part.end_glyph, fine.cells), 3.0F);
    const float side = fine.cell_side();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            fine.depths.push_back((static_cast<float>(coverage.pixels[y * size.width + x]) / 255.0F - 0.5F) * side);
            fine.glyphs.push_back(part.glyphs[y / 2 * part.cells.size.width + x / 2]);
        }
    }
    return outlines(fine, 0.0F);
}

// Recomputes the depths near the outlines as exact distances to them.
void refine_depths(TextPart& part, std::span<const Stroke> found) {
    const float reach = exact_cells * part.cell_side();
    std::vector<float> nearest(part.depths.size(), reach * reach);
    std::vector<float> sides = part.depths;
    for (const Stroke& outline : found) {
        for (std::size_t point = 1; point < outline.points.size(); ++point) {
            const Vec2 from = outline.points[point - 1].at;
            const Vec2 to = outline.points[point].at;
            each_cell_near(from, to, reach, part.cells, [&](std::size_t cell, Vec2 offset, float /*share*/) {
                if (dot(offset, offset) >= nearest[cell]) return;
                nearest[cell] = dot(offset, offset);
                sides[cell] = dot(offset, turned_right(to - from));
            });
        }
    }
    for (std::size_t cell = 0; cell < nearest.size(); ++cell) {
        // Near a sharp corner, the nearest segment may give the wrong side. The rough depth has the right sign there.
        const float sign = std::abs(part.depths[cell]) > 0.6F * part.cell_side() ? part.depths[cell] : sides[cell];
        if (nearest[cell] < reach * reach) part.depths[cell] = std::copysign(std::sqrt(nearest[cell]), sign);
    }
}

void cut_into_strips(const Text& text, const TextPart& part, int piece, std::vector<ChainLetters::Link>& links) {
    std::vector<int> order(part.end_glyph - part.first_glyph);
    std::iota(order.begin(), order.end(), part.first_glyph);
    std::ranges::stable_sort(order, {}, [&](int link) { return home_of(text, link).x; });
    int last = -1;
    for (const int link : order) {
        links[link].piece = piece;
        links[link].edges = {part.cells.area.x, part.cells.area.right()};
        if (last >= 0) {
            links[link].edges[0] = links[last].edges[1] = 0.5F * (home_of(text, last).x + home_of(text, link).x);
            links[link].neighbours[0] = last;
            links[last].neighbours[1] = link;
        }
        last = link;
    }
}

// The last point to which a straight segment from `first` stays on the outline.
std::size_t end_of_segment(const std::vector<StrokePoint>& points, std::size_t first, float em) {
    std::size_t last = first + 1;
    for (; last + 1 < points.size() && points[last + 1].along - points[first].along < longest_segment * em; ++last) {
        const Vec2 aside = turned_right(unit(points[last + 1].at - points[first].at));
        for (std::size_t between = first + 1; between <= last; ++between) {
            if (std::abs(dot(points[between].at - points[first].at, aside)) > segment_tolerance * em) return last;
        }
    }
    return last;
}

void trace(const Text& text, const Stroke& outline, float spacing, OutlineItems& found) {
    const auto item = [&](const StrokePoint& from, Vec2 to) {
        const Vec2 home = home_of(text, from.glyph);
        return OutlineItem{(from.at - home) / text.em, (to - home) / text.em, {static_cast<float>(from.glyph)}};
    };
    const std::vector<StrokePoint>& points = outline.points;
    for (std::size_t first = 0, last = 0; first + 1 < points.size(); first = last) {
        last = end_of_segment(points, first, text.em);
        found.segments.push_back(item(points[first], points[last].at));
    }

    const float dots = std::ceil(outline.length() / (spacing * text.em));
    for (int index = 0; index < static_cast<int>(dots); ++index) {
        const float along = outline.length() * static_cast<float>(index) / dots;
        const StrokePoint point = outline.point_at(along);
        found.dots.push_back(item(point, point.at + outline.direction_at(along) * text.em));
    }

    // A corner is the sharpest point of each stretch that is sharp enough.
    const StrokePoint* sharpest = nullptr;
    float least = corner_cosine;
    for (const StrokePoint& point : points) {
        const float reach = corner_reach * text.em;
        const float cosine = dot(unit(point.at - outline.point_at(point.along - reach).at),
                                 unit(outline.point_at(point.along + reach).at - point.at));
        if (cosine < least) sharpest = &point;
        least = std::min(least, cosine);
        if (cosine < corner_cosine || sharpest == nullptr) continue;
        found.corners.push_back(item(*sharpest, sharpest->at));
        sharpest = nullptr;
        least = corner_cosine;
    }
}

void upload(Device& device, const std::vector<OutlineItem>& items, OutlineList& list) {
    list.items.upload(device, items);
    list.count = static_cast<int>(items.size());
}

}  // namespace

ChainLetters::ChainLetters(Device& device, const Text& text, float spacing, bool has_normals)
    : links(text.glyphs.size()) {
    Atlas packed_depths(1024, 4);
    Atlas packed_normals(1024, 4);
    OutlineItems found;
    for (TextPart& part : parts_of(text, TextPart::Of::letters)) {
        const std::vector<Stroke> round = fine_outlines(text, part);
        refine_depths(part, round);
        weight = mix(weight, part.weight / text.em, 1.0F / static_cast<float>(pieces.size() + 1));
        cut_into_strips(text, part, static_cast<int>(pieces.size()), links);
        pieces.push_back({part.cells.area, rect_of(packed_depths.add(depths_of(part)))});
        if (has_normals) packed_normals.add(normals_of(part));
        for (const Stroke& outline : round) trace(text, outline, spacing, found);
    }
    if (!pieces.empty()) depths = std::move(packed_depths.field(device));
    if (!pieces.empty() && has_normals) normals = std::move(packed_normals.field(device));

    std::ranges::stable_sort(found.dots, {}, [](const OutlineItem& item) { return item.link.x; });
    for (int index = 0; const OutlineItem& item : found.dots) {
        Link& link = links[static_cast<std::size_t>(item.link.x)];
        if (link.dot_count++ == 0) {
            link.first_dot = index;
            link.ties = {item.from, item.from};
        }
        for (const int edge : {0, 1}) {
            const auto reach = [&](Vec2 at) { return (edge == 0 ? -at.x : at.x) - tie_centring * std::abs(at.y); };
            if (reach(item.from) > reach(link.ties[edge])) link.ties[edge] = item.from;
        }
        ++index;
    }
    upload(device, found.segments, segments);
    upload(device, found.dots, dots);
    upload(device, found.corners, corners);
}

}  // namespace wm::sidechain
