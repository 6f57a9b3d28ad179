#include "hosts/page/page.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/limits.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/page/data_url.hpp"
#include "hosts/page/packed.hpp"
#include "hosts/page/scripts.hpp"
#include "platform/json.hpp"
#include "platform/owned.hpp"

namespace wm {
namespace {

constexpr std::string_view page_pattern = R"(<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,">
<title>{title}</title>
<body>
<word-matter{sound}{sample} src="{scene}">
{content}</word-matter>
<style>
body {{ margin: 0 }}
word-matter {{ display: block; height: 100dvh }}
[data-passage] {{ display: block; white-space: pre-wrap }}
{style}</style>
{scripts}
)";

std::string escaped(const std::string& text) {
    return Owned<char, g_free>(g_markup_escape_text(text.c_str(), -1)).get();
}

Result<std::string> scene_url(const Value& scene) {
    const std::string json = to_json(scene);
    if (json.size() > limits::file_bytes) {
        return bad_input(
            fmt::format("page: with its pictures and sound the scene is over the limit of {} MB; use smaller files",
                        limits::file_bytes >> 20U));
    }
    return json_url(json);
}

// What the page is called, and what shows with no scripts.
std::vector<Passage> words_of(const SceneLayer& layer, const EffectInfo& effect) {
    if (!layer.text.empty()) return layer.text;
    if (!layer.image.empty()) return {Passage("Logo")};
    return {effect.sample.passages.begin(), effect.sample.passages.end()};
}

Result<std::string> page_html(const LoadedScene& loaded) {
    auto packed = pack(loaded, to_value(loaded.scene), Words::known);
    if (!packed) return packed.error();
    const auto scripts = scripts_for(packed->effects);
    if (!scripts) return scripts.error();

    // The element's content replaces the scene's text, and can hold only plain words.
    const std::vector<Passage> passages = words_of(loaded.scene.main_layer(), *packed->effect);
    std::string content;
    if (loaded.scene.version() == 1 && std::ranges::none_of(passages, &Passage::is_timed) &&
        loaded.scene.image.empty()) {
        for (const Passage& passage : passages) content += "<span data-passage>" + escaped(passage.text) + "</span>\n";
        packed->scene.erase("text");
    }
    const auto url = scene_url(packed->scene);
    if (!url) return url.error();
    return fmt::format(page_pattern, fmt::arg("title", escaped(passages.front().text)),
                       fmt::arg("sound", packed->sound ? " sound" : ""), fmt::arg("scene", *url),
                       fmt::arg("sample", content.empty() ? " sample" : ""), fmt::arg("content", content),
                       fmt::arg("style", packed->style), fmt::arg("scripts", *scripts));
}

}  // namespace

Status write_page(const LoadedScene& loaded, const std::string& output) {
    const std::string name = ascii::lower_case(output);
    if (!name.ends_with(".html") && !name.ends_with(".htm") && !names_a_stream(output)) {
        return bad_input(output + ": a page's name ends in .html");
    }
    const auto html = page_html(loaded);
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
