// What a terminal sends, cut into keys, mouse reports and answers to queries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wm::terminal {

struct TerminalInput {
    enum class Kind { key, motion, click, departure, answer };

    Kind kind = Kind::key;
    std::string text{};  // a key's name on the web, or empty where it has none; an answer without its ESC and its end
    int column = 0;      // from 0
    int row = 0;
};

class InputParser {
  public:
    // `time` is in seconds.
    void add(std::string_view bytes, double time);
    // A sequence that has not all come is waited for. An ESC that stays alone is the key.
    std::optional<TerminalInput> next(double time);

  private:
    std::string bytes_;
    double last_came_ = 0.0;
};

}  // namespace wm::terminal
