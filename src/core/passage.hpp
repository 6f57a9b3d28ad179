// One thing to show: words, a logo or a counter.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/counter.hpp"
#include "core/span.hpp"
#include "core/value.hpp"

namespace wm {

// How long a passage takes to arrive, stays wholly legible, and takes to leave, in seconds of output.
struct TitleTimes {
    std::optional<double> at{};  // when it begins to arrive; only a passage has one
    std::optional<double> in{};
    std::optional<double> hold{};
    std::optional<double> out{};

    bool any() const { return at || in || hold || out; }
    TitleTimes scaled(double factor) const {
        const auto times = [factor](std::optional<double> one) { return one ? std::optional(*one * factor) : one; };
        return {times(at), times(in), times(hold), times(out)};
    }
    bool operator==(const TitleTimes&) const = default;
};

// An effect, a preset and parameters. Whichever is left empty is taken from the layer.
struct EffectChoice {
    std::string effect{};
    std::string preset{};
    Value::Object params{};

    bool any() const { return !effect.empty() || !preset.empty() || !params.empty(); }
    bool operator==(const EffectChoice&) const = default;
};

struct Passage {
    Passage() = default;
    Passage(std::string words, TitleTimes own = {}) : text(std::move(words)), times(own) {}
    Passage(const char* words, TitleTimes own = {}) : text(words), times(own) {}

    std::string text;         // for a logo, its name; for a counter, its first value
    std::vector<Span> spans;  // empty, or spans that cover all the text
    TitleTimes times;
    std::string image;  // a logo's file
    std::optional<Counter> count;
    EffectChoice look;
    EffectChoice out_effect;

    // Whether the passage has something that only a title can have: times, a counter or its own effects.
    bool is_timed() const { return times.any() || count || look.any() || out_effect.any(); }
    // Appends the separator and the other passage's words, which keep their own styles.
    void append(std::string_view separator, const Passage& other);

    bool operator==(const Passage&) const = default;
};

}  // namespace wm
