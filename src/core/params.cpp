#include "core/params.hpp"

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/easing.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

template <typename Entry>
std::vector<std::string_view> names_in(std::span<const Entry> table) {
    std::vector<std::string_view> names;
    for (const Entry& entry : table) names.push_back(entry.name);
    return names;
}

Result<Rect> read_box(std::string_view where, const Value& value) {
    const Value::Array parts = parts_of(value, 4, ",");
    if (parts.empty()) return is_not(where, value, "a box", "x,y,w,h as fractions of the frame, like 0.1,0.1,0.8,0.8");
    constexpr std::array<std::string_view, 4> names{"x", "y", "w", "h"};
    std::array<float, 4> numbers{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto read = store(read_number(member_of(where, names[i]), parts[i], {0.0, 1.0}), numbers[i]);
        if (!read) return read.error();
    }
    const Rect box{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (box.width == 0.0F || box.height == 0.0F) return error_at(where, "the box is empty; use a w and an h above 0");
    constexpr float edge = 1.0F + 1e-6F;  // allows for rounding in sums of floats
    if (box.right() > edge || box.bottom() > edge) {
        return error_at(where, "the box reaches outside the frame; keep x + w and y + h at 1 or less");
    }
    return box;
}

Result<std::string> read_text(std::string_view where, const Value& value) {
    if (const auto* text = value.as<std::string>()) return clean_text(where, *text);
    if (const auto number = number_in(value)) return format_number(*number);
    return is_not(where, value, "text", "words in double quotes");
}

template <typename Held, typename T>
Result<ParamValue> held_as(Result<T> result) {
    if (!result) return result.error();
    return ParamValue(static_cast<Held>(std::move(*result)));
}

Result<ParamValue> read_value(std::string_view where, const Param& param, const Value& value) {
    switch (param.type) {
        case ParamType::flag:
            return held_as<bool>(read_flag(where, value));
        case ParamType::integer:
            return held_as<int>(read_whole_number(where, value, range_of(param), param.spec.unit));
        case ParamType::number: {
            // A limit that was itself written as a float is within the range too.
            const auto number = number_in(value);
            if (number == param.spec.range.min || number == param.spec.range.max)
                return ParamValue(static_cast<float>(*number));
            return held_as<float>(read_number(where, value, range_of(param), param.spec.unit));
        }
        case ParamType::colour:
            return held_as<Colour>(read_colour(where, value));
        case ParamType::box:
            return held_as<Rect>(read_box(where, value));
        case ParamType::text:
            if (const auto easing = param.spec.is_easing ? Easing::read(where, value) : Easing(); !easing)
                return easing.error();
            return held_as<std::string>(read_text(where, value));
        case ParamType::choice:
            return held_as<int>(read_choice(where, value, param.spec.choices));
    }
    fail_check("a parameter has a known type");
}

bool is_automatic(const Param& param, const Value& value) {
    const auto* text = value.as<std::string>();
    if (text == nullptr) return value.is_null();
    // For text the match is exact, since "AUTO" may be the very word that someone wants shown.
    if (param.type == ParamType::text) return *text == param.spec.automatic;
    return ascii::lower_case(ascii::trimmed(*text)) == param.spec.automatic;
}

}  // namespace

Value Literal::value() const {
    if (const auto* flag = std::get_if<bool>(&content_)) return *flag;
    if (const auto* number = std::get_if<float>(&content_)) return short_decimal(*number);
    if (const auto* text = std::get_if<const char*>(&content_)) return *text;
    return {};
}

Value::Object Preset::params() const {
    Value::Object members;
    for (const Setting& setting : settings) members.emplace_back(setting.name, setting.value.value());
    return members;
}

void ParamBlock::declare(Param entry, Binding member) {
    entry.group = group_;
    table_.insert(table_.end() - kept_last_, entry);
    members_.insert(members_.end() - kept_last_, member);
}

Range range_of(const Param& param) {
    return {short_decimal(param.spec.range.min), short_decimal(param.spec.range.max)};
}

bool same_name(std::string_view a, std::string_view b) {
    const auto plain = [](char c) { return c == '-' ? '_' : c; };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](char x, char y) { return plain(x) == plain(y); });
}

bool has_param(std::span<const Param> table, std::string_view name) {
    return std::ranges::any_of(table, [&](const Param& param) { return same_name(param.name, name); });
}

Result<std::size_t> find_param(std::string_view owner, std::span<const Param> table, std::string_view name) {
    for (std::size_t i = 0; i < table.size(); ++i) {
        if (same_name(table[i].name, name)) return i;
    }
    return error_at(owner, unknown_name("parameter", name, names_in(table)));
}

Result<ParamValue> check_param(std::string_view owner, const Param& param, const Value& value) {
    if (param.optional && is_automatic(param, value)) return ParamValue();
    auto checked = read_value(member_of(owner, param.name), param, value);
    if (checked || !param.optional) return checked;
    return bad_input(formatted("{}, or {}", checked.error().message, in_quotes(param.spec.automatic)));
}

Result<std::vector<ParamValue>> resolve_params(std::string_view owner, std::span<const Param> table,
                                               std::span<const Value::Object> layers) {
    std::vector<ParamValue> values(table.size());
    for (std::size_t i = 0; i < table.size(); ++i) {
        const auto set = store(check_param(owner, table[i], table[i].spec.value.value()), values[i]);
        if (!set) return failure(formatted("a default is wrong: {}", set.error().message));
    }
    for (const Value::Object& layer : layers) {
        for (const auto& [name, value] : layer) {
            const auto index = find_param(owner, table, name);
            if (!index) return index.error();
            if (auto set = store(check_param(owner, table[*index], value), values[*index]); !set) return set.error();
        }
    }
    return values;
}

Result<const Preset*> find_preset(std::string_view owner, std::span<const Preset> presets, std::string_view name) {
    for (const Preset& preset : presets) {
        if (same_name(preset.name, name)) return &preset;
    }
    return error_at(owner, unknown_choice("preset", name, names_in(presets)));
}

}  // namespace wm
