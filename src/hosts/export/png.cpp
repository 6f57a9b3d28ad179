#include "hosts/export/png.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <new>

#include "hosts/common/straight.hpp"
#include "hosts/export/pixels.hpp"
#include "platform/owned.hpp"

namespace wm {
namespace {

std::string big_endian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

Status write_chunk(OutputFile& file, const std::string& type, std::string_view data) {
    const std::uint32_t sum = libdeflate_crc32(libdeflate_crc32(0, type.data(), type.size()), data.data(), data.size());
    Status written = file.write(big_endian(data.size()) + type);
    if (written) written = file.write(data);
    return written ? file.write(big_endian(sum)) : written;
}

// Puts a byte for the filter before each row. It is "none", since differences would only double the dither's noise.
std::span<std::uint8_t> lay_out_rows(Picture& frame, bool opaque) {
    const std::size_t width = frame.size.width;
    const std::size_t height = frame.size.height;
    const std::size_t row = width * (opaque ? 3 : 4);
    if (opaque) {
        std::uint8_t* const bytes = frame.rgba.data();
        for (std::size_t pixel = 0; pixel < width * height; ++pixel)
            std::memmove(bytes + 3 * pixel, bytes + 4 * pixel, 4);
    }
    frame.rgba.resize(std::max(frame.rgba.size(), (row + 1) * height));
    for (std::size_t y = height; y-- > 0;) {
        std::memmove(&frame.rgba[y * (row + 1) + 1], &frame.rgba[y * row], row);
        frame.rgba[y * (row + 1)] = 0;
    }
    return {frame.rgba.data(), (row + 1) * height};
}

// Both deflate functions return the packed length, or 0 if `packed` was too small.
std::size_t deflate_quickly(std::span<std::uint8_t> bytes, std::span<std::uint8_t> packed) {
    std::vector<std::uint8_t> scratch(ISAL_DEF_LVL2_DEFAULT);
    isal_zstream stream{};
    isal_deflate_stateless_init(&stream);
    stream.level = 2;
    stream.level_buf = scratch.data();
    stream.level_buf_size = scratch.size();
    stream.gzip_flag = IGZIP_ZLIB;
    stream.end_of_stream = 1;
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = packed.data();
    stream.avail_out = packed.size();
    return isal_deflate_stateless(&stream) == COMP_OK ? stream.total_out : 0;
}

std::size_t deflate_well(std::span<std::uint8_t> bytes, std::span<std::uint8_t> packed, Quality quality) {
    const Owned<libdeflate_compressor, libdeflate_free_compressor> compressor(
        libdeflate_alloc_compressor(quality == Quality::best ? 9 : 6));
    if (!compressor) throw std::bad_alloc();
    return libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size());
}

}  // namespace

Status write_png(OutputFile& file, Picture& frame, Quality quality) {
    const bool opaque = straighten_quickly(frame);
    const auto rows = lay_out_rows(frame, opaque);

    const std::size_t room = libdeflate_zlib_compress_bound(nullptr, rows.size());
    const auto memory = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    const std::span<std::uint8_t> packed(memory.get(), room);
    const std::size_t length =
        quality < Quality::high ? deflate_quickly(rows, packed) : deflate_well(rows, packed, quality);
    check(length > 0, "a frame fits in the bound of its compressed size");
    frame.rgba.resize(frame.size.area() * 4);

    const std::string layout{8, static_cast<char>(opaque ? 2 : 6), 0, 0, 0};  // bits, RGB or RGBA, and the defaults
    Status written = file.write("\x89PNG\r\n\x1A\n");
    if (written)
        written = write_chunk(file, "IHDR", big_endian(frame.size.width) + big_endian(frame.size.height) + layout);
    if (written) written = write_chunk(file, "IDAT", bytes_of(packed.first(length)));
    return written ? write_chunk(file, "IEND", "") : written;
}

}  // namespace wm
