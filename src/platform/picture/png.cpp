// PNG, through libpng.
#include <png.h>
#include <zlib.h>

#include <cmath>
#include <cstring>
#include <span>

#include "platform/picture/stored_picture.hpp"

namespace wm::picture {
namespace {

using namespace std::string_view_literals;

// libpng hands these over unread. It would drop a profile that browsers use, where another chunk disagrees with it.
constexpr std::string_view raw_chunks = "cICP\0iCCP\0sRGB\0gAMA\0cHRM\0eXIf\0"sv;
constexpr std::size_t largest_profile = std::size_t{8} << 20U;

struct PngReader {
    explicit PngReader(std::string_view bytes) : unread(bytes) {
        if (png != nullptr) png_set_read_fn(png, this, read);
    }
    PngReader(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    // Whether the steps ran to their end. libpng leaves them by longjmp, so they must own nothing.
    template <typename Steps>
    bool completes(const Steps& steps) {
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        steps();
        return true;
    }

    static void read(png_structp png, png_bytep to, std::size_t count) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread;
        if (count > unread.size()) png_error(png, "cut short");
        std::memcpy(to, unread.data(), count);
        unread.remove_prefix(count);
    }
    static void on_error(png_structp png, const char* /*message*/) { png_longjmp(png, 1); }
    static void on_warning(png_structp /*png*/, const char* /*message*/) {}

    std::string_view unread;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
};

// The data of the first chunk of that name before the pixels, or nothing.
std::string_view chunk(const PngReader& reader, std::string_view name) {
    png_unknown_chunkp chunks = nullptr;
    const int count = png_get_unknown_chunks(reader.png, reader.info, &chunks);
    for (const png_unknown_chunk& found : std::span(chunks, count)) {
        if (name == reinterpret_cast<const char*>(found.name)) return {reinterpret_cast<char*>(found.data), found.size};
    }
    return {};
}

double fraction_at(std::string_view data, std::size_t index) {
    return png_get_uint_32(reinterpret_cast<png_const_bytep>(&data[4 * index])) / 100'000.0;
}

// An iCCP chunk is a name, a zero, the method of compression and the profile.
std::string profile_in(std::string_view iccp) {
    const std::size_t name_end = iccp.find('\0');
    if (name_end == std::string_view::npos || name_end + 2 > iccp.size()) return {};
    iccp.remove_prefix(name_end + 2);
    constexpr std::size_t most_deflation = 1032;
    uLongf size = std::min(largest_profile, most_deflation * iccp.size());
    std::string profile(size, '\0');
    const int status = uncompress(reinterpret_cast<Bytef*>(profile.data()), &size,
                                  reinterpret_cast<const Bytef*>(iccp.data()), iccp.size());
    profile.resize(status == Z_OK ? size : 0);
    return profile;
}

ColourTags colours_of(const PngReader& reader) {
    ColourTags tags;
    // Its last two bytes say that the samples are RGB, of the full range.
    if (const std::string_view cicp = chunk(reader, "cICP"); cicp.size() == 4 && cicp.ends_with("\0\1"sv)) {
        tags.code_points = {cicp[0], cicp[1]};
    }
    tags.icc_profile = profile_in(chunk(reader, "iCCP"));

    const std::string_view gama = chunk(reader, "gAMA");
    if (!chunk(reader, "sRGB").empty() || gama.size() != 4 || fraction_at(gama, 0) == 0.0) return tags;
    const double gamma = 1.0 / fraction_at(gama, 0);
    if (const std::string_view chrm = chunk(reader, "cHRM"); chrm.size() == 32) {
        Chromaticities& points = tags.chromaticities.emplace();
        for (std::size_t index = 0; index < points.size(); ++index) points[index] = fraction_at(chrm, index);
    }
    // Alone, a gamma within 5% of 2.2 is how many programs write sRGB, and browsers take it so.
    if (tags.chromaticities || std::abs(2.2 / gamma - 1.0) > 0.05) tags.gamma = gamma;
    return tags;
}

}  // namespace

Result<StoredPicture> decode_png(std::string_view bytes) {
    PngReader reader(bytes);
    png_structp png = reader.png;
    png_infop info = reader.info;
    if (info == nullptr) return failure("not enough memory to read a picture");
    const bool has_header = reader.completes([&] {
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // check_size has the better words
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, reinterpret_cast<png_const_bytep>(raw_chunks.data()),
                                    raw_chunks.size() / 5);
        png_read_info(png, info);
    });
    if (!has_header) return damaged();
    const Size size{static_cast<int>(png_get_image_width(png, info)),
                    static_cast<int>(png_get_image_height(png, info))};
    if (const Status fits = check_size(size); !fits) return fits.error();

    const bool is_grey = (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) == 0;
    StoredPicture stored{.samples = {size, {}},
                         .model = is_grey ? StoredPicture::Model::grey : StoredPicture::Model::rgb,
                         .colours = colours_of(reader),
                         .exif = std::string(chunk(reader, "eXIf"))};
    const bool has_pixels = reader.completes([&] {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < size.height; ++y) png_read_row(png, row_to_fill(stored.samples, y), nullptr);
        }
    });
    if (!has_pixels) return damaged();
    return stored;
}

}  // namespace wm::picture
