// Checks a document and makes a scene of it.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/ascii.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "core/scene.hpp"
#include "core/scene_format.hpp"
#include "core/scene_timeline.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

bool nests_within(const Value& value, int levels) {
    if (const auto* items = value.as<Value::Array>()) {
        return levels > 0 && std::all_of(items->begin(), items->end(),
                                         [&](const Value& item) { return nests_within(item, levels - 1); });
    }
    if (const auto* members = value.as<Value::Object>()) {
        return levels > 0 && std::all_of(members->begin(), members->end(),
                                         [&](const auto& member) { return nests_within(member.second, levels - 1); });
    }
    return true;
}

Status check_version(const Value& value) {
    const auto version = number_in(value);
    const std::string ours = format_number(scene_version);
    if (!version || *version < 1.0 || *version != std::floor(*version)) {
        return is_not("version", value, "a version of the format", ours);
    }
    if (*version <= scene_version) return {};
    return error_at("version", "{} is newer than this program, which reads version {}; upgrade wordmatter", *version,
                    ours);
}

Result<Size> read_size(const Value& value) {
    const Value::Array sides = parts_of(value, 2, "xX");
    if (sides.empty()) return is_not("size", value, "a size", "a width and a height, like 1280x720");
    const auto width = read_whole_number("size.width", sides[0], scene_format::side, "pixels");
    if (!width) return width.error();
    const auto height = read_whole_number("size.height", sides[1], scene_format::side, "pixels");
    if (!height) return height.error();
    return Size{static_cast<int>(*width), static_cast<int>(*height)};
}

FrameRate reduced(std::int64_t frames, std::int64_t seconds) {
    const std::int64_t common = std::gcd(frames, seconds);
    return {frames / common, seconds / common};
}

FrameRate rate_meant_by(double fps) {
    // Television's rates go by their first two or three decimals.
    for (const int nominal : {24, 30, 48, 60, 120}) {
        const double exact = nominal / 1.001;
        if (std::abs(fps - exact) < 5e-4 || fps == std::round(exact * 100.0) / 100.0) return {nominal * 1000, 1001};
    }
    constexpr std::int64_t million = 1'000'000;
    return reduced(std::llround(fps * million), million);
}

Result<FrameRate> read_fps(const Value& value) {
    const Value::Array ratio = value.as<std::string>() != nullptr ? parts_of(value, 2, "/") : Value::Array();
    if (ratio.empty()) {
        const auto fps = read_number("fps", value, scene_format::fps);
        if (!fps) return fps.error();
        return rate_meant_by(*fps);
    }
    constexpr Range term{1.0, 1e9};  // encoders keep each in 32 bits
    const auto frames = read_whole_number("fps", ratio[0], term);
    const auto seconds = read_whole_number("fps", ratio[1], term);
    if (!frames || !seconds) return is_not("fps", value, "a frame rate", "a number, or a ratio like 30000/1001");
    if (const auto fps = read_number("fps", *frames / *seconds, scene_format::fps); !fps) return fps.error();
    return reduced(static_cast<std::int64_t>(*frames), static_cast<std::int64_t>(*seconds));
}

Result<double> read_duration(const Value& value) {
    const std::string use = formatted("more than 0 and at most {} s (24 hours)", limits::seconds);
    const auto seconds = number_in(value);
    if (!seconds) return is_not("duration", value, "a number", use);
    if (*seconds > 0.0 && *seconds <= limits::seconds) return *seconds;
    return error_at("duration", "{} s is out of range; use {}", *seconds, use);
}

// A mistyped rgb() may hold a point or a slash too.
bool looks_like_a_file(std::string_view text) {
    constexpr auto nowhere = std::string_view::npos;
    if (text.find('/') != nowhere && text.find('(') == nowhere) return true;
    const std::size_t dot = text.rfind('.');
    if (dot == nowhere) return false;
    const std::string_view extension = text.substr(dot + 1);
    return !extension.empty() && ascii::is_letter(extension.front());
}

