// What a terminal sends, cut into keys, mouse reports and answers to queries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wm::terminal {

struct TerminalInput {
    enum class Kind { key, motion, click, departure, answer };

    Kind kind = Kind::key;
    // For a key, its name on the web, which may be empty. For an answer, its bytes without the ESC and the terminator.
    std::string text{};
    int column = 0;  // from 0
    int row = 0;
};

class InputParser {
  public:
    // `time` is in seconds.
    void add(std::string_view bytes, double time);
    // Gives nothing while a sequence is incomplete. An ESC that nothing follows for a moment is the Escape key.
    std::optional<TerminalInput> next(double time);

  private:
    std::string bytes_;
    double last_came_ = 0.0;
};

}  // namespace wm::terminal
