// Our own check that a font is whole, which comes before the libraries that read it.
#include "fuzz/fuzz.hpp"
#include "platform/text/font_file.hpp"

namespace wm {

void try_input(std::string_view bytes) {
    if (text::has_whole_tables(bytes)) {
        check(bytes.size() >= 12 + 16, "a whole font has a header and a table's record");
        check(text::has_whole_tables(std::string(bytes) + "more"), "bytes after a font do it no harm");
    }
}

}  // namespace wm