Result<Background> read_background(const Value& value) {
    const auto text = read_name("background", value, "a colour, a picture file, transparent or backdrop");
    if (!text) return text.error();
    const std::string word = ascii::lower_case(ascii::trimmed(*text));
    if (word == "backdrop") return Background{};
    if (word == "transparent") return Background{Background::Kind::transparent, {}, {}};
    const auto colour = read_colour("background", value);
    if (colour) return Background{Background::Kind::colour, *colour, {}};
    if (looks_like_a_file(*text)) return Background{Background::Kind::picture, {}, *text};
    return bad_input(formatted("{}, or a picture file, transparent or backdrop", colour.error().message));
}

Result<Value::Object> read_params(const Value& value) {
    if (const auto* params = value.as<Value::Object>()) return *params;
    return is_not("params", value, "an object", R"({"name": value})");
}

Status ignore(const Value& /*value*/, Scene& /*scene*/) { return {}; }

struct Key {
    std::string_view name;
    Status (*read)(const Value&, Scene&);
};

// Read in this order, so that the order in the file changes nothing.
constexpr std::array<Key, 22> keys{{
    {"version", ignore},
    {"effect", [](const Value& v, Scene& s) { return store(read_name("effect", v, "an effect's name"), s.effect); }},
    {"text", read_scene_text},
    {"image",
     [](const Value& v, Scene& s) { return store(read_name("image", v, "a PNG, JPEG, WebP or SVG file"), s.image); }},
    {"audio", [](const Value& v, Scene& s) { return store(read_name("audio", v, "a sound file"), s.audio); }},
    {"in", ignore},  // these three are read first, since the limits on text depend on them
    {"hold", ignore},
    {"out", ignore},
    {"loop", [](const Value& v, Scene& s) { return store(read_flag("loop", v), s.loop); }},
    {"size", [](const Value& v, Scene& s) { return store(read_size(v), s.size); }},
    {"fps", [](const Value& v, Scene& s) { return store(read_fps(v), s.fps); }},
    {"duration", [](const Value& v, Scene& s) { return store(read_duration(v), s.duration); }},
    {"speed", [](const Value& v, Scene& s) { return store(read_number("speed", v, scene_format::speed), s.speed); }},
    {"seed", [](const Value& v, Scene& s) { return store(read_whole_number("seed", v, scene_format::seed), s.seed); }},
    {"mute", [](const Value& v, Scene& s) { return store(read_flag("mute", v), s.mute); }},
    {"font", [](const Value& v, Scene& s) { return store(read_name("font", v, "a family or a font file"), s.font); }},
    {"preset", [](const Value& v, Scene& s) { return store(read_name("preset", v, "a preset's name"), s.preset); }},
    {"params", [](const Value& v, Scene& s) { return store(read_params(v), s.params); }},
    {"background", [](const Value& v, Scene& s) { return store(read_background(v), s.background); }},
    {"pointer", read_pointer},
    {"events", read_events},
    {"$schema", ignore},
}};

Status check_outline(const Value& document) {
    // First, since a newer file may well have keys that this program does not know.
    if (const Value* version = document.find("version")) {
        if (auto readable = check_version(*version); !readable) return readable;
    }
    if (!nests_within(document, limits::nesting)) {
        return error_at("scene", "nested deeper than the limit of {}; flatten it", limits::nesting);
    }
    std::array<std::string_view, keys.size()> names;
    std::transform(keys.begin(), keys.end(), names.begin(), [](const Key& key) { return key.name; });
    return check_keys("scene", document, names, R"({"effect": "NAME"})");
}

}  // namespace

Result<Scene> parse_scene(const Value& document) {
    if (auto outline = check_outline(document); !outline) return outline.error();
    Scene scene;
    if (auto timed = store(read_title_times({}, document), scene.title); !timed) return timed.error();
    for (const Key& key : keys) {
        const Value* value = document.find(key.name);
        if (value == nullptr) continue;
        if (auto read = key.read(*value, scene); !read) return read.error();
    }
    if (scene.effect.empty()) return error_at("scene", R"("effect" is missing; add "effect": "NAME")");
    std::ranges::stable_sort(scene.events, {}, &Event::tick);
    return scene;
}

}  // namespace wm
