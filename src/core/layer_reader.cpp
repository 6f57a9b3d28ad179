#include "core/layer_reader.hpp"

#include "core/ascii.hpp"
#include "core/curve_reader.hpp"
#include "core/passage_reader.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"
#include "core/scene_timeline.hpp"

namespace wm {
namespace {

Result<std::string> read_layer_name(std::string_view where, const Value& value) {
    constexpr std::string_view use = R"(a word with no . or =, other than "fields")";
    Result<std::string> name = read_name(where, value, use);
    if (name && (name->find_first_of(".=") != std::string::npos || *name == "fields"))
        return is_not(where, value, "a layer's name", use);
    return name;
}

Status read_tagline(std::string_view where, const Value& value, const Fields& fields, SceneLayer& layer) {
    if (value == Value("")) return {};
    auto lines = read_words(where, value, fields);
    if (!lines) return lines.error();
    if (lines->size() > 1) return error_at(where, "give one passage, with \\n between its lines");
    if (!lines->empty()) layer.tagline = std::move(lines->front());
    const auto is_logo = [](const Passage& passage) { return !passage.image.empty(); };
    if (layer.text.size() > 1 && layer.image.empty() && std::ranges::none_of(layer.text, is_logo))
        return error_at(where, "it goes beneath a logo or a single passage, and this layer has {} passages",
                        layer.text.size());
    return {};
}

// A list, or text with commas between them.
Result<std::vector<std::string>> read_keywords(std::string_view where, const Value& value) {
    Value::Array items = value.as<Value::Array>() != nullptr ? *value.as<Value::Array>() : Value::Array{value};
    if (const auto* text = value.as<std::string>()) {
        const std::vector<std::string_view> parts = ascii::split(*text, ",", limits::keywords + 1);
        items.assign(parts.begin(), parts.end());
    }
    if (const Status counted = check_count(where, items.size(), limits::keywords, "keywords"); !counted)
        return counted.error();
    std::vector<std::string> keywords;
    for (const Value& item : items) {
        if (item.as<std::string>() == nullptr)
            return is_not(where, item, "a word", R"(a list such as ["free", "today"])");
        const Status clean = store(clean_text(where, *item.as<std::string>()), keywords.emplace_back());
        if (!clean) return clean.error();
    }
    std::erase(keywords, "");
    return keywords;
}

Status read_captions(std::string_view where, const Value& object, const Fields& fields, SceneLayer& layer) {
    const Value* const given = object.find("captions");
    if (given == nullptr || *given == Value(false)) {
        for (const char* key : {"keywords", "keyword_effect"}) {
            if (object.find(key) != nullptr)
                return error_at(member_of(where, key), "there are no captions to stress; add some");
        }
        return {};
    }
    Captions& captions = layer.captions.emplace();
    const std::string place = member_of(where, "captions");
    Status done =
        *given == Value(true)
            ? Status()
            : store(read_name(place, *given, "a subtitle file, or true to have the text spoken"), captions.file);
    read_member(done, where, object, "keywords", captions.keywords, read_keywords);
    read_member(done, where, object, "keyword_effect", captions.keyword_effect,
                [&](std::string_view at, const Value& choice) { return read_out_effect(at, choice, fields); });
    if (done && (!layer.image.empty() || layer.tagline))
        return error_at(place, "they do not go together with an image or a tagline; give that a layer of its own");
    return done;
}

// Reads every key but `text`, whose limits depend on the other keys.
Status read_settings(std::string_view where, const Value& object, const Fields& fields, SceneLayer& layer) {
    Status done = store(read_title_times(where, object), layer.title);
    layer.at = std::exchange(layer.title.at, {}).value_or(0.0);
    EffectChoice choice;
    if (done) done = store(read_effect_choice(where, object, fields), choice);
    layer.effect = std::move(choice.effect);
    layer.preset = std::move(choice.preset);
    layer.params = std::move(choice.params);

    const auto member = [&](std::string_view key, auto& target, const auto& read) {
        read_member(done, where, object, key, target, read);
    };
    using Place = std::string_view;
    member("name", layer.name, read_layer_name);
    member("image", layer.image, [](Place at, const Value& given) { return read_name(at, given, any_logo); });
    member("font", layer.font, [](Place at, const Value& given) { return read_name(at, given, any_font); });
    member("portrait", layer.portrait, [&](Place at, const Value& given) { return read_params(at, given, fields); });
    member("animate", layer.curves, [&](Place at, const Value& given) { return read_curves(at, given, fields); });
    member("out_effect", layer.out_effect,
           [&](Place at, const Value& given) { return read_out_effect(at, given, fields); });
    member("loop", layer.loop, read_flag);
    member("seed", layer.seed,
           [](Place at, const Value& given) { return read_whole_number(at, given, scene_format::seed); });
    member("blend", layer.blend,
           [](Place at, const Value& given) { return read_choice(at, given, scene_format::blend_words); });
    return done;
}

}  // namespace

Status read_layer(std::string_view where, const Value& object, const Fields& fields, bool is_timed, SceneLayer& layer) {
    Status done = read_settings(where, object, fields, layer);
    read_member(done, where, object, "text", layer.text, [&](std::string_view place, const Value& given) {
        return read_passages(place, given, fields, is_timed || layer.has_titles());
    });
    // At the top level, an empty list of passages means the effect's sample text.
    const Value* const text = object.find("text");
    layer.is_blank = text != nullptr && layer.text.empty() && layer.image.empty() &&
                     (!where.empty() || *text != Value(Value::Array()));
    if (const Value* tagline = object.find("tagline"); done && tagline != nullptr)
        done = read_tagline(member_of(where, "tagline"), *tagline, fields, layer);
    if (done) done = read_captions(where, object, fields, layer);
    if (layer.captions && !layer.captions->file.empty()) layer.is_blank = false;
    if (const Value* pointer = object.find("pointer"); done && pointer != nullptr)
        done = read_pointer(member_of(where, "pointer"), *pointer, layer);
    if (const Value* events = object.find("events"); done && events != nullptr)
        done = read_events(member_of(where, "events"), *events, layer);
    std::ranges::stable_sort(layer.events, {}, &Event::tick);
    return done;
}

}  // namespace wm
