// The parameter table. Range checks, the schema and the reference page all come from these entries.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/colour.hpp"
#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/value.hpp"

namespace wm {

// The base of every effect's struct of parameters, so that one table type can fill any of them.
struct ParamBlock {};

// A checked value. It is monostate where the user left the choice to the effect, and a choice is its index.
using ParamValue = std::variant<std::monostate, bool, int, float, Colour, Rect, std::string>;

enum class ParamType { flag, integer, number, colour, box, text, choice };

// What a change needs while a scene plays.
enum class Upon { nothing, new_layout };

struct Range {
    double min = 0.0;
    double max = 0.0;
};

// A constant as a scene file would spell it: null, a flag, text, or a number of up to seven digits. A box is text.
class Literal {
  public:
    constexpr Literal() = default;
    constexpr Literal(bool flag) : content_(flag) {}
    constexpr Literal(double number) : content_(static_cast<float>(number)) {}
    constexpr Literal(int number) : content_(static_cast<float>(number)) {}
    constexpr Literal(const char* text) : content_(text) {}

    Value value() const;

  private:
    std::variant<std::monostate, bool, float, const char*> content_;
};

struct ParamSpec {
    struct Limits {
        float min = 0.0F;
        float max = 0.0F;
    };

    Literal value{};  // the default
    Limits range{};   // integers and numbers
    std::string_view unit{};
    std::span<const std::string_view> choices{};  // in the order of the enum
    Upon change = Upon::nothing;
    std::string_view automatic = "auto";  // the word that leaves an optional member empty
};

struct Param {
    std::string_view name;
    ParamType type = ParamType::number;
    bool optional = false;  // takes spec.automatic too
    ParamSpec spec;
    std::string_view doc;  // one line
    void (*assign)(ParamBlock&, const ParamValue&) = nullptr;
};

// Declare these constexpr, outside any function, so that the lists in them last.
struct Preset {
    struct Setting {
        const char* name = nullptr;
        Literal value;
    };

    std::string_view name;
    std::string_view doc;
    std::initializer_list<Setting> settings;

    Value::Object params() const;
};

namespace detail {

template <typename T>
struct Member;

template <typename Block, typename T>
struct Member<T Block::*> {
    using Owner = Block;
    using Type = T;
    static constexpr bool optional = false;
};

template <typename Block, typename T>
struct Member<std::optional<T> Block::*> : Member<T Block::*> {
    static constexpr bool optional = true;
};

template <typename T>
constexpr ParamType param_type() {
    if (std::is_same_v<T, bool>) return ParamType::flag;
    if (std::is_same_v<T, int>) return ParamType::integer;
    if (std::is_same_v<T, float>) return ParamType::number;
    if (std::is_same_v<T, Colour>) return ParamType::colour;
    if (std::is_same_v<T, Rect>) return ParamType::box;
    return std::is_enum_v<T> ? ParamType::choice : ParamType::text;
}

template <auto member>
void assign_member(ParamBlock& block, const ParamValue& value) {
    using Type = typename Member<decltype(member)>::Type;
    auto& target = static_cast<typename Member<decltype(member)>::Owner&>(block).*member;
    if (std::holds_alternative<std::monostate>(value)) {
        target = {};
    } else if constexpr (std::is_enum_v<Type>) {
        target = static_cast<Type>(std::get<int>(value));
    } else {
        target = std::get<Type>(value);
    }
}

}  // namespace detail

// Declares a parameter. Its type is the member's: bool, int, float, Colour, Rect, std::string or an enum, or a
// std::optional of one.
template <auto member>
constexpr Param param(std::string_view name, ParamSpec spec, std::string_view doc) {
    using Member = detail::Member<decltype(member)>;
    return {
        name, detail::param_type<typename Member::Type>(), Member::optional, spec, doc, &detail::assign_member<member>};
}

// spec.range as users see it, without the stray digits of floats.
Range range_of(const Param& param);

// The entry's place in the table, or an error that names the nearest one. `owner` is the effect's name.
Result<std::size_t> find_param(std::string_view owner, std::span<const Param> table, std::string_view name);

// Accepts a value in its JSON form, or as text the way that `--set` gives it.
Result<ParamValue> check_param(std::string_view owner, const Param& param, const Value& value);

// One value for each entry of the table: its default, then each layer in turn.
Result<std::vector<ParamValue>> resolve_params(std::string_view owner, std::span<const Param> table,
                                               std::span<const Value::Object> layers);

// An unknown name lists the valid ones.
Result<const Preset*> find_preset(std::string_view owner, std::span<const Preset> presets, std::string_view name);

}  // namespace wm
