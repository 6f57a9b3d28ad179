#include "hosts/export/prores.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <string_view>

namespace wm {
namespace {

constexpr int macroblock = 16;  // pixels each way
constexpr int macroblocks_in_a_slice = 8;

void even_out(std::uint8_t* first) {
    std::uint8_t* const second = first + 4;
    if (first[3] == second[3]) return;
    for (int channel = 0; channel < 4; ++channel) {
        first[channel] = second[channel] = static_cast<std::uint8_t>((first[channel] + second[channel] + 1) / 2);
    }
}

}  // namespace

void even_out_slice_ends(Picture& frame) {
    const auto [width, height] = frame.size;
    const int columns = (width + macroblock - 1) / macroblock;
    // The encoder fills a slice that passes the frame's edge by repeating the last row or column.
    for (int top = 0; top < height; top += macroblock) {
        const std::size_t last_row = std::min(top + macroblock, height) - 1;
        for (int column = 0, length = macroblocks_in_a_slice; column < columns;) {
            // A row ends in slices of four, two and one macroblocks, as many as it needs.
            while (column + length > columns) length /= 2;
            column += length;
            const int end = column * macroblock;
            if (end <= width) even_out(&frame.rgba[4 * (last_row * width + end - 2)]);
        }
    }
}

bool mend_prores_headers(const char* file) {
    using namespace std::string_view_literals;
    // A frame begins with its length in four bytes. Then come "icpf", the length of ffmpeg's header, the version in
    // two bytes, and the vendor that we ask for. Between the frames lies sound, which is searched through.
    constexpr std::string_view old_header =
        "icpf\x00\x94\x00\x00"
        "apl0"sv;
    constexpr std::size_t version_place = 7;
    constexpr std::size_t alpha_place = 21;  // its low four bits give the kind of alpha, and the rest are reserved
    constexpr std::size_t length_bytes = 4;

    std::fstream mov(file, std::ios::in | std::ios::out | std::ios::binary);
    std::string window(16384, '\0');
    for (std::streamoff at = 0; mov.seekg(at);) {
        mov.read(window.data(), std::ssize(window));
        if (mov.bad()) return false;
        mov.clear();
        const std::string_view bytes(window.data(), mov.gcount());
        const std::size_t header = bytes.find(old_header, length_bytes);
        if (header == std::string_view::npos || header + alpha_place >= bytes.size()) {
            if (bytes.size() < window.size()) return true;
            at += static_cast<std::streamoff>(bytes.size() - length_bytes - alpha_place);
            continue;
        }
        std::streamoff length = 0;
        for (const unsigned char byte : bytes.substr(header - length_bytes, length_bytes)) length = length * 256 + byte;
        window[header + version_place] = 1;
        window[header + alpha_place] &= 0x0F;
        mov.seekp(at + static_cast<std::streamoff>(header)).write(&window[header], alpha_place + 1).flush();
        at += static_cast<std::streamoff>(header - length_bytes) + length;
    }
    return false;
}

}  // namespace wm
