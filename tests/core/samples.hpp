// A small parameter table with one entry of each type, and shorthands for the core's tests.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <fstream>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "core/params.hpp"
#include "platform/json.hpp"

namespace wm {

// Shows documents in failures.
inline void PrintTo(const Value& value, std::ostream* out) { *out << to_json(value); }

inline Value json(std::string_view text) {
    const Result<Value> value = parse_json(text, "test");
    if (!value) ADD_FAILURE() << value.error().message;
    return value ? *value : Value();
}

inline std::string source_file(const std::string& name) {
    std::ifstream file(WORDMATTER_SOURCE_DIR "/" + name);
    return {std::istreambuf_iterator<char>(file), {}};
}

// The message of a refusal, which must blame the input and keep to one line.
template <typename T>
std::string refusal(const Result<T>& result) {
    if (result) return "(accepted)";
    EXPECT_EQ(result.error().kind, Error::Kind::bad_input);
    EXPECT_EQ(result.error().message.find('\n'), std::string::npos);
    return result.error().message;
}

enum class Side { left, centre, right };
inline constexpr std::array<std::string_view, 3> side_names{"left", "centre", "right"};

struct SampleParams : ParamBlock {
    ParamGroup heat = group("Heat", OnChange::simulation);
    float half_life =
        param(half_life, "half_life", {.value = 1.4F, .range = {0.05F, 60.0F}, .unit = "s"}, "Cooling time.");
    int particles = param(particles, "particles", {.value = 25'000, .range = {1, 4'000'000}}, "How many.");
    bool intro = param(intro, "intro", {.value = true}, "Play the opening.");
    Colour accent = param(accent, "accent", {.value = "#ff5a2c"}, "The key colour.");
    Rect box = param(box, "box", {.value = "0.1,0.1,0.8,0.8"}, "Where the text goes.");
    std::string hidden_text = param(hidden_text, "hidden_text", {.value = ""}, "A secret.");
    Side align = param(align, "align", {.value = "centre", .choices = side_names}, "Within the box.");
    std::optional<float> text_size =
        param(text_size, "text_size", {.range = {0.01F, 1.0F}, .automatic = "fit"}, "Of the frame's height.");
};

inline std::vector<Param> sample_table() {
    const SampleParams params;
    return {params.param_table().begin(), params.param_table().end()};
}

inline constexpr Preset sample_presets[]{{"paper", "For light backgrounds.", {{"accent", "navy"}}},
                                         {"slow_burn", "Lingers.", {{"half_life", 9}}}};

}  // namespace wm
