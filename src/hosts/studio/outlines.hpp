// Sends the native typesetter's metrics and glyph outlines to the page, whose preview uses them instead of the
// browser's.
#pragma once

#include <mutex>

#include "hosts/studio/uploads.hpp"
#include "platform/text/font_library.hpp"
#include "platform/text/glyphs.hpp"

namespace wm::studio {

// web/sites/studio/server/outlines.ts is the other end.
class Outlines {
  public:
    Outlines();

    // Takes {"font": a family or {"upload": its name}, "weight", "tracking", "text"}. A weight of 0 is the font's own.
    Result<Value> measure(const Value& request, Uploads& uploads);

  private:
    std::mutex mutex_;
    text::FontLibrary fonts_;
    text::GlyphCache glyphs_;
};

// The names of the system's families, in order.
Value font_families();

}  // namespace wm::studio
