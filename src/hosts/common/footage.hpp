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
    };
    // In ffmpeg's words, with what the file leaves unsaid filled in as players do.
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
    Size size{};  // upright, in square pixels
    bool has_square_pixels = true;
    bool is_interlaced = false;
    Colours colours{};
    std::vector<Sound> sounds{};  // from the one that a player would choose

    FrameRate fps{};              // its usual rate
    bool is_even = true;          // frame n begins at exactly n / fps
    FrameRate time_base{};        // the rate of the clock by which the file stamps its frames
    std::vector<double> times{};  // seconds at which each frame begins, and then that at which the last ends
    double zero = 0.0;            // the stamp, in seconds, of time zero
    double first_stamp = 0.0;     // the earliest of any stream, from which ffmpeg counts

    std::int64_t frames() const { return std::ssize(times) - 1; }
    double length() const { return times.back(); }
    // The one that shows at this time.
    std::int64_t frame_at(double seconds) const;
    // With even sides, as most codecs need.
    Size padded_size() const { return {size.width + size.width % 2, size.height + size.height % 2}; }
};

Result<Footage> read_footage(const std::string& file);

}  // namespace wm
