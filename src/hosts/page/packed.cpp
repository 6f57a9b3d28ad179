#include "hosts/page/packed.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <map>

#include "device/cpu/cpu_device.hpp"
#include "platform/owned.hpp"
#include "platform/pango_typesetter.hpp"
#include "platform/picture_file.hpp"
#include "platform/read_file.hpp"
#include "platform/text/collection.hpp"
#include "stage/label_painter.hpp"

namespace wm {
namespace {

constexpr std::string_view main_family = "wordmatter";

// Letters from beyond Latin-1, which bring in the rest of a font's files.
constexpr std::string_view other_letters = "ŁếҒ";

std::string data_url(std::string_view bytes, std::string_view type = "application/octet-stream") {
    const Owned<char, g_free> base64(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
    return fmt::format("data:{};base64,{}", type, base64.get());
}

// A browser knows every other kind by its bytes, but an SVG only by its type. A file's name may not tell.
Result<std::string> url_holding(const std::filesystem::path& file, bool is_logo) {
    const Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.error();
    return is_logo && !is_bitmap(*bytes) ? data_url(*bytes, "image/svg+xml") : data_url(*bytes);
}

using Fonts = std::map<std::string, TextRequest>;

// Notes the fonts that a stage uses, each with its first style and all its text.
class FontWatcher final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override {
        note(request.style, request.text);
        return typesetter_->set(request);
    }
    std::vector<std::string> take_warnings() override { return typesetter_->take_warnings(); }

    void note(const TextStyle& style, std::string_view text) {
        used.try_emplace(style.font, TextRequest{.text = "", .style = style, .box = {}}).first->second.text += text;
    }

    Fonts used;

  private:
    std::unique_ptr<Typesetter> typesetter_ = make_pango_typesetter();
};

// Any weight matches, so that the browser makes none bolder.
Result<std::string> font_rules(std::string_view family, const FontSource& source) {
    std::string rules;
    for (const std::filesystem::path& file : source.files) {
        Result<std::string> bytes = read_file(file);
        if (!bytes) return bytes.error();
        rules += fmt::format(
            "@font-face {{ font-family: \"{}\"; font-weight: 1 1000; font-variation-settings: {}; src: url({}) }}\n",
            family, source.css_axes.empty() ? "normal" : source.css_axes,
            data_url(text::single_face(std::move(*bytes), source.face)));
    }
    return rules;
}

Result<std::string> style_sheet(const Fonts& used, std::string_view main_font) {
    std::string sheet;
    for (const auto& [font, request] : used) {
        const Result<FontSource> source = find_font(request.style, request.text);
        if (!source) return source.error();
        const Result<std::string> rules = font_rules(font == main_font ? main_family : font, *source);
        if (!rules) return rules.error();
        sheet += *rules;
        if (font != main_font) continue;
        sheet += fmt::format("word-matter {{ font: {} {} 2rem {}, sans-serif }}\n",
                             source->needs_slant ? "italic" : "normal", source->weight, main_family);
    }
    return sheet;
}

Result<Value> with_files_inside(Scene scene) {
    scene.font.clear();
    for (std::string* const file : {&scene.background.file, &scene.image, &scene.audio}) {
        if (file->empty()) continue;
        auto url = url_holding(*file, file == &scene.image);
        if (!url) return url.error();
        *file = std::move(*url);
    }
    return to_value(scene);
}

// Drawing a poster finds any mistake in the scene, and the fonts of its HUD.
Result<const EffectInfo*> rehearse(const Show& show, FontWatcher& fonts, Picture& poster) {
    const auto cpu = make_cpu_device(1);
    const auto stage = open_stage(show, {*cpu, *cpu, fonts}, {}, 0);
    if (!stage) return stage.error();
    (*stage)->draw(poster.pixels());
    print_warnings(**stage, fonts);
    return &(*stage)->effect();
}

}  // namespace

Result<Packed> pack(const Show& show, Words words) {
    FontWatcher fonts;
    Picture poster = Picture::blank(show.scene.size);
    const auto effect = rehearse(show, fonts, poster);
    if (!effect) return effect.error();
    fonts.note({label_font, label_weight}, "");  // for hints and captions, which may come at any time
    if (words == Words::to_come) {
        for (auto& entry : fonts.used) entry.second.text += other_letters;
    }

    const Scene& scene = show.scene;
    auto style = style_sheet(fonts.used, scene.font.empty() ? (*effect)->font : scene.font);
    if (!style) return style.error();
    auto document = with_files_inside(scene);
    if (!document) return document.error();
    return Packed{.effect = *effect,
                  .scene = std::move(*document),
                  .style = std::move(*style),
                  .poster = std::move(poster),
                  .sound = ((*effect)->has_sound || !scene.audio.empty()) && !scene.mute};
}

}  // namespace wm
