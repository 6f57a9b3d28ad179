#include "platform/plain_text.hpp"

#include <glib.h>

#include <algorithm>

#include "core/passages.hpp"
#include "core/reading.hpp"
#include "platform/owned.hpp"

namespace wm {

namespace {

Result<std::string> converted(std::string_view bytes, const std::string& file, const std::string& encoding,
                              std::string_view advice) {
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
    if (error && error->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE)
        return error_at("--encoding", "no encoding {}; use a name that iconv -l lists, such as windows-1252",
                        in_quotes(encoding));
    const auto before = convert(bytes.substr(0, good), nullptr);
    const std::string up_to_it = std::string(before.get(), before ? length : 0) + '?';
    return bad_input(
        formatted("{}:{}: is not {} text; {}", file, line_at(up_to_it, up_to_it.size() - 1), encoding, advice));
}

}  // namespace

int line_at(std::string_view text, std::size_t offset) {
    int line = 1;
    for (std::size_t end = take_line(text).size(); end <= offset && !text.empty(); end += take_line(text).size())
        ++line;
    return line;
}

std::optional<int> first_line_not_utf8(std::string_view text) {
    const char* end = nullptr;
    if (g_utf8_validate_len(text.data(), text.size(), &end) != 0) return {};
    return line_at(text, static_cast<std::size_t>(end - text.data()));
}

Result<std::string> decoded_text(std::string bytes, const std::string& file, std::string encoding,
                                 std::string_view advice) {
    constexpr std::string_view utf8_mark = "\uFEFF";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) encoding = "UTF-16";
    if (!encoding.empty() && !bytes.starts_with(utf8_mark)) {
        if (const Status done = store(converted(bytes, file, encoding, advice), bytes); !done) return done.error();
    }
    if (const auto line = first_line_not_utf8(bytes)) {
        return bad_input(formatted("{}:{}: is not UTF-8 text; {}, or name its --encoding, such as windows-1252", file,
                                   *line, advice));
    }
    if (bytes.starts_with(utf8_mark)) bytes.erase(0, utf8_mark.size());
    return bytes;
}

Result<std::string> clean_line(std::string_view where, std::string_view line) {
    auto text = clean_text(where, line);
    if (!text || line.find('\0') == std::string_view::npos) return text;
    return error_at(where, std::string("has zero bytes, as UTF-16 does; save the text as UTF-8"));
}

}  // namespace wm
