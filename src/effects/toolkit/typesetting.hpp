// Lays out passages as the common parameters ask, and warns of what the font cannot do.
#pragma once

#include "core/passage.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/context.hpp"
#include "effects/toolkit/text_screen.hpp"
#include "media/artwork.hpp"

namespace wm {

// The typesetter, font and logos with which a layer's text is laid out.
struct Lettering {
    Typesetter& typesetter;
    TextScreen* screen = nullptr;
    std::string font{};
    std::optional<int> font_weight{};  // the weight of the effect's own font; none if the user chose the font
    Logos logos{};
    std::optional<Passage> tagline{};
    std::optional<float> series_em{};  // the size that all passages share, if they do

    std::vector<std::string> warnings{};
    float smallest_em = 1.0F;  // the smallest size laid out so far; the player warns if that is too few pixels

    void warn_of_missing(const Shape& shape);
};

struct Typesetting : Context {
    Lettering& lettering;
    const CommonParams& params;
    std::span<const Passage> passages;
    // In an untimed layer, the texts of the passages before the one that is being set. Otherwise none.
    std::span<const TextPtr> earlier{};
    // The passage's existing layout, if this effect takes the passage over from another effect.
    ShapePtr given{};

    // The request that the common parameters make for these words. Change what you need to, and pass it to `set`.
    TextRequest request(const Passage& words) const;
    Result<ShapePtr> set(const TextRequest& request) const;
    // Lays out a passage, which may be a logo, in the whole box or as a request says.
    Result<ShapePtr> set(int passage, const std::optional<TextRequest>& asked = {}) const;
    // Lays out a request without adding warnings, for trying what fits.
    Result<ShapePtr> try_out(const TextRequest& request) const { return lettering.typesetter.set(request); }
    void warn(std::string message) const { lettering.warnings.push_back(std::move(message)); }

  private:
    Result<ShapePtr> set_alone(const Passage& passage, TextRequest request) const;
    Result<ShapePtr> set_with_tagline(const Passage& passage, const Passage& tagline, TextRequest request) const;
};

// Makes a Text, or a class derived from it, from a shape. An error is passed on.
template <typename Kind = Text>
Result<TextPtr> text_of(const Result<ShapePtr>& shape) {
    if (!shape) return shape.error();
    return TextPtr(std::make_shared<const Kind>(std::vector{*shape}));
}

}  // namespace wm
