// One font out of a collection, for browsers, which refuse a TTC or take its first.
#pragma once

#include <string>

namespace wm::text {

// The bytes of a font file that holds this face alone. Any other kind of file comes back as it is.
std::string single_face(std::string file, int face);

}  // namespace wm::text
