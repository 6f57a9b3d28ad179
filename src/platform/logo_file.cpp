#include "platform/logo_file.hpp"

#include <librsvg/rsvg.h>

#include "media/image_shape.hpp"
#include "media/resample.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/picture_file.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

// Pixels. The second is enough for a logo that fills a 4K frame.
constexpr double preview_area = 700.0 * 700.0;
constexpr double drawing_area = 2048.0 * 2048.0;
constexpr double longest_side = 8192.0;

// Frees the library's error, and words it.
Error svg_error(GError* given) {
    const Owned<GError, g_error_free> error(given);
    return bad_input(std::string("the SVG is damaged: ") + (error ? g_strstrip(error->message) : "it cannot be drawn"));
}

// In the drawing's own units.
RsvgRectangle page_of(RsvgHandle* svg) {
    RsvgRectangle page{};
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page.width, &page.height) != 0) return page;
    gboolean has_view_box = 0;
    rsvg_handle_get_intrinsic_dimensions(svg, nullptr, nullptr, nullptr, nullptr, &has_view_box, &page);
    if (has_view_box != 0) return {0.0, 0.0, page.width, page.height};
    // It states no size, so the page reaches a little past what is drawn.
    const RsvgRectangle roomy{0.0, 0.0, 1000.0, 1000.0};
    rsvg_handle_get_geometry_for_layer(svg, nullptr, &roomy, &page, nullptr, nullptr);
    return {0.0, 0.0, 1.02 * (page.x + page.width), 1.02 * (page.y + page.height)};
}

// A part of the page, in about so many pixels.
Result<Picture> draw(RsvgHandle* svg, const RsvgRectangle& page, const RsvgRectangle& part, double pixels) {
    const double scale =
        std::min(std::sqrt(pixels / (part.width * part.height)), longest_side / std::max(part.width, part.height));
    const Size size{static_cast<int>(std::ceil(part.width * scale)), static_cast<int>(std::ceil(part.height * scale))};
    Picture picture = Picture::blank(size);
    {
        const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
            picture.rgba.data(), CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width));
        const Owned<cairo_t, cairo_destroy> cairo(cairo_create(surface.get()));
        cairo_scale(cairo.get(), size.width / part.width, size.height / part.height);
        cairo_translate(cairo.get(), -part.x, -part.y);
        GError* error = nullptr;
        if (rsvg_handle_render_document(svg, cairo.get(), &page, &error) == 0) return svg_error(error);
    }
    // Cairo's red and blue are left swapped, which makes no difference to a shape.
    static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "alpha must be a pixel's last byte");
    return picture;
}

// The part of the page that is drawn on, with a margin where the page has room for one.
std::optional<RsvgRectangle> used_part(const Picture& preview, const RsvgRectangle& page) {
    const Size size = preview.size;
    Coverage alpha{size, std::vector<std::uint8_t>(size.area())};
    for (std::size_t at = 0; at < size.area(); ++at) alpha.pixels[at] = preview.rgba[4 * at + 3];
    const CellRange ink = ink_bounds(alpha, all_of(size));
    if (ink.empty()) return {};
    const CellRange used = cells_under(rect_of(ink).grown(2.0F), size.extent(), size);
    const double across = page.width / size.width;
    const double down = page.height / size.height;
    return RsvgRectangle{used.left * across, used.top * down, used.size().width * across, used.size().height * down};
}

Result<Picture> decode_svg(std::string_view bytes) {
    // With no base address, librsvg follows no reference but a data: one.
    GError* error = nullptr;
    const Owned<RsvgHandle, g_object_unref> svg(
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &error));
    if (!svg) {
        const Error damaged = svg_error(error);
        return bytes.find("<svg") != std::string_view::npos ? damaged
                                                            : bad_input("is not a PNG, JPEG, WebP or SVG image");
    }
    rsvg_handle_set_dpi(svg.get(), 96.0);

    const Error nothing = bad_input("the SVG draws nothing; pictures that it links to are not loaded, so embed them");
    const RsvgRectangle page = page_of(svg.get());
    if (!std::isnormal(page.width * page.height) || page.width < 0.0 || page.height < 0.0) return nothing;
    const Result<Picture> preview = draw(svg.get(), page, page, preview_area);
    if (!preview) return preview.error();
    const std::optional<RsvgRectangle> used = used_part(*preview, page);
    if (!used) return nothing;
    return draw(svg.get(), page, *used, drawing_area);
}

}  // namespace

Result<Coverage> read_logo(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    if (bytes->empty()) return file_error(path.native(), "is empty");
    const Result<Picture> picture = is_bitmap(*bytes) ? decode_picture(*bytes) : decode_svg(*bytes);
    if (!picture) return about_file(path.native(), picture.error());
    Result<Coverage> shape = silhouette_of(*picture);
    if (!shape) return about_file(path.native(), shape.error());
    return shape;
}

}  // namespace wm
