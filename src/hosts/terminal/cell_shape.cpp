#include "hosts/terminal/cell_shape.hpp"

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

using Lines = std::vector<std::vector<const TerminalGlyph*>>;

constexpr int shortest_measure = 48;
constexpr int longest_measure = 76;  // columns, where there are rows to spare
constexpr float end_margin = 0.3F;   // of a column

int count_of(const Lines& lines) { return static_cast<int>(lines.size()); }

int widest_of(const Lines& lines) {
    int widest = 0;
    for (const auto& line : lines) widest = std::max(widest, width_of(line));
    return widest;
}

// Breaks the text into lines that fit the box if possible, and that are as even in length as possible.
Lines lines_for(std::string_view text, Size box, int columns) {
    // Short lines give the effect some height to work in, provided that there is room to space them out.
    const bool has_breaks = text.find('\n') != std::string_view::npos;
    Lines lines = wrapped(text, std::clamp(box.width, 2, shortest_measure));
    if (has_breaks || 2 * count_of(lines) - 1 > box.height) {
        for (const int measure : {std::min(box.width, longest_measure), box.width, columns - 2}) {
            lines = wrapped(text, std::max(measure, 2));
            if (count_of(lines) <= box.height) break;
        }
    }
    constexpr int most_to_balance = 4;
    if (count_of(lines) > most_to_balance || has_breaks) return lines;
    for (int measure = widest_of(lines) - 1; count_of(lines) > 1 && measure > shortest_measure / 2; --measure) {
        Lines narrower = wrapped(text, measure);
        if (narrower.size() > lines.size()) break;
        lines = std::move(narrower);
    }
    return lines;
}

// Where something of this length begins. `share` of the room that is left goes before it, but it stays on the screen.
int start_of(float from, float room, int length, float share, int limit) {
    const auto start = static_cast<int>(std::lround(from + (room - static_cast<float>(length)) * share));
    return std::max(std::min(start, limit - length), 0);
}

}  // namespace

CellShape::CellShape(const TextRequest& request, Size grid, Vec2 cell) {
    const Rect box = request.box.scaled(Vec2{1.0F, 1.0F} / cell);
    const Size room{std::min(static_cast<int>(box.width), grid.width), static_cast<int>(std::lround(box.height))};
    const Lines text = lines_for(request.text, room, grid.width);
    // An empty row between lines gives the effect somewhere to be seen.
    const int pitch = 2 * count_of(text) - 1 <= room.height ? 2 : 1;
    const int height = pitch * (count_of(text) - 1) + 1;
    is_cut = height > grid.height;
    em = cell.y;

    int row = start_of(box.y, box.height, height, 0.5F * static_cast<float>(request.valign), grid.height) - pitch;
    Vec2 low = grid.extent() * cell;
    Vec2 high;
    for (const auto& line : text) {
        if ((row += pitch) >= grid.height || line.empty()) continue;
        int column =
            start_of(box.x, box.width, width_of(line), 0.5F * static_cast<float>(request.style.align), grid.width);
        const auto bar = [&](int width) {
            return Rect{static_cast<float>(column), static_cast<float>(row) + 0.25F, static_cast<float>(width), 0.5F}
                .scaled(cell);
        };
        const Rect whole = bar(width_of(line));
        low = {std::min(low.x, whole.x), std::min(low.y, whole.y)};
        high = {std::max(high.x, whole.right()), whole.bottom()};
        for (const TerminalGlyph* const& glyph : line) {
            const Rect place = bar(glyph->width);
            // The bar stops short at the ends of the line, so that its blur stays out of the cells beyond.
            const float before = &glyph == &line.front() ? end_margin * cell.x : 0.0F;
            const float after = &glyph == &line.back() ? end_margin * cell.x : 0.0F;
            const Rect mark{place.x + before, place.y, place.width - before - after, place.height};
            clusters.push_back({glyph->text,
                                glyph->cover != 0 ? mark : Rect{},
                                {place.x, place.y - 0.25F * cell.y, place.width, cell.y},
                                static_cast<int>(lines.size())});
            column += glyph->width;
        }
        lines.push_back({whole, whole.bottom()});
    }
    if (!lines.empty()) ink = {low.x, low.y, high.x - low.x, high.y - low.y};
}

Coverage CellShape::draw(Rect area, Size pixels, std::optional<int> cluster) const {
    Coverage coverage{pixels, std::vector<std::uint8_t>(pixels.area())};
    const auto overlap = [](int pixel, float from, float to) {
        return std::min(static_cast<float>(pixel + 1), to) - std::max(static_cast<float>(pixel), from);
    };
    const int end = cluster ? *cluster + 1 : static_cast<int>(clusters.size());
    for (int index = cluster.value_or(0); index < end; ++index) {
        const Rect whole = clusters[index].ink;
        const Rect bar =
            Rect{whole.x - area.x, whole.y - area.y, whole.width, whole.height}.scaled(pixels.extent() / area.extent());
        const CellRange under = cells_under(bar, pixels.extent(), pixels);
        for (int y = under.top; y < under.bottom; ++y) {
            for (int x = under.left; x < under.right; ++x) {
                std::uint8_t& value = coverage.pixels[static_cast<std::size_t>(y) * pixels.width + x];
                const float share = overlap(x, bar.x, bar.right()) * overlap(y, bar.y, bar.bottom());
                value = static_cast<std::uint8_t>(std::min(value + std::lround(255.0F * share), 255L));
            }
        }
    }
    return coverage;
}

}  // namespace wm::terminal
