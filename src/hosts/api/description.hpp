// Turns a caller's description into a loaded scene, with the same checks as the command line.
#pragma once

#include <wordmatter/wordmatter.h>

#include <string>
#include <vector>

#include "hosts/common/loaded_scene.hpp"

namespace wm::api {

// These functions throw a Refusal for invalid input.
LoadedScene described_scene(const wordmatter_desc& desc);
Machine described_machine(const wordmatter_desc& desc);
Size checked_size(int width, int height);
std::vector<Passage> passages_of(const char* const* text, std::size_t count);

}  // namespace wm::api
