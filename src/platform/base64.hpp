// Bytes as text, for data URLs, JSON and terminals.
#pragma once

#include <glib.h>

#include <string>

#include "platform/owned.hpp"

namespace wm {

// `bytes` is any contiguous range of bytes or characters.
template <typename Bytes>
std::string in_base64(const Bytes& bytes) {
    static_assert(sizeof(*bytes.data()) == 1);
    return Owned<char, g_free>(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

}  // namespace wm
