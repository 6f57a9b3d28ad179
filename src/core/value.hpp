// A JSON-shaped tree. Hosts parse their input into it, and all checking works on it.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace wm {

class Value {
  public:
    using Array = std::vector<Value>;
    using Object = std::vector<std::pair<std::string, Value>>;  // in the order written

    Value() = default;  // null
    Value(bool flag) : content_(flag) {}
    Value(double number) : content_(number) {}
    Value(int number) : content_(static_cast<double>(number)) {}
    Value(const char* text) : content_(std::string(text)) {}
    Value(std::string_view text) : content_(std::string(text)) {}
    Value(std::string text) : content_(std::move(text)) {}
    Value(Array items) : content_(std::move(items)) {}
    Value(Object members) : content_(std::move(members)) {}

    bool is_null() const { return content_.index() == 0; }
    bool is_object() const { return std::holds_alternative<Object>(content_); }

    // The content if it is a bool, double, std::string, Array or Object as asked; otherwise null.
    template <typename T>
    const T* as() const {
        return std::get_if<T>(&content_);
    }

    template <typename T>
    T* as() {
        return std::get_if<T>(&content_);
    }

    // An object's member, or null if there is none.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }
    // Takes an object's member away, if it has it.
    void erase(std::string_view key);
    // An object's member, added if it is missing. A null value becomes an object.
    Value& operator[](std::string_view key);

    bool operator==(const Value& other) const;

  private:
    std::variant<std::monostate, bool, double, std::string, Array, Object> content_;
};

}  // namespace wm
