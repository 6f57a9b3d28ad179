#include "hosts/cli/row_calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/fields.hpp"
#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/render_job.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/file_uses.hpp"
#include "platform/scene_file.hpp"

namespace wm {
namespace {

// "text", or "text_2" and so on for more passages.
bool is_text(const std::string& key) {
    return key.starts_with("text") && key.find_first_not_of("_0123456789", 4) == std::string::npos;
}

const Param* param_of(const EffectInfo& effect, const std::string& key) {
    const auto found = std::ranges::find(effect.params, key, &Param::name);
    return found == effect.params.end() ? nullptr : &*found;
}

std::vector<std::string> other_params_of(const Scene& scene) {
    std::vector<std::string> names;
    for (const SceneLayer* layer : scene.shown_layers()) {
        for (const std::string& name : layer->effects()) {
            const auto effect = find_effect(name);
            for (const Param& param :
                 effect&& scene.version() > 1 ? std::span((*effect)->params) : std::span<const Param>()) {
                names.emplace_back(param.name);
                if (!layer->name.empty()) names.push_back(member_of(layer->name, param.name));
            }
        }
    }
    return names;
}

// Whether the field stands in some text, and is not only a setting such as a colour.
bool is_in_text(Value document, const std::string& field) {
    bool is_in_words = false;
    each_part(document, [&](Value& part) {
        for (const std::string_view key : {"text", "tagline", "spans"}) {
            const Value* const value = part.find(key);
            const auto* const list = value != nullptr ? value->as<Value::Array>() : nullptr;
            for (const Value& item : list != nullptr ? std::span(*list) : std::span(value, value != nullptr ? 1 : 0)) {
                const auto* const words = item.as<std::string>();
                is_in_words = is_in_words || (words != nullptr && words->find("{" + field + "}") != std::string::npos);
            }
        }
    });
    return is_in_words;
}

bool takes_a_number(const Flag& flag) {
    return flag.value == "N" || flag.value == "S" || flag.value == "X" || flag.value == "DEGREES";
}

Error at(const std::string& place, const Error& error) { return {error.kind, place + ": " + error.message}; }

// A cell as the key of a scene. A file's name in it starts from the table's folder.
Value as_key(const Flag& flag, const std::string& cell, const std::string& table) {
    Value key = Value::Object{{std::string(flag.name), cell}};
    resolve_file_names(key, std::filesystem::path(table).parent_path());
    return key;
}

}  // namespace

Result<RowCalls> RowCalls::read(const std::string& file, const std::string& encoding, const std::string& pattern,
                                Call base, const LoadedScene& loaded) {
    RowCalls rows;
    if (Status read = store(NamePattern::read(pattern), rows.pattern_); !read) return read.error();
    rows.base_ = std::move(base);
    const SceneLayer& main = loaded.scene.main_layer();
    rows.effect_ = main.effect;
    rows.has_own_words_ = !main.text.empty() || !main.image.empty();
    rows.fields_ = field_names(loaded.document);
    std::ranges::copy_if(rows.fields_, std::back_inserter(rows.text_fields_),
                         [&](const std::string& field) { return is_in_text(loaded.document, field); });
    rows.other_params_ = other_params_of(loaded.scene);
    for (const auto& flags :
         {content_flags(), scene_flags_without({"markup", "encoding"}).flags, machine_flags().flags}) {
        rows.flags_.insert(rows.flags_.end(), flags.begin(), flags.end());
    }

    std::set<std::string> known(rows.pattern_.keys().begin(), rows.pattern_.keys().end());
    known.insert("effect");
    for (const auto* names : {&rows.fields_, &rows.other_params_}) {
        for (const std::string& name : *names) known.insert(column_key(name));
    }
    for (const Flag& flag : rows.flags_) known.insert(column_key(flag.name));
    for (const Param& param : (*find_effect(rows.effect_))->params) known.emplace(param.name);
    const auto is_known = [&](const std::string& key) { return is_text(key) || known.contains(key); };
    if (Status read = store(read_table(file, is_known, encoding), rows.table_); !read) return read.error();

    for (const std::string& heading : rows.table_.header.cells) rows.keys_.push_back(column_key(heading));
    for (std::size_t column = 0; column < rows.keys_.size(); ++column) {
        const std::string& key = rows.keys_[column];
        if (!known.contains(key) || is_text(key) || key == "set" || key == "field") continue;
        if (std::count(rows.keys_.begin(), rows.keys_.begin() + column, key) == 0) continue;
        return bad_input(rows.table_.place(rows.table_.header, column) + ": an earlier column has that name; keep one");
    }
    if (Status sound = rows.check_header(); !sound) return sound.error();
    rows.warn_of_unused_columns();
    rows.protect_files();
    return rows;
}

Status RowCalls::check_header() const {
    const auto has = [&](const std::string& key) { return std::ranges::count(keys_, key) > 0; };
    if (has("effect") && !find_effect(base_.words.front())) {
        return bad_input(table_.place(table_.header) +
                         R"(: the column "effect" cannot change a scene file; name an effect)");
    }
    std::vector<std::string_view> names(keys_.begin(), keys_.end());
    std::erase(names, "");
    names.emplace_back("row");
    for (const std::string& key : pattern_.keys()) {
        if (!has(key) && key != "row")
            return bad_input("-o: " + table_.file + " has " + unknown_choice("column", key, names));
    }
    if (!has_own_words_ && !has("image") && std::ranges::none_of(keys_, is_text)) {
        return bad_input(table_.place(table_.header) +
                         R"(: has no "text" column, so every row would show the effect's sample; )"
                         R"(put the heading "text" over the words to show)");
    }
    return {};
}

void RowCalls::protect_files() const {
    protect_input(table_.file);
    for (std::size_t column = 0; column < keys_.size(); ++column) {
        const Flag* const flag = flag_in(column);
        if (flag == nullptr) continue;
        std::set<std::string> cells;
        for (const Table::Row& row : table_.rows) cells.insert(row.cell(column));
        for (const std::string& cell : cells) protect_files_of(as_key(*flag, cell, table_.file));
    }
}

// A misspelt parameter would otherwise pass for a note.
void RowCalls::warn_of_unused_columns() const {
    std::set<const EffectInfo*> effects;
    for (const Table::Row& row : table_.rows) {
        if (const auto effect = effect_of(row)) effects.insert(*effect);
    }
    std::vector<std::string_view> names{"text", "effect"};
    for (const Flag& flag : flags_) names.push_back(flag.name);
    names.insert(names.end(), fields_.begin(), fields_.end());
    names.insert(names.end(), other_params_.begin(), other_params_.end());
    for (const EffectInfo* effect : effects) {
        for (const Param& param : effect->params) names.push_back(param.name);
    }
    bool rows_differ = false;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
        const std::string& key = keys_[column];
        const auto is_filled = [&](const Table::Row& row) { return !row.cell(column).empty(); };
        const bool is_used = is_text(key) || field_in(column) != nullptr || flag_in(column) != nullptr ||
                             std::ranges::count(names, key) > 0;
        rows_differ = rows_differ || is_used;
        if (is_used || std::ranges::count(pattern_.keys(), key) > 0 || std::ranges::none_of(table_.rows, is_filled)) {
            continue;
        }
        warn(fmt::format("{} is not used: {}", table_.place(table_.header, column),
                         key.empty() ? "it has no heading" : unknown_name("flag or parameter", key, names)));
    }
    if (!rows_differ && table_.rows.size() > 1) {
        warn(table_.place(table_.header) + R"(: no column is "text", a flag or a parameter, so all rows look alike)");
    }
}

