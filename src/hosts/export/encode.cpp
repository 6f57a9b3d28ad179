#include "hosts/export/encode.hpp"

#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace wm {
namespace {

void drop_alpha(Picture& frame) {
    std::uint8_t* const bytes = frame.rgba.data();
    const std::size_t pixels = frame.size.area();
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) std::memmove(bytes + 3 * pixel, bytes + 4 * pixel, 4);
}

}  // namespace

Status write_png(OutputFile& file, Picture& frame, Compression compression) {
    const bool opaque = straighten(frame);
    if (opaque) drop_alpha(frame);

    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(frame.size.width);
    header.height = static_cast<std::uint32_t>(frame.size.height);
    header.bit_depth = 8;
    header.color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_set_ihdr(encoder.get(), &header);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    if (compression == Compression::quick) {
        spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 1);
        spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    }

    int code = spng_encode_image(encoder.get(), frame.rgba.data(), frame.size.area() * (opaque ? 3 : 4), SPNG_FMT_PNG,
                                 SPNG_ENCODE_FINALIZE);
    std::size_t length = 0;
    const std::unique_ptr<void, decltype(&std::free)> png(
        code == 0 ? spng_get_png_buffer(encoder.get(), &length, &code) : nullptr, std::free);
    if (!png) return failure(file.name() + ": cannot compress: " + spng_strerror(code));
    return file.write({static_cast<const char*>(png.get()), length});
}

}  // namespace wm
