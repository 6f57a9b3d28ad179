#include "hosts/export/table_text.hpp"

#include <fmt/core.h>

#include "platform/plain_text.hpp"

namespace wm {
namespace {

// A workbook is a ZIP archive, or before Excel 2007 a compound file.
Status check_not_a_workbook(std::string_view bytes, const std::string& file) {
    const bool is_zip = bytes.starts_with("PK\x03\x04");
    if (!is_zip && !bytes.starts_with("\xD0\xCF\x11\xE0")) return {};
    return bad_input(
        fmt::format(R"({}: is a workbook, such as Excel's {}, and not text; save its sheet as "CSV UTF-8")", file,
                    is_zip ? ".xlsx" : ".xls"));
}

}  // namespace

Result<std::string> table_text(std::string bytes, const std::string& file, std::string encoding) {
    if (Status is_text = check_not_a_workbook(bytes, file); !is_text) return is_text.error();
    return decoded_text(std::move(bytes), file, std::move(encoding), R"(save the table as "CSV UTF-8")");
}

}  // namespace wm
