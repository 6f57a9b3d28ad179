// The output files of all the rows of a batch, which must differ from each other and from every row's inputs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "hosts/cli/row_calls.hpp"

namespace wm {

class RowOutputs {
  public:
    // `rows` must outlive the result.
    static Result<RowOutputs> name(const RowCalls& rows);

    const std::string& of(std::size_t row) const { return names_[row]; }

    // Refuses a sequence whose frames up to number `end` would clash with another row's, as a%d.png does with a1%d.png.
    Status check_frames(std::size_t row, std::int64_t end) const;

  private:
    explicit RowOutputs(const Table& table) : table_(&table) {}
    Error clash(std::size_t row, const std::string& file, std::size_t other_row) const;

    const Table* table_;
    std::vector<std::string> names_;
    // The row that writes each file. The key is the file's identity_of() or, for a sequence, the path of frame 0 or 1.
    std::map<std::string, std::size_t> rows_;
};

}  // namespace wm