const std::string* RowCalls::field_in(std::size_t column) const {
    const auto found = std::ranges::find(fields_, keys_[column], column_key);
    return found == fields_.end() ? nullptr : &*found;
}

const Flag* RowCalls::flag_in(std::size_t column) const {
    if (field_in(column) != nullptr) return nullptr;
    const auto found = std::ranges::find(flags_, keys_[column], [](const Flag& flag) { return column_key(flag.name); });
    return found == flags_.end() ? nullptr : &*found;
}

Result<const EffectInfo*> RowCalls::effect_of(const Table::Row& row) const {
    const std::size_t column = std::ranges::find(keys_, "effect") - keys_.begin();
    auto effect = find_effect(row.cell(column).empty() ? effect_ : column_key(row.cell(column)));
    if (!effect) return at(table_.place(row, column), effect.error());
    return effect;
}

// As a flag would spell it.
Result<std::string> RowCalls::cell_of(const Table::Row& row, std::size_t column, const EffectInfo& effect) const {
    const Flag* const flag = flag_in(column);
    const Param* const param = param_of(effect, keys_[column]);
    const bool is_whole = keys_[column] == "seed" || (param != nullptr && param->type == ParamType::integer);
    const bool is_number =
        (flag != nullptr && takes_a_number(*flag)) || (param != nullptr && param->type == ParamType::number);
    if ((!is_whole && !is_number) || field_in(column) != nullptr) return row.cell(column);
    auto number = plain_number(row.cell(column), table_.separator, is_whole);
    if (!number) return at(table_.place(row, column), number.error());
    return number;
}

