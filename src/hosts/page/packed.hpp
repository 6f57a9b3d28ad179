// A scene packed for a browser. It embeds only those parts of its files and fonts that are needed to play it.
#pragma once

#include <string>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/page/packed_fonts.hpp"

namespace wm {

struct Packed {
    const EffectInfo* effect = nullptr;  // the main layer's
    std::vector<std::string> effects;    // the names of all the scene's effects
    Value scene;                         // its files are data URLs, and its fonts are families that `style` declares
    std::string style;                   // CSS that embeds the fonts, and may set the font of <word-matter>
    Picture poster;
    bool sound = false;   // whether there is any to play
    double length = 0.0;  // in seconds
};

// Whether {field} stands anywhere in the value.
bool mentions(const Value& value, const std::string& field);
// Whether {field} stands under one of these keys, in the scene or in any of its layers, passages or spans.
bool is_used_in(Value& document, const std::string& field, std::initializer_list<std::string_view> keys);

// Packs a scene, after checking it and printing its warnings. `document` is the scene's JSON, whose fields need not
// have been filled in.
Result<Packed> pack(const LoadedScene& given, Value document, Words words);

}  // namespace wm
