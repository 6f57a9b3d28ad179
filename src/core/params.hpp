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

// A checked value. It is monostate where the user left the choice to the effect, and a choice is its index.
using ParamValue = std::variant<std::monostate, bool, int, float, Colour, Rect, std::string>;

enum class ParamType { flag, integer, number, colour, box, text, choice };

// What must be redone when a parameter changes in play: only the drawing, the simulation too, or the text layout.
enum class OnChange { redraw, simulation, layout };

struct Range {
    double min = 0.0;
    double max = 0.0;
};

// A compile-time value as a scene file would spell it: null, a flag, text, or a number of up to seven digits. A box is
// written as text.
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
    Limits range{};   // for integers and numbers
    std::string_view unit{};
    std::span<const std::string_view> choices{};  // in the order of the enum
    std::optional<OnChange> change{};             // by default, that of the parameter's group
    std::string_view automatic = "auto";          // the word that leaves an optional member empty
    // A short duration speeds autoplay up by some factor, and the value is multiplied by this power of that factor. Use
    // 1 for a rate that autoplay waits on, and -1 for a length of time that it waits on.
    int hurry = 0;
    std::string_view label{};  // for a control; by default the name, with spaces
    bool is_easing = false;    // the text must be a CSS easing function
};

// Parameters that a panel shows together.
struct ParamGroup {
    std::string_view title;
    OnChange change = OnChange::simulation;
};

struct Param {
    std::string_view name;
    ParamType type = ParamType::number;
    bool optional = false;  // it also accepts the word in spec.automatic
    ParamSpec spec;
    std::string_view doc;  // one line
    ParamGroup group{};

    OnChange change() const { return spec.change.value_or(group.change); }
};

// A named set of parameters. Declare presets constexpr and outside any function, so that their initialiser lists stay
// alive.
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

// The base of a struct whose members are parameters. Each is declared once, in its own initialiser:
//     float swirl = param(swirl, "swirl", {.value = 1, .range = {0, 4}}, "How much the ink curls.");
// A member is a bool, int, float, Colour, Rect, std::string or enum, or a std::optional of one.
class ParamBlock {
  public:
    ParamBlock() = default;
    ParamBlock(const ParamBlock&) = delete;  // it holds its members' addresses
    ParamBlock& operator=(const ParamBlock&) = delete;

    std::span<const Param> param_table() const { return table_; }
    // Sets the member whose index in param_table() is `entry`. Members are zero until they have been given a value.
    void assign(std::size_t entry, const ParamValue& value) { members_[entry].assign(members_[entry].address, value); }

  protected:
    template <typename T>
    T param(T& member, std::string_view name, const ParamSpec& spec, std::string_view doc) {
        declare({name, type_of<T>(), false, spec, doc}, {&member, assign_to<T, T>});
        return {};
    }

    template <typename T>
    std::optional<T> param(std::optional<T>& member, std::string_view name, const ParamSpec& spec,
                           std::string_view doc) {
        declare({name, type_of<T>(), true, spec, doc}, {&member, assign_to<std::optional<T>, T>});
        return {};
    }

    // Begins the group of the parameters that follow.
    ParamGroup group(std::string_view title, OnChange change) { return group_ = {title, change}; }
    // Keeps the last `count` parameters at the end of the table, so that any declared later go before them.
    void keep_last(std::ptrdiff_t count) { kept_last_ = count; }

  private:
    struct Binding {
        void* address;
        void (*assign)(void* address, const ParamValue& value);
    };

    template <typename T>
    static constexpr ParamType type_of() {
        if (std::is_same_v<T, bool>) return ParamType::flag;
        if (std::is_same_v<T, int>) return ParamType::integer;
        if (std::is_same_v<T, float>) return ParamType::number;
        if (std::is_same_v<T, Colour>) return ParamType::colour;
        if (std::is_same_v<T, Rect>) return ParamType::box;
        return std::is_enum_v<T> ? ParamType::choice : ParamType::text;
    }

    template <typename Held, typename T>
    static void assign_to(void* address, const ParamValue& value) {
        Held& member = *static_cast<Held*>(address);
        if (std::holds_alternative<std::monostate>(value)) {
            member = {};
        } else if constexpr (std::is_enum_v<T>) {
            member = static_cast<T>(std::get<int>(value));
        } else {
            member = std::get<T>(value);
        }
    }

    void declare(Param entry, Binding member);

    std::vector<Param> table_;
    std::vector<Binding> members_;
    ParamGroup group_;
    std::ptrdiff_t kept_last_ = 0;
};

// spec.range as users see it, without the stray digits of floats.
Range range_of(const Param& param);

// "-" and "_" are the same in the names of parameters and presets.
bool same_name(std::string_view a, std::string_view b);
bool has_param(std::span<const Param> table, std::string_view name);

// The parameter's index in the table, or an error that suggests the nearest name. `owner` is the effect's name.
Result<std::size_t> find_param(std::string_view owner, std::span<const Param> table, std::string_view name);

// Accepts a value in its JSON form, or as text the way that `--set` gives it.
Result<ParamValue> check_param(std::string_view owner, const Param& param, const Value& value);

// Returns a value for each entry of the table. Each set of overrides is applied in turn over the defaults.
Result<std::vector<ParamValue>> resolve_params(std::string_view owner, std::span<const Param> table,
                                               std::span<const Value::Object> layers);

// For an unknown name, the error lists the valid ones.
Result<const Preset*> find_preset(std::string_view owner, std::span<const Preset> presets, std::string_view name);

}  // namespace wm
