// Finds the fonts that Pango shapes with, from the font name in a style.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/shape.hpp"
#include "platform/pango_typesetter.hpp"
#include "platform/text/font_map.hpp"
#include "platform/text/font_name.hpp"

namespace wm::text {

struct Font {
    // Whether `used` is this font or another of its files, and not a fallback.
    bool includes(PangoFont* used) const;

    PangoContext* context = nullptr;           // set to this font and its fallbacks, until the library's next `open`
    Owned<PangoFont, g_object_unref> primary;  // the first choice
    std::span<const FontFile> files{};
    bool is_generic = false;  // such as "serif", which is whatever the system picks
};

class FontLibrary {
  public:
    explicit FontLibrary(std::vector<std::filesystem::path> bundled_folders);

    // `text` is valid UTF-8. Its scripts decide the fallbacks.
    Result<Font> open(const TextStyle& style, const std::string& text);
    Result<FontSource> source_of(const TextStyle& style, const std::string& text);
    std::vector<std::string> take_warnings();

  private:
    using Files = std::vector<std::filesystem::path>;

    struct Choice {
        Files files;    // none for one of the system's families
        FontName name;  // its `family` lists the families to try after any files
        std::string axes{};
    };

    Result<Choice> choose(const TextStyle& style, std::string_view text);
    Choice choose_bundled(FontName name, std::string_view text);
    Result<const FontMap*> map_with(const Files& files);

    std::vector<std::filesystem::path> bundled_folders_;
    std::map<Files, FontMap> maps_;
    std::set<std::string> warned_of_;
    std::vector<std::string> warnings_;
};

}  // namespace wm::text
