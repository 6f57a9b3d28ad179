// A scene's named blanks, such as a template's {name}.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

class Fields {
  public:
    // Reads the `fields` of a scene's document, if it has any.
    static Result<Fields> of(const Value& document);

    // Replaces each {name} with that field's value. Other braces stay, and values are not searched for more fields.
    Result<std::string> fill(std::string_view where, std::string_view text) const;
    // The same for all the text within a value.
    Result<Value> fill_all(std::string_view where, const Value& value) const;

  private:
    std::vector<std::pair<std::string, std::string>> values_;
    mutable std::size_t added_bytes_ = 0;
};

// Gives a field of a scene's document a new value. The scene must declare it.
Status set_field(Value& document, std::string_view name, Value value);

std::vector<std::string> field_names(const Value& document);

}  // namespace wm
