// One value as it is typed after a flag: a number, a colour, a parameter, a size, a time or a range of frames.
#include <cmath>
#include <cstdlib>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/limits.hpp"
#include "core/scene.hpp"
#include "core/wording.hpp"
#include "fuzz/fuzz.hpp"
#include "fuzz/sample_params.hpp"
#include "hosts/export/frame_range.hpp"

namespace wm {
namespace {

void try_number(const std::string& text) {
    const auto number = parse_number(text);
    if (!number) return;
    check(std::isfinite(*number) && *number == std::strtod(text.c_str(), nullptr), "a number is what strtod reads");
    check(parse_number(format_number(*number)) == number, "a number survives writing");
}

void try_param(const Param& param, const std::string& text) {
    const auto value = check_param("sample", param, text);
    if (!accepted(value)) return;
    const auto is_within = [&](float number) {
        return number >= param.spec.range.min && number <= param.spec.range.max;
    };
    if (const auto* number = std::get_if<float>(&*value)) check(is_within(*number), "a number is in its range");
    if (const auto* colour = std::get_if<Colour>(&*value)) {
        check(parse_colour(format_colour(*colour)) == *colour, "a colour survives writing");
    }
    if (const auto* box = std::get_if<Rect>(&*value)) {
        check(box->width > 0.0F && box->height > 0.0F && box->right() < 1.001F && box->bottom() < 1.001F,
              "a box is in the frame");
    }
}

void try_key(const char* key, const std::string& text) {
    const auto scene = parse_scene(Value::Object{{"effect", "sample"}, {key, text}});
    if (!accepted(scene)) return;
    const auto [least, most] = std::minmax(scene->size.width, scene->size.height);
    check(least >= limits::smallest_side && most <= limits::largest_side, "a size is within the limits");
    const std::int64_t frames = scene->fps.frames_in(limits::seconds);
    check(frames >= 86'400 && frames <= 240 * 86'400, "a frame rate is within the limits");
    const auto again = parse_scene(to_value(*scene));
    check(again && *again == *scene, "a key survives writing");
}

}  // namespace

void try_input(std::string_view bytes) {
    const std::string text(bytes);
    try_number(text);
    // The search for the nearest of 149 names is slow, so it gets only short words.
    const bool may_be_a_colour = text.size() <= 4 || text.find('(') != std::string::npos ||
                                 !ascii::is_letter(text.front()) || parse_colour(text);
    for (const Param& param : sample_params) {
        if (may_be_a_colour || param.type != ParamType::colour) try_param(param, text);
    }
    if (may_be_a_colour) try_key("background", text);
    for (const char* key : {"size", "fps", "duration", "hold", "seed"}) try_key(key, text);
    if (const auto range = read_frames(text); accepted(range)) {
        check(range->first >= 0 && (!range->end || *range->end > range->first), "a range holds a frame");
    }
    if (const auto shard = read_shard(text); accepted(shard)) {
        check(shard->number >= 1 && shard->number <= shard->count, "a shard is one of the parts");
    }
}

}  // namespace wm
