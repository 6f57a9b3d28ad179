// Where the files that come with the product are: fonts, the web module and its sites.
#pragma once

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <vector>

namespace wm {
namespace detail {

// The folder of the program or the shared library that holds this code, with symbolic links followed.
inline std::filesystem::path find_engine_folder() {
    Dl_info symbol{};
    link_map* file = nullptr;
    dladdr1(reinterpret_cast<void*>(&find_engine_folder), &symbol, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    const bool is_library = file != nullptr && *file->l_name != '\0';
    std::error_code ignored;
    return std::filesystem::canonical(is_library ? file->l_name : "/proc/self/exe", ignored).parent_path();
}

// Found on loading, since a library's name may be relative to a working folder that then changes.
inline const std::filesystem::path engine_folder = find_engine_folder();

}  // namespace detail

// In the order to try them: the engine's own folder, as in a build, and then share/wordmatter in its prefix, which is
// one folder up from bin/ or lib/ and two from lib/ARCHITECTURE/. So an installation can be moved.
inline std::vector<std::filesystem::path> data_folders() {
    const std::filesystem::path& own = detail::engine_folder;
    for (const auto& prefix : {own.parent_path(), own.parent_path().parent_path()}) {
        const std::filesystem::path shared = prefix / "share/wordmatter";
        if (std::error_code ignored; std::filesystem::is_directory(shared, ignored)) return {own, shared};
    }
    return {own};
}

}  // namespace wm
