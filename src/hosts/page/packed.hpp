// A show as a browser can take it, with its files and fonts inside.
#pragma once

#include <string>

#include "hosts/common/show.hpp"

namespace wm {

struct Packed {
    const EffectInfo* effect = nullptr;
    Value scene;        // its files are data URLs, and its font is left to the style
    std::string style;  // CSS that holds the fonts, and gives <word-matter> the scene's
    Picture poster;
    bool sound = false;  // whether there is any to play
};

// A font that comes in several files needs fewer of them where all the words are known.
enum class Words { known, to_come };

// It finds any mistake in the scene, and prints the warnings.
Result<Packed> pack(const Show& show, Words words);

}  // namespace wm
