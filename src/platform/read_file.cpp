#include "platform/read_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/limits.hpp"
#include "platform/file_error.hpp"
#include "platform/owned.hpp"

namespace wm {
namespace {

Error unreadable(const std::filesystem::path& path) {
    const int cause = errno;
    return file_error(path.native(), "cannot be read: " + std::generic_category().message(cause));
}

Error too_large(const std::filesystem::path& path) {
    return file_error(path.native(),
                      "is larger than the limit of " + std::to_string(limits::file_bytes >> 20U) + " MB");
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& path) {
    if (path.native().find('\0') != std::string::npos) return file_error(path.native(), "is not a file name");
    const Owned<std::FILE, std::fclose> file(std::fopen(path.c_str(), "rbe"));
    if (!file) return unreadable(path);

    std::string bytes;
    std::error_code has_no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
        if (size > limits::file_bytes) return too_large(path);
        bytes.reserve(size);
    }

    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > limits::file_bytes) return too_large(path);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) return unreadable(path);
    return bytes;
}

std::filesystem::path program_folder() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

}  // namespace wm
