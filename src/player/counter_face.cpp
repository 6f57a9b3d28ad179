#include "player/counter_face.hpp"

#include "core/ascii.hpp"
#include "effects/toolkit/composed_shape.hpp"

namespace wm {
namespace {

std::string with_zeros(std::string text) {
    std::ranges::replace_if(text, ascii::is_digit, '0');
    return text;
}

}  // namespace

Result<ShapePtr> CounterFace::kept(const Typesetting& setting, TextRequest request, const std::string& text) {
    if (const auto known = shapes_.find(text); known != shapes_.end()) return known->second;
    request.text = text;
    Result<ShapePtr> shape = setting.set(request);
    if (shape) shapes_.emplace(text, *shape);
    return shape;
}

Result<ShapePtr> CounterFace::set(const Typesetting& setting, int passage, const Digits& digits) {
    const Counter& counter = setting.passages[passage].count.value();
    TextRequest request = setting.request(setting.passages[passage]);
    Result<ShapePtr> longest =
        kept(setting, request,
             with_zeros(std::ranges::max(counter.text_at(0.0), counter.text_at(1.0), {}, &std::string::size)));
    if (!longest) return longest;
    request.em = (*longest)->em;

    const std::string text = counter.text_at(digits.shown);
    const std::string other = counter.text_at(digits.other);
    const auto shape = std::make_shared<ComposedShape>();
    shape->em = (*longest)->em;
    // A screen of characters prints small text whole, in figures that are tabular already.
    if (setting.lettering.screen != nullptr && setting.lettering.screen->prints(**longest)) {
        request.text = text;
        return digits.which == Digits::Which::changed ? ShapePtr(shape) : setting.set(request);
    }

    Result<ShapePtr> pattern = kept(setting, request, with_zeros(text));
    if (!pattern) return pattern;
    shape->frame = (*pattern)->frame;
    // With another number of digits, everything moves.
    const bool all_change = with_zeros(text) != with_zeros(other);
    std::size_t digit = std::string::npos;
    for (int index = 0, line = -1; index < std::ssize((*pattern)->clusters); ++index) {
        const Cluster& place = (*pattern)->clusters[index];
        const bool is_digit = place.text == "0";
        if (is_digit) digit = text.find_first_of("0123456789", digit + 1);
        const bool changes = all_change || (is_digit && text[digit] != other[digit]);
        if (digits.which != Digits::Which::all && changes != (digits.which == Digits::Which::changed)) continue;

        if (std::exchange(line, place.line) != place.line) shape->begin_line((*pattern)->lines[line]);
        Result<ShapePtr> figure = is_digit ? kept(setting, request, text.substr(digit, 1)) : pattern;
        if (!figure) return figure;
        if (!is_digit || (*figure)->clusters.empty()) {
            shape->add(*pattern, index);
        } else {
            shape->add(*figure, 0,
                       {place.cell.centre().x - (*figure)->clusters[0].cell.centre().x,
                        (*pattern)->lines[line].baseline - (*figure)->lines[0].baseline});
        }
    }
    return ShapePtr(shape);
}

}  // namespace wm
