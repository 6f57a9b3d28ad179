#include "hosts/terminal/legibility.hpp"

#include "typeset/writing.hpp"

namespace wm::terminal {
namespace {

// Text may outgrow its box by this factor, since the alternative is plain characters, which are much smaller.
constexpr float most_growth = 1.28F;

// The smallest font size that can be read as a picture, in rows.
float least_em(const Display& display) {
    if (display.has_pixels()) return 2.4F;
    const bool is_rough = display.graphics == Graphics::halves || display.graphics == Graphics::braille;
    if (is_rough || display.colours == Colours::none) return 6.0F;
    return display.graphics == Graphics::blocks && display.colours == Colours::all ? 4.3F : 5.0F;
}

// How wide a font is compared with a usual one. A narrow font gives less than 1, and needs more rows. It is measured on
// fixed letters, so that all passages of one size are treated alike.
float breadth_of(const TextStyle& style, Typesetter& typesetter) {
    constexpr float usual_ems = 2.2F;
    const auto sample = typesetter.set({"noon", style, {0, 0, 1, 1}, {}, 0.05F});
    return sample ? std::min((*sample)->ink.width / ((*sample)->em * usual_ems), 1.0F) : 1.0F;
}

// Enlarges the box about its centre, but keeps it within the screen's margins.
Rect enlarged(Rect box, float factor, Vec2 canvas, Vec2 margin) {
    const auto span = [&](float centre, float length, float whole, float keep) {
        length = std::min(length * factor, whole - 2.0F * keep);
        return Vec2{std::max(std::min(centre - 0.5F * length, whole - keep - length), keep), length};
    };
    const Vec2 across = span(box.centre().x, box.width, canvas.x, margin.x);
    const Vec2 down = span(box.centre().y, box.height, canvas.y, margin.y);
    return {across.x, down.x, across.y, down.y};
}

}  // namespace

std::shared_ptr<const Shape> readable_as_picture(const TextRequest& request, const std::shared_ptr<const Shape>& shape,
                                                 const Display& display, Vec2 cell, Typesetter& typesetter) {
    // Characters that our fonts lack are printed as text, since the terminal may have a font for them.
    if (!shape->missing.empty()) return nullptr;
    float needed = least_em(display) * text::intricacy_of(request.text) * cell.y;
    if (shape->em >= 2.0F * needed) return shape;
    if (shape->em * most_growth < needed) return nullptr;
    needed /= breadth_of(request.style, typesetter);
    if (shape->em >= needed) return shape;
    if (shape->em * most_growth < needed) return nullptr;

    TextRequest larger = request;
    larger.em = needed;
    larger.box =
        enlarged(request.box, 1.02F * needed / shape->em, display.cells.extent() * cell, cell * Vec2{2.5F, 0.5F});
    const auto grown = typesetter.set(larger);
    return grown && !(*grown)->shrunk ? *grown : nullptr;
}

}  // namespace wm::terminal
