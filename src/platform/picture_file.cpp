#include "platform/picture_file.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "core/limits.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

using Pixbuf = Owned<GdkPixbuf, g_object_unref>;

bool is_too_large(Size size) { return std::max(size.width, size.height) > limits::picture_side; }

// Asking for no pixels makes the loader stop before it allocates any.
void on_size_known(GdkPixbufLoader* loader, int width, int height, Size* size) {
    *size = {width, height};
    if (is_too_large(*size)) gdk_pixbuf_loader_set_size(loader, 0, 0);
}

bool png_has_its_end(std::string_view png) { return png.rfind("IEND\xAE\x42\x60\x82") != std::string_view::npos; }

bool jpeg_has_its_end(std::string_view jpeg) {
    constexpr std::uint8_t marker = 0xFF;
    constexpr std::uint8_t start_of_scan = 0xDA;
    const auto byte = [jpeg](std::size_t at) { return static_cast<std::uint8_t>(jpeg[at]); };
    // The headers are skipped by their lengths, since one may hold a thumbnail with an end of its own.
    std::size_t at = 2;
    while (at + 4 <= jpeg.size() && byte(at) == marker && byte(at + 1) != start_of_scan) {
        at += byte(at + 1) == marker ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
    }
    return jpeg.find("\xFF\xD9", at) != std::string_view::npos;
}

Picture premultiplied(const GdkPixbuf* pixbuf) {
    Picture picture = Picture::blank({gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf)});
    const int channels = gdk_pixbuf_get_n_channels(pixbuf);
    const std::size_t stride = gdk_pixbuf_get_rowstride(pixbuf);
    std::uint8_t* to = picture.rgba.data();
    for (int y = 0; y < picture.size.height; ++y) {
        const std::uint8_t* from = gdk_pixbuf_read_pixels(pixbuf) + y * stride;
        for (int x = 0; x < picture.size.width; ++x, from += channels, to += 4) {
            to[3] = 255;
            std::copy_n(from, channels, to);
        }
    }
    premultiply(picture);
    return picture;
}

}  // namespace

Result<Picture> read_picture(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    Result<Picture> picture = decode_picture(*bytes);
    if (!picture) return about_file(path.native(), picture.error());
    return picture;
}

bool is_png_or_jpeg(std::string_view bytes) { return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8"); }

bool has_its_end(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") ? png_has_its_end(bytes) : jpeg_has_its_end(bytes);
}

Result<Picture> decode_picture(std::string_view bytes) {
    // Naming the format keeps the file away from whatever other loaders are installed.
    const bool is_png = bytes.starts_with("\x89PNG");
    if (!is_png_or_jpeg(bytes)) return bad_input("is not a PNG or JPEG picture");
    const Owned<GdkPixbufLoader, g_object_unref> loader(
        gdk_pixbuf_loader_new_with_type(is_png ? "png" : "jpeg", nullptr));
    if (!loader) return failure("this gdk-pixbuf cannot read PNG and JPEG");

    Size size;
    g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(on_size_known), &size);
    const auto* data = reinterpret_cast<const guchar*>(bytes.data());
    const bool written = gdk_pixbuf_loader_write(loader.get(), data, bytes.size(), nullptr) != 0;
    const bool closed = gdk_pixbuf_loader_close(loader.get(), nullptr) != 0;
    if (is_too_large(size)) {
        return bad_input(std::to_string(size.width) + "x" + std::to_string(size.height) + " is past the limit of " +
                         std::to_string(limits::picture_side) + " pixels a side");
    }
    GdkPixbuf* decoded = gdk_pixbuf_loader_get_pixbuf(loader.get());
    if (!written || !closed || !has_its_end(bytes) || decoded == nullptr) {
        return bad_input("the picture is damaged or cut short");
    }

    const Pixbuf upright(gdk_pixbuf_apply_embedded_orientation(decoded));
    if (!upright) return failure("not enough memory to turn a picture upright");
    return premultiplied(upright.get());
}

}  // namespace wm
