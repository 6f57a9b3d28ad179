// A hash that identifies some bytes by their content.
#pragma once

#include <glib.h>

#include <string>
#include <string_view>

#include "platform/owned.hpp"

namespace wm::studio {

// SHA-256, as hexadecimal.
inline std::string digest_of(std::string_view bytes) {
    const auto* data = reinterpret_cast<const guchar*>(bytes.data());
    return Owned<char, g_free>(g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, bytes.size())).get();
}

}  // namespace wm::studio
