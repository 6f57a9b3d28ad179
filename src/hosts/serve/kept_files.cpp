#include "hosts/serve/kept_files.hpp"

#include <glib.h>

#include <cerrno>

#include "hosts/common/console.hpp"
#include "platform/owned.hpp"

namespace wm {

std::filesystem::path state_folder() { return std::filesystem::path(g_get_user_state_dir()) / "wordmatter"; }

Status write_private_file(const std::filesystem::path& file, std::string_view bytes) {
    const std::filesystem::path folder = file.parent_path();
    if (g_mkdir_with_parents(folder.c_str(), 0700) != 0)
        return system_failure(folder.native(), "make this folder", errno);
    GError* problem = nullptr;
    g_file_set_contents_full(file.c_str(), bytes.data(), std::ssize(bytes), G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                             &problem);
    if (const Owned<GError, g_error_free> error{problem}) return failure(file.native() + ": " + error->message);
    return {};
}

}  // namespace wm
