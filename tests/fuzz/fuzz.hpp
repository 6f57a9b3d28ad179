// What the fuzz targets share. Each defines `try_input`, which stops the program when a law is broken.
#pragma once

#include <glib.h>

#include <algorithm>
#include <string_view>

#include "core/error.hpp"

namespace wm {

void try_input(std::string_view bytes);

// By GLib, as a second opinion on the core's own decoder.
inline bool is_utf8(std::string_view text) { return g_utf8_validate_len(text.data(), text.size(), nullptr) != 0; }

// Whether the input was accepted. If not, the message must blame it, in one line that is safe to print.
template <typename Outcome>
bool accepted(const Outcome& outcome) {
    if (outcome) return true;
    const auto& [kind, message] = outcome.error();
    check(kind == Error::Kind::bad_input && !message.empty(), "a refusal blames the input");
    check(is_utf8(message), "a refusal is UTF-8");
    check(std::ranges::none_of(message, [](unsigned char byte) { return byte < ' '; }), "a refusal is one line");
    return false;
}

}  // namespace wm
