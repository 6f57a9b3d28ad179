#include "hosts/cli/load.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/fields.hpp"
#include "core/markup.hpp"
#include "core/reading.hpp"
#include "core/wording.hpp"
#include "hosts/cli/piped_text.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/file_uses.hpp"
#include "hosts/common/settings.hpp"
#include "platform/scene_file.hpp"
#include "platform/templates.hpp"

namespace wm {
namespace {

// All but the first four are keys of a scene file too.
constexpr std::size_t own_flags = 4;
constexpr std::array flags{
    Flag{"set", "NAME=VALUE", "One parameter, or LAYER.NAME; repeat it for more"},
    Flag{"field", "NAME=VALUE", "Fill one of a template's fields; repeat it for more"},
    Flag{"markup", "", "Read <b>, <i> and <span ink= size= font= weight=> in TEXT"},
    encoding_flag,
    Flag{"preset", "NAME", "A named set of parameters"},
    Flag{"out-effect", "NAME", "Another effect, which takes each passage away"},
    Flag{"font", "NAME|FILE", "A family, or a TTF, OTF or WOFF2 file"},
    Flag{"image", "FILE", "A PNG, JPEG, WebP or SVG logo in place of text"},
    Flag{"tagline", "TEXT", "A line beneath the logo"},
    Flag{"captions", "FILE", "Subtitles or a transcript in place of text: SRT, VTT, LRC, ASS or JSON"},
    Flag{"keywords", "A,B", "Words that the captions stress"},
    Flag{"keyword-effect", "NAME", "Another effect, which plays those words"},
    Flag{"audio", "FILE", "A sound file that drives the effect"},
    Flag{"background", "WHAT", "A colour, a picture or video file, or transparent"},
    Flag{"size", "WxH", "Pixels [1920x1080; a window: 1280x720; or the format's]"},
    Flag{"fps", "N", "Also 29.97 or 30000/1001 [60, or the display's or the format's]"},
    Flag{"duration", "S", "Seconds [a file: as needed; a window: no end]"},
    Flag{"in", "S", "Seconds that each passage takes to arrive"},
    Flag{"hold", "S", "Seconds that it stays wholly legible"},
    Flag{"out", "S", "Seconds that it takes to leave"},
    Flag{"loop", "", "Make the last frame lead into the first"},
    Flag{"speed", "X", "Of the whole performance [1]"},
    Flag{"seed", "N", "Another number gives another take [1]"},
    Flag{"mute", "", "No sound"},
    Flag{"pointer", "WHO", "auto, live, assist or none [auto; a window: assist]"},
};

// An effect's or a template's name wins over a file's, so "./thermal" names the file.
bool names_a_file(const std::string& what) {
    std::error_code ignored;
    return !find_effect(what) && find_template(what) == nullptr &&
           (what.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(what, ignored));
}

Result<Value::Array> gather_passages(std::span<const std::string> words) {
    Value::Array passages;
    for (const std::string& word : words) {
        if (word != "-") {
            passages.emplace_back(word);
            continue;
        }
        protect_input("/dev/stdin");
        const auto lines = read_piped_passages();
        if (!lines) return lines.error();
        passages.insert(passages.end(), lines->begin(), lines->end());
    }
    return passages;
}

// Only a scene's own text has fields in it. What is typed, or comes from a table, stays as it is.
Value as_typed(const std::string& words, const Value& base) {
    if (base.find("fields") == nullptr) return words;
    return Value::Object{{"text", words}, {"literal", true}};
}

// Calls set(name, value) for each NAME=VALUE of a flag.
template <typename Set>
Status each_setting(const Call& call, const std::string& flag, const Set& set) {
    for (const std::string& setting : call.all(flag)) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) return is_not("--" + flag, setting, "a setting", "NAME=VALUE");
        if (Status done = set(setting.substr(0, equals), setting.substr(equals + 1)); !done) return done;
    }
    return {};
}

// The keys that the call lays over `base`, checked.
Result<Value::Object> typed_keys(const Call& call, const Value& base) {
    Value::Object keys;
    for (const Flag& flag : std::span(flags).subspan(own_flags)) {
        if (!call.has(flag.name)) continue;
        std::string key(flag.name);
        std::ranges::replace(key, '-', '_');
        const std::string value = call.value(flag.name);
        keys.emplace_back(key, key == "tagline" && !value.empty() ? as_typed(value, base) : value);
    }
    if (call.words.size() > 1) {
        auto passages = gather_passages(std::span(call.words).subspan(1));
        if (!passages) return passages.error();
        for (std::size_t index = 0; index < passages->size(); ++index) {
            const std::string words = *(*passages)[index].as<std::string>();
            const std::string where = passages->size() == 1 ? "text" : item_of("text", index);
            const Status read =
                store(call.has("markup") ? read_markup(where, words) : as_typed(words, base), (*passages)[index]);
            if (!read) return read.error();
        }
        keys.emplace_back("text", std::move(*passages));
    }
    if (const auto scene = parse_overrides(keys, base); !scene) return scene.error();
    return keys;
}

