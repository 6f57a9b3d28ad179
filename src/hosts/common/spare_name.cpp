#include "hosts/common/spare_name.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <filesystem>

#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {

namespace fs = std::filesystem;

std::string spare_name(const std::string& name) {
    const fs::path wanted(name);
    fs::path spare = wanted;
    std::error_code ignored;
    for (int number = 1; fs::exists(fs::symlink_status(spare, ignored)); ++number) {
        spare.replace_filename(fmt::format("{}-{}{}", wanted.stem().native(), number, wanted.extension().native()));
    }
    return spare;
}

Result<std::string> set_aside(const std::string& name) {
    std::error_code no_file;
    if (names_a_stream(name) || fs::file_size(name, no_file) == 0 || no_file) return std::string();
    const std::string file = fs::is_symlink(name, no_file) ? real_place(name).string() : name;
    // Making the new name first keeps two programs from choosing the same one.
    while (true) {
        std::string spare = spare_name(file);
        const Descriptor taken(open(spare.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
        if (!taken && errno == EEXIST) continue;
        if (taken && rename(file.c_str(), spare.c_str()) == 0) return spare;
        const int cause = errno;
        if (taken) unlink(spare.c_str());
        return system_failure(name, "move the earlier file to " + spare, cause);
    }
}

}  // namespace wm
