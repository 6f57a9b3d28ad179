#include "hosts/api/frame_converter.hpp"

#include <cstdint>
#include <cstring>

#include "core/reading.hpp"
#include "hosts/api/boundary.hpp"
#include "hosts/common/straight.hpp"

namespace wm::api {
namespace {

void copy_rows(const Pixels& from, const Pixels& to, bool blue_first) {
    const auto row = static_cast<std::size_t>(to.size.width) * 4;
    for (int y = 0; y < to.size.height; ++y) {
        std::uint8_t* const out = to.data + to.stride * y;
        std::memcpy(out, from.data + from.stride * y, row);
        if (!blue_first) continue;
        for (std::size_t at = 0; at < row; at += 4) std::swap(out[at], out[at + 2]);
    }
}

}  // namespace

Pixels checked_pixels(const wordmatter_pixels& pixels, Size size) {
    if (pixels.format < WORDMATTER_FORMAT_RGBA || pixels.format > WORDMATTER_FORMAT_BGRA_PREMULTIPLIED) {
        refuse(is_not("pixels.format", pixels.format, "a format", "a WORDMATTER_FORMAT"));
    }
    if (pixels.reserved != 0) refuse_call("pixels.reserved: is not zero");
    auto* const data = static_cast<std::uint8_t*>(not_null(pixels.data, "pixels.data"));
    const auto row = static_cast<std::size_t>(size.width) * 4;
    const std::size_t stride = pixels.stride == 0 ? row : pixels.stride;
    if (stride < row) {
        throw Refusal{WORDMATTER_SHORT_BUFFER,
                      formatted("pixels.stride: {} bytes cannot hold a row of {} pixels; use {} or more", stride,
                                size.width, row)};
    }
    // The size is checked by division, since a huge stride would overflow a product. The last row needs no padding.
    if (pixels.bytes < row || (pixels.bytes - row) / stride < static_cast<std::size_t>(size.height - 1)) {
        throw Refusal{
            WORDMATTER_SHORT_BUFFER,
            formatted("pixels.bytes: {} cannot hold {}x{} pixels; use {} or more", pixels.bytes, size.width,
                      size.height, static_cast<double>(stride) * (size.height - 1) + static_cast<double>(row))};
    }
    return {data, size, stride};
}

void FrameConverter::draw(ScenePlayer& player, const Pixels& target, int format) {
    const bool is_aligned = target.stride % 4 == 0 && reinterpret_cast<std::uintptr_t>(target.data) % 4 == 0;
    if (format == WORDMATTER_FORMAT_RGBA_PREMULTIPLIED && is_aligned) return player.draw(target);

    if (picture_.size != target.size) picture_ = Picture::blank(target.size);
    player.draw(picture_.pixels());
    if (format == WORDMATTER_FORMAT_RGBA || format == WORDMATTER_FORMAT_BGRA) {
        straighten_quickly(picture_);
    }
    copy_rows(picture_.pixels(), target,
              format == WORDMATTER_FORMAT_BGRA || format == WORDMATTER_FORMAT_BGRA_PREMULTIPLIED);
}

}  // namespace wm::api
