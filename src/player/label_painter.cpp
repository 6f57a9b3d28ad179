#include "player/label_painter.hpp"

#include <algorithm>
#include <cmath>

#include "core/utf8.hpp"
#include "player/kernels.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

constexpr float figure_height = 0.7F;   // in ems
constexpr int most_lines = 4;           // longer words are set smaller
constexpr int tallest_atlas = 2048;     // then it is emptied, so that changing words cannot fill memory
constexpr float faintest_label = 0.7F;  // the opacity below which a label is fading in or out
constexpr float panel_opacity = 0.72F;

// 0 for the first of three choices, 0.5 for the second and 1 for the third.
template <typename Choice>
float share_before(Choice choice) {
    return 0.5F * static_cast<float>(choice);
}

}  // namespace

void LabelPainter::draw(Frame& frame, Lettering& lettering) {
    if (frame.labels().empty()) return;
    Field& target = frame.target();
    if (target.size() != size_ || atlas_.size().height > tallest_atlas) {
        size_ = target.size();
        pieces_.clear();
        atlas_.clear();
    }
    stamps_.clear();
    for (const Label& label : frame.labels()) {
        const std::size_t first = stamps_.size();
        label.face == Label::Face::words ? stamp_words(label, lettering) : stamp_figures(label, lettering);
        if (frame.label_ground && !label.is_on_panel) make_legible(frame, label, std::span(stamps_).subspan(first));
    }

    const Field& atlas = atlas_.field(target.device());
    for (const Stamp& stamp : stamps_) {
        const Size corner{static_cast<int>(std::lround(stamp.corner.x)), static_cast<int>(std::lround(stamp.corner.y))};
        const CellRange region{std::max(corner.width, 0), std::max(corner.height, 0),
                               std::min(corner.width + stamp.place.size().width, size_.width),
                               std::min(corner.height + stamp.place.size().height, size_.height)};
        target.device().shade(
            target,
            player::LabelPiece{.atlas = atlas,
                               .shift = Size{stamp.place.left, stamp.place.top}.extent() - corner.extent(),
                               .colour = premultiplied(stamp.colour)},
            {.blend = Blend::over, .region = region});
    }
}

// Labels are a little faint by design, which leaves too little contrast on most backgrounds.
void LabelPainter::make_legible(Frame& frame, const Label& label, std::span<Stamp> stamps) {
    const float opacity = std::min(label.colour.alpha / faintest_label, 1.0F);
    Rect ink;
    for (Stamp& stamp : stamps) {
        stamp.colour.alpha = opacity;
        const Vec2 size = stamp.place.size().extent();
        ink = text::united(ink, {stamp.corner.x, stamp.corner.y, size.x, size.y});
    }
    std::optional<Colour> panel = frame.label_ground->panel_under(label.colour);
    if (!panel || !text::has_ink(ink)) return;
    panel->alpha = panel_opacity * opacity;
    const Rect area = ink.scaled({frame.pixel(), frame.pixel()}).grown(0.45F * label.em);
    frame.panel({area.x - 0.25F * label.em, area.y, area.width + 0.5F * label.em, area.height}, 0.45F * label.em,
                *panel);
}

void LabelPainter::stamp_words(const Label& label, Lettering& lettering) {
    const Piece& piece = piece_for(label.text, label, lettering);
    const Vec2 before = piece.place.size().extent() * Vec2{share_before(label.align), share_before(label.valign)};
    stamps_.push_back({piece.place, label.at * size_.extent().y - before, label.colour});
}

void LabelPainter::stamp_figures(const Label& label, Lettering& lettering) {
    const float em = label.em * size_.extent().y;
    const float advance = std::round(figure_advance * em);
    Vec2 pen = label.at * size_.extent().y;
    pen.x -= advance * static_cast<float>(count_characters(label.text)) * share_before(label.align);
    pen.y += figure_height * em * (1.0F - share_before(label.valign));

    std::string_view rest = label.text;
    for (auto character = first_character(rest); character; character = first_character(rest), pen.x += advance) {
        if (character->code != ' ') {
            const Piece& piece = piece_for(rest.substr(0, character->bytes), label, lettering);
            stamps_.push_back({piece.place, pen + piece.offset, label.colour});
        }
        rest.remove_prefix(character->bytes);
    }
}

const LabelPainter::Piece& LabelPainter::piece_for(std::string_view text, const Label& label, Lettering& lettering) {
    const bool words = label.face == Label::Face::words;
    const auto found = std::ranges::find_if(pieces_, [&](const Piece& piece) {
        return piece.text == text && piece.face == label.face && piece.em == label.em &&
               (!words || (piece.width == label.width && piece.align == label.align));
    });
    if (found != pieces_.end()) return *found;

    pieces_.push_back({std::string(text), label.face, label.align, label.em, label.width});
    Piece& piece = pieces_.back();
    const TextStyle style{words ? label_font : "Recursive Mono", label_weight, words ? 0.03F : 0.0F, 1.35F,
                          label.align};
    const Rect box{0.0F, 0.0F, words ? label.width : 4.0F * label.em, most_lines * style.line_height * label.em};
    const auto set = lettering.typesetter.set({piece.text, style, box, VerticalAlign::top, label.em});
    if (!set || (*set)->lines.empty()) return piece;
    const Shape& shape = **set;
    lettering.warn_of_missing(shape);

    // Whole pixels from the start of the baseline, so that all figures stand on one line.
    const float pixels = size_.extent().y;
    const Vec2 origin{shape.clusters[0].cell.x, shape.lines[0].baseline};
    const Vec2 low = (shape.ink.corner() - origin) * pixels;
    piece.offset = {std::floor(low.x), std::floor(low.y)};
    const Vec2 high = low + shape.ink.extent() * pixels - piece.offset;
    const Size size{static_cast<int>(high.x) + 1, static_cast<int>(high.y) + 1};
    const Vec2 corner = origin + piece.offset / pixels;
    piece.place =
        atlas_.add(shape.draw({corner.x, corner.y, size.extent().x / pixels, size.extent().y / pixels}, size, {}));
    return piece;
}

}  // namespace wm
