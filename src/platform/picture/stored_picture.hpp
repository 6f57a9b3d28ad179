// A picture as its file stores it, and the decoder of each format.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/picture.hpp"

namespace wm::picture {

// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

// What a file says about its colour space. The first usable member applies, and with none the colours are sRGB.
struct ColourTags {
    struct CodePoints {
        int primaries = 0;
        int transfer = 0;
    };
    std::optional<CodePoints> code_points;  // of ITU-T H.273
    std::string icc_profile;
    std::optional<double> gamma;                   // linear light is a sample raised to this power
    std::optional<Chromaticities> chromaticities;  // only with `gamma`
};

struct StoredPicture {
    // Grey is repeated in red, green and blue. In CMYK, 255 is no ink, and black takes the place of alpha.
    enum class Model { grey, rgb, cmyk };

    Picture samples;  // with straight alpha, in the file's own colour space and orientation
    Model model = Model::rgb;
    ColourTags colours;
    std::string exif;  // from its TIFF header on
};

// These decoders' errors are worded to follow the file's name. An animated picture gives one still frame.
Result<StoredPicture> decode_png(std::string_view bytes);
Result<StoredPicture> decode_jpeg(std::string_view bytes);
Result<StoredPicture> decode_webp(std::string_view bytes);

inline Error damaged() { return bad_input("the picture is damaged or cut short"); }

inline Status check_size(Size size) {
    if (std::max(size.width, size.height) <= limits::picture_side) return {};
    return bad_input(std::to_string(size.width) + "x" + std::to_string(size.height) + " is past the limit of " +
                     std::to_string(limits::picture_side) + " pixels a side");
}

// Memory is touched only as rows are decoded, so a file that claims a large size and then ends costs little.
inline std::uint8_t* row_to_fill(Picture& picture, int y) {
    const std::size_t stride = std::size_t{4} * picture.size.width;
    picture.rgba.reserve(stride * picture.size.height);
    picture.rgba.resize(std::max(picture.rgba.size(), stride * (y + 1)));
    return &picture.rgba[stride * y];
}

}  // namespace wm::picture
