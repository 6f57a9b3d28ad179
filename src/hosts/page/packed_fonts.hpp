// The fonts that a player uses, as CSS that holds them.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>

#include "platform/pango_typesetter.hpp"

namespace wm {

// Where all the words are known, a font keeps only their glyphs. For words that are still to come it stays whole.
enum class Words { known, to_come };

// A typesetter that notes each face that it is asked for, and all the text.
class FontWatcher final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override;
    std::string in_capitals(const std::string& text) override { return typesetter_->in_capitals(text); }
    std::vector<std::string> take_warnings() override { return typesetter_->take_warnings(); }

    // Text and faces that may not be set until later.
    void expect(const std::string& text, std::span<const Span> spans);
    void expect(const TextStyle& face);

    // What a page's scene calls the font, which tells nothing of its file.
    std::string name_in_page(const std::string& font);
    // Declares the fonts. With `main_font`, that is the one of <word-matter>, and no other is needed but for labels.
    // Hints and captions may first show at any time, so `label_text` must hold whatever they can say beyond ASCII.
    Result<std::string> style_sheet(const std::optional<std::string>& main_font, const std::string& label_text,
                                    Words words);

  private:
    struct Face {
        std::string font;
        std::optional<int> weight;
        std::optional<bool> italic;

        bool operator==(const Face&) const = default;
        bool operator<(const Face& other) const {
            return std::tie(font, weight, italic) < std::tie(other.font, other.weight, other.italic);
        }
    };

    std::unique_ptr<Typesetter> typesetter_ = make_pango_typesetter();
    std::vector<Face> faces_;    // in the order of their first use
    std::set<Face> span_faces_;  // which may be laid over any of those
    std::vector<std::string> named_;
    std::string text_;
};

}  // namespace wm
