#include "hosts/page/ograf.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <cmath>

#include "core/fields.hpp"
#include "core/reading.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/page/packed.hpp"
#include "hosts/page/scripts.hpp"
#include "platform/json.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

constexpr const char* manifest_schema = "https://ograf.ebu.io/v1/specification/json-schemas/graphics/schema.json";
constexpr const char* script_name = "graphic.js";

// The part of the document whose words typed text replaces: the first layer that has text, or else the top level.
Value& owner_of_text(Value& document, const Scene& scene) {
    if (!scene.effect.empty()) return document;
    auto& layers = *document["layers"].as<Value::Array>();
    const auto found = std::ranges::find_if(layers, [](const Value& layer) { return layer.find("text") != nullptr; });
    return found == layers.end() ? document : *found;
}

// Lets an operator change the main words, if they are one plain passage. Where they stand in a template's field, they
// become its default.
void make_text_a_field(Value& document, const Scene& scene) {
    const SceneLayer& main = scene.main_layer();
    const Passage words = main.text.empty() ? Passage("Your words") : main.text.front();
    if (main.text.size() > 1 || words != Passage(words.text) || !main.image.empty() || !scene.caption_files().empty())
        return;
    document.erase("text");
    std::string name = "text";
    while (mentions(document, name)) name += '_';
    Value& text = owner_of_text(document, scene)["text"];
    for (const std::string& field : field_names(document)) {
        if (text == Value("{" + field + "}")) name = field;
    }
    text = "{" + name + "}";
    document["fields"][name] = words.text;
}

// Whether the scene leaves it open how long its words stay, so that they can stay until the host stops them.
bool waits_for_stop(const Scene& scene) {
    const auto is_open = [&](const SceneLayer* layer) {
        const bool has_hold =
            scene.title.hold || layer->title.hold || (!layer->text.empty() && layer->text.front().times.hold);
        return layer->loop ||
               ((layer->has_titles() || scene.title.any()) && !has_hold && !layer->captions && layer->text.size() < 2);
    };
    return scene.loop || (scene.audio.empty() && std::ranges::all_of(scene.shown_layers(), is_open));
}

// A field is a colour by its use, since words such as "Gold" or "#decade" can be read as colours too.
Value schema_of_field(Value& document, const std::string& name, const std::string& value) {
    const bool is_setting = is_used_in(document, name, {"params", "portrait", "set", "animate", "ink"});
    std::string title = name;
    title[0] = g_ascii_toupper(title[0]);
    Value schema = Value::Object{{"type", "string"}, {"title", title}, {"default", value}};
    if (const auto colour = read_colour(name, value); colour && is_setting) {
        const std::string hex = format_colour(*colour);
        schema["default"] = hex;
        schema["gddType"] = hex.size() == 7 ? "color-rrggbb" : "color-rrggbbaa";
        schema["pattern"] = fmt::format("^#[0-9a-f]{{{}}}$", hex.size() - 1);
    }
    return schema;
}

std::string name_of(const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::string name =
        (std::filesystem::absolute(folder, ignored) / "").lexically_normal().parent_path().filename();
    return name.empty() ? "graphic" : name;
}

// Hosts put the id in addresses and in the names of elements.
std::string id_of(const std::string& name) {
    std::string id = "wordmatter-";
    for (const unsigned char byte : name) {
        if (byte >= 0x80) {
            id += fmt::format("{:x}", byte);
        } else {
            id += g_ascii_isalnum(byte) ? g_ascii_tolower(static_cast<char>(byte)) : '-';
        }
    }
    return id;
}

Status write_files(const std::filesystem::path& folder, std::span<const std::pair<std::string, std::string>> contents) {
    const auto made = make_folder(folder);
    if (!made) return made.error();
    std::vector<OutputFile> files;
    for (const auto& [name, bytes] : contents) {
        auto file = OutputFile::open(folder / name);
        if (!file) return file.error();
        if (Status written = file->write(bytes); !written) return written;
        files.push_back(std::move(*file));
    }
    return publish(std::move(files));
}

}  // namespace

Status write_ograf(LoadedScene loaded, GraphicSource source, const std::filesystem::path& folder) {
    if (loaded.footage) return error_at("background", "a graphic cannot hold a video; lay it over one in your host");
    Value document = loaded.document;
    if (source.is_effect && document.find("background") == nullptr) document["background"] = "transparent";
    if (source.is_effect && !loaded.scene.has_titles() && !loaded.track)
        document["in"] = (*find_effect(loaded.scene.effect))->usual_in;
    if (source.has_typed_text || document.find("fields") == nullptr) make_text_a_field(document, loaded.scene);
    if (document.find("fields") == nullptr) document["fields"] = Value::Object();
    document["mute"] = true;

    const auto fields = Fields::of(document);
    if (!fields) return fields.error();
    Value properties = Value::Object();
    for (const std::string& name : field_names(document)) {
        const Result<std::string> value = fields->fill(name, "{" + name + "}");
        if (!value) return value.error();
        if (mentions(document, name)) properties[name] = schema_of_field(document, name, *value);
    }
    if (Status read = store(parse_scene(document), loaded.scene); !read) return read;
    const auto packed = pack(loaded, document, Words::to_come);
    if (!packed) return packed.error();
    const bool waits = waits_for_stop(loaded.scene);
    const auto script = graphic_script(
        packed->effects,
        Value::Object{
            {"scene", packed->scene}, {"style", packed->style}, {"waits", waits}, {"loops", loaded.scene.loop}});
    if (!script) return script.error();

    const std::string name = name_of(folder);
    const Value manifest =
        Value::Object{{"$schema", manifest_schema},
                      {"id", id_of(name)},
                      {"name", Owned<char, g_free>(g_utf8_make_valid(name.c_str(), -1)).get()},
                      {"main", script_name},
                      {"supportsRealTime", true},
                      {"supportsNonRealTime", true},
                      {"stepCount", waits ? 1 : 0},
                      {"schema", Value::Object{{"type", "object"}, {"properties", properties}}},
                      // DaVinci Resolve is reported to take a clip's length, in seconds, from this key of its own.
                      {"v_bmd", Value::Object{{"duration", std::round(packed->length * 1000.0) / 1000.0}}}};
    const std::string manifest_name = name + ".ograf.json";
    const std::array files{std::pair(manifest_name, to_json(manifest, 2) + "\n"),
                           std::pair(std::string(script_name), *script)};
    if (Status written = write_files(folder, files); !written) return written;
    say(fmt::format("Wrote a graphic of {} KB to {}", script->size() / 1000, (folder / manifest_name).string()));
    return {};
}

}  // namespace wm
