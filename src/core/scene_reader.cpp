// Checks a document and makes a scene of it.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/ascii.hpp"
#include "core/layer_reader.hpp"
#include "core/passage_reader.hpp"
#include "core/reading.hpp"
#include "core/scene.hpp"
#include "core/scene_format.hpp"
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
    // Television rates are written rounded, so 29.97 means 30000/1001.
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
    constexpr Range term{1.0, 1e9};  // encoders keep the numerator and the denominator in 32 bits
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
    const auto text = read_name("background", value, "a colour, a picture or video file, transparent or backdrop");
    if (!text) return text.error();
    const std::string word = ascii::lower_case(ascii::trimmed(*text));
    if (word == "backdrop") return Background{};
    if (word == "transparent") return Background{Background::Kind::transparent, {}, {}};
    const auto colour = read_colour("background", value);
    if (colour) return Background{Background::Kind::colour, *colour, {}};
    if (looks_like_a_file(*text))
        return Background{names_a_video(*text) ? Background::Kind::footage : Background::Kind::picture, {}, *text};
    return bad_input(formatted("{}, or a picture file, transparent or backdrop", colour.error().message));
}

constexpr std::array<std::string_view, 12> scene_keys{
    "version", "audio", "size", "fps", "duration", "speed", "mute", "background", "layers", "fields", "set", "$schema"};

Status check_outline(const Value& document) {
    // The version is checked first, since a newer file may have keys that this program does not know.
    if (const Value* version = document.find("version")) {
        if (auto readable = check_version(*version); !readable) return readable;
    }
    if (!nests_within(document, limits::nesting)) {
        return error_at("scene", "nested deeper than the limit of {}; flatten it", limits::nesting);
    }
    std::vector<std::string_view> names(layer_keys.begin(), layer_keys.end());
    names.insert(names.end(), scene_keys.begin(), scene_keys.end());
    if (Status known = check_keys("scene", document, names, R"({"effect": "NAME"})"); !known) return known;

    const Value* const given = document.find("layers");
    if (given == nullptr) return {};
    constexpr std::string_view example = R"({"effect": "NAME", "text": "Open late"})";
    const auto* layers = given->as<Value::Array>();
    if (layers == nullptr) return is_not("layers", *given, "a list", formatted("[{}]", example));
    Status done = check_count("layers", layers->size(), limits::layers, "layers");
    for (std::size_t index = 0; done && index < layers->size(); ++index)
        done = check_keys(item_of("layers", index), (*layers)[index], layer_keys, example);
    return done;
}

Status read_own_keys(const Value& document, const Fields& fields, Scene& scene) {
    Status done;
    const auto member = [&](std::string_view key, auto& target, const auto& read) {
        read_member(done, {}, document, key, target, read);
    };
    using Place = std::string_view;
    member("audio", scene.audio, [](Place at, const Value& given) { return read_name(at, given, "a sound file"); });
    member("size", scene.size, [](Place, const Value& given) { return read_size(given); });
    member("fps", scene.fps, [](Place, const Value& given) { return read_fps(given); });
    member("duration", scene.duration, [](Place, const Value& given) { return read_duration(given); });
    member("speed", scene.speed,
           [](Place at, const Value& given) { return read_number(at, given, scene_format::speed); });
    member("mute", scene.mute, read_flag);
    member("background", scene.background, [](Place, const Value& given) { return read_background(given); });
    member("set", scene.set, [&](Place at, const Value& given) { return read_params(at, given, fields); });
    return done;
}

// A top level with no effect is no layer. Content that a flag has put there goes to the first layer that has that key,
// or else to the first that has text.
Value with_content_handed_down(Value document) {
    Value::Array layers = std::move(*document["layers"].as<Value::Array>());
    const auto first_with = [&](std::string_view key, Value& otherwise) -> Value& {
        const auto found = std::ranges::find_if(layers, [&](const Value& layer) { return layer.find(key) != nullptr; });
        return found != layers.end() ? *found : otherwise;
    };
    const auto hand_down = [&](std::string_view key, Value& layer) {
        if (const Value* value = document.find(key)) layer[key] = *value;
        document.erase(key);
    };
    Value& with_text = first_with("text", layers.front());
    Value& with_logo = first_with("image", with_text);
    hand_down("tagline", first_with("tagline", with_logo));
    hand_down("image", with_logo);
    for (const std::string_view key : {"text", "preset", "out_effect"}) hand_down(key, with_text);
    Value& with_captions = first_with("captions", document);
    for (const std::string_view key : {"captions", "keywords", "keyword_effect"}) {
        if (&with_captions != &document) hand_down(key, with_captions);
    }
    document["layers"] = std::move(layers);
    return document;
}

Status read_layers(const Value::Array& items, const Fields& fields, Scene& scene) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string where = item_of("layers", index);
        SceneLayer layer;
        layer.seed = usual_seed(scene, index);
        if (Status read = read_layer(where, items[index], fields, scene.title.any(), layer); !read) return read;
        if (layer.effect.empty()) layer.effect = scene.effect;
        if (layer.effect.empty()) return error_at(where, R"("effect" is missing; add "effect": "NAME")");
        if (!layer.name.empty() &&
            (layer.name == scene.name || std::ranges::count(scene.layers, layer.name, &SceneLayer::name) > 0))
            return error_at(member_of(where, "name"), "an earlier layer is called {} too", in_quotes(layer.name));
        scene.layers.push_back(std::move(layer));
    }
    return {};
}

// Used when empty fields have left the top level with nothing to show. It then only gives the layers defaults.
void keep_only_defaults(Scene& scene) {
    scene.is_blank = false;
    scene.effect = scene.preset = {};
    scene.tagline.reset();
    scene.out_effect = {};
    scene.curves.clear();
}

Result<Scene> read_scene(const Value& document) {
    const Result<Fields> fields = Fields::of(document);
    if (!fields) return fields.error();
    Scene scene;
    Status done = read_layer({}, document, *fields, false, scene);
    if (done) done = read_own_keys(document, *fields, scene);
    if (const Value* layers = document.find("layers"); done && layers != nullptr)
        done = read_layers(*layers->as<Value::Array>(), *fields, scene);
    if (!done) return done.error();

    if (scene.effect.empty() && scene.layers.empty())
        return error_at("scene", R"("effect" is missing; add "effect": "NAME")");
    if (scene.effect.empty() && scene.captions)
        return error_at("captions",
                        R"(no layer of this scene takes them; use a caption style, or a layer with "captions": true)");
    if (scene.is_blank && !scene.layers.empty()) keep_only_defaults(scene);
    if (scene.is_blank || scene.shown_layers().empty())
        return error_at("text", "all of it is blank; give a field some words");
    if (scene.logo_files().size() > limits::logos)
        return error_at("scene", "more than the limit of {} different images; use fewer", limits::logos);
    return scene;
}

}  // namespace

bool names_a_video(std::string_view file) {
    constexpr std::string_view extensions = " mp4 m4v mov mkv webm avi mpg mpeg mts m2ts ts mxf wmv flv ogv 3gp ";
    const std::string extension = ascii::lower_case(file.substr(file.rfind('.') + 1));
    return extensions.find(formatted(" {} ", extension)) != std::string_view::npos;
}

Result<Scene> parse_scene(const Value& document) {
    if (auto outline = check_outline(document); !outline) return outline.error();
    const Value* const layers = document.find("layers");
    const bool is_only_layers =
        document.find("effect") == nullptr && layers != nullptr && !layers->as<Value::Array>()->empty();
    return is_only_layers ? read_scene(with_content_handed_down(document)) : read_scene(document);
}

}  // namespace wm
