#include "platform/pango_typesetter.hpp"

#include <utility>

#include "platform/data_folders.hpp"
#include "platform/text/font_library.hpp"
#include "platform/text/glyph_shape.hpp"
#include "platform/text/shaping.hpp"
#include "typeset/spans.hpp"

namespace wm {
namespace {

class PangoTypesetter final : public Typesetter {
  public:
    explicit PangoTypesetter(std::vector<std::filesystem::path> font_folders) : fonts_(std::move(font_folders)) {}

    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override {
        const std::string words = text::printable(request.text);
        std::vector<text::ShapedText> faces;
        for (const TextStyle& style : text::faces_of(request)) {
            const Result<text::Font> font = fonts_.open(style, words);
            if (!font) return font.error();
            faces.push_back(text::shape_text(words, *font, style.tracking, glyphs_));
        }
        return text::glyph_shape(std::move(faces), request);
    }

    std::string in_capitals(const std::string& text) override {
        return Owned<char, g_free>(g_utf8_strup(text.c_str(), -1)).get();
    }

    std::vector<std::string> take_warnings() override { return fonts_.take_warnings(); }

  private:
    text::FontLibrary fonts_;
    text::GlyphCache glyphs_;
};

}  // namespace

std::vector<std::filesystem::path> usual_font_folders() {
    std::vector<std::filesystem::path> folders;
    for (const std::filesystem::path& folder : data_folders()) folders.push_back(folder / "fonts");
    folders.emplace_back(WORDMATTER_FONT_DIR);
    return folders;
}

Result<FontSource> find_font(const TextStyle& style, const std::string& text) {
    return text::FontLibrary(usual_font_folders()).source_of(style, text::printable(text));
}

std::unique_ptr<Typesetter> make_pango_typesetter() { return make_pango_typesetter(usual_font_folders()); }

std::unique_ptr<Typesetter> make_pango_typesetter(std::vector<std::filesystem::path> font_folders) {
    return std::make_unique<PangoTypesetter>(std::move(font_folders));
}

}  // namespace wm
