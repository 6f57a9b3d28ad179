#include "typeset/spans.hpp"

#include <algorithm>

namespace wm::text {
namespace {

constexpr int ranks_apart = 8;  // leaves room for the parts of a ligature that another face does not have

std::vector<Span> different_faces(const TextRequest& request) {
    std::vector<Span> faces;
    for (const Span& span : request.spans) {
        if (std::ranges::none_of(faces, [&](const Span& face) { return face.has_face_of(span); }))
            faces.push_back(span);
    }
    if (faces.empty()) faces.emplace_back();
    return faces;
}

// The byte at which each begins. No piece holds the line breaks between paragraphs.
std::vector<std::size_t> starts_of(std::span<const Piece> pieces) {
    std::vector<std::size_t> starts;
    for (std::size_t bytes = 0; const Piece& piece : pieces) {
        starts.push_back(bytes + piece.paragraph);
        bytes += piece.text.size();
    }
    return starts;
}

}  // namespace

std::vector<TextStyle> faces_of(const TextRequest& request) {
    std::vector<TextStyle> styles;
    for (const Span& face : different_faces(request)) {
        TextStyle& style = styles.emplace_back(request.style);
        // Another font has its own weight, as "Manrope Light" does.
        if (!face.font.empty()) style = {face.font, {}, style.tracking, style.line_height, style.align};
        if (face.weight) style.weight = face.weight;
        if (face.italic) style.italic = face.italic;
    }
    return styles;
}

std::vector<Piece> styled(std::span<const std::vector<Piece>> measured, const TextRequest& request) {
    const std::vector<Span> faces = different_faces(request);
    std::vector<std::vector<std::size_t>> starts;
    for (const std::vector<Piece>& pieces : measured) starts.push_back(starts_of(pieces));
    const auto first_from = [&](std::size_t face, std::size_t byte) -> std::size_t {
        return std::ranges::lower_bound(starts[face], byte) - starts[face].begin();
    };

    std::vector<Piece> pieces;
    const Span* span = request.spans.empty() ? faces.data() : request.spans.data();
    const Span* const last_span = request.spans.empty() ? span : &request.spans.back();
    std::size_t span_end = span->bytes;
    // `next` is the piece that follows in the face of the last. It stays where the next face has no piece that begins
    // at the same byte, as inside a ligature.
    for (std::size_t face = 0, next = 0; next < starts[face].size(); ++next) {
        const std::size_t byte = starts[face][next];
        while (byte >= span_end && span != last_span) span_end += (++span)->bytes;
        const std::size_t wanted =
            std::ranges::find_if(faces, [&](const Span& one) { return one.has_face_of(*span); }) - faces.begin();
        if (const std::size_t own = first_from(wanted, byte);
            own < starts[wanted].size() && starts[wanted][own] == byte)
            face = wanted, next = own;

        Piece& piece = pieces.emplace_back(measured[face][next]);
        const std::size_t in_first = first_from(0, byte + 1) - 1;
        const int into = static_cast<int>(std::min<std::size_t>(byte - starts[0][in_first], ranks_apart / 2 - 1));
        piece.rank = ranks_apart * measured[0][in_first].rank + (piece.right_to_left ? -into : into);
        piece.byte = byte;
        piece.face = face;
        piece.place_in_face = next;
        piece.size = span->size;
        piece.ink = piece.ink.scaled({span->size, span->size});
        piece.advance *= span->size;
        piece.colour = span->ink;
    }
    return pieces;
}

}  // namespace wm::text
