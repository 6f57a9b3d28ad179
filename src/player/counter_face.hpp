// Sets a counter's values in tabular figures: each digit is centred where a zero would stand, so none moves another.
#pragma once

#include <map>

#include "effects/toolkit/typesetting.hpp"
#include "player/clip_plan.hpp"

namespace wm {

// The face caches the shapes that it has laid out, so it must be replaced whenever the layout changes.
class CounterFace {
  public:
    // Lays out the characters that `digits` selects. Every value has the same font size, at which the longest one fits.
    Result<ShapePtr> set(const Typesetting& setting, int passage, const Digits& digits);

  private:
    Result<ShapePtr> kept(const Typesetting& setting, TextRequest request, const std::string& text);

    std::map<std::string, ShapePtr> shapes_;
};

}  // namespace wm
