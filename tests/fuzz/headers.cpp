// Our own checks that a font or a picture is whole, which come before or beside the libraries that decode them.
#include "fuzz/fuzz.hpp"
#include "platform/picture_file.hpp"
#include "platform/text/font_file.hpp"

namespace wm {

void try_input(std::string_view bytes) {
    if (is_png_or_jpeg(bytes) && has_its_end(bytes)) {
        check(bytes.find("\xFF\xD9") != std::string_view::npos || bytes.find("IEND") != std::string_view::npos,
              "a whole picture has its last marker");
    }
    if (text::has_whole_tables(bytes)) {
        check(bytes.size() >= 12 + 16, "a whole font has a header and a table's record");
        check(text::has_whole_tables(std::string(bytes) + "more"), "bytes after a font do it no harm");
    }
}

}  // namespace wm
