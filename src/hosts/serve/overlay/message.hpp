// One thing for an overlay to say, checked.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/scene.hpp"
#include "effects/registry.hpp"

namespace wm {

struct Message {
    // As long as a chat's longest, and more than anyone reads on a stream.
    static constexpr std::size_t most_characters = 500;

    std::string text;
    TitleTimes times{};
    Value::Object params{};
};

// `given` is text, or an object with "text" and any of "in", "hold", "out" and "params". `where` opens each error.
Result<Message> read_message(std::string_view where, const Value& given, const EffectInfo& effect);

// A time that the message lacks is the scene's, or else one that suits a title of its length.
TitleTimes times_of(const Message& message, const TitleTimes& scene_times);

// What the element's say() takes, as {"text", "options"}.
Value to_value(const Message& message, const TitleTimes& scene_times);

}  // namespace wm
