// Divides speech into the pages that show one after another, as a subtitler would: by phrase, pause and width.
#pragma once

#include <functional>

#include "captions/transcript.hpp"

namespace wm::captions {

struct PageWord {
    std::size_t begin = 0;  // the word's range of bytes in the page's text
    std::size_t end = 0;
    double start = 0.0;   // when it becomes the current word
    double finish = 0.0;  // when it stops being current, which may include a short pause after it
    bool is_keyword = false;
};

struct Page {
    std::string text;  // with its line breaks
    std::vector<PageWord> words;
    float width = 0.0F;  // of its longest line, in ems
    // The page must be fully visible between these two times.
    double start = 0.0;
    double end = 0.0;
};

// Widths are in ems.
struct PageFormat {
    float width = 20.0F;
    int lines = 2;
    std::optional<int> words{};  // the most words on a page, unless the page would then be too brief
    float space = 0.3F;
    std::function<float(const std::string&)> width_of{};
};

// The cues must not overlap.
std::vector<Page> pages_of(std::span<const Subtitle> cues, const PageFormat& format);

}  // namespace wm::captions
