#include "effects/toolkit/context.hpp"

#include "core/wording.hpp"
#include "media/image_shape.hpp"
#include "typeset/missing.hpp"
#include "typeset/piece.hpp"

namespace wm {

TextRequest Context::request(std::string text, const CommonParams& params) const {
    return {
        .text = std::move(text),
        .style = {font, params.weight ? params.weight : font_weight, params.tracking, params.line_height, params.align},
        .box = params.box.scaled(canvas()),
        .valign = params.valign,
        .em = params.text_size};
}

Result<ShapePtr> Context::set(const TextRequest& request) {
    auto shape = typesetter.set(request);
    if (!shape) return shape;
    if (screen() != nullptr) *shape = screen()->legible(request, *shape);
    const Shape& made = **shape;
    if (screen() == nullptr) smallest_em = std::min(smallest_em, made.em);
    warn_of_missing(made);
    warn_of_font(request.text, made);
    if (made.shrunk) {
        warnings.push_back(
            worded("{} does not fit its box at that text_size, so it is set smaller", in_quotes(request.text)));
    }
    return shape;
}

void Context::warn_of_missing(const Shape& shape) {
    // A screen of characters has fonts of its own.
    if (!shape.missing.empty() && screen() == nullptr) warnings.push_back(text::missing_warning(shape.missing));
}

void Context::warn_of_font(const std::string& text, const Shape& shape) {
    if (text.find_first_not_of(" \n") == std::string::npos || !shape.missing.empty()) return;
    if (!text::has_ink(shape.ink)) {
        warnings.push_back(
            worded("{} draws nothing in this font; check its spelling, or use another", in_quotes(text)));
    } else if (shape.in_other_fonts && !font_weight) {
        warnings.push_back(
            worded("the font that was asked for has none of the letters of {}, so another stands in", in_quotes(text)));
    }
}

Result<std::vector<ShapePtr>> Context::set_passages(const CommonParams& params) {
    if (image) return std::vector{shape_of_image(image, request({}, params))};
    std::vector<ShapePtr> shapes;
    for (const std::string& passage : passages) {
        auto shape = set(request(passage, params));
        if (!shape) return shape.error();
        shapes.push_back(*shape);
    }
    return shapes;
}

}  // namespace wm
