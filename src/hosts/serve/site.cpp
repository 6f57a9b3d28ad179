#include "hosts/serve/site.hpp"

#include <array>

#include "core/ascii.hpp"
#include "hosts/common/web_files.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

constexpr auto media_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".wasm", "application/wasm"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
    {".jpeg", "image/jpeg"},
    {".webp", "image/webp"},
    {".gif", "image/gif"},
    {".woff2", "font/woff2"},
    {".ttf", "font/ttf"},
    {".otf", "font/otf"},
    {".wav", "audio/wav"},
    {".mp3", "audio/mpeg"},
    {".ogg", "audio/ogg"},
    {".opus", "audio/ogg"},
    {".flac", "audio/flac"},
    {".m4a", "audio/mp4"},
    {".mp4", "video/mp4"},
    {".mov", "video/quicktime"},
    {".webm", "video/webm"},
});

}  // namespace

Result<Site> read_site(std::string_view name) {
    const auto index = find_built(std::string(name) + "/index.html");
    if (!index) return index.error();
    Site site;
    for (const auto& entry : std::filesystem::directory_iterator(index->parent_path())) {
        if (!entry.is_regular_file()) continue;
        auto bytes = read_file(entry.path());
        if (!bytes) return failure(bytes.error().message);
        site[entry.path().filename()] = std::move(*bytes);
    }
    return site;
}

std::string media_type(const std::filesystem::path& name) {
    const std::string ending = ascii::lower_case(name.extension().native());
    for (const auto& [known, type] : media_types) {
        if (ending == known) return std::string(type);
    }
    return "application/octet-stream";
}

}  // namespace wm