Result<std::string> RowCalls::output_of(std::size_t index) const {
    const Table::Row& row = table_.rows[index];
    const auto effect = effect_of(row);
    if (!effect) return effect.error();
    std::vector<std::string> cells;
    for (const std::string& key : pattern_.keys()) {
        const std::size_t column = std::ranges::find(keys_, key) - keys_.begin();
        const auto cell = column == keys_.size() ? std::to_string(index + 1) : cell_of(row, column, **effect);
        if (!cell) return cell.error();
        if (cell->empty()) return bad_input(table_.place(row, column) + ": is blank, and the output's name needs it");
        cells.push_back(*cell);
    }
    auto name = pattern_.fill(cells);
    if (!name) return at(table_.place(row), name.error());
    return name;
}

Result<Call> RowCalls::call_of(std::size_t index, std::optional<std::size_t> without) const {
    const Table::Row& row = table_.rows[index];
    const auto effect = effect_of(row);
    if (!effect) return effect.error();
    Call call = base_;
    for (std::size_t column = 0; column < keys_.size(); ++column) {
        const std::string* const field = field_in(column);
        // A field's default is a placeholder, which a row with no role must not show. A blank colour can only be the
        // usual one.
        if (field != nullptr && column != without &&
            (!row.cell(column).empty() || std::ranges::count(text_fields_, *field) > 0))
            call.flags["field"].push_back(*field + "=" + row.cell(column));
        if (field != nullptr || row.cell(column).empty() || column == without) continue;
        const auto cell = cell_of(row, column, **effect);
        if (!cell) return cell.error();
        const std::string& key = keys_[column];
        if (key == "effect") {
            call.words.front() = (*effect)->name;
        } else if (is_text(key)) {
            // The space, which is dropped later, keeps "-" from meaning standard input.
            call.words.push_back(" " + *cell);
        } else if (const Flag* flag = flag_in(column)) {
            const std::string name(flag->name);
            call.flags[name].push_back(*as_key(*flag, *cell, table_.file)[name].as<std::string>());
        } else if (param_of(**effect, key) != nullptr || std::ranges::count(other_params_, key) > 0) {
            call.flags["set"].push_back(key + "=" + *cell);
        }
    }
    if (call.words.size() > 1 || call.has("image") || without) return call;
    // The scene's own words stand only where the table has no column for them.
    auto words = std::ranges::find_if(keys_, is_text);
    if (words != keys_.end() && field_in(words - keys_.begin()) != nullptr) return call;
    if (words == keys_.end() && !has_own_words_) words = std::ranges::find(keys_, "image");
    if (words != keys_.end()) {
        return bad_input(table_.place(row, words - keys_.begin()) + ": is blank; give the row some text or an image");
    }
    return call;
}

}  // namespace wm
