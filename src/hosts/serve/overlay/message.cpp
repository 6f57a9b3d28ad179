#include "hosts/serve/overlay/message.hpp"

#include <algorithm>
#include <array>

#include "core/passage_reader.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"
#include "core/utf8.hpp"
#include "hosts/common/settings.hpp"

namespace wm {
namespace {

// Seconds.
constexpr double usual_in = 1.2;
constexpr double usual_out = 1.2;
constexpr double shortest_hold = 3.0;
constexpr double time_to_notice = 1.0;
constexpr double characters_a_second = 15.0;  // as subtitles are read

Error too_long(std::string_view where) {
    return error_at(where, "more than the limit of {} characters; shorten it", Message::most_characters);
}

Result<std::string> read_words(std::string_view where, const Value& value) {
    const auto* const given = value.as<std::string>();
    if (given == nullptr) return is_not(where, value, "text", R"({"text": "Welcome"})");
    auto text = clean_text(where, *given);
    if (!text) return text;
    if (text->empty()) return error_at(where, "the text is blank; write something");
    if (count_characters(*text) <= Message::most_characters) return text;
    return too_long(where);
}

Result<Value::Object> read_params(const Value& value, const EffectInfo& effect) {
    const auto* const given = value.as<Value::Object>();
    if (given == nullptr) return is_not("params", value, "an object", R"({"ink": "gold"})");
    Value params = Value::Object();
    for (const auto& [name, setting] : *given) {
        if (Status set = set_param(effect, name, setting, params); !set) return set.error();
    }
    return *params.as<Value::Object>();
}

Result<Value::Object> read_fields(const Value& value) {
    const auto* const given = value.as<Value::Object>();
    if (given == nullptr) return is_not("fields", value, "an object", R"({"name": "Ada"})");
    for (const auto& [name, field] : *given) {
        if (const auto* text = field.as<std::string>();
            text != nullptr && count_characters(*text) > Message::most_characters)
            return too_long(member_of("fields", name));
    }
    return *given;
}

}  // namespace

Result<Message> read_message(std::string_view where, const Value& given, const EffectInfo& effect) {
    Message message;
    const Value* words = &given;
    if (given.as<Value::Object>() != nullptr) {
        constexpr std::array<std::string_view, 6> keys{"text", "in", "hold", "out", "params", "fields"};
        if (Status known = check_keys(where, given, keys, {}); !known) return known.error();
        if (Status read = store(read_title_times({}, given), message.times); !read) return read.error();
        if (const Value* const params = given.find("params")) {
            if (Status read = store(read_params(*params, effect), message.params); !read) return read.error();
        }
        if (const Value* const fields = given.find("fields")) {
            if (Status read = store(read_fields(*fields), message.fields); !read) return read.error();
        }
        words = given.find("text");
        if (words == nullptr && !message.fields.empty()) return message;
        if (words == nullptr) return error_at(where, std::string(R"("text" is missing; use {"text": "Welcome"})"));
    }
    if (Status read = store(read_words(where, *words), message.text); !read) return read.error();
    return message;
}

TitleTimes times_of(const Message& message, const TitleTimes& scene_times) {
    const double reading = time_to_notice + static_cast<double>(count_characters(message.text)) / characters_a_second;
    return {.in = message.times.in.value_or(scene_times.in.value_or(usual_in)),
            .hold = message.times.hold.value_or(scene_times.hold.value_or(std::max(reading, shortest_hold))),
            .out = message.times.out.value_or(scene_times.out.value_or(usual_out))};
}

Value to_value(const Message& message) {
    Value options = Value::Object();
    for (const auto& [name, time] : scene_format::time_keys) {
        if (const std::optional<double> seconds = message.times.*time) options[name] = *seconds;
    }
    if (!message.params.empty()) options["params"] = message.params;
    if (!message.fields.empty()) options["fields"] = message.fields;
    return Value::Object{{"text", message.text}, {"options", std::move(options)}};
}

}  // namespace wm
