#include "platform/logo_file.hpp"

#include <librsvg/rsvg.h>

#include "media/resample.hpp"
#include "platform/cairo_picture.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/picture_file.hpp"
#include "platform/read_file.hpp"
#include "platform/svg/rewrite.hpp"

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
    GError* error = nullptr;
    bool is_drawn = false;
    Picture picture = drawn_by_cairo(size, [&](cairo_t* cairo) {
        cairo_scale(cairo, size.width / part.width, size.height / part.height);
        cairo_translate(cairo, -part.x, -part.y);
        is_drawn = rsvg_handle_render_document(svg, cairo, &page, &error) != 0;
    });
    if (!is_drawn) return svg_error(error);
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

Result<Picture> decode_svg(std::string_view bytes, std::vector<std::string>& lacking) {
    Result<svg::Rewritten> plain = svg::rewrite(bytes);
    if (!plain) return plain.error();
    lacking = std::move(plain->lacking);
    const Owned<GInputStream, g_object_unref> stream(
        g_memory_input_stream_new_from_data(plain->text.data(), std::ssize(plain->text), nullptr));
    // With no base address, librsvg follows no reference but a data: one.
    GError* error = nullptr;
    const Owned<RsvgHandle, g_object_unref> svg(
        rsvg_handle_new_from_stream_sync(stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error));
    if (!svg) return svg_error(error);
    rsvg_handle_set_dpi(svg.get(), 96.0);

    const Error nothing = bad_input("the SVG draws nothing" + (lacking.empty() ? "" : "; " + lacking.front()));
    const RsvgRectangle page = page_of(svg.get());
    if (!std::isnormal(page.width * page.height) || page.width < 0.0 || page.height < 0.0) return nothing;
    const Result<Picture> preview = draw(svg.get(), page, page, preview_area);
    if (!preview) return preview.error();
    const std::optional<RsvgRectangle> used = used_part(*preview, page);
    if (!used) return nothing;
    return draw(svg.get(), page, *used, drawing_area);
}

}  // namespace

Result<Artwork> read_logo(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    if (bytes->empty()) return file_error(path.native(), "is empty");
    std::vector<std::string> lacking;
    const Result<Picture> picture = is_bitmap(*bytes) ? decode_picture(*bytes) : decode_svg(*bytes, lacking);
    if (!picture) return about_file(path.native(), picture.error());
    Result<Artwork> logo = Artwork::of_logo(*picture);
    if (!logo) return about_file(path.native(), logo.error());
    for (const std::string& part : lacking) logo->warnings.push_back(file_error(path.native(), part).message);
    return logo;
}

}  // namespace wm