// The player checks these too, but only once a window or a GPU has been opened for it. Where several effects or layers
// may take a parameter, only the player can.
Status settle_params(Scene& scene, const Call& call, const std::string& file) {
    if (scene.version() > 1) {
        return each_setting(call, "set", [&](const std::string& name, const std::string& value) {
            scene.override_param(name, value);
            return Status();
        });
    }
    const auto effect = find_effect(scene.effect);
    if (!effect) return from_file(file, effect.error());
    const EffectInfo& info = **effect;
    if (!scene.preset.empty()) {
        const auto preset = find_preset(info.name, info.presets, scene.preset);
        if (!preset) return from_file(call.has("preset") ? "" : file, preset.error());
    }

    Value params = Value::Object();
    for (const auto& [name, value] : scene.params) {
        if (Status set = set_param(info, name, value, params); !set) return from_file(file, set.error());
    }
    const auto set = [&](const std::string& name, const std::string& value) {
        return set_param(info, name, value, params);
    };
    if (Status done = each_setting(call, "set", set); !done) return done;
    scene.params = *params.as<Value::Object>();
    return {};
}

Result<Value> base_document(const std::string& what, bool is_file) {
    if (is_file || find_template(what) != nullptr) return read_scene_document(what);
    const auto effect = find_effect(what);
    if (effect) return Value(Value::Object{{"effect", (*effect)->name}});
    std::vector<std::string_view> templates;
    for (const Template& one : all_templates()) templates.push_back(one.name);
    const std::string as_template = unknown_name("template", what, templates);
    return as_template.ends_with('?') && effect.error().message.find('?') == std::string::npos ? bad_input(as_template)
                                                                                               : effect.error();
}

}  // namespace

FlagGroup scene_flags() { return {"Scene", {flags.begin(), flags.end()}}; }

void protect_files_of(Value document) {
    change_file_names(document, [](const std::filesystem::path& file) {
        protect_input(file);
        return file;
    });
}

Result<LoadedScene> load_scene(const Call& call, TextBesideImage text) {
    if (call.words.empty()) return effect_missing({"a template", "a scene file"});
    const std::string& what = call.words.front();
    const std::string file = names_a_file(what) ? what : "";
    auto document = base_document(what, !file.empty());
    if (!document) return document.error();
    const auto keys = typed_keys(call, *document);
    if (!keys) return keys.error();
    protect_input(file);
    protect_files_of(*document);
    protect_files_of(*keys);
    lay_over(*document, *keys, find_template(what) != nullptr);
    const auto fill = [&](const std::string& name, const std::string& value) {
        return set_field(*document, name, value);
    };
    if (Status filled = each_setting(call, "field", fill); !filled) return filled.error();

    auto scene = parse_scene(*document);
    if (!scene) return from_file(file, scene.error());
    if (Status settled = settle_params(*scene, call, file); !settled) return settled.error();

    const auto note = [&](const std::string& name, const std::string& value) {
        if (document->find("set") == nullptr) (*document)["set"] = Value::Object();
        (*document)["set"][name] = value;
        return Status();
    };
    if (Status noted = each_setting(call, "set", note); !noted) return noted.error();

    const bool is_layered = scene->version() > 1;
    LoadedScene loaded{
        .scene = std::move(*scene),
        .source = call.has("font") || call.words.size() > 1 || (call.has("set") && is_layered) ? "" : file,
        .size_given = document->find("size") != nullptr,
        .fps_given = document->find("fps") != nullptr,
        .file = file,
        .document = std::move(*document),
        .encoding = call.value("encoding"),
        .outlasts_duration = find_template(what) != nullptr && !call.has("duration")};
    if (Status read = load_files(loaded); !read) return read.error();
    const SceneLayer& main = loaded.scene.main_layer();
    if (call.words.size() > 1 && !main.image.empty() && !main.text.empty() && text == TextBesideImage::refused) {
        return bad_input(
            formatted("the text {} would not show, since the image {} takes its place; leave one of them out",
                      in_quotes(main.text.front().text), in_quotes(main.image)));
    }
    if (call.words.size() > 1 && main.captions && !main.captions->file.empty()) {
        return bad_input(
            formatted("the text {} would not show, since the captions {} take its place; leave one of them out",
                      in_quotes(main.text.front().text), in_quotes(main.captions->file)));
    }
    if (loaded.track && !loaded.track->warning.empty()) warn(loaded.track->warning);
    return loaded;
}

Error effect_missing(std::vector<std::string_view> more) {
    std::vector<std::string_view> names;
    for (const EffectInfo& effect : all_effects()) names.push_back(effect.name);
    names.insert(names.end(), more.begin(), more.end());
    return bad_input("no effect is named; use " + one_of(names));
}

}  // namespace wm
