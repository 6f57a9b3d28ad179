#include "platform/text/font_file.hpp"

#include <glib.h>
#include <sys/mman.h>
#include <woff2/decode.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "core/limits.hpp"
#include "core/wording.hpp"
#include "platform/file_error.hpp"
#include "platform/read_file.hpp"

namespace wm::text {
namespace {

// Big-endian. Bytes past the end are left out.
std::size_t number_at(std::string_view bytes, std::size_t offset, std::size_t length) {
    std::size_t number = 0;
    for (const char byte : bytes.substr(std::min(offset, bytes.size()), length)) {
        number = number << 8U | static_cast<std::uint8_t>(byte);
    }
    return number;
}

// Empty if it is damaged.
std::string unpack_woff2(std::string_view packed) {
    std::string font;
    woff2::WOFF2StringOut out(&font);
    out.SetMaxSize(limits::file_bytes);
    const bool whole =
        woff2::ConvertWOFF2ToTTF(reinterpret_cast<const std::uint8_t*>(packed.data()), packed.size(), &out);
    font.resize(whole ? out.Size() : 0);
    return font;
}

}  // namespace

bool has_whole_tables(std::string_view font) {
    constexpr std::size_t header_bytes = 12;
    constexpr std::size_t record_bytes = 16;
    const std::size_t start = font.starts_with("ttcf") ? number_at(font, header_bytes, 4) : 0;
    const std::size_t tables = number_at(font, start + 4, 2);
    const std::size_t end = start + header_bytes + tables * record_bytes;
    if (tables == 0 || end > font.size()) return false;
    for (std::size_t record = start + header_bytes; record < end; record += record_bytes) {
        if (number_at(font, record + 8, 4) + number_at(font, record + 12, 4) > font.size()) return false;
    }
    return true;
}

bool is_font_file(std::string_view name) {
    static constexpr std::array extensions{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    const std::filesystem::path path(name);
    return path.has_parent_path() || std::ranges::any_of(extensions, [&](const char* extension) {
               return g_ascii_strcasecmp(path.extension().c_str(), extension) == 0;
           });
}

Error damaged_font(const std::filesystem::path& path) {
    return file_error(path.native(), "is damaged or is not a font; use a TTF, OTF or WOFF2 file");
}

Result<FontFile> read_font_file(const std::filesystem::path& path) {
    Result<std::string> font = read_file(path);
    if (!font) return font.error();
    if (font->starts_with("wOFF")) return file_error(path.native(), "is WOFF 1; use a TTF, OTF or WOFF2 file");
    if (font->starts_with("wOF2")) {
        constexpr std::size_t unpacked_size_at = 16;
        if (number_at(*font, unpacked_size_at, 4) > limits::file_bytes) {
            return file_error(path.native(),
                              formatted("unpacks to more than the limit of {} MB", limits::file_bytes >> 20U));
        }
        *font = unpack_woff2(*font);
    }
    if (!has_whole_tables(*font)) return damaged_font(path);

    const int descriptor = memfd_create("font", MFD_CLOEXEC);
    Owned<std::FILE, std::fclose> memory(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
    if (!memory || std::fwrite(font->data(), font->size(), 1, memory.get()) != 1 || std::fflush(memory.get()) != 0) {
        return failure("cannot hold a font in memory: " + std::generic_category().message(errno));
    }
    return FontFile{path, "/proc/self/fd/" + std::to_string(descriptor), std::move(memory)};
}

}  // namespace wm::text
