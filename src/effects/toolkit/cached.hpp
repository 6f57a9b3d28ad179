// Something that is costly to make, and is kept until what it was made from changes.
#pragma once

#include <array>
#include <cstring>
#include <optional>

#include "core/colour.hpp"
#include "core/error.hpp"
#include "core/geometry.hpp"

namespace wm {

// A cache's key is a list of numbers, colours, places and sizes, any of which may be optional. Keys are compared byte
// by byte. To key on a Text, pass its `id`.
class CacheKey {
  public:
    template <typename... Values>
    CacheKey(const Values&... values) {
        (add(values), ...);
    }

    bool operator==(const CacheKey&) const = default;

  private:
    template <typename Value>
    void add(const Value& value) {
        static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value>);
        check(used_ + sizeof value <= bytes_.size(), "a cache's key has room");
        std::memcpy(&bytes_[used_], &value, sizeof value);
        used_ += sizeof value;
    }

    template <typename Value>
    void add(const std::optional<Value>& value) {
        add(value.has_value());
        add(value.value_or(Value{}));
    }

    std::array<std::byte, 256> bytes_{};
    std::size_t used_ = 0;
};

// A cache is not part of an effect's state, so `draw` may fill it. The key must hold all that `make` depends on.
template <typename T>
class Cached {
  public:
    template <typename Make>
    T& get(const CacheKey& key, const Make& make) const {
        if (value_ && key == key_) return *value_;
        value_.reset();  // so that old and new are never held together
        key_ = key;
        return value_.emplace(make());
    }

  private:
    mutable CacheKey key_;
    mutable std::optional<T> value_;
};

}  // namespace wm
