// Where Japanese phrases end, by the model of BudouX.
#pragma once

#include <span>
#include <vector>

namespace wm::text {

// For each character, whether a phrase begins with it.
std::vector<bool> phrase_starts(std::span<const char32_t> characters);

}  // namespace wm::text
