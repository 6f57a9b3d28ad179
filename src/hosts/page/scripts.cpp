#include "hosts/page/scripts.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <libdeflate.h>

#include <vector>

#include "hosts/common/web_files.hpp"
#include "platform/owned.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

Result<std::string> read_built(const std::string& name) {
    const auto file = find_built(name);
    if (!file) return file.error();
    return read_file(*file);
}

std::string gzipped_in_base64(const std::string& bytes) {
    constexpr int level = 9;
    const Owned<libdeflate_compressor, libdeflate_free_compressor> compressor(libdeflate_alloc_compressor(level));
    if (!compressor) throw std::bad_alloc();
    std::vector<guchar> packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()));
    packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return Owned<char, g_free>(g_base64_encode(packed.data(), packed.size())).get();
}

}  // namespace

// web/engine/modules.ts looks for these elements before it fetches a file.
Result<std::string> scripts_for(std::span<const std::string> effects) {
    const auto element = read_built("wordmatter.js");
    if (!element) return element.error();
    std::string html;
    std::vector<std::string> names{"wordmatter.wasm"};
    for (const std::string& effect : effects) names.push_back(fmt::format("wordmatter-{}.wasm", effect));
    for (const std::string& name : names) {
        const auto module = read_built(name);
        if (!module) return module.error();
        html += fmt::format("<script type=\"text/plain\" data-wordmatter-file=\"{}\">{}</script>\n", name,
                            gzipped_in_base64(*module));
    }
    return fmt::format("{}<script type=\"module\">{}</script>", html, *element);
}

}  // namespace wm
