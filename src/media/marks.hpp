// Tells the body of a logo from the marks on it, such as a white letter on a blue card.
#pragma once

#include "media/artwork.hpp"

namespace wm {

// Fills in `cut_out`, `rim` and `has_one_colour`, from the rest.
void find_marks(Artwork& artwork);

}  // namespace wm
