// Turns the rows of a batch's table into calls of `render`.
#pragma once

#include <optional>

#include "effects/registry.hpp"
#include "hosts/cli/arguments.hpp"
#include "hosts/common/loaded_scene.hpp"
#include "hosts/export/name_pattern.hpp"
#include "hosts/export/table.hpp"

namespace wm {

class RowCalls {
  public:
    // `base` has the WHAT argument and the flags that every row starts from, and `loaded` is the scene that they give.
    // The table and the files that its rows name are protected, so that no output can overwrite them.
    static Result<RowCalls> read(const std::string& file, const std::string& encoding, const std::string& pattern,
                                 Call base, const LoadedScene& loaded);

    const Table& table() const { return table_; }

    // The name of a row's output file. Errors give the line and the column.
    Result<std::string> output_of(std::size_t index) const;
    // A row's call of `render`, complete except for the output. The cell in the column `without`, if given, is ignored.
    Result<Call> call_of(std::size_t index, std::optional<std::size_t> without = {}) const;

  private:
    RowCalls() = default;
    Status check_header() const;
    void protect_files() const;
    void warn_of_unused_columns() const;
    const std::string* field_in(std::size_t column) const;
    const Flag* flag_in(std::size_t column) const;
    Result<const EffectInfo*> effect_of(const Table::Row& row) const;
    Result<std::string> cell_of(const Table::Row& row, std::size_t column, const EffectInfo& effect) const;

    Table table_;
    NamePattern pattern_;
    Call base_;
    std::string effect_;
    bool has_own_words_ = false;  // the base scene has text or an image of its own
    std::vector<Flag> flags_;
    std::vector<std::string> fields_;
    std::vector<std::string> text_fields_;
    std::vector<std::string> other_params_;  // the other effects' parameters, and LAYER.NAME for named layers
    std::vector<std::string> keys_;          // each column's heading, as column_key gives it
};

}  // namespace wm
