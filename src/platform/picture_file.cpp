#include "platform/picture_file.hpp"

#include <libexif/exif-data.h>

#include "platform/file_error.hpp"
#include "platform/owned.hpp"
#include "platform/picture/to_srgb.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

using Decoder = Result<picture::StoredPicture> (*)(std::string_view);

Decoder decoder_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return picture::decode_png;
    if (bytes.starts_with("\xFF\xD8")) return picture::decode_jpeg;
    if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return picture::decode_webp;
    return nullptr;
}

// EXIF's number, where 1 is upright.
int orientation_in(const std::string& exif) {
    if (exif.empty()) return 1;
    const std::string marked = std::string("Exif\0\0", 6) + exif;
    const Owned<ExifData, exif_data_unref> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(marked.data()), marked.size()));
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

Picture upright(Picture stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    // The stored rows become columns from 5 on, and after that the picture may be mirrored either way.
    const bool transposed = orientation >= 5;
    const bool left_to_right = orientation % 4 < 2;
    const bool top_to_bottom = orientation % 4 == 1 || orientation % 4 == 2;
    const Size size = transposed ? Size{stored.size.height, stored.size.width} : stored.size;
    Picture turned = Picture::blank(size);
    auto to = turned.rgba.begin();
    for (int y = 0; y < size.height; ++y) {
        const std::size_t row = top_to_bottom ? y : size.height - 1 - y;
        for (int x = 0; x < size.width; ++x) {
            const std::size_t column = left_to_right ? x : size.width - 1 - x;
            const std::size_t from = transposed ? column * size.height + row : row * size.width + column;
            to = std::copy_n(&stored.rgba[4 * from], 4, to);
        }
    }
    return turned;
}

}  // namespace

Result<Picture> read_picture(const std::filesystem::path& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    Result<Picture> picture = decode_picture(*bytes);
    if (!picture) return about_file(path.native(), picture.error());
    return picture;
}

bool is_bitmap(std::string_view bytes) { return decoder_for(bytes) != nullptr; }

Result<Picture> decode_picture(std::string_view bytes) {
    const Decoder decode = decoder_for(bytes);
    if (decode == nullptr) return bad_input("is not a PNG, JPEG or WebP picture");
    Result<picture::StoredPicture> stored = decode(bytes);
    if (!stored) return stored.error();
    picture::convert_to_srgb(stored->samples, stored->model, stored->colours);
    premultiply(stored->samples);
    return upright(std::move(stored->samples), orientation_in(stored->exif));
}

}  // namespace wm
