// The keys of a scene that can name a file.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene.hpp"
#include "platform/text/font_file.hpp"

namespace wm::studio {

inline constexpr std::array<std::string_view, 4> file_keys{"font", "background", "image", "audio"};

// The other format can name files in many more places.
inline constexpr std::string_view only_first_format =
    "the studio cannot edit layers, spans, keyframes or the other keys of format 2; play or render this scene instead";

struct NamedFile {
    std::string_view key;
    std::string path;
};

inline std::vector<NamedFile> files_of(const Scene& scene) {
    std::vector<NamedFile> files;
    if (text::is_font_file(scene.font)) files.push_back({"font", scene.font});
    if (scene.background.kind == Background::Kind::picture) files.push_back({"background", scene.background.file});
    if (!scene.image.empty()) files.push_back({"image", scene.image});
    if (!scene.audio.empty()) files.push_back({"audio", scene.audio});
    return files;
}

}  // namespace wm::studio
