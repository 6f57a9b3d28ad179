#include "hosts/wasm/bridge.hpp"

#include "core/limits.hpp"
#include "core/wording.hpp"

namespace wm::web {
namespace {

enum class Tag { null, flag, number, text, array, object };

// `amount` is a flag's or a number's value, or how many bytes, items or members follow.
extern "C" Tag host_take(double* amount);
extern "C" void host_take_bytes(char* bytes);
extern "C" void host_give(Tag tag, double amount, const char* bytes);

Result<Value> take_within(int depth) {
    double amount = 0.0;
    const Tag tag = host_take(&amount);
    if (tag == Tag::null) return Value();
    if (tag == Tag::flag) return Value(amount != 0.0);
    if (tag == Tag::number) return Value(amount);
    const auto count = static_cast<std::size_t>(amount);
    if (tag == Tag::text) {
        std::string text(count, ' ');
        host_take_bytes(text.data());
        return Value(std::move(text));
    }

    if (depth == limits::nesting) return bad_input(formatted("nested deeper than the limit of {}", limits::nesting));
    Value::Array items;
    for (std::size_t left = tag == Tag::object ? 2 * count : count; left > 0; --left) {
        Result<Value> item = take_within(depth + 1);
        if (!item) return item;
        items.push_back(std::move(*item));
    }
    if (tag == Tag::array) return Value(std::move(items));
    Value::Object members;
    for (std::size_t key = 0; key < items.size(); key += 2) {
        members.emplace_back(*items[key].as<std::string>(), std::move(items[key + 1]));
    }
    return Value(std::move(members));
}

}  // namespace

Result<Value> take() { return take_within(0); }

// Items go before the array or object that gathers them.
void give(const Value& value) {
    if (const auto* flag = value.as<bool>()) return host_give(Tag::flag, *flag ? 1.0 : 0.0, nullptr);
    if (const auto* number = value.as<double>()) return host_give(Tag::number, *number, nullptr);
    if (const auto* text = value.as<std::string>()) return host_give(Tag::text, text->size(), text->data());
    if (const auto* items = value.as<Value::Array>()) {
        for (const Value& item : *items) give(item);
        return host_give(Tag::array, items->size(), nullptr);
    }
    if (const auto* members = value.as<Value::Object>()) {
        for (const auto& [key, member] : *members) {
            give(key);
            give(member);
        }
        return host_give(Tag::object, members->size(), nullptr);
    }
    host_give(Tag::null, 0.0, nullptr);
}

}  // namespace wm::web
