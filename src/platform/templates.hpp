// The scene files that ship with the product. The build embeds them from templates/.
#pragma once

#include <span>
#include <string_view>

namespace wm {

struct Template {
    std::string_view name;
    std::string_view json;

    // The comment on its first line.
    std::string_view summary() const { return json.substr(3, json.find('\n') - 3); }
};

std::span<const Template> all_templates();
// Null where there is none of that name.
const Template* find_template(std::string_view name);

}  // namespace wm
