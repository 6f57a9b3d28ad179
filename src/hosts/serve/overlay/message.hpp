// One message for an overlay to show, after it has been checked.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/scene.hpp"
#include "effects/registry.hpp"

namespace wm {

struct Message {
    // This is the longest message that stream chats allow, and more than anyone reads on a stream.
    static constexpr std::size_t most_characters = 500;

    std::string text;  // empty if the message has only fields
    TitleTimes times{};
    Value::Object params{};
    Value::Object fields{};
};

// `given` is text, or an object with "text" or "fields", and any of "in", "hold", "out" and "params". Each error begins
// with `where`.
Result<Message> read_message(std::string_view where, const Value& given, const EffectInfo& effect);

// The message's times. Any that it lacks come from the scene, or else are chosen to suit the length of its text.
TitleTimes times_of(const Message& message, const TitleTimes& scene_times);

// The arguments for the web element's say(), as {"text", "options"}.
Value to_value(const Message& message);

// Whether a scene's document is a finished piece, such as a template, whose own times apply to its messages.
inline bool has_own_timing(const Value& document) {
    return document.find("layers") != nullptr || document.find("fields") != nullptr;
}

}  // namespace wm
