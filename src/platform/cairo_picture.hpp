// Pictures that Cairo draws.
#pragma once

#include <cairo.h>

#include <bit>
#include <utility>

#include "core/picture.hpp"
#include "platform/owned.hpp"

namespace wm {

// Cairo and FreeType keep a pixel as blue, green, red and alpha.
inline void swap_red_and_blue(Picture& picture) {
    static_assert(std::endian::native == std::endian::little, "alpha must be a pixel's last byte");
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) std::swap(picture.rgba[at], picture.rgba[at + 2]);
}

inline Owned<cairo_surface_t, cairo_surface_destroy> surface_on(Picture& picture) {
    const auto [width, height] = picture.size;
    return Owned<cairo_surface_t, cairo_surface_destroy>(
        cairo_image_surface_create_for_data(picture.rgba.data(), CAIRO_FORMAT_ARGB32, width, height, 4 * width));
}

// Calls draw(cairo_t*) on a clear picture.
template <typename Draw>
Picture drawn_by_cairo(Size size, const Draw& draw) {
    Picture picture = Picture::blank(size);
    draw(Owned<cairo_t, cairo_destroy>(cairo_create(surface_on(picture).get())).get());
    swap_red_and_blue(picture);
    return picture;
}

}  // namespace wm
