#include "core/scene_timeline.hpp"

#include <array>
#include <span>

#include "core/passage_reader.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

constexpr std::string_view point_example = R"({"t": 0.5, "x": 0.1, "y": 0.5})";
constexpr std::string_view event_example = R"({"t": 2, "cue": 1})";
constexpr std::array<std::string_view, 5> point_keys{"t", "x", "y", "click", "leave"};
constexpr std::array<std::string_view, 8> event_keys{"t", "key", "cue", "beat", "click", "set", "text", "aspect"};

Result<double> required_number(std::string_view where, const Value& object, std::string_view key, Range range,
                               std::string_view unit = {}) {
    if (const Value* value = object.find(key)) return read_number(member_of(where, key), *value, range, unit);
    return error_at(where, "{} is missing; add it, from {} to {}{}{}", in_quotes(key), range.min, range.max,
                    unit.empty() ? "" : " ", unit);
}

Result<bool> optional_flag(std::string_view where, const Value& object, std::string_view key) {
    const Value* value = object.find(key);
    return value != nullptr ? read_flag(member_of(where, key), *value) : false;
}

Result<Vec2> place_from(const Result<double>& x, const Result<double>& y) {
    if (!x) return x.error();
    if (!y) return y.error();
    return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
}

Status read_point(std::string_view where, const Value& value, SceneLayer& layer) {
    if (auto known = check_keys(where, value, point_keys, point_example); !known) return known;
    const auto time = required_number(where, value, "t", scene_format::time, "s");
    if (!time) return time.error();
    if (!layer.track.empty() && *time < layer.track.back().time) {
        return error_at(member_of(where, "t"),
                        "{} s comes before the last point's {} s; put the points in order of time", *time,
                        layer.track.back().time);
    }
    const auto leave = optional_flag(where, value, "leave");
    if (!leave) return leave.error();
    const auto click = optional_flag(where, value, "click");
    if (!click) return click.error();

    if (*leave) {
        if (*click || value.find("x") != nullptr || value.find("y") != nullptr) {
            return error_at(where,
                            R"(a point that leaves has no "x", "y" or "click"; give those a point of their own)");
        }
        layer.track.push_back({*time, std::nullopt});
        return {};
    }
    const auto at = place_from(required_number(where, value, "x", scene_format::fraction),
                               required_number(where, value, "y", scene_format::fraction));
    if (!at) return at.error();
    layer.track.push_back({*time, *at});
    if (*click) layer.events.push_back({ticks_until(*time), Click{*at}});
    return {};
}

Result<Vec2> read_click(std::string_view where, const Value& value) {
    const Value::Array parts = parts_of(value, 2, ",");
    if (parts.empty()) return is_not(where, value, "a place", "[x, y], each from 0 to 1");
    return place_from(read_number(item_of(where, 0), parts[0], scene_format::fraction),
                      read_number(item_of(where, 1), parts[1], scene_format::fraction));
}

// Adds an event of a kind that has one member.
template <typename Kind, typename T>
Status add(Result<T> content, TickIndex tick, SceneLayer& layer) {
    Kind what;
    auto& [member] = what;
    Status stored = store(std::move(content), member);
    if (stored) layer.events.push_back({tick, std::move(what)});
    return stored;
}

Status read_input(std::string_view where, std::string_view kind, const Value& value, TickIndex tick,
                  SceneLayer& layer) {
    if (kind == "key") return add<KeyPress>(read_name(where, value, "one of the effect's actions"), tick, layer);
    if (kind == "cue") return add<Cue>(read_whole_number(where, value, scene_format::cue), tick, layer);
    if (kind == "beat") return add<Beat>(read_number(where, value, scene_format::fraction), tick, layer);
    if (kind == "click") return add<Click>(read_click(where, value), tick, layer);
    if (kind == "text") return add<TextChange>(read_words(where, value, {}), tick, layer);
    if (kind == "aspect") return add<AspectChange>(read_number(where, value, scene_format::aspect), tick, layer);

    const auto* changes = value.as<Value::Object>();
    if (changes == nullptr) return is_not(where, value, "an object", R"({"name": value})");
    for (const auto& [name, setting] : *changes) layer.events.push_back({tick, ParamChange{name, setting}});
    return {};
}

Status read_event(std::string_view where, const Value& value, SceneLayer& layer) {
    if (auto known = check_keys(where, value, event_keys, event_example); !known) return known;
    const auto time = required_number(where, value, "t", scene_format::time, "s");
    if (!time) return time.error();

    const auto kinds = std::span(event_keys).subspan(1);
    std::string_view kind;
    for (const std::string_view each : kinds) {
        if (value.find(each) == nullptr) continue;
        if (!kind.empty()) {
            return error_at(where, "has both {} and {}; make two events", in_quotes(kind), in_quotes(each));
        }
        kind = each;
    }
    if (kind.empty()) return error_at(where, "nothing happens; add {}", one_of(kinds));
    return read_input(member_of(where, kind), kind, *value.find(kind), ticks_until(*time), layer);
}

Status read_each(std::string_view where, const Value::Array& items, SceneLayer& layer,
                 Status (*read)(std::string_view, const Value&, SceneLayer&)) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (auto status = read(item_of(where, i), items[i], layer); !status) return status;
    }
    return {};
}

}  // namespace

Status read_pointer(std::string_view where, const Value& value, SceneLayer& layer) {
    if (const auto* points = value.as<Value::Array>()) {
        layer.pointer = PointerMode::track;
        return read_each(where, *points, layer, read_point);
    }
    if (value.as<std::string>() == nullptr) {
        return is_not(where, value, "a word or a track",
                      formatted("{}, or [{}]", one_of(scene_format::pointer_words), point_example));
    }
    const auto choice = read_choice(where, value, scene_format::pointer_words);
    if (!choice) return choice.error();
    layer.pointer = scene_format::pointer_modes[static_cast<std::size_t>(*choice)];
    return {};
}

Status read_events(std::string_view where, const Value& value, SceneLayer& layer) {
    const auto* events = value.as<Value::Array>();
    if (events == nullptr) return is_not(where, value, "a list", formatted("[{}]", event_example));
    return read_each(where, *events, layer, read_event);
}

}  // namespace wm
