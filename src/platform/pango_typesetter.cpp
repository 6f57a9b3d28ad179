#include "platform/pango_typesetter.hpp"

#include <utility>

#include "platform/text/font_library.hpp"
#include "platform/text/glyph_shape.hpp"
#include "platform/text/shaping.hpp"

namespace wm {
namespace {

class PangoTypesetter final : public Typesetter {
  public:
    explicit PangoTypesetter(std::vector<std::filesystem::path> font_folders) : fonts_(std::move(font_folders)) {}

    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override {
        const std::string words = text::printable(request.text);
        const Result<text::Font> font = fonts_.open(request.style, words);
        if (!font) return font.error();

        return text::glyph_shape(text::shape_text(words, *font, request.style.tracking, glyphs_), request);
    }

    std::vector<std::string> take_warnings() override { return fonts_.take_warnings(); }

  private:
    text::FontLibrary fonts_;
    text::GlyphCache glyphs_;
};

}  // namespace

std::unique_ptr<Typesetter> make_pango_typesetter() {
    std::vector<std::filesystem::path> folders;
    std::error_code error;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (!error) folders.push_back(program.parent_path() / "fonts");
    folders.emplace_back(WORDMATTER_FONT_DIR);
    return make_pango_typesetter(std::move(folders));
}

std::unique_ptr<Typesetter> make_pango_typesetter(std::vector<std::filesystem::path> font_folders) {
    return std::make_unique<PangoTypesetter>(std::move(font_folders));
}

}  // namespace wm
