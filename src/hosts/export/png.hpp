// Writes PNG files. It does not use a PNG library, since their zlib compression takes ten times as long as drawing the
// frame.
#pragma once

#include "core/picture.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

// RGB if the frame is opaque, and otherwise RGBA with straight alpha. It uses the frame as its working memory.
// Quality changes only the size and the time.
Status write_png(OutputFile& file, Picture& frame, Quality quality);

}  // namespace wm
