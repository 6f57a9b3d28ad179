// From a table's rows to calls of `render`.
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
    // `base` has WHAT and the flags that every row starts from, which give `loaded`. No output can replace the table,
    // or a file that any row names.
    static Result<RowCalls> read(const std::string& file, const std::string& encoding, const std::string& pattern,
                                 Call base, const LoadedScene& loaded);

    const Table& table() const { return table_; }

    // Errors give the line and the column.
    Result<std::string> output_of(std::size_t index) const;
    // With all but the output, and perhaps without one column's cell.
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
    bool has_own_words_ = false;  // or an image, before any row gives some
    std::vector<Flag> flags_;
    std::vector<std::string> fields_;
    std::vector<std::string> text_fields_;
    std::vector<std::string> other_params_;  // that the scene's other effects have, and LAYER.NAME for its named layers
    std::vector<std::string> keys_;          // of each column
};

}  // namespace wm
