// A table of text, as a spreadsheet saves it or a person types it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wm {

struct Table {
    struct Row {
        int line = 0;  // the file's line on which the row begins, from 1
        std::vector<std::string> cells;

        std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
    };

    std::string file;
    char separator = ',';
    Row header;
    std::vector<Row> rows;  // none is blank, and none is longer than the header

    // A row's place for messages, such as `names.csv:7`, or with a column `names.csv:7: column 3 ("duration")`.
    std::string place(const Row& row) const;
    std::string place(const Row& row, std::size_t column) const;
};

// Normalises a heading: it is put in lower case, with "_" for each space or hyphen, and with its accents in one Unicode
// form.
std::string column_key(std::string_view heading);

using IsKnown = std::function<bool(const std::string& key)>;

// The header is the row near the top that has the most keys that `is_known` accepts. What is above it is a title.
// `encoding` is as table_text takes it.
Result<Table> read_table(const std::string& file, const IsKnown& is_known, const std::string& encoding);
// Does the same with bytes that are in memory. `file` is used only in errors.
Result<Table> parse_table(std::string bytes, const std::string& file, const IsKnown& is_known,
                          const std::string& encoding);

// Rewrites a number that has a decimal comma or grouped digits in the form that a flag takes. Any other cell is
// returned unchanged. `separator` is the table's column separator, which shows which convention its spreadsheet
// follows.
Result<std::string> plain_number(std::string cell, char separator, bool is_whole);

}  // namespace wm
