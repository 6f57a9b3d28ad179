#include "effects/toolkit/typesetting.hpp"

#include "core/wording.hpp"
#include "media/image_shape.hpp"
#include "typeset/missing.hpp"
#include "typeset/piece.hpp"

namespace wm {

void Lettering::warn_of_missing(const Shape& shape) {
    // A screen of characters has fonts of its own.
    if (!shape.missing.empty() && screen == nullptr) warnings.push_back(text::missing_warning(shape.missing));
}

TextRequest Typesetting::request(std::string words) const {
    return {.text = std::move(words),
            .style = {lettering.font, params.weight ? params.weight : lettering.font_weight, params.tracking,
                      params.line_height, params.align},
            .box = params.box.scaled(extent),
            .valign = params.valign,
            .em = params.text_size};
}

Result<ShapePtr> Typesetting::set(const TextRequest& request) const {
    auto shape = try_out(request);
    if (!shape) return shape;
    if (lettering.screen != nullptr) *shape = lettering.screen->legible(request, *shape);
    const Shape& made = **shape;
    if (lettering.screen == nullptr) lettering.smallest_em = std::min(lettering.smallest_em, made.em);

    lettering.warn_of_missing(made);
    const auto warn_that = [&](const char* pattern) { warn(formatted(pattern, in_quotes(request.text))); };
    if (request.text.find_first_not_of(" \n") != std::string::npos && made.missing.empty()) {
        if (!text::has_ink(made.ink)) {
            warn_that("{} draws nothing in this font; check its spelling, or use another");
        } else if (made.in_other_fonts && !lettering.font_weight) {
            warn_that("the font that was asked for has none of the letters of {}, so another stands in");
        }
    }
    if (made.shrunk) warn_that("{} does not fit its box at that text_size, so it is set smaller");
    return shape;
}

Result<ShapePtr> Typesetting::set(int passage, const std::optional<TextRequest>& asked) const {
    if (has_logo && passage == 0) return shape_of_image(lettering.image, request({}));
    return set(asked ? *asked : request(passages[passage]));
}

}  // namespace wm
