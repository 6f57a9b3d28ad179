// The outputs of all the rows of a batch, which must be apart from each other and from every row's inputs.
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

    // Refuses a sequence that runs into another row's by frame number `end`, as a%d.png runs into a1%d.png.
    Status check_frames(std::size_t row, std::int64_t end) const;

  private:
    explicit RowOutputs(const Table& table) : table_(&table) {}
    Error clash(std::size_t row, const std::string& file, std::size_t other_row) const;

    const Table* table_;
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> rows_;  // by the identity of a file, or the place of a sequence's first frames
};

}  // namespace wm
