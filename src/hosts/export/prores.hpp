// Repairs two faults in the ProRes 4444 that ffmpeg writes before version 7. ffmpeg's own decoder tolerates them, but
// others may not. Both repairs are harmless with a later ffmpeg.
#pragma once

#include "core/picture.hpp"

namespace wm {

// A slice's alpha is coded as runs of one value, and ffmpeg leaves out the length of the last run when that is a single
// pixel. So wherever the last two pixels of a slice differ in alpha, both become their mean. They are two of up to
// 2,048. The frame is premultiplied.
void even_out_slice_ends(Picture& frame);

// In each frame's header ffmpeg declares version 0 of the bitstream, which has neither 4:4:4 nor alpha, and sets a
// reserved bit. This puts both right in a finished MOV file. It gives false, with errno set, if it cannot.
bool mend_prores_headers(const char* file);

}  // namespace wm
