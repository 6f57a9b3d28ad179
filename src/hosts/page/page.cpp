#include "hosts/page/page.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <map>

#include "device/cpu/cpu_device.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/serve/site.hpp"
#include "platform/json.hpp"
#include "platform/owned.hpp"
#include "platform/pango_typesetter.hpp"
#include "platform/read_file.hpp"
#include "stage/label_painter.hpp"

namespace wm {
namespace {

constexpr std::string_view main_family = "wordmatter";

std::string escaped(const std::string& text) {
    return Owned<char, g_free>(g_markup_escape_text(text.c_str(), -1)).get();
}

std::string data_url(std::string_view bytes) {
    const Owned<char, g_free> base64(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
    return std::string("data:application/octet-stream;base64,") + base64.get();
}

Result<std::string> read_module() {
    const auto file = find_built("wordmatter.inline.js");
    if (!file) return file.error();
    return read_file(*file);
}

// Notes the fonts that a stage uses, each with its first style and all its text.
class FontWatcher final : public Typesetter {
  public:
    Result<std::shared_ptr<const Shape>> set(const TextRequest& request) override {
        used.try_emplace(request.style.font, TextRequest{.text = "", .style = request.style, .box = {}})
            .first->second.text += request.text;
        return typesetter_->set(request);
    }
    std::vector<std::string> take_warnings() override { return typesetter_->take_warnings(); }

    std::map<std::string, TextRequest> used;

  private:
    std::unique_ptr<Typesetter> typesetter_ = make_pango_typesetter();
};

// Any weight matches, so that the browser makes none bolder.
Result<std::string> font_rules(std::string_view family, const FontSource& source) {
    std::string rules;
    for (const std::filesystem::path& file : source.files) {
        const Result<std::string> bytes = read_file(file);
        if (!bytes) return bytes.error();
        rules += fmt::format(
            "@font-face {{ font-family: \"{}\"; font-weight: 1 1000; font-variation-settings: {}; src: url({}) }}\n",
            family, source.css_axes.empty() ? "normal" : source.css_axes, data_url(*bytes));
    }
    return rules;
}

Result<std::string> style_sheet(const std::map<std::string, TextRequest>& used, std::string_view main_font) {
    std::string sheet =
        "body { margin: 0 }\nword-matter { display: block; height: 100dvh }\n[data-passage] { display: block; "
        "white-space: pre-wrap }\n";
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

// The text and the font are in the page itself.
Result<std::string> scene_url(Scene scene) {
    scene.text.clear();
    scene.font.clear();
    if (scene.background.kind == Background::Kind::picture) {
        const Result<std::string> bytes = read_file(scene.background.file);
        if (!bytes) return bytes.error();
        scene.background.file = data_url(*bytes);
    }
    return data_url(to_json(to_value(scene)));
}

// Drawing a poster finds any mistake in the scene, and the fonts of its HUD.
Result<const EffectInfo*> rehearse(const Show& show, FontWatcher& fonts) {
    const auto cpu = make_cpu_device(1);
    const auto stage = open_stage(show, {*cpu, *cpu, fonts}, {}, 0);
    if (!stage) return stage.error();
    Picture picture = Picture::blank(show.scene.size);
    (*stage)->draw(picture.pixels());
    print_warnings(**stage, fonts);
    return &(*stage)->effect();
}

}  // namespace

Result<std::string> page_html(const Show& show) {
    FontWatcher fonts;
    const auto effect = rehearse(show, fonts);
    if (!effect) return effect.error();
    // For hints and captions, which may come at any time.
    fonts.used.try_emplace(label_font, TextRequest{.text = "", .style = {label_font, label_weight}, .box = {}});
    const Scene& scene = show.scene;
    const auto module = read_module();
    if (!module) return module.error();
    const auto sheet = style_sheet(fonts.used, scene.font.empty() ? (*effect)->font : scene.font);
    if (!sheet) return sheet.error();
    const auto url = scene_url(scene);
    if (!url) return url.error();

    const std::vector<std::string>& passages = scene.text.empty() ? (*effect)->sample.passages : scene.text;
    std::string content;
    for (const std::string& passage : passages) content += "<span data-passage>" + escaped(passage) + "</span>\n";
    return fmt::format(R"(<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>{}</title>
<body>
<word-matter{} src="{}">
{}</word-matter>
<style>
{}</style>
<script type="module">{}</script>
)",
                       escaped(passages.front()), (*effect)->has_sound && !scene.mute ? " sound" : "", *url, content,
                       *sheet, *module);
}

Status write_page(const Show& show, const std::string& output) {
    if (!output.ends_with(".html") && !output.ends_with(".htm") && !names_a_stream(output)) {
        return bad_input(output + ": a page's name ends in .html");
    }
    const auto html = page_html(show);
    if (!html) return html.error();
    auto file = OutputFile::open(output);
    if (!file) return file.error();
    if (Status written = file->write(*html); !written) return written;
    const std::string closing_line = fmt::format("Wrote a page of {} KB to {}", html->size() / 1000, file->name());
    if (Status published = publish(std::move(*file)); !published) return published;
    say(closing_line);
    return {};
}

}  // namespace wm
