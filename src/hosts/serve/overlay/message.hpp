// One thing for an overlay to say, checked.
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

    std::string text;  // empty where it has only fields
    TitleTimes times{};
    Value::Object params{};
    Value::Object fields{};
};

// `given` is text, or an object with "text" or "fields", and any of "in", "hold", "out" and "params". `where` opens
// each error.
Result<Message> read_message(std::string_view where, const Value& given, const EffectInfo& effect);

// A time that the message lacks is the scene's, or else one that suits a title of its length.
TitleTimes times_of(const Message& message, const TitleTimes& scene_times);

// The arguments for the web element's say(), as {"text", "options"}.
Value to_value(const Message& message);

// Whether a scene's document is a finished piece, such as a template, whose messages take the times that it has.
inline bool has_own_timing(const Value& document) {
    return document.find("layers") != nullptr || document.find("fields") != nullptr;
}

}  // namespace wm
