// A drawn frame as the bytes that files hold.
#pragma once

#include <string_view>

#include "core/picture.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {

inline std::string_view bytes_of(const Picture& frame) {
    return {reinterpret_cast<const char*>(frame.rgba.data()), frame.rgba.size()};
}

enum class Compression { quick, small };

// RGB if the frame is opaque, and otherwise RGBA with straight alpha. It uses the frame as its working memory.
Status write_png(OutputFile& file, Picture& frame, Compression compression);

}  // namespace wm
