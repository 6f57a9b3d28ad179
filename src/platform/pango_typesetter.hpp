// The native typesetter: Pango, Cairo and fontconfig.
#pragma once

#include <memory>

#include "core/shape.hpp"

namespace wm {

// A typesetter and its shapes serve one thread at a time. Two typesetters share nothing.
std::unique_ptr<Typesetter> make_pango_typesetter();

}  // namespace wm
