#include "core/value.hpp"

#include "core/error.hpp"

namespace wm {

// Of two members with one name the later counts, as in JavaScript.
const Value* Value::find(std::string_view key) const {
    const auto* members = as<Object>();
    if (members == nullptr) return nullptr;
    const Value* found = nullptr;
    for (const auto& [name, value] : *members) {
        if (name == key) found = &value;
    }
    return found;
}

void Value::erase(std::string_view key) {
    if (Object* members = as<Object>())
        std::erase_if(*members, [&](const auto& member) { return member.first == key; });
}

Value& Value::operator[](std::string_view key) {
    if (is_null()) content_.emplace<Object>();
    auto* members = std::get_if<Object>(&content_);
    check(members != nullptr, "only an object has members");
    if (const Value* found = find(key)) return const_cast<Value&>(*found);
    return members->emplace_back(std::string(key), Value()).second;
}

bool Value::operator==(const Value& other) const { return content_ == other.content_; }

}  // namespace wm
