// JPEG, through libjpeg-turbo.
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// jpeglib.h needs <cstdio>, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
//
#include <jerror.h>

#include "platform/owned.hpp"
#include "platform/picture/stored_picture.hpp"
#include "platform/picture_file.hpp"

namespace wm::picture {
namespace {

using namespace std::string_view_literals;

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

struct JpegReader {
    JpegReader() {
        jpeg.err = jpeg_std_error(&errors);
        jpeg.client_data = this;
        errors.error_exit = on_error;
        errors.emit_message = on_warning;
    }
    JpegReader(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

    // Whether the steps ran to their end. libjpeg leaves them by longjmp, so they must own nothing.
    template <typename Steps>
    bool completes(const Steps& steps) {
        if (setjmp(way_out) != 0) return false;
        steps();
        return true;
    }

    static void on_error(j_common_ptr jpeg) { std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->way_out, 1); }
    // libjpeg would fill the rest of a file that is cut short with grey. Cameras' files earn its other warnings.
    static void on_warning(j_common_ptr jpeg, int /*level*/) {
        if (jpeg->err->msg_code == JWRN_JPEG_EOF) on_error(jpeg);
    }

    jpeg_decompress_struct jpeg{};
    jpeg_error_mgr errors{};
    std::jmp_buf way_out{};
};

std::string exif_of(const jpeg_decompress_struct& jpeg) {
    constexpr std::string_view signature = "Exif\0\0"sv;
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (marker->marker == exif_marker && data.starts_with(signature)) {
            return std::string(data.substr(signature.size()));
        }
    }
    return {};
}

}  // namespace

Result<StoredPicture> decode_jpeg(std::string_view bytes) {
    JpegReader reader;
    jpeg_decompress_struct& jpeg = reader.jpeg;
    JOCTET* profile = nullptr;
    unsigned profile_size = 0;
    const bool has_header = reader.completes([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        for (const int marker : {exif_marker, profile_marker}) jpeg_save_markers(&jpeg, marker, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
        jpeg_read_icc_profile(&jpeg, &profile, &profile_size);
    });
    const Owned<JOCTET, std::free> owned_profile(profile);
    if (!has_header) return damaged();
    const Size size{static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)};
    if (const Status fits = check_size(size); !fits) return fits.error();

    StoredPicture stored{.samples = {size, {}}, .colours = {}, .exif = exif_of(jpeg)};
    stored.colours.icc_profile.assign(profile, profile + profile_size);
    if (jpeg.out_color_space == JCS_GRAYSCALE) stored.model = StoredPicture::Model::grey;
    if (jpeg.out_color_space == JCS_CMYK) {
        stored.model = StoredPicture::Model::cmyk;
    } else {
        jpeg.out_color_space = JCS_EXT_RGBA;
    }
    const bool has_pixels = reader.completes([&] {
        jpeg_start_decompress(&jpeg);
        for (int y = 0; y < size.height; ++y) {
            JSAMPROW row = row_to_fill(stored.samples, y);
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    if (!has_pixels) return damaged();
    return stored;
}

}  // namespace wm::picture

// With pixels from memory and bytes to memory, only a lack of memory can fail.
std::string wm::encode_jpeg(const Picture& picture, int quality_percent) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long count = 0;
    jpeg_mem_dest(&jpeg, &bytes, &count);
    jpeg.image_width = picture.size.width;
    jpeg.image_height = picture.size.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality_percent, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg.optimize_coding = TRUE;
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < picture.size.height; ++y) {
        // libjpeg only reads the row, though its types do not say so.
        auto* row = const_cast<JSAMPLE*>(&picture.rgba[4 * Size{picture.size.width, y}.area()]);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const Owned<unsigned char, std::free> owned(bytes);
    return {reinterpret_cast<const char*>(bytes), count};
}
