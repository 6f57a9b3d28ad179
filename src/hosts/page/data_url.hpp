// Data URLs, which hold a file's content in the address itself.
#pragma once

#include <glib.h>

#include <string>
#include <string_view>

#include "platform/base64.hpp"
#include "platform/owned.hpp"

namespace wm {

inline std::string data_url(std::string_view type, std::string_view bytes) {
    return "data:" + std::string(type) + ";base64," + in_base64(bytes);
}

// JSON is escaped and not put in base64, so that the data URLs inside it keep their size.
inline std::string json_url(const std::string& json) {
    const Owned<char, g_free> escaped(g_uri_escape_string(json.c_str(), "+/=:;,", 0));
    return std::string("data:application/json,") + escaped.get();
}

}  // namespace wm
