// Colour management, as browsers do it for a screen that shows sRGB.
#pragma once

#include "platform/picture/stored_picture.hpp"

namespace wm::picture {

// Makes the samples sRGB with straight alpha. Colours beyond sRGB are clipped, and a tag that is damaged or does not
// suit the samples is passed over.
void convert_to_srgb(Picture& samples, StoredPicture::Model model, const ColourTags& tags);

}  // namespace wm::picture
