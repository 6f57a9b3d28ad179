#include "hosts/cli/batch_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/render_job.hpp"
#include "hosts/cli/row_calls.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/output_file.hpp"
#include "hosts/export/batch.hpp"

namespace wm {
namespace {

constexpr std::size_t most_mistakes = 20;

// The system's limit for one argument of a program.
constexpr std::size_t longest_argument = 128 * 1024 - 1;

Result<std::vector<std::string>> name_outputs(const RowCalls& rows) {
    const Table& table = rows.table();
    std::vector<std::string> outputs;
    std::map<std::string, int> lines;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        auto output = rows.output_of(row);
        if (!output) return output.error();
        if (const auto [first, is_new] = lines.emplace(real_place(*output), table.rows[row].line); !is_new) {
            return bad_input(
                fmt::format("{}: {} is also the output of line {}; put a column that differs, or {{row}}, in -o",
                            table.place(table.rows[row]), *output, first->second));
        }
        outputs.push_back(std::move(*output));
    }
    return outputs;
}

// With "=" and "--", no value or text can be read as a flag.
std::vector<std::string> arguments_of(const Call& call) {
    std::vector<std::string> arguments;
    for (const auto& [name, values] : call.flags) {
        for (const std::string& value : values) arguments.push_back(fmt::format("--{}={}", name, value));
    }
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), call.words.begin(), call.words.end());
    return arguments;
}

// Tries each row's call as `render` would.
class Checker {
  public:
    Checker(const RowCalls& rows, bool force) : rows_(rows), force_(force) {}

    // Adds the row to the job, or counts it as finished.
    Status add(std::size_t index, const std::string& output, BatchJob& job) {
        auto call = rows_.call_of(index);
        if (!call) return call.error();
        const auto finished = rehearse(*call, output);
        if (!finished) return blame(index, output, finished.error());
        if (*finished && !force_) {
            ++job.skipped;
        } else {
            job.rows.push_back({rows_.table().place(rows_.table().rows[index]), output, arguments_of(*call)});
        }
        return {};
    }

  private:
    Result<bool> rehearse(Call& call, const std::string& output) {
        call.flags["output"] = {output};
        if (const auto machine = read_machine(call); !machine) return machine.error();
        const auto job = read_render_job(call);
        if (!job) return job.error();
        const auto show = load_show(call);
        if (!show) return show.error();
        for (const std::string& argument : arguments_of(call)) {
            if (argument.size() > longest_argument) return bad_input("is longer than the limit of 128 KB for a cell");
        }
        return rehearsal_.is_finished(*show, *job);
    }

    // The column at fault is the one without which that error is gone.
    Error blame(std::size_t index, const std::string& output, const Error& error) {
        const Table& table = rows_.table();
        const Table::Row& row = table.rows[index];
        std::string place = table.place(row);
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            auto call = rows_.call_of(index, column);
            if (row.cells[column].empty() || !call) continue;
            const auto tried = rehearse(*call, output);
            if (tried || tried.error().message != error.message) place = table.place(row, column);
            if (tried) break;
        }
        return {error.kind, place + ": " + error.message};
    }

    const RowCalls& rows_;
    bool force_;
    Rehearsal rehearsal_;
};

// What every row starts from.
Call base_of(const Call& call) {
    Call base = call;
    base.words.resize(1);
    for (const char* own : {"output", "shard", "force", "progress", "threads"}) base.flags.erase(own);
    return base;
}

Status check_rows(const RowCalls& rows, Shard shard, bool force, BatchJob& job) {
    const auto outputs = name_outputs(rows);
    if (!outputs) return outputs.error();
    Checker checker(rows, force);
    std::vector<Error> mistakes;
    const std::int64_t total = std::ssize(*outputs);
    for (std::int64_t row = shard.first_of(total); row < shard.end_of(total) && mistakes.size() < most_mistakes;
         ++row) {
        if (Status added = checker.add(row, (*outputs)[row], job); !added) mistakes.push_back(added.error());
    }
    if (mistakes.empty()) return {};
    std::for_each(mistakes.begin(), mistakes.end() - 1, report);
    return mistakes.back();
}

}  // namespace

Status run_batch_command(const Call& call) {
    if (call.words.empty()) return effect_missing({"a scene file"});
    if (call.words.size() < 2)
        return bad_input("batch: name an effect or a scene file, and then a table such as names.csv");
    if (!call.has("output"))
        return bad_input("batch: no output is named; add -o 'out/{row}.mp4', or use a column's name");
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    const auto shard = call.has("shard") ? read_shard(call.value("shard")) : Shard();
    if (!shard) return shard.error();

    // A mistake in the flags is no row's.
    Call base = base_of(call);
    const auto show = load_show(base);
    if (!show) return show.error();
    Call named = base;
    named.flags["output"] = {call.value("output")};
    if (const auto job = read_render_job(named); !job) return job.error();

    const auto rows = RowCalls::read(call.words[1], call.value("output"), std::move(base), show->scene.effect);
    if (!rows) return rows.error();
    BatchJob job{.rows = {}, .threads = machine->threads, .progress_lines = call.has("progress")};
    if (Status sound = check_rows(*rows, *shard, call.has("force"), job); !sound) return sound;
    return run_batch(job);
}

}  // namespace wm
