// Finds the words that the user wants stressed.
#pragma once

#include "captions/transcript.hpp"

namespace wm::captions {

// Case and punctuation are ignored, and a keyword may be a phrase. Returns the keywords that were not found.
std::vector<std::string> mark_keywords(std::span<Subtitle> cues, std::span<const std::string> keywords,
                                       Typesetter& typesetter);

}  // namespace wm::captions
