// Many renders, each in a process of its own, so that one that fails or is killed harms no other.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hosts/export/fingerprint.hpp"
#include "hosts/export/render.hpp"

namespace wm {

// Checks renders for mistakes without drawing them.
class RenderValidator {
  public:
    struct Outcome {
        Fingerprint fingerprint;
        bool is_finished = false;  // all its files are there, and were made with that fingerprint
        std::int64_t end = 0;      // for a sequence, the number after its last frame
    };

    // With `again`, nothing counts as finished.
    RenderValidator(Fingerprinter& fingerprinter, bool again);

    // Returns the error that the render would stop at, if any. `flags` lists every option that changes the output and
    // is not part of the scene.
    Result<Outcome> run(const LoadedScene& loaded, RenderJob job, const std::string& flags);

  private:
    Fingerprinter& fingerprinter_;
    bool again_;
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<Device> cpu_;
};

struct BatchRow {
    std::string place;  // the row's place in the table, for messages
    std::string output;
    std::vector<std::string> arguments;  // the arguments of `wordmatter render`
    Fingerprint fingerprint;
};

struct BatchJob {
    std::vector<BatchRow> rows;
    std::size_t skipped = 0;
    int threads = 1;
    bool progress_lines = false;
};

// Goes on past a row that fails, and ends with a summary.
Status run_batch(const BatchJob& job);

}  // namespace wm
