#include "hosts/studio/private_folder.hpp"

#include <glib.h>

#include "hosts/common/console.hpp"
#include "hosts/serve/kept_files.hpp"

namespace wm::studio {

Result<PrivateFolder> PrivateFolder::make() {
    std::string name = std::filesystem::absolute(g_get_tmp_dir()) / "wordmatter-studio-XXXXXX";
    const auto held = hold_interrupts();
    if (g_mkdtemp(name.data()) == nullptr) return system_failure(g_get_tmp_dir(), "make a folder", errno);
    PrivateFolder folder;
    folder.path_ = name;
    folder.remove_ = Undo([name] {
        std::error_code ignored;
        std::filesystem::remove_all(name, ignored);
    });
    return folder;
}

Result<std::filesystem::path> PrivateFolder::write(std::string_view name, std::string_view bytes) const {
    const std::filesystem::path path = path_ / name;
    if (Status written = write_private_file(path, bytes); !written) return written.error();
    return path;
}

}  // namespace wm::studio
