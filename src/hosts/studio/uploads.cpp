#include "hosts/studio/uploads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/wording.hpp"
#include "hosts/studio/digest.hpp"

namespace wm::studio {
namespace {

constexpr auto kinds = std::to_array<std::string_view>(
    {"ttf",  "otf",  "ttc", "woff2", "png", "jpg",  "jpeg", "webp", "svg", "wav", "mp3", "ogg",
     "opus", "flac", "m4a", "aac",   "aif", "aiff", "json", "mp4",  "m4v", "mov", "mkv", "webm"});
constexpr std::size_t most_total_bytes = std::size_t{2} << 30U;

}  // namespace

Result<std::string> Uploads::add(std::string_view kind, std::string_view bytes) {
    const auto* const known = std::ranges::find(kinds, kind);
    if (known == kinds.end()) return bad_input(unknown_choice("kind", kind, kinds));
    const std::string name = fmt::format("upload-{}.{}", digest_of(bytes), *known);

    const std::scoped_lock lock(mutex_);
    if (files_.contains(name)) return name;
    if (total_bytes_ + bytes.size() > most_total_bytes) {
        return bad_input("the files come to more than the limit of 2 GB; start the studio again");
    }
    if (!folder_) {
        auto made = PrivateFolder::make();
        if (!made) return made.error();
        folder_ = std::move(*made);
    }
    const auto file = folder_->write(name, bytes);
    if (!file) return file.error();
    files_[name] = *file;
    total_bytes_ += bytes.size();
    return name;
}

Result<std::filesystem::path> Uploads::find(const Value& name) {
    const std::scoped_lock lock(mutex_);
    const auto found = name.as<std::string>() != nullptr ? files_.find(*name.as<std::string>()) : files_.end();
    if (found == files_.end()) return bad_input("no such file has been sent");
    return found->second;
}

}  // namespace wm::studio
