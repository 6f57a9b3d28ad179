#include "hosts/serve/overlay/message_check.hpp"

#include "core/fields.hpp"
#include "core/reading.hpp"
#include "device/cpu/cpu_device.hpp"
#include "platform/pango_typesetter.hpp"
#include "platform/scene_file.hpp"

namespace wm {

MessageCheck::MessageCheck(LoadedScene look)
    : look_(std::move(look)), cpu_(make_cpu_device(1)), typesetter_(make_pango_typesetter()) {
    look_.source.clear();  // a mistake is the message's, and not the scene file's
}

// Builds the same scene for a message as web/element/messages.ts does.
Result<Scene> MessageCheck::scene_with(const Message& message) const {
    Value document = look_.document;
    Value keys = to_value(message)["options"];
    keys.erase("params");
    keys.erase("fields");
    if (!message.text.empty()) keys["text"] = Value::Object{{"text", message.text}, {"literal", true}};
    lay_over(document, *keys.as<Value::Object>(), true);
    for (const auto& [name, value] : message.fields) {
        if (Status filled = set_field(document, name, value); !filled) return filled.error();
    }
    Result<Scene> scene = parse_scene(document);
    if (!scene) return scene;
    for (const auto& [name, value] : message.params) scene->override_param(name, value);
    return scene;
}

Status MessageCheck::operator()(std::string_view where, const Message& message) {
    LoadedScene loaded = look_;
    if (Status made = store(scene_with(message), loaded.scene); !made) return error_at(where, made.error().message);

    const std::scoped_lock lock(mutex_);
    const auto player = open_player(loaded, {*cpu_, *cpu_, *typesetter_}, {.live = true});
    typesetter_->take_warnings();  // the page sets the text in its own way, and reports its own
    if (player) return {};
    return Error{player.error().kind, std::string(where) + ": " + player.error().message};
}

}  // namespace wm
