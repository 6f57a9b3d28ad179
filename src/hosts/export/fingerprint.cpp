#include "hosts/export/fingerprint.hpp"

#include <fmt/core.h>
#include <isa-l/crc64.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "core/utf8.hpp"
#include "hosts/common/child.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/file_uses.hpp"
#include "hosts/export/pixels.hpp"
#include "platform/json.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// A fast checksum, which reads a large video as quickly as a disk gives it. It detects changes but not forgery.
class Checksum {
  public:
    Checksum& add(std::string_view bytes) {
        sum_ = crc64_ecma_refl(sum_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        return *this;
    }
    std::string text() const { return fmt::format("{:016x}", sum_); }

  private:
    std::uint64_t sum_ = 0;
};

fs::file_time_type time_of(const std::string& file) {
    std::error_code gone;
    return fs::last_write_time(file, gone);
}

// A family's name does not say which font files will draw the words, since fonts get installed, updated and
// substituted. So each character is drawn once, and the checksum covers the pixels.
Result<std::string> checksum_of_letters(const Scene& scene, const std::string& words, Typesetter& typesetter) {
    constexpr Size specimen{256, 256};
    const std::vector<std::string_view> all = characters_of(words);
    std::string letters;
    for (const std::string_view letter : std::set(all.begin(), all.end())) letters.append(letter).append(" ");

    std::set<std::pair<std::string, std::optional<int>>> fonts;
    for (const SceneLayer* layer : scene.shown_layers()) {
        const std::string& font = layer->font.empty() ? scene.font : layer->font;
        for (const std::string& name : layer->effects()) {
            const auto effect = find_effect(name);
            if (effect)
                font.empty() ? fonts.emplace((*effect)->font, (*effect)->font_weight)
                             : fonts.emplace(font, std::nullopt);
        }
        for (const Passage& passage : layer->text) {
            for (const Span& span : passage.spans) {
                if (!span.font.empty()) fonts.emplace(span.font, span.weight);
            }
        }
    }
    Checksum checksum;
    for (const auto& [font, weight] : fonts) {
        const Rect box{0.0F, 0.0F, 1.0F, 1.0F};
        const auto shape = typesetter.set({.text = letters, .style = {font, weight}, .box = box});
        if (!shape) return shape.error();
        checksum.add(bytes_of((*shape)->draw(box, specimen, std::nullopt).pixels));
    }
    return checksum.text();
}

fs::path fingerprint_file(const std::string& output) {
    const fs::path place = real_place(output);
    return place.parent_path() / ".wordmatter-batch" / Checksum().add(place.filename().native()).text();
}

}  // namespace

bool Fingerprint::still_holds() const {
    return std::ranges::all_of(files, [](const auto& file) { return time_of(file.first) == file.second; });
}

Result<Fingerprint> Fingerprinter::take(const LoadedScene& loaded, const std::string& flags, Typesetter& typesetter) {
    Fingerprint fingerprint;
    if (!loaded.file.empty()) fingerprint.files.emplace_back(loaded.file, time_of(loaded.file));
    Value document = to_value(loaded.scene);
    change_file_names(document, [&](const fs::path& file) {
        fingerprint.files.emplace_back(file, time_of(file));
        return fs::path(checksum_of_file(file));
    });
    const std::string scene = to_json(document);
    const auto letters = checksum_of_letters(loaded.scene, scene, typesetter);
    if (!letters) return letters.error();
    fingerprint.text = Checksum().add(scene).add(*letters).add(flags).add(checksum_of_file(own_program)).text();
    return fingerprint;
}

std::string Fingerprinter::checksum_of_file(const std::string& file) {
    const std::scoped_lock lock(mutex_);
    std::string& known = checksums_[{file, time_of(file)}];
    if (!known.empty()) return known;
    Checksum checksum;
    std::ifstream stream(file, std::ios::binary);
    for (std::string block(65536, '\0'); stream.read(block.data(), std::ssize(block)).gcount() > 0;) {
        checksum.add(std::string_view(block).substr(0, stream.gcount()));
    }
    return known = checksum.text();
}

bool has_fingerprint(const std::string& output, const Fingerprint& fingerprint) {
    std::string saved;
    std::ifstream(fingerprint_file(output)) >> saved;
    return saved == fingerprint.text;
}

// The file is written directly, with no draft, since a fingerprint that is cut short matches nothing.
Status save_fingerprint(const std::string& output, const Fingerprint& fingerprint) {
    const fs::path file = fingerprint_file(output);
    std::error_code ignored;
    fs::create_directory(file.parent_path(), ignored);
    if (std::ofstream(file) << fingerprint.text << '\n' << std::flush) return {};
    return system_failure(file.native(), "write", errno);
}

void forget_fingerprint(const std::string& output) {
    std::error_code ignored;
    fs::remove(fingerprint_file(output), ignored);
}

}  // namespace wm
