// Styles within typed text: <b>, <i> and <span ink= size= font= weight=>, with &lt;, &gt;, &quot; and &amp;.
#pragma once

#include <string_view>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm {

// Turns marked-up text into a passage as a scene file would hold it. Each error begins with `where`.
Result<Value> read_markup(std::string_view where, std::string_view text);

}  // namespace wm
