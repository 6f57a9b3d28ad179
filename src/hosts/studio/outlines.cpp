#include "hosts/studio/outlines.hpp"

#include <fmt/core.h>

#include <set>

#include "core/reading.hpp"
#include "platform/base64.hpp"
#include "platform/text/glyph_shape.hpp"

namespace wm::studio {
namespace {

std::string svg_path(const std::vector<cairo_path_data_t>& outline) {
    constexpr std::string_view letters = "MLCZ";  // in the order of cairo_path_data_type_t
    std::string path;
    for (std::size_t at = 0; at < outline.size(); at += outline[at].header.length) {
        path += letters[outline[at].header.type];
        for (int point = 1; point < outline[at].header.length; ++point) {
            path += fmt::format("{:.5f} {:.5f} ", outline[at + point].point.x, outline[at + point].point.y);
        }
    }
    return path;
}

// An SVG path, or a colour glyph's pixels, with straight alpha.
Value described(const text::FontGlyph& glyph) {
    if (!glyph.artwork) return svg_path(glyph.outline);
    Picture picture = glyph.artwork->picture;
    straighten(picture);
    return Value::Object{{"ink", Value::Array{glyph.ink.x, glyph.ink.y, glyph.ink.width, glyph.ink.height}},
                         {"columns", picture.size.width},
                         {"pixels", in_base64(picture.rgba)}};
}

// The order of the values matches the record in web/engine/typesetter.ts.
Value described(const text::Piece& piece) {
    const Rect ink = piece.ink;
    return Value::Array{piece.text,
                        ink.x,
                        ink.y,
                        ink.width,
                        ink.height,
                        piece.advance,
                        piece.paragraph,
                        piece.rank,
                        static_cast<int>(piece.right_to_left),
                        static_cast<int>(piece.in_right_to_left_paragraph),
                        static_cast<int>(piece.starts_word)};
}

Value described(const text::ShapedText& shaped) {
    Value::Array pieces;
    for (const text::Piece& piece : text::ranked(shaped.pieces)) pieces.push_back(described(piece));

    Value::Array glyphs;
    Value::Array places;
    std::map<const text::FontGlyph*, int> numbers;
    for (const text::ShapedPiece& piece : shaped.pieces) {
        Value::Array own;
        for (const auto& [glyph, at] : piece.glyphs) {
            const auto [entry, is_new] = numbers.try_emplace(glyph, static_cast<int>(glyphs.size()));
            if (is_new) glyphs.push_back(described(*glyph));
            own.emplace_back(Value::Array{entry->second, at.x, at.y});
        }
        places.emplace_back(std::move(own));
    }
    return Value::Object{{"middle", shaped.middle},
                         {"pieces", std::move(pieces)},
                         {"places", std::move(places)},
                         {"glyphs", std::move(glyphs)},
                         {"missing", shaped.missing}};
}

Result<std::string> read_font(const Value& font, Uploads& uploads) {
    if (const auto* family = font.as<std::string>()) {
        if (text::is_font_file(*family)) return bad_input("font: a request may not name a file; send the file itself");
        return *family;
    }
    const Value* const upload = font.find("upload");
    const auto file = uploads.find(upload != nullptr ? *upload : Value());
    if (!file) return file.error();
    return file->string();
}

Result<TextStyle> read_style(Value request, Uploads& uploads) {
    TextStyle style;
    if (Status read = store(read_font(request["font"], uploads), style.font); !read) return read.error();
    const auto weight = read_whole_number("weight", request["weight"], {0.0, 1000.0});
    if (!weight) return weight.error();
    if (*weight > 0.0) style.weight = static_cast<int>(*weight);
    const auto tracking = read_number("tracking", request["tracking"], {-10.0, 10.0});
    if (!tracking) return tracking.error();
    style.tracking = static_cast<float>(*tracking);
    if (const bool* const italic = request["italic"].as<bool>()) style.italic = *italic;
    return style;
}

}  // namespace

Outlines::Outlines() : fonts_(usual_font_folders()) {}

Result<Value> Outlines::measure(const Value& request, Uploads& uploads) {
    const Value* given = request.find("text");
    if (given == nullptr || given->as<std::string>() == nullptr) return bad_input("text: give the words to measure");
    const auto style = read_style(request, uploads);
    if (!style) return style.error();
    const std::string words = text::printable(*given->as<std::string>());

    const std::scoped_lock lock(mutex_);
    const Result<text::Font> font = fonts_.open(*style, words);
    if (!font) return font.error();
    return described(text::shape_text(words, *font, style->tracking, glyphs_));
}

Value font_families() {
    const Result<text::FontMap> system = text::load_font_map({});
    if (!system) return Value::Array();
    const std::set<std::string> names(system->system_families.begin(), system->system_families.end());
    return Value::Array(names.begin(), names.end());
}

}  // namespace wm::studio
