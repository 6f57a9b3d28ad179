#include "hosts/wasm/page_layout.hpp"

#include <algorithm>

namespace wm::web {
namespace {

// Ems. A superscript or a subscript counts as a line, since a line has only one baseline.
constexpr float least_line_pitch = 0.15F;
constexpr float widest_letter = 1.5F;
constexpr float cell_height = 1.2F;  // ems

struct PlacedPiece {
    std::size_t source = 0;
    Vec2 origin;
};

using Line = std::vector<PlacedPiece>;

float number_of(const Value& value) { return static_cast<float>(*value.as<double>()); }

// Texts are compared without blanks, since the scene's reader trims a passage and drops its control characters.
std::string without_blanks(std::string_view text) {
    std::string rest(text);
    std::erase_if(rest, [](unsigned char byte) { return byte <= ' '; });
    return rest;
}

// A word that an icon font draws as one glyph is one piece here, and several letters to the page.
std::size_t letters_in(const text::Piece& piece) {
    const bool is_ascii = std::ranges::all_of(piece.text, [](unsigned char byte) { return byte < 128; });
    return is_ascii ? piece.text.size() : 1;
}

// A piece with no origin of its own, such as a space, follows the one before it.
std::vector<Line> lines_of(std::span<const text::Piece> pieces, std::span<const Vec2> origins, float em) {
    const auto after = [&](const PlacedPiece& last, const text::Piece& piece) {
        return last.origin + Vec2{em * (piece.right_to_left ? -piece.advance : pieces[last.source].advance), 0.0F};
    };
    const auto is_level = [&](Vec2 one, Vec2 other) { return std::abs(one.y - other.y) < least_line_pitch * em; };
    std::vector<Line> lines;
    for (std::size_t source = 0, letter = 0; source < pieces.size(); ++source) {
        const text::Piece& piece = pieces[source];
        const bool has_origin = text::has_ink(piece.ink) && letter < origins.size();
        if (has_origin) {
            Vec2 origin = origins[letter];
            // A word is painted whole, with the font's own advances, so only its first letter takes the page's place.
            if (!lines.empty() && !piece.starts_word &&
                piece.right_to_left == pieces[lines.back().back().source].right_to_left) {
                const Vec2 next = after(lines.back().back(), piece);
                if (std::abs(next.x - origin.x) < widest_letter * em && is_level(next, origin)) origin = next;
            }
            letter += letters_in(piece);
            if (lines.empty() || !is_level(origin, lines.back().front().origin)) lines.emplace_back();
            lines.back().push_back({source, origin});
        } else if (!lines.empty()) {
            lines.back().push_back({source, after(lines.back().back(), piece)});
        }
    }
    for (Line& line : lines) {
        while (!text::has_ink(pieces[line.back().source].ink)) line.pop_back();
        std::ranges::stable_sort(line, {}, [](const PlacedPiece& one) { return one.origin.x; });
    }
    return lines;
}

}  // namespace

PageLayout PageLayout::from(const Value& given) {
    if (given.as<Value::Object>() == nullptr) return {};
    PageLayout layout{number_of(*given.find("em")), number_of(*given.find("tracking")), {}};
    for (const Value& one : *given.find("passages")->as<Value::Array>()) {
        Passage& passage = layout.passages.emplace_back();
        passage.text = without_blanks(*one.find("text")->as<std::string>());
        for (const Value& origin : *one.find("origins")->as<Value::Array>()) {
            const Value::Array& pair = *origin.as<Value::Array>();
            passage.origins.push_back({number_of(pair[0]), number_of(pair[1])});
        }
    }
    return layout;
}

const PageLayout::Passage* PageLayout::find(std::string_view text) const {
    if (passages.empty()) return nullptr;
    const auto found = std::ranges::find(passages, without_blanks(text), &Passage::text);
    return found == passages.end() || found->origins.empty() ? nullptr : &*found;
}

std::vector<std::size_t> PageLayout::place(Shape& shape, std::span<const text::Piece> pieces, float middle,
                                           const Passage& passage) const {
    std::vector<std::size_t> sources;
    shape.em = em;
    shape.ink = text::moved({}, passage.origins.front());
    for (const Line& line : lines_of(pieces, passage.origins, em)) {
        TextLine made{{}, line.front().origin.y, pieces[line.front().source].in_right_to_left_paragraph};
        for (const auto& [source, origin] : line) {
            const text::Piece& piece = pieces[source];
            const float size = em * piece.size;
            const Rect ink = text::moved(piece.ink.scaled({em, em}), origin);
            made.ink = text::united(made.ink, ink);
            shape.clusters.push_back({.text = piece.text,
                                      .ink = ink,
                                      .cell = {origin.x, origin.y + (middle - cell_height / 2.0F) * size,
                                               piece.advance * em, cell_height * size},
                                      .line = static_cast<int>(shape.lines.size()),
                                      .colour = piece.colour,
                                      .byte = piece.byte,
                                      .starts_word = piece.starts_word,
                                      .size = piece.size});
            sources.push_back(source);
        }
        shape.lines.push_back(made);
        shape.ink = text::united(shape.ink, made.ink);
    }
    return sources;
}

}  // namespace wm::web
