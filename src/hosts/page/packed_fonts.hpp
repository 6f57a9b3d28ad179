// Embeds the fonts that a player uses in CSS.
#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <tuple>

#include "platform/pango_typesetter.hpp"

namespace wm {

// If all the words are known, each font is subset to their glyphs. If words are still to come, fonts are embedded
// whole.
enum class Words { known, to_come };

// A typesetter that notes each face that it is asked for, and all the text.
class FontWatcher final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override;
    std::string in_capitals(const std::string& text) override { return typesetter_->in_capitals(text); }
    std::vector<std::string> take_warnings() override { return typesetter_->take_warnings(); }

    // Notes text and faces that the player may not ask for until later.
    void expect(const std::string& text, std::span<const Span> spans);
    void expect(const TextStyle& face);

    // The font's name in the page's scene. It is a made-up name, which reveals nothing about the font's file.
    std::string name_in_page(const std::string& font);
    // Returns CSS that declares the fonts. `main_font`, if given, becomes the font of <word-matter>, and only labels
    // need others. Hints and other labels may first show at any time, so `label_text` must hold every non-ASCII
    // character that they can use.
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
    std::set<Face> span_faces_;  // the faces of spans, which may modify any of `faces_`
    std::vector<std::string> named_;
    std::string text_;
};

}  // namespace wm
