#include "hosts/export/table.hpp"

#include <csv.h>
#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/decimal.hpp"
#include "core/wording.hpp"
#include "hosts/export/table_text.hpp"
#include "platform/owned.hpp"
#include "platform/plain_text.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

constexpr std::size_t most_rows = 100'000;
constexpr std::size_t most_columns = 16'384;  // as many as a spreadsheet has
constexpr std::size_t most_title_rows = 30;

using Row = Table::Row;

bool matches(const char* pattern, const std::string& text) {
    return g_regex_match_simple(pattern, text.c_str(), G_REGEX_DOLLAR_ENDONLY, G_REGEX_MATCH_DEFAULT) != 0;
}

// Without the blank space at either end, which may be a no-break space or a stray byte order mark.
std::string trimmed(std::string_view cell) {
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        for (const std::string_view blank : {" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\uFEFF"}) {
            if (cell.starts_with(blank)) cell.remove_prefix(blank.size());
            if (cell.ends_with(blank)) cell.remove_suffix(blank.size());
        }
    }
    return std::string(cell);
}

// The rows that are not blank, each without the blank cells at its end, up to the first mistake.
class Reading {
  public:
    Reading(std::string_view text, char separator) {
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        const Owned<csv_parser, csv_free> release(&parser);
        csv_set_delim(&parser, separator);
        for (; !text.empty() && mistake.empty() && rows.size() <= most_rows + most_title_rows; ++line_) {
            feed(parser, take_line(text));
        }
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        if (mistake.empty() && csv_fini(&parser, end_cell, end_row, this) != 0) complain("its quotes are never closed");
    }

    std::vector<Row> rows;
    std::string mistake;  // begins with its line

  private:
    // A quote mark inside an unquoted cell is ordinary text, such as an inch mark. A stray one inside a quoted cell
    // could swallow the next rows.
    void feed(csv_parser& parser, std::string_view line) {
        while (!line.empty() && mistake.empty()) {
            csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT);
            line.remove_prefix(csv_parse(&parser, line.data(), line.size(), end_cell, end_row, this));
            if (line.empty()) return;
            if (parser.quoted != 0) {
                return complain(
                    "it goes on after its closing quote; put quotes round all of it, and double those inside");
            }
            csv_set_opts(&parser, CSV_REPALL_NL);
            line.remove_prefix(csv_parse(&parser, line.data(), 1, end_cell, end_row, this));
        }
    }

    void complain(std::string_view what) { mistake = fmt::format("{}: column {}: {}", row_.line, cells_ + 1, what); }

    static void end_cell(void* bytes, std::size_t length, void* reading) {
        auto& self = *static_cast<Reading*>(reading);
        std::string cell = trimmed({static_cast<const char*>(bytes), length});
        if (!cell.empty() && self.mistake.empty()) {
            if (self.cells_ >= most_columns) return self.complain(fmt::format("is past the limit of {}", most_columns));
            self.row_.cells.resize(self.cells_);
            self.row_.cells.push_back(std::move(cell));
        }
        ++self.cells_;
    }

    static void end_row(int /*ending*/, void* reading) {
        auto& self = *static_cast<Reading*>(reading);
        if (!self.row_.cells.empty()) self.rows.push_back(std::move(self.row_));
        self.row_ = {self.line_ + 1, {}};
        self.cells_ = 0;
    }

    int line_ = 1;
    Row row_{1, {}};
    std::size_t cells_ = 0;
};

// How well one separator explains the file.
struct Fit {
    char separator = ',';
    std::size_t header = 0;
    std::size_t known = 0;
    bool is_tidy = false;  // no row is longer than the header

    bool beats(const Fit& other) const { return std::pair(known, is_tidy) > std::pair(other.known, other.is_tidy); }
};

Fit fit_of(const Reading& reading, char separator, const IsKnown& is_known) {
    Fit fit{separator};
    for (std::size_t row = 0; row < std::min(reading.rows.size(), most_title_rows + 1); ++row) {
        std::set<std::string> keys;
        for (const std::string& cell : reading.rows[row].cells) {
            if (std::string key = column_key(cell); is_known(key)) keys.insert(std::move(key));
        }
        if (keys.size() > fit.known) fit = {separator, row, keys.size()};
    }
    if (fit.known == 0) return fit;
    const auto is_longer = [&](const Row& row) { return row.cells.size() > reading.rows[fit.header].cells.size(); };
    fit.is_tidy =
        reading.mistake.empty() && std::none_of(reading.rows.begin() + fit.header, reading.rows.end(), is_longer);
    return fit;
}

