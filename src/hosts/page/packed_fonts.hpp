// The fonts that a player uses, as CSS that holds them.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "platform/pango_typesetter.hpp"

namespace wm {

// Where all the words are known, a font keeps only their glyphs. For words that are still to come it stays whole.
enum class Words { known, to_come };

// A typesetter that notes each font that it is asked for, with its first style and all its text.
class FontWatcher final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override;
    std::vector<std::string> take_warnings() override { return typesetter_->take_warnings(); }

    // Declares the fonts, and gives <word-matter> the one that is named `main_font`, with the glyphs of `main_text`
    // too. Hints and captions may first show at any time, so `label_text` must hold whatever they can say beyond ASCII.
    Result<std::string> style_sheet(const std::string& main_font, const std::string& main_text,
                                    const std::string& label_text, Words words) const;

  private:
    std::unique_ptr<Typesetter> typesetter_ = make_pango_typesetter();
    std::map<std::string, TextRequest> used_;
};

}  // namespace wm
