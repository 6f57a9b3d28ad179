#include "hosts/export/name_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "core/utf8.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/table.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// The most bytes of a cell that go into a file's name. Two such cells still fit in one name.
constexpr std::size_t longest_cell = 120;

// Makes a cell safe as part of a file's name, on Linux and on the drives and network shares that editors use.
std::string as_part_of_a_name(std::string_view cell) {
    constexpr std::string_view special = R"(/\:*?"<>|%)";
    std::string part;
    for (const std::string_view character : characters_of(cell)) {
        if (part.size() + character.size() > longest_cell) break;
        if (character == " " || is_control(first_character(character).value_or(Character()).code)) {
            if (!part.ends_with(' ')) part += ' ';
        } else {
            const bool misleads = part.empty() && (character == "." || character == "-");
            part += misleads || special.find(character) != std::string_view::npos ? "_" : character;
        }
    }
    return part;
}

}  // namespace

Result<NamePattern> NamePattern::read(const std::string& text) {
    NamePattern pattern;
    for (std::string_view rest = text; !rest.empty();) {
        if (rest.starts_with("{{") || rest.starts_with("}}") || rest.find_first_of("{}") != 0) {
            pattern.pieces_.back() += rest[0];
            rest.remove_prefix(rest[0] == '{' || rest[0] == '}' ? 2 : 1);
            continue;
        }
        const std::size_t end = rest.find_first_of("{}", 1);
        if (rest[0] != '{' || end == 1 || end == std::string_view::npos || rest[end] != '}') {
            return bad_input(text + ": braces go round a column's name, as in out/{name}.mov; double one to keep it");
        }
        pattern.keys_.push_back(column_key(rest.substr(1, end - 1)));
        pattern.pieces_.emplace_back();
        rest.remove_prefix(end + 1);
    }
    return pattern;
}

Result<std::string> NamePattern::fill(const std::vector<std::string>& cells) const {
    std::string name = pieces_.front();
    for (std::size_t key = 0; key < keys_.size(); ++key) name += as_part_of_a_name(cells[key]) + pieces_[key + 1];

    if (names_a_stream(name)) return bad_input(name + ": a batch writes files, and not to a pipe or a device");
    for (const fs::path& part : fs::path(name)) {
        if (part.native().size() <= NAME_MAX) continue;
        return bad_input(fmt::format("{}: is longer than the limit of {} bytes for a name", name, NAME_MAX));
    }
    if (keys_.empty()) return name;
    const fs::path folder = fs::path(pieces_.front()).parent_path() / ".";
    const fs::path way = real_place(name).lexically_relative(real_place(folder));
    if (way.empty() || *way.begin() == "..") return bad_input(name + ": leads outside the output folder");
    return name;
}

}  // namespace wm
