#include "platform/scene_file.hpp"

#include "platform/file_error.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"
#include "platform/templates.hpp"
#include "platform/text/font_file.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// Asks the scene's own reader, so that the two cannot disagree.
bool is_background_file(const std::string& background) {
    const Result<Scene> scene = parse_scene(Value::Object{{"effect", "any"}, {"background", background}});
    return scene && !scene->background.file.empty();
}

}  // namespace

void each_part(Value& document, const std::function<void(Value&)>& visit) {
    if (auto* items = document.as<Value::Array>()) {
        for (Value& item : *items) each_part(item, visit);
    }
    if (!document.is_object()) return;
    visit(document);
    for (const std::string_view key : {"layers", "events", "text", "tagline", "spans"}) {
        if (Value* inner = document.find(key)) each_part(*inner, visit);
    }
}

void change_file_names(Value& document, const std::function<fs::path(const fs::path&)>& change) {
    each_part(document, [&](Value& part) {
        const auto visit = [&](std::string_view key, auto is_file) {
            const Value* value = part.find(key);
            const std::string* name = value != nullptr ? value->as<std::string>() : nullptr;
            if (name == nullptr || !is_file(*name)) return;
            const std::string changed = change(fs::path(*name));
            // Without a folder, a name may read as a family or a colour.
            part[key] = is_file(changed) ? changed : "./" + changed;
        };
        visit("font", text::is_font_file);
        visit("background", is_background_file);
        for (const char* key : {"image", "audio", "captions"})
            visit(key, [](const std::string& name) { return !name.empty(); });
    });
}

void resolve_file_names(Value& document, const fs::path& folder) {
    change_file_names(document, [&](const fs::path& file) { return folder / file; });
}

Result<Value> read_scene_document(const fs::path& path) {
    if (const Template* shipped = find_template(path.native())) return parse_json(shipped->json, shipped->name);
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.error();
    Result<Value> document = parse_json(*bytes, path.native());
    if (!document) return document;
    if (document->as<Value::Object>() == nullptr) {
        return file_error(path.native(), R"(a scene must be a JSON object, such as {"effect": "thermal"})");
    }
    resolve_file_names(*document, path.parent_path());
    return document;
}

Result<Scene> parse_overrides(Value keys, const Value& base) {
    keys["effect"] = "any";
    // The base's title times make the passages timed ones, which have larger limits.
    for (const char* key : {"in", "hold", "out"}) {
        if (base.find(key) != nullptr && keys.find(key) == nullptr) keys[key] = 0;
    }
    // Whether there are captions for these to act on is known only once the keys lie over the base.
    const bool stresses = keys.find("keywords") != nullptr || keys.find("keyword_effect") != nullptr;
    if (stresses && keys.find("captions") == nullptr) keys["captions"] = true;
    return parse_scene(keys);
}

void lay_over(Value& document, const Value::Object& keys, bool is_template) {
    // A template's own length would cut short, or pad, the hold that the user asks for.
    if (is_template && Value(keys).find("hold") != nullptr) document.erase("duration");
    for (const auto& [key, value] : keys) document[key] = value;
}

std::string scene_file_text(const Scene& scene, const fs::path& destination) {
    Value document = to_value(scene);
    change_file_names(document, [&](const fs::path& file) {
        // Links among the folders are followed, since ".." is taken from where they lead. The file keeps its name.
        std::error_code error;
        const fs::path folder = fs::absolute(file, error).parent_path();
        const fs::path way = fs::relative(folder, fs::absolute(destination, error).parent_path(), error);
        return ((way.empty() ? folder : way) / file.filename()).lexically_normal();
    });
    return to_json(document, 2) + "\n";
}

}  // namespace wm
