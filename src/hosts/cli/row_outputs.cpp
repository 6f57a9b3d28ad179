#include "hosts/cli/row_outputs.hpp"

#include <fmt/core.h>

#include "hosts/common/file_uses.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/sink.hpp"

namespace wm {
namespace {

// Frames are told apart by their places alone, since equal ones may be hard links to each other.
std::vector<std::string> keys_of(const std::string& name) {
    const auto output = read_output(name);
    if (!output || output->kind != Output::Kind::sequence || !check_frame_pattern(name)) return {identity_of(name)};
    const std::string pattern = real_place(name);
    return {frame_name(pattern, 0), frame_name(pattern, 1)};
}

}  // namespace

Result<RowOutputs> RowOutputs::name(const RowCalls& rows) {
    const Table& table = rows.table();
    RowOutputs outputs(table);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        auto name = rows.output_of(row);
        if (!name) return name.error();
        if (Status free = check_output(*name); !free) {
            return bad_input(table.place(table.rows[row]) + ": " + free.error().message);
        }
        for (const std::string& key : keys_of(*name)) {
            const auto [first, is_new] = outputs.rows_.emplace(key, row);
            if (!is_new) return outputs.clash(row, *name, first->second);
        }
        outputs.names_.push_back(std::move(*name));
    }
    return outputs;
}

Status RowOutputs::check_frames(std::size_t row, std::int64_t end) const {
    if (end == 0) return {};
    const std::string pattern = real_place(of(row));
    // Frame `end` counts too, since it would be removed as a frame of an earlier, longer sequence.
    for (std::int64_t number = 0; number <= end; ++number) {
        const auto other = rows_.find(frame_name(pattern, number));
        if (other != rows_.end() && other->second != row) return clash(row, frame_name(of(row), number), other->second);
    }
    return {};
}

Error RowOutputs::clash(std::size_t row, const std::string& file, std::size_t other_row) const {
    return bad_input(fmt::format("{}: {} is also the output of line {}; put a column that differs, or {{row}}, in -o",
                                 table_->place(table_->rows[row]), file, table_->rows[other_row].line));
}

}  // namespace wm
