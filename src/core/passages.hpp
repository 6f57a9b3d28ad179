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
// As clean_text, for a passage. Its spans are adjusted so that each still covers the same words.
Status clean_passage(std::string_view where, Passage& passage);

// Cleans each passage, and refuses a blank one, or too many passages or characters. Timed passages have larger limits.
Result<std::vector<Passage>> clean_passages(std::vector<Passage> passages, std::string_view where = "text",
                                            bool are_timed = false);
Status check_passage_count(std::string_view where, std::size_t count, bool are_timed);

// Merges the passages into one for a still picture, with a line each. If they exceed the limits, or include a logo or a
// counter, only the first is kept.
void merge_passages(std::vector<Passage>& passages);

}  // namespace wm
