// Users' words, made safe to typeset and to print.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/passage.hpp"

namespace wm {

// Refuses malformed or oversized text, drops what cannot be shown, and gives every line break as "\n". Blank text is no
// error, and comes back empty.
Result<std::string> clean_text(std::string_view where, std::string_view text);
// The same for a passage, whose spans keep their words.
Status clean_passage(std::string_view where, Passage& passage);

// Cleans each, and refuses one that is blank, or too many. Timed passages have larger limits.
Result<std::vector<Passage>> clean_passages(std::vector<Passage> passages, std::string_view where = "text",
                                            bool are_timed = false);
Status check_passage_count(std::string_view where, std::size_t count, bool are_timed);

// For a still, the passages become one, a line each. Where they are too many for that, or are not all words, the first
// stays.
void merge_passages(std::vector<Passage>& passages);

}  // namespace wm
