#include "hosts/api/description.hpp"

#include "core/fields.hpp"
#include "core/reading.hpp"
#include "hosts/api/boundary.hpp"
#include "hosts/common/cores.hpp"
#include "platform/json.hpp"
#include "platform/scene_file.hpp"
#include "platform/templates.hpp"

namespace wm::api {
namespace {

constexpr std::string_view field_prefix = "fields.";

Value::Object settings_of(const wordmatter_setting* settings, std::size_t count, std::string_view name) {
    Value::Object members;
    for (std::size_t index = 0; index < count; ++index) {
        const wordmatter_setting& setting = not_null(settings, name)[index];
        const std::string where = item_of(name, index);
        members.emplace_back(not_null(setting.name, member_of(where, "name")),
                             not_null(setting.value, member_of(where, "value")));
    }
    return members;
}

// The keys that the description lays over `base`, checked.
Value::Object given_keys(const wordmatter_desc& desc, const Value& base) {
    Value keys = Value::Object();
    for (const auto& [name, text] : {std::pair{"effect", desc.effect}, std::pair{"font", desc.font},
                                     std::pair{"preset", desc.preset}, std::pair{"background", desc.background}}) {
        if (text != nullptr) keys[name] = text;
    }
    // A plug-in always names its own effect, but a scene that has only layers does not use one.
    if (base.find("layers") != nullptr && base.find("effect") == nullptr) keys.erase("effect");
    Value::Array passages;
    for (const Passage& passage : passages_of(desc.text, desc.text_count))
        passages.push_back(Value::Object{{"text", passage.text}, {"literal", true}});
    if (!passages.empty()) keys["text"] = std::move(passages);
    if (desc.width != 0 || desc.height != 0) keys["size"] = Value::Array{desc.width, desc.height};
    for (const auto& [name, value] : settings_of(desc.keys, desc.key_count, "keys")) {
        if (!name.starts_with(field_prefix)) keys[name] = value;
    }
    require(parse_overrides(keys, base));
    return *keys.as<Value::Object>();
}

Value base_document(const wordmatter_desc& desc) {
    if (desc.scene_file != nullptr && desc.scene_json != nullptr) {
        refuse_call("desc: scene_file and scene_json do not go together; use one");
    }
    if (desc.scene_file != nullptr) return require(read_scene_document(desc.scene_file));
    if (desc.scene_json == nullptr) return Value::Object();
    Value document = require(parse_json(desc.scene_json, "scene_json"));
    if (document.as<Value::Object>() == nullptr) refuse(parse_scene(document).error());
    return document;
}

}  // namespace

LoadedScene described_scene(const wordmatter_desc& desc) {
    const std::string file = desc.scene_file != nullptr ? desc.scene_file : "";
    Value document = base_document(desc);
    const Value::Object keys = given_keys(desc, document);
    lay_over(document, keys, find_template(file) != nullptr);
    const Value::Object params = settings_of(desc.params, desc.param_count, "params");
    for (const Value::Object& settings : {settings_of(desc.keys, desc.key_count, "keys"), params}) {
        for (const auto& [name, value] : settings) {
            if (name.starts_with(field_prefix)) require(set_field(document, name.substr(field_prefix.size()), value));
        }
    }
    Result<Scene> scene = parse_scene(document);
    if (!scene) refuse(from_file(file, scene.error()));

    LoadedScene loaded{.scene = std::move(*scene), .source = keys.empty() && desc.param_count == 0 ? file : ""};
    loaded.size_given = document.find("size") != nullptr;
    loaded.fps_given = document.find("fps") != nullptr;
    for (const auto& [name, value] : params) {
        if (!name.starts_with(field_prefix)) loaded.scene.override_param(name, value);
    }
    // The assist mode plays exactly as autoplay does until the caller moves the pointer.
    if (loaded.scene.pointer == PointerMode::unset) loaded.scene.pointer = PointerMode::assist;
    require(load_files(loaded));
    return loaded;
}

Machine described_machine(const wordmatter_desc& desc) {
    if (desc.device != WORDMATTER_DEVICE_CPU && desc.device != WORDMATTER_DEVICE_GL) {
        refuse(is_not("device", desc.device, "a device", "WORDMATTER_DEVICE_CPU or WORDMATTER_DEVICE_GL"));
    }
    if (desc.threads != 0) require(read_whole_number("threads", desc.threads, {1, most_threads}));
    return {desc.device == WORDMATTER_DEVICE_GL ? DeviceChoice::gl : DeviceChoice::cpu,
            desc.threads != 0 ? desc.threads : cores_up_to(most_threads)};
}

Size checked_size(int width, int height) {
    return require(parse_overrides(Value::Object{{"size", Value::Array{width, height}}})).size;
}

std::vector<Passage> passages_of(const char* const* text, std::size_t count) {
    std::vector<Passage> passages;
    for (std::size_t index = 0; index < count; ++index) {
        passages.emplace_back(not_null(not_null(text, "text")[index], item_of("text", index)));
    }
    return passages;
}

}  // namespace wm::api