Status check_rows(const Table& table) {
    if (table.rows.empty()) return bad_input(table.file + ": has no rows under its header");
    if (table.rows.size() > most_rows) {
        return bad_input(fmt::format("{}: has more than the limit of {} rows", table.file, most_rows));
    }
    const std::size_t columns = table.header.cells.size();
    for (const Row& row : table.rows) {
        if (row.cells.size() <= columns) continue;
        return bad_input(fmt::format("{}: column {}: {} has no heading; put quotes round a cell that holds a {}",
                                     table.place(row), row.cells.size(), in_quotes(row.cells.back()),
                                     in_quotes({&table.separator, 1})));
    }
    return {};
}

}  // namespace

std::string Table::place(const Row& row) const { return fmt::format("{}:{}", file, row.line); }

std::string Table::place(const Row& row, std::size_t column) const {
    return fmt::format("{}: column {} ({})", place(row), column + 1, in_quotes(header.cells[column]));
}

std::string column_key(std::string_view heading) {
    using Text = Owned<char, g_free>;
    const Text valid(g_utf8_make_valid(std::string(heading).c_str(), -1));
    const Text composed(g_utf8_normalize(valid.get(), -1, G_NORMALIZE_NFKC));
    const Text folded(g_utf8_strdown(g_strstrip(composed.get()), -1));
    return g_strdelimit(folded.get(), " -\r\n", '_');
}

Result<Table> read_table(const std::string& file, const IsKnown& is_known, const std::string& encoding) {
    auto bytes = read_file(file);
    if (!bytes) return bytes.error();
    return parse_table(std::move(*bytes), file, is_known, encoding);
}

Result<Table> parse_table(std::string bytes, const std::string& file, const IsKnown& is_known,
                          const std::string& encoding) {
    const auto text = table_text(std::move(bytes), file, encoding);
    if (!text) return text.error();

    std::optional<Reading> best;
    Fit fit;
    for (const char separator : {',', ';', '\t', '|'}) {
        Reading reading(*text, separator);
        const Fit tried = fit_of(reading, separator, is_known);
        if (best && !tried.beats(fit)) continue;
        best = std::move(reading);
        fit = tried;
    }
    if (!best->mistake.empty()) return bad_input(file + ":" + best->mistake);
    if (fit.known == 0)
        return bad_input(file + R"(: has no header; begin with a row of column names, such as "text,name")");

    const auto header = best->rows.begin() + fit.header;
    Table table{file,
                fit.separator,
                std::move(*header),
                {std::move_iterator(header + 1), std::move_iterator(best->rows.end())}};
    if (Status sound = check_rows(table); !sound) return sound.error();
    return table;
}

Result<std::string> plain_number(std::string cell, char separator, bool is_whole) {
    const char grouping = separator == ';' ? '.' : ',';
    if (matches(R"(^[-+]?[1-9]\d{0,2}[.,]\d{3}$)", cell)) {
        const bool is_grouped = cell.find(grouping) != std::string::npos;
        if (is_whole ? !is_grouped : is_grouped && grouping == ',') {
            return bad_input(in_quotes(cell) +
                             " may be thousands or a decimal; write it with no separator, or with a " +
                             "point and one more 0");
        }
        if (!is_whole) return std::string(g_strdelimit(cell.data(), ",", '.'));
    }
    std::string plain = cell;
    if (matches(R"(^[-+]?[1-9]\d{0,2}([.,' \x{A0}\x{202F}\x{2019}])\d{3}(\1\d{3})*$)", cell)) {
        std::erase_if(plain, [](char byte) { return byte != '-' && g_ascii_isdigit(byte) == 0; });
    } else if (matches(R"(^[-+]?\d*,\d+([eE][-+]?\d+)?$)", cell)) {
        std::ranges::replace(plain, ',', '.');
    }
    // A number that is too large keeps its original spelling, so that the later error quotes what the user wrote.
    return parse_number(plain) ? plain : cell;
}

}  // namespace wm
