// Cuts a library of GLSL down to what one shader uses, since compile time grows with the length of the source.
#pragma once

#include <string>
#include <string_view>

namespace wm::gl {

// The library without the functions, structs and constants that `main` does not reach, and then `main`.
// The library is as cmake/glsl_text.py leaves it: it has no comments, and each line is trimmed and ends in a newline.
std::string pruned(std::string_view library, std::string_view main);

}  // namespace wm::gl
