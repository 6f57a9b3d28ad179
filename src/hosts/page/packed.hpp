// A scene as a browser can take it, with what plays of its files and fonts inside, and nothing else of them.
#pragma once

#include <string>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/page/packed_fonts.hpp"

namespace wm {

struct Packed {
    const EffectInfo* effect = nullptr;  // the main layer's
    std::vector<std::string> effects;    // the names of all
    Value scene;                         // its files are data URLs, and its fonts are families of the style
    std::string style;                   // CSS that holds the fonts, and gives <word-matter> the scene's
    Picture poster;
    bool sound = false;   // whether there is any to play
    double length = 0.0;  // in seconds
};

// Whether {field} stands anywhere in the value.
bool mentions(const Value& value, const std::string& field);

// It finds any mistake in the scene, and prints the warnings. `document` is the scene's, in which fields may be left
// open.
Result<Packed> pack(const LoadedScene& given, Value document, Words words);

}  // namespace wm
