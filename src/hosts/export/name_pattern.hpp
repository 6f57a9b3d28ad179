// A batch's output, such as out/{name}.mov, where each {column} stands for a row's cell.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace wm {

class NamePattern {
  public:
    // {{ and }} are braces.
    static Result<NamePattern> read(const std::string& text);

    // As column_key gives them, in order.
    const std::vector<std::string>& keys() const { return keys_; }

    // There is a cell for each key, and none is blank. Whatever they hold, the name is a file within the folder that
    // the pattern begins with.
    Result<std::string> fill(const std::vector<std::string>& cells) const;

  private:
    std::vector<std::string> pieces_{""};  // before each key, and after the last
    std::vector<std::string> keys_;
};

}  // namespace wm
