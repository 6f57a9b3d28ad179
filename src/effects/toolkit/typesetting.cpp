#include "effects/toolkit/typesetting.hpp"

#include "core/wording.hpp"
#include "effects/toolkit/composed_shape.hpp"
#include "media/image_shape.hpp"
#include "typeset/missing.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

// Whether more than a quarter of the logo's edge has too little contrast with the ground to be seen.
bool would_not_show(const Artwork& logo, const Ground& ground) {
    constexpr float least_contrast = 1.35F;
    const Ground usual{ground.median, ground.median, ground.median};
    const auto is_lost = [&](Colour colour) { return usual.contrast_with(colour) < least_contrast; };
    return 4 * std::ranges::count_if(logo.rim, is_lost) > std::ssize(logo.rim);
}

Rect frame_of(const Shape& shape) { return text::has_ink(shape.frame) ? shape.frame : shape.ink; }

}  // namespace

void Lettering::warn_of_missing(const Shape& shape) {
    // A screen of characters has fonts of its own.
    if (!shape.missing.empty() && screen == nullptr) warnings.push_back(text::missing_warning(shape.missing));
}

TextRequest Typesetting::request(const Passage& words) const {
    return {.text = words.text,
            .style = {lettering.font, params.weight ? params.weight : lettering.font_weight, params.tracking,
                      params.line_height, params.align},
            .box = params.box.scaled(extent),
            .valign = params.valign,
            .em = params.text_size ? params.text_size : lettering.series_em,
            .spans = words.spans,
            .by_metrics = params.series || words.count,
            .padding = params.finish.padding(),
            .own_colours = params.own_colours.value_or(!has_given_ink)};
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
    if (made.shrunk && params.text_size) warn_that("{} does not fit its box at that text_size, so it is set smaller");
    return shape;
}

Result<ShapePtr> Typesetting::set(int passage, const std::optional<TextRequest>& asked) const {
    if (given) return given;
    const Passage& own = passages[passage];
    const TextRequest wanted = asked ? *asked : request(own);
    const bool has_tagline = lettering.tagline && (!own.image.empty() || passages.size() == 1);
    return has_tagline ? set_with_tagline(own, *lettering.tagline, wanted) : set_alone(own, wanted);
}

Result<ShapePtr> Typesetting::set_alone(const Passage& passage, TextRequest request) const {
    if (passage.image.empty()) return set(request);
    const auto logo = lettering.logos.find(passage.image);
    if (logo == lettering.logos.end())
        return failure(formatted("the image {} has not been read", in_quotes(passage.image)));
    const std::optional<Ground> behind = !ground && on_own_backdrop ? Ground::of(params.backdrop) : ground;
    const bool suits = !logo->second->has_one_colour && !(behind && would_not_show(*logo->second, *behind));
    request.own_colours = params.own_colours.value_or(request.own_colours && suits);
    request.em = params.text_size;
    return shape_of_image(logo->second, request);
}

// Measures the tagline, fits the passage into the rest of the box, and joins the two into one shape.
Result<ShapePtr> Typesetting::set_with_tagline(const Passage& passage, const Passage& tagline,
                                               TextRequest request) const {
    constexpr float tagline_share = 0.115F;  // the tagline's em, as a share of the box's height
    constexpr float gap = 0.9F;              // above the tagline, in its ems
    constexpr int usual_weight = 500;
    const Rect box = request.box.grown(std::exchange(request.padding, {}) * (-0.15F * request.box.height));
    TextRequest below = this->request(tagline);
    below.padding = {};
    below.by_metrics = true;
    below.valign = VerticalAlign::top;
    below.box = {box.x, box.y, box.width, 0.3F * box.height};
    below.em = tagline_share * std::min(box.height, 0.6F * box.width);
    below.style.tracking += 0.04F;
    below.style.line_height = 1.25F;
    if (!params.weight && (lettering.font_weight || passage.image.empty())) below.style.weight = usual_weight;
    Result<ShapePtr> tried = try_out(below);
    if (!tried) return tried;
    below.em = (*tried)->em;
    const float rest = frame_of(**tried).height + gap * (*tried)->em;

    // The logo gets the space that the tagline leaves, with the same alignment as the whole block has in the box.
    request.box = {box.x, box.y, box.width, box.height - rest};
    Result<ShapePtr> above = set_alone(passage, request);
    if (!above) return above;
    below.box.y = frame_of(**above).bottom() + gap * (*tried)->em;
    Result<ShapePtr> line = set(below);
    if (!line) return line;

    const auto both = std::make_shared<ComposedShape>();
    // Effects size their matter by the em, which must not be too coarse for the tagline.
    both->em = std::min((*above)->em, 2.5F * (*line)->em);
    both->add_whole(*above);
    both->add_whole(*line);
    return ShapePtr(both);
}

}  // namespace wm
