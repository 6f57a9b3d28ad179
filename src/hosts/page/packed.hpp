// A scene as a browser can take it, with what plays of its files and fonts inside, and nothing else of them.
#pragma once

#include <string>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/page/packed_fonts.hpp"

namespace wm {

struct Packed {
    const EffectInfo* effect = nullptr;
    Value scene;        // its files are data URLs, and its font is left to the style
    std::string style;  // CSS that holds the fonts, and gives <word-matter> the scene's
    Picture poster;
    bool sound = false;  // whether there is any to play
};

// It finds any mistake in the scene, and prints the warnings.
Result<Packed> pack(const LoadedScene& loaded, Words words);

}  // namespace wm
