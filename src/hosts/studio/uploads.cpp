#include "hosts/studio/uploads.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>

#include "core/reading.hpp"
#include "core/wording.hpp"
#include "platform/owned.hpp"

namespace wm::studio {
namespace {

constexpr std::array<std::string_view, 17> kinds{"ttf", "otf", "ttc",  "woff2", "png", "jpg", "jpeg", "svg", "wav",
                                                 "mp3", "ogg", "opus", "flac",  "m4a", "aac", "aif",  "aiff"};
constexpr std::size_t most_total_bytes = std::size_t{2} << 30U;

std::string digest_of(std::string_view bytes) {
    const auto* data = reinterpret_cast<const guchar*>(bytes.data());
    return Owned<char, g_free>(g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, bytes.size())).get();
}

}  // namespace

Result<int> Uploads::add(std::string_view kind, std::string_view bytes) {
    const auto* const known = std::ranges::find(kinds, kind);
    if (known == kinds.end()) return bad_input(unknown_choice("kind", kind, kinds));
    const std::string key = digest_of(bytes) + std::string(kind);

    const std::scoped_lock lock(mutex_);
    if (numbers_.contains(key)) return numbers_[key];
    if (total_bytes_ + bytes.size() > most_total_bytes) {
        return bad_input("the files come to more than the limit of 2 GB; start the studio again");
    }
    if (!folder_) {
        auto made = PrivateFolder::make();
        if (!made) return made.error();
        folder_ = std::move(*made);
    }
    const int number = static_cast<int>(files_.size());
    const auto file = folder_->write(fmt::format("upload-{}.{}", number, *known), bytes);
    if (!file) return file.error();
    files_.push_back(*file);
    total_bytes_ += bytes.size();
    return numbers_[key] = number;
}

Result<std::filesystem::path> Uploads::find(const Value& number) {
    const std::scoped_lock lock(mutex_);
    const auto index = read_whole_number("upload", number, {0.0, static_cast<double>(files_.size()) - 1.0});
    if (!index) return bad_input("no such file has been sent");
    return files_[static_cast<std::size_t>(*index)];
}

}  // namespace wm::studio
