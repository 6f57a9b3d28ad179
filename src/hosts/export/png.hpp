// PNG files. libdeflate compresses a frame several times as fast as the zlib under the PNG libraries.
#pragma once

#include "core/picture.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

// RGB if the frame is opaque, and otherwise RGBA with straight alpha. It uses the frame as its working memory.
// Quality changes only the size and the time.
Status write_png(OutputFile& file, Picture& frame, Quality quality);

}  // namespace wm
