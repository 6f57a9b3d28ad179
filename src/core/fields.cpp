#include "core/fields.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm {

Result<Fields> Fields::of(const Value& document) {
    Fields made;
    const Value* given = document.find("fields");
    if (given == nullptr) return made;
    const auto* members = given->as<Value::Object>();
    if (members == nullptr) return is_not("fields", *given, "an object", R"({"name": "Your name"})");
    if (Status counted = check_count("fields", members->size(), limits::fields, "fields"); !counted)
        return counted.error();
    for (const auto& [name, value] : *members) {
        if (name.empty() || name.find_first_of("{}=") != std::string::npos)
            return is_not("fields", name, "a field's name", "one with no braces and no =");
        const auto* text = value.as<std::string>();
        const auto* number = value.as<double>();
        if (text == nullptr && number == nullptr)
            return is_not(member_of("fields", name), value, "text", "words in double quotes");
        made.values_.emplace_back(formatted("{{}}", name), text != nullptr ? *text : format_number(*number));
    }
    return made;
}

Result<std::string> Fields::fill(std::string_view where, std::string_view text) const {
    std::string filled;
    for (std::size_t open = 0; !values_.empty() && (open = text.find('{')) != std::string_view::npos;) {
        filled += text.substr(0, open);
        text.remove_prefix(open);
        const auto field = std::ranges::find_if(values_, [&](const auto& one) { return text.starts_with(one.first); });
        filled += field == values_.end() ? "{" : field->second;
        text.remove_prefix(field == values_.end() ? 1 : field->first.size());
        added_bytes_ += field == values_.end() ? 0 : field->second.size();
        if (added_bytes_ > limits::file_bytes)
            return error_at(where, "the fields fill in more than the limit of {} MB", limits::file_bytes >> 20U);
    }
    return filled.append(text);
}

Result<Value> Fields::fill_all(std::string_view where, const Value& value) const {
    if (values_.empty()) return value;
    Value filled = value;
    Status done;
    if (const auto* text = value.as<std::string>()) done = store(fill(where, *text), filled);
    if (auto* items = filled.as<Value::Array>()) {
        for (Value& item : *items) done = done ? store(fill_all(where, item), item) : done;
    }
    if (auto* members = filled.as<Value::Object>()) {
        for (auto& [name, member] : *members) done = done ? store(fill_all(where, member), member) : done;
    }
    if (!done) return done.error();
    return filled;
}

std::vector<std::string> field_names(const Value& document) {
    std::vector<std::string> names;
    if (const Value* fields = document.find("fields"); fields != nullptr && fields->as<Value::Object>() != nullptr) {
        for (const auto& [name, value] : *fields->as<Value::Object>()) names.push_back(name);
    }
    return names;
}

Status set_field(Value& document, std::string_view name, Value value) {
    const std::vector<std::string> names = field_names(document);
    if (names.empty()) return error_at("fields", "no field {}; this scene has none", in_quotes(name));
    if (std::ranges::count(names, name) == 0)
        return error_at("fields",
                        unknown_choice("field", name, std::vector<std::string_view>(names.begin(), names.end())));
    document["fields"][name] = std::move(value);
    return {};
}

}  // namespace wm
