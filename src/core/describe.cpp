#include "core/describe.hpp"

#include <algorithm>
#include <array>

#include "core/reading.hpp"

namespace wm {
namespace {

std::string_view name_of(ParamType type) {
    switch (type) {
        case ParamType::flag:
            return "flag";
        case ParamType::integer:
            return "integer";
        case ParamType::number:
            return "number";
        case ParamType::colour:
            return "colour";
        case ParamType::box:
            return "box";
        case ParamType::text:
            return "text";
        case ParamType::choice:
            return "choice";
    }
    fail_check("a parameter has a known type");
}

std::string label_of(const Param& param) {
    std::string label(param.spec.label.empty() ? param.name : param.spec.label);
    std::ranges::replace(label, '_', ' ');
    if (label[0] >= 'a') label[0] -= 'a' - 'A';
    return label;
}

Value described(const Param& param) {
    constexpr std::array changes{"redraw", "simulation", "layout"};
    const ParamSpec& spec = param.spec;
    const bool ranged = param.type == ParamType::integer || param.type == ParamType::number;
    const Range range = range_of(param);
    const auto only_if = [](bool applies, Value value) { return applies ? std::move(value) : Value(); };
    return Value::Object{
        {"name", param.name},
        {"type", name_of(param.type)},
        {"default", default_of(param)},
        {"min", only_if(ranged, range.min)},
        {"max", only_if(ranged, range.max)},
        {"unit", only_if(!spec.unit.empty(), spec.unit)},
        {"choices", only_if(!spec.choices.empty(), Value::Array(spec.choices.begin(), spec.choices.end()))},
        {"doc", param.doc},
        {"automatic", only_if(param.optional, spec.automatic)},
        {"label", label_of(param)},
        {"group", param.group.title},
        {"change", changes[static_cast<std::size_t>(param.change())]},
    };
}

}  // namespace

Value default_of(const Param& param) {
    Value value = param.spec.value.value();
    if (param.optional && value.is_null()) return param.spec.automatic;
    Value::Array box = param.type == ParamType::box ? parts_of(value, 4, ",") : Value::Array();
    for (Value& part : box) part = number_in(part).value_or(0.0);
    if (box.empty()) return value;
    return box;
}

Value describe_params(std::span<const Param> table) {
    Value::Array entries;
    entries.reserve(table.size());
    for (const Param& param : table) entries.push_back(described(param));
    return entries;
}

}  // namespace wm
