#include "hosts/serve/overlay/message_check.hpp"

#include "device/cpu/cpu_device.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {

MessageCheck::MessageCheck(LoadedScene look)
    : look_(std::move(look)), cpu_(make_cpu_device(1)), typesetter_(make_pango_typesetter()) {
    look_.source.clear();  // a mistake is the message's, and not the scene file's
}

Status MessageCheck::operator()(std::string_view where, const Message& message) {
    LoadedScene loaded = look_;
    loaded.scene.text = {message.text};
    loaded.scene.title = times_of(message, look_.scene.title);
    Value params = loaded.scene.params;
    for (const auto& [name, value] : message.params) params[name] = value;
    loaded.scene.params = *params.as<Value::Object>();

    const std::scoped_lock lock(mutex_);
    const auto player = open_player(loaded, {*cpu_, *cpu_, *typesetter_}, {.live = true});
    typesetter_->take_warnings();  // the page sets the text in its own way, and reports its own
    if (player) return {};
    return Error{player.error().kind, std::string(where) + ": " + player.error().message};
}

}  // namespace wm
