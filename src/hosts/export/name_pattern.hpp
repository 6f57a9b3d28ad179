// A batch's output, such as out/{name}.mov, where each {column} stands for a row's cell.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace wm {

class NamePattern {
  public:
    // In the text, {{ and }} stand for literal braces.
    static Result<NamePattern> read(const std::string& text);

    // The columns that the pattern names, in order, spelt as column_key gives them.
    const std::vector<std::string>& keys() const { return keys_; }

    // Takes one cell for each key, none of them blank. Whatever the cells hold, the result stays within the folder that
    // the pattern begins with.
    Result<std::string> fill(const std::vector<std::string>& cells) const;

  private:
    std::vector<std::string> pieces_{""};  // before each key, and after the last
    std::vector<std::string> keys_;
};

}  // namespace wm
