#include "hosts/cli/batch_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/render_job.hpp"
#include "hosts/cli/row_calls.hpp"
#include "hosts/cli/row_outputs.hpp"
#include "hosts/common/console.hpp"
#include "hosts/export/batch.hpp"
#include "hosts/export/progress_bar.hpp"

namespace wm {
namespace {

constexpr std::size_t most_mistakes = 20;

// The system's limit for one argument of a program.
constexpr std::size_t longest_argument = 128 * 1024 - 1;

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

// The flags that change a render and are no part of its scene.
std::string flags_beyond_the_scene(const Call& call) {
    std::string flags = call.value("device") + call.value("encoding");
    for (const Flag& flag : content_flags()) flags += '\n' + call.value(flag.name);
    return flags;
}

// What trying one row found: its render, a mistake, or neither where it is finished.
struct RowResult {
    std::optional<BatchRow> render{};
    std::optional<Error> mistake{};
    bool is_general = false;  // no cell is at fault, so other rows would only repeat the mistake
};

// Tries a row's call as `render` would.
class Checker {
  public:
    Checker(const RowCalls& rows, const RowOutputs& outputs, RenderValidator validator)
        : rows_(rows), outputs_(outputs), validator_(std::move(validator)) {}

    RowResult check(std::size_t index) {
        const std::string& output = outputs_.of(index);
        auto call = rows_.call_of(index);
        if (!call) return {.mistake = call.error()};
        auto outcome = validate(*call, output);
        if (!outcome) return blame(index, output, outcome.error());
        if (Status apart = outputs_.check_frames(index, outcome->end); !apart) return {.mistake = apart.error()};
        if (outcome->is_finished) return {};
        return {BatchRow{rows_.table().place(rows_.table().rows[index]), output, arguments_of(*call),
                         std::move(outcome->fingerprint)}};
    }

  private:
    Result<RenderValidator::Outcome> validate(Call& call, const std::string& output) {
        call.flags["output"] = {output};
        if (const auto machine = read_machine(call); !machine) return machine.error();
        const auto job = read_render_job(call);
        if (!job) return job.error();
        const auto loaded = load_scene(call);
        if (!loaded) return loaded.error();
        for (const std::string& argument : arguments_of(call)) {
            if (argument.size() > longest_argument) return bad_input("is longer than the limit of 128 KB for a cell");
        }
        return validator_.run(*loaded, *job, flags_beyond_the_scene(call));
    }

    // The column at fault is the one without which that error is gone.
    RowResult blame(std::size_t index, const std::string& output, const Error& error) {
        const Table& table = rows_.table();
        const Table::Row& row = table.rows[index];
        std::optional<std::size_t> blamed;
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            auto call = rows_.call_of(index, column);
            if (row.cells[column].empty() || !call) continue;
            const auto tried = validate(*call, output);
            if (tried || tried.error().message != error.message) blamed = column;
            if (tried) break;
        }
        const std::string place = blamed ? table.place(row, *blamed) : table.place(row);
        return {.mistake = Error{error.kind, place + ": " + error.message}, .is_general = !blamed};
    }

    const RowCalls& rows_;
    const RowOutputs& outputs_;
    RenderValidator validator_;
};

// What every row starts from.
Call base_of(const Call& call) {
    Call base = call;
    base.words.resize(1);
    for (const char* own : {"output", "shard", "force", "progress", "threads"}) base.flags.erase(own);
    return base;
}

// On all threads, since opening a player can take as long as rendering a still. Rows are taken in order, so when there
// are mistakes enough to stop, every row before them has its verdict.
std::vector<RowResult> judge(const RowCalls& rows, const RowOutputs& outputs, Shard shard, bool force,
                             const BatchJob& job) {
    const auto first = static_cast<std::size_t>(shard.first_of(std::ssize(rows.table().rows)));
    std::vector<RowResult> results(shard.end_of(std::ssize(rows.table().rows)) - first);
    Fingerprinter fingerprinter;
    ProgressBar progress = ProgressBar::of_checks(std::ssize(results), job.progress_lines);
    std::mutex progress_mutex;
    std::int64_t checked = 0;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> mistakes = 0;
    const auto work = [&] {
        Checker checker(rows, outputs, RenderValidator(fingerprinter, force));
        for (std::size_t at = 0; mistakes < most_mistakes && (at = next++) < results.size();) {
            results[at] = checker.check(first + at);
            if (results[at].mistake) mistakes += results[at].is_general ? most_mistakes : 1;
            const std::scoped_lock lock(progress_mutex);
            progress.update(++checked);
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(job.threads, results.size()));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    return results;
}

Status check_rows(const RowCalls& rows, Shard shard, bool force, BatchJob& job) {
    const auto outputs = RowOutputs::name(rows);
    if (!outputs) return outputs.error();
    std::vector<Error> mistakes;
    for (RowResult& result : judge(rows, *outputs, shard, force, job)) {
        if (result.mistake) mistakes.push_back(*result.mistake);
        if (result.is_general || mistakes.size() == most_mistakes) break;
        if (result.render) {
            job.rows.push_back(std::move(*result.render));
        } else {
            ++job.skipped;
        }
    }
    if (mistakes.empty()) return {};
    std::for_each(mistakes.begin(), mistakes.end() - 1, report);
    return mistakes.back();
}

}  // namespace

Status run_batch_command(const Call& call) {
    if (call.words.empty()) return effect_missing({"a template", "a scene file"});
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
    const auto loaded = load_scene(base);
    if (!loaded) return loaded.error();
    Call named = base;
    named.flags["output"] = {call.value("output")};
    if (const auto job = read_render_job(named); !job) return job.error();

    const auto rows =
        RowCalls::read(call.words[1], call.value("encoding"), call.value("output"), std::move(base), *loaded);
    if (!rows) return rows.error();
    BatchJob job{.rows = {}, .threads = machine->threads, .progress_lines = call.has("progress")};
    if (Status sound = check_rows(*rows, *shard, call.has("force"), job); !sound) return sound;
    return run_batch(job);
}

}  // namespace wm
