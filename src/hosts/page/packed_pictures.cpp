#include "hosts/page/packed_pictures.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <algorithm>
#include <cmath>

#include "hosts/page/data_url.hpp"
#include "media/resample.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

using Pixbuf = Owned<GdkPixbuf, g_object_unref>;

constexpr double largest_side = 4096.0;  // pixels; web/player/files.ts scales a larger picture down to this
constexpr int logo_margin = 2;           // clear pixels; without them a solid rectangle would read as a blank picture

bool is_lossy(std::string_view file) {
    const bool is_lossy_webp = file.starts_with("RIFF") && file.find("VP8 ") != std::string_view::npos;
    return is_lossy_webp || file.starts_with("\xFF\xD8");
}

// The picture's alpha is straight.
Result<std::string> encoded(Picture& picture, bool as_jpeg) {
    const auto [width, height] = picture.size;
    const Pixbuf whole(
        gdk_pixbuf_new_from_data(picture.rgba.data(), GDK_COLORSPACE_RGB, 1, 8, width, height, 4 * width, {}, {}));
    const double scale = std::min(largest_side / std::max(width, height), 1.0);
    const auto scaled = [scale](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
    const Pixbuf fitted(gdk_pixbuf_scale_simple(whole.get(), scaled(width), scaled(height), GDK_INTERP_BILINEAR));
    if (!fitted) throw std::bad_alloc();

    char* bytes = nullptr;
    gsize count = 0;
    GError* problem = nullptr;
    const std::string format = as_jpeg ? "jpeg" : "png";
    gdk_pixbuf_save_to_buffer(fitted.get(), &bytes, &count, format.c_str(), &problem,
                              as_jpeg ? "quality" : "compression", as_jpeg ? "92" : "6", nullptr);
    const Owned<char, g_free> owned(bytes);
    if (const Owned<GError, g_error_free> error{problem}) {
        return failure(std::string("cannot write the page's picture: ") + error->message);
    }
    return data_url("image/" + format, {bytes, count});
}

}  // namespace

Result<std::string> packed_background(Picture picture, const std::filesystem::path& source) {
    const bool is_opaque = straighten(picture);
    // A pipe cannot be read a second time.
    std::error_code ignored;
    const Result<std::string> file =
        std::filesystem::is_regular_file(source, ignored) ? read_file(source) : std::string();
    if (!file) return file.error();
    return encoded(picture, is_opaque && is_lossy(*file));
}

Result<std::string> packed_logo(const Artwork& logo) {
    const Size size = logo.picture.size;
    const Size larger{size.width + 2 * logo_margin, size.height + 2 * logo_margin};
    Picture picture = resample(logo.picture, all_of(size), rect_of(all_of(size)).grown(logo_margin), larger);
    straighten(picture);
    return encoded(picture, false);
}

}  // namespace wm
