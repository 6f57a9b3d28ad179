#include "typeset/placement.hpp"

#include <algorithm>

#include "typeset/line_fit.hpp"

namespace wm::text {
namespace {

// Fitted by its ink alone, a full stop or a dash would be a slab the size of the box.
constexpr float most_em_in_box_heights = 2.5F;

// From a little over the capitals to the descenders' feet, with the capitals near its middle.
Rect with_usual_height(Rect ink, float size) {
    return {ink.x, -0.88F * size, ink.width, has_ink(ink) ? 1.08F * size : 0.0F};
}

// The spaces where a line wraps are dropped.
std::vector<const Piece*> in_visual_order(std::span<const Piece> pieces, const Row& row) {
    std::size_t end = row.end;
    if (end < pieces.size() && pieces[end].paragraph == pieces[row.begin].paragraph) {
        while (!has_ink(pieces[end - 1].ink)) --end;
    }
    std::vector<const Piece*> order;
    for (const Piece& piece : pieces.subspan(row.begin, end - row.begin)) order.push_back(&piece);
    std::ranges::stable_sort(order, {}, &Piece::rank);
    return order;
}

Rect ink_along(std::span<const Piece* const> order) {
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

std::vector<std::size_t> place(Shape& shape, std::span<const Piece> pieces, float middle, const TextRequest& request) {
    std::vector<Piece> by_metrics(request.by_metrics ? pieces.begin() : pieces.end(), pieces.end());
    for (Piece& piece : by_metrics) piece.ink = with_usual_height(piece.ink, piece.size);
    const std::span<const Piece> fitted = request.by_metrics ? by_metrics : pieces;
    std::vector<Row> rows = break_lines(fitted, request);
    std::vector<std::size_t> sources;
    const Vec2 share = alignment(request);
    shape.em = request.em.value_or(request.box.height);
    shape.ink = moved({}, request.box.corner() + request.box.extent() * share);
    if (rows.empty()) return sources;

    std::vector<std::vector<const Piece*>> orders;
    for (Row& row : rows) {
        const Rect ink = ink_along(orders.emplace_back(in_visual_order(pieces, row)));
        row.ink = request.by_metrics ? with_usual_height(ink, row.size) : ink;
    }
    const float pitch = pitch_of(rows, request.style.line_height);
    const Rect block = ink_of(rows, pitch);
    // The size is slightly under the largest that fits, so that rounding cannot put ink outside the box.
    const float largest = 0.9999F * em_to_fit(block, request);
    const float em = shape.em = std::min(largest, request.em.value_or(most_em_in_box_heights * request.box.height));
    // Breaks are chosen in reading order, and a line of mixed directions can be a side bearing wider than it seemed.
    shape.shrunk = request.em && em < 0.99F * *request.em;

    const Rect box = request.box.grown(request.padding * -em);
    const float first_baseline = box.y + (box.height - block.height * em) * share.y - block.y * em;
    for (std::size_t line = 0; line < rows.size(); ++line) {
        const Row& row = rows[line];
        const float baseline = first_baseline + pitch * em * row.depth;
        const float cell_top = baseline + (middle - pitch / 2.0F) * em * row.size;
        double pen = box.x + (box.width - row.ink.width * em) * share.x - row.ink.x * em;
        const Vec2 start{static_cast<float>(pen), baseline};
        const Rect ink = moved(ink_along(orders[line]).scaled({em, em}), start);
        shape.lines.push_back({ink, baseline, pieces[row.begin].in_right_to_left_paragraph});
        shape.ink = united(shape.ink, ink);
        shape.frame = united(shape.frame, moved(row.ink.scaled({em, em}), start));

        for (const Piece* piece : orders[line]) {
            const Vec2 origin{static_cast<float>(pen), baseline};
            const Rect cell{origin.x, cell_top, piece->advance * em, pitch * em * row.size};
            shape.clusters.push_back({.text = piece->text,
                                      .ink = moved(piece->ink.scaled({em, em}), origin),
                                      .cell = cell,
                                      .line = static_cast<int>(line),
                                      .colour = piece->colour,
                                      .byte = piece->byte,
                                      .starts_word = piece->starts_word,
                                      .size = piece->size});
            sources.push_back(static_cast<std::size_t>(piece - pieces.data()));
            pen += cell.width;
        }
    }
    return sources;
}

}  // namespace wm::text
