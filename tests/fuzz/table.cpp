// A batch's table, and the numbers in it.
#include "hosts/export/table.hpp"

#include "core/decimal.hpp"
#include "fuzz/fuzz.hpp"

namespace wm {

void try_input(std::string_view bytes) {
    const auto is_known = [](const std::string& key) { return key == "text" || key == "name" || key == "half_life"; };
    const auto table = parse_table(std::string(bytes), "rows.csv", is_known, "");
    if (!accepted(table)) return;
    int last_line = table->header.line;
    for (const Table::Row& row : table->rows) {
        check(row.line > last_line, "each row begins on a later line");
        last_line = row.line;
        check(!row.cells.empty() && row.cells.size() <= table->header.cells.size(), "each cell has a heading");
        check(std::ranges::all_of(row.cells, is_utf8), "a cell is UTF-8");
    }
    const std::string& cell = table->rows.back().cells.back();
    for (const bool is_whole : {false, true}) {
        const auto number = plain_number(cell, table->separator, is_whole);
        check(!accepted(number) || *number == cell || parse_number(*number), "a cell changes only into a number");
    }
}

}  // namespace wm
