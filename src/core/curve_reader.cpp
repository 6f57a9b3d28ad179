#include "core/curve_reader.hpp"

#include "core/reading.hpp"
#include "core/scene_format.hpp"

namespace wm {
namespace {

constexpr std::string_view key_example = R"({"t": 0, "value": 1})";
constexpr std::string_view follow_example = R"({"follow": "bass", "from": 1, "to": 1.1})";

Status check_required(std::string_view where, const Value& object, std::span<const std::string_view> keys,
                      std::string_view example) {
    for (const std::string_view key : keys) {
        if (object.find(key) == nullptr) return error_at(where, "{} is missing; use {}", in_quotes(key), example);
    }
    return {};
}

Status add_keyframe(std::string_view where, const Value& value, Curve& curve) {
    constexpr std::array<std::string_view, 3> keys{"t", "value", "ease"};
    Status done = check_keys(where, value, keys, key_example);
    if (done) done = check_required(where, value, std::span(keys).first(2), key_example);
    Keyframe key;
    read_member(done, where, value, "t", key.time, [](std::string_view place, const Value& given) {
        return read_number(place, given, scene_format::time, "s");
    });
    read_member(done, where, value, "ease", key.ease, Easing::read);
    if (!done) return done;
    if (!curve.keys.empty() && key.time < curve.keys.back().time) {
        return error_at(member_of(where, "t"), "{} s comes before the last keyframe's {} s; put them in order of time",
                        key.time, curve.keys.back().time);
    }
    key.value = *value.find("value");
    curve.keys.push_back(std::move(key));
    return {};
}

Status read_following(std::string_view where, const Value& value, Curve& curve) {
    constexpr std::array<std::string_view, 3> keys{"follow", "from", "to"};
    Status done = check_keys(where, value, keys, formatted("[{}, ...] or {}", key_example, follow_example));
    if (done) done = check_required(where, value, keys, follow_example);
    Band band{};
    read_member(done, where, value, "follow", band,
                [](std::string_view place, const Value& given) { return read_choice(place, given, band_names); });
    if (!done) return done;
    curve.follows = band;
    curve.keys = {{0.0, *value.find("from")}, {1.0, *value.find("to")}};
    return {};
}

Status read_curve(std::string_view where, const Value& value, Curve& curve) {
    const auto* keys = value.as<Value::Array>();
    if (keys == nullptr) return read_following(where, value, curve);
    if (keys->empty()) return error_at(where, "there are no keyframes; add one, such as {}", key_example);
    Status done = check_count(where, keys->size(), limits::keyframes, "keyframes");
    for (std::size_t index = 0; done && index < keys->size(); ++index)
        done = add_keyframe(item_of(where, index), (*keys)[index], curve);
    return done;
}

}  // namespace

Result<std::vector<Curve>> read_curves(std::string_view where, const Value& value, const Fields& fields) {
    const auto* members = value.as<Value::Object>();
    if (members == nullptr) return is_not(where, value, "an object", formatted(R"({"scale": [{}]})", key_example));
    std::vector<Curve> curves;
    for (const auto& [name, given] : *members) {
        Curve& curve = curves.emplace_back(Curve{name, {}});
        Status done = read_curve(member_of(where, name), given, curve);
        for (Keyframe& key : curve.keys) done = done ? store(fields.fill_all(where, key.value), key.value) : done;
        if (!done) return done.error();
    }
    return curves;
}

}  // namespace wm
