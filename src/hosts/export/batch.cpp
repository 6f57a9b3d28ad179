#include "hosts/export/batch.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <list>
#include <sstream>

#include "device/cpu/cpu_device.hpp"
#include "hosts/common/child.hpp"
#include "hosts/common/clock.hpp"
#include "hosts/common/console.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/progress_bar.hpp"
#include "hosts/export/render_segment.hpp"
#include "hosts/export/sequence.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {
namespace {

namespace fs = std::filesystem;

// How often to check whether the batch has been interrupted, in milliseconds.
constexpr int glance = 100;

// An empty file counts as missing, since a power cut can leave one.
bool is_there(const std::string& file) {
    std::error_code missing;
    return fs::file_size(file, missing) > 0 && !missing;
}

std::string rows_in_words(std::size_t count) { return fmt::format("{} {}", count, count == 1 ? "row" : "rows"); }

class BatchRunner {
  public:
    explicit BatchRunner(const BatchJob& job)
        : job_(job), progress_(std::ssize(job.rows), "rows", job.progress_lines) {}

    void run() {
        while (!finish_requested() && rendered + failed < job_.rows.size()) {
            if (next_ < job_.rows.size() && std::ssize(running_) < job_.threads) {
                const BatchRow& row = job_.rows[next_++];
                if (Status started = start(row); !started) end(row, started, "");
            } else {
                listen();
            }
        }
        // A render may still finish before the signal reaches it, so each one's result is collected.
        for (const Render& render : running_) render.child.stop();
        for (Render& render : running_) {
            if (render.child.finish()) count_as_rendered(render.row);
        }
    }

    std::size_t rendered = 0;
    std::size_t failed = 0;

  private:
    struct Render {
        const BatchRow& row;
        Child child;
        std::string said{};
    };

    Status start(const BatchRow& row) {
        if (const fs::path folder = fs::path(row.output).parent_path(); !folder.empty() && !fs::exists(folder)) {
            auto made = make_folder(folder);
            if (!made) return made.error();
            folders_.push_front(std::move(*made));
        }
        // When fewer rows are left than there are cores, each render gets several threads.
        const auto sharing = static_cast<int>(std::min<std::size_t>(job_.rows.size() - next_ + 1, job_.threads));
        std::vector<std::string> arguments{own_program, "render",
                                           fmt::format("--threads={}", (job_.threads + sharing - 1) / sharing)};
        arguments.insert(arguments.end(), row.arguments.begin(), row.arguments.end());
        auto child = Child::start(arguments, {.errors = ChildOptions::piped, .stop_signal = SIGTERM});
        if (!child) return child.error();
        running_.push_back({row, std::move(*child)});
        return {};
    }

    // A render has ended when its standard error closes.
    void listen() {
        std::vector<pollfd> pipes;
        for (const Render& render : running_) pipes.push_back({render.child.errors.number(), POLLIN, 0});
        poll(pipes.data(), pipes.size(), glance);
        auto pipe = pipes.begin();
        running_.remove_if([&](Render& render) {
            if (pipe++->revents == 0) return false;
            std::array<char, 4096> bytes{};
            const ssize_t length = read(render.child.errors.number(), bytes.data(), bytes.size());
            if (length > 0) render.said.append(bytes.data(), length);
            if (length <= 0) end(render.row, render.child.finish(), render.said);
            return length <= 0;
        });
    }

    // Prints a finished render's warnings and its error, each after the row's place in the table.
    void end(const BatchRow& row, const Status& ending, const std::string& said) {
        constexpr std::string_view warning = "wordmatter: warning: ";
        constexpr std::string_view error = "wordmatter: ";
        std::string cause = ending ? "" : row.output + ": " + ending.error().message;
        std::istringstream lines(said);
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(warning)) {
                warn(row.place + ": " + line.substr(warning.size()));
            } else if (line.starts_with(error)) {
                cause = line.substr(error.size());
            }
        }
        if (ending) {
            count_as_rendered(row);
        } else {
            report(failure(row.place + ": " + cause));
            ++failed;
        }
        progress_.update(static_cast<std::int64_t>(rendered + failed));
    }

    void count_as_rendered(const BatchRow& row) {
        ++rendered;
        if (!row.fingerprint.still_holds()) return;
        if (const Status saved = save_fingerprint(row.output, row.fingerprint); !saved) {
            warn(row.place + ": " + saved.error().message + "; the next batch will render this row again");
        }
    }

    const BatchJob& job_;
    ProgressBar progress_;
    std::size_t next_ = 0;
    std::list<Undo> folders_;  // the newest first; each is removed at the end if it is empty
    std::list<Render> running_;
};

}  // namespace

RenderValidator::RenderValidator(Fingerprinter& fingerprinter, bool again)
    : fingerprinter_(fingerprinter), again_(again), typesetter_(make_pango_typesetter()), cpu_(make_cpu_device(1)) {}

Result<RenderValidator::Outcome> RenderValidator::run(const LoadedScene& loaded, RenderJob job,
                                                      const std::string& flags) {
    const auto output = read_output(job.output);
    if (!output) return output.error();
    const auto fitted = fit_to(*output, loaded);
    if (!fitted) return fitted.error();
    auto fingerprint = fingerprinter_.take(*fitted, flags, *typesetter_);
    if (!fingerprint) return fingerprint.error();
    const bool is_unchanged = !again_ && has_fingerprint(job.output, *fingerprint);
    const bool is_sequence = output->kind == Output::Kind::sequence;
    if (is_unchanged && !is_sequence && is_there(job.output)) return Outcome{std::move(*fingerprint), true};

    // A still is checked at time zero, since finding its usual moment would run the simulation.
    if (output->kind == Output::Kind::still && !job.frames) job.at = 0.0;
    const auto take = open_segment(*fitted, job, *output, {*cpu_, *cpu_, *typesetter_});
    typesetter_->take_warnings();  // discarded, since the render itself prints them
    if (!take) return take.error();
    if (!is_sequence) return Outcome{std::move(*fingerprint)};

    Outcome outcome{std::move(*fingerprint), is_unchanged, take->first + take->count};
    for (std::int64_t number = take->first; outcome.is_finished && number < outcome.end; ++number) {
        outcome.is_finished = is_there(frame_name(job.output, number));
    }
    if (Status free = outcome.is_finished ? Status() : check_sequence(job.output); !free) return free.error();
    return outcome;
}

Status run_batch(const BatchJob& job) {
    const double start = seconds_now();
    treat_interrupts_as_requests();
    BatchRunner runner(job);
    runner.run();

    const std::string summary =
        fmt::format("{} in {:.1f} s; {} skipped as finished, {} failed", rows_in_words(runner.rendered),
                    seconds_now() - start, job.skipped, runner.failed);
    if (const std::size_t left = job.rows.size() - runner.rendered - runner.failed; left > 0) {
        return failure(fmt::format("interrupted; rendered {}, {} left; run it again to go on", summary, left));
    }
    say("Rendered " + summary);
    return runner.failed == 0 ? Status() : failure("");
}

}  // namespace wm
