#include "hosts/page/scripts.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <vector>

#include "core/reading.hpp"
#include "hosts/common/web_files.hpp"
#include "platform/base64.hpp"
#include "platform/json.hpp"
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
    std::vector<std::uint8_t> packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()));
    packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return in_base64(packed);
}

// The core and these effects, by their files' names.
Result<Value::Object> modules_for(std::span<const std::string> effects) {
    std::vector<std::string> names{"wordmatter.wasm"};
    for (const std::string& effect : effects) names.push_back(fmt::format("wordmatter-{}.wasm", effect));
    Value::Object modules;
    for (const std::string& name : names) {
        const auto module = read_built(name);
        if (!module) return module.error();
        modules.emplace_back(name, gzipped_in_base64(*module));
    }
    return modules;
}

}  // namespace

// web/engine/modules.ts looks for these elements before it fetches a file.
Result<std::string> scripts_for(std::span<const std::string> effects) {
    const auto element = read_built("wordmatter.js");
    if (!element) return element.error();
    const auto modules = modules_for(effects);
    if (!modules) return modules.error();
    std::string html;
    for (const auto& [name, base64] : *modules) {
        html += fmt::format("<script type=\"text/plain\" data-wordmatter-file=\"{}\">{}</script>\n", name,
                            *base64.as<std::string>());
    }
    return fmt::format("{}<script type=\"module\">{}</script>", html, *element);
}

// Everything is in the one file, since a host that reads a graphic from disk may not let it fetch others.
Result<std::string> graphic_script(std::span<const std::string> effects, Value packed) {
    const auto code = read_built("ograf/graphic.js");
    if (!code) return code.error();
    if (const Status read = store(modules_for(effects), packed["modules"]); !read) return read.error();
    return fmt::format("const wordmatterPacked = {};\n{}", to_json(packed), *code);
}

}  // namespace wm
