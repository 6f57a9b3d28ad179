#include "hosts/export/table_text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include "core/wording.hpp"
#include "platform/owned.hpp"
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

Result<std::string> converted(std::string_view bytes, const std::string& file, const std::string& encoding) {
    gsize good = 0;
    gsize length = 0;
    GError* refusal = nullptr;
    const auto convert = [&](std::string_view part, GError** error) {
        return Owned<char, g_free>(
            g_convert(part.data(), std::ssize(part), "UTF-8", encoding.c_str(), &good, &length, error));
    };
    const auto text = convert(bytes, &refusal);
    const Owned<GError, g_error_free> error(refusal);
    if (text && good == bytes.size()) return std::string(text.get(), length);
    if (error && error->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE) {
        return bad_input(fmt::format("--encoding: no encoding {}; use a name that iconv -l lists, such as windows-1252",
                                     in_quotes(encoding)));
    }
    const auto before = convert(bytes.substr(0, good), nullptr);
    const std::string up_to_it = std::string(before.get(), before ? length : 0) + '?';
    return bad_input(fmt::format(R"({}:{}: is not {} text; save the table as "CSV UTF-8")", file,
                                 line_at(up_to_it, up_to_it.size() - 1), encoding));
}

}  // namespace

Result<std::string> table_text(std::string bytes, const std::string& file, std::string encoding) {
    constexpr std::string_view utf8_mark = "\uFEFF";
    if (Status is_text = check_not_a_workbook(bytes, file); !is_text) return is_text.error();
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) encoding = "UTF-16";
    if (!encoding.empty() && !bytes.starts_with(utf8_mark)) {
        auto text = converted(bytes, file, encoding);
        if (!text) return text;
        bytes = std::move(*text);
    }
    if (const auto line = first_line_not_utf8(bytes)) {
        return bad_input(fmt::format(
            R"({}:{}: is not UTF-8 text; save the table as "CSV UTF-8", or name its --encoding, such as windows-1252)",
            file, *line));
    }
    if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
    return bytes;
}

}  // namespace wm
