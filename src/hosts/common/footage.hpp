// What there is to know of the user's video before any frame is decoded.
#pragma once

#include <string>
#include <vector>

#include "core/scene.hpp"

namespace wm {

struct Footage {
    struct Sound {
        int stream = 0;
        std::string codec;
        std::string language;  // a code such as "fra", or empty
    };
    // The colour properties, under ffmpeg's names. Any that the file leaves out get the value that video players
    // assume.
    struct Colours {
        std::string pixel_format;
        std::string matrix;
        std::string primaries;
        std::string transfer;
        bool is_full_range = false;

        bool is_hdr() const { return transfer == "smpte2084" || transfer == "arib-std-b67"; }
    };

    std::string file;
    int stream = 0;
    Size size{};  // after any rotation, and in square pixels
    bool has_square_pixels = true;
    bool is_interlaced = false;
    Colours colours{};
    std::vector<Sound> sounds{};  // the first is the track that a video player would choose

    FrameRate fps{};              // its usual rate
    bool is_even = true;          // frame n begins at exactly n / fps
    FrameRate time_base{};        // the rate of the clock in which time stamps are counted
    std::vector<double> times{};  // when each frame begins, in seconds, and then when the last ends
    double zero = 0.0;            // the time stamp, in seconds, that counts as time zero
    double first_stamp = 0.0;     // the earliest time stamp of any stream, from which ffmpeg counts

    std::int64_t frames() const { return std::ssize(times) - 1; }
    double length() const { return times.back(); }
    // The number of the frame that shows at this time.
    std::int64_t frame_at(double seconds) const;
    // The size, rounded up to even numbers as most codecs require.
    Size padded_size() const { return {size.width + size.width % 2, size.height + size.height % 2}; }
};

Result<Footage> read_footage(const std::string& file);

}  // namespace wm
