#include "core/schema.hpp"

#include <algorithm>
#include <string>

#include "core/describe.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"

namespace wm {
namespace {

using Array = Value::Array;
using Object = Value::Object;

constexpr std::string_view decimal = R"([-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)";

Value with(Value schema, std::string_view key, Value value) {
    schema[key] = std::move(value);
    return schema;
}

Value only(std::string_view key, Value value) { return with({}, key, std::move(value)); }
Value of_type(std::string_view type) { return only("type", type); }
Value either(Value a, Value b) { return only("anyOf", Array{std::move(a), std::move(b)}); }
Value list_of(Value item) { return with(of_type("array"), "items", std::move(item)); }
Value matching(const std::string& pattern) { return with(of_type("string"), "pattern", "^" + pattern + "$"); }
Value defined_as(const std::string& name) { return only("$ref", "#/$defs/" + name); }
Value among(std::span<const std::string_view> words) { return only("enum", Array(words.begin(), words.end())); }
Value text() { return with(of_type("string"), "maxLength", static_cast<double>(limits::characters)); }
Value noted(Value schema, std::string_view description) { return with(std::move(schema), "description", description); }

Value within(Range range, std::string_view type = "number") {
    return Object{{"type", type}, {"minimum", range.min}, {"maximum", range.max}};
}

Value tuple_of(Value item, int count) {
    return with(with(list_of(std::move(item)), "minItems", count), "maxItems", count);
}

Value record(Object properties, Array required = {}) {
    Value schema = Object{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    if (!required.empty()) schema["required"] = std::move(required);
    return schema;
}

// A recording keeps what `--set` gave it, so each type has its spelling as text too.
Value values_of(const Param& param) {
    const std::string number = " *" + std::string(decimal) + " *";
    switch (param.type) {
        case ParamType::flag:
            return either(only("enum", Array{true, false, 1, 0}), among(flag_words));
        case ParamType::integer:
            return either(within(range_of(param), "integer"), matching(number));
        case ParamType::number:
            return either(within(range_of(param)), matching(number));
        case ParamType::colour:
            return of_type("string");
        case ParamType::box:
            return either(tuple_of(within(scene_format::fraction), 4), matching("(" + number + ",){3}" + number));
        case ParamType::text:
            return either(text(), of_type("number"));
        case ParamType::choice: {
            std::vector<std::string_view> words(param.spec.choices.begin(), param.spec.choices.end());
            if (std::find(words.begin(), words.end(), "centre") != words.end()) words.emplace_back("center");
            return among(words);
        }
    }
    fail_check("a parameter has a known type");
}

Value param_schema(const Param& param) {
    Value schema = values_of(param);
    if (param.optional) schema = either(std::move(schema), only("enum", Array{param.spec.automatic, Value()}));
    std::string description(param.doc);
    if (!param.spec.unit.empty()) description += " Unit: " + std::string(param.spec.unit) + ".";
    return with(noted(std::move(schema), description), "default", default_of(param));
}

std::string hyphenated(std::string_view name) {
    std::string spelling(name);
    std::replace(spelling.begin(), spelling.end(), '_', '-');
    return spelling;
}

std::string params_name(const EffectSchema& effect) { return std::string(effect.name) + "_params"; }

Value params_schema(const EffectSchema& effect) {
    Object properties;
    Object with_hyphens;  // as patterns, so that editors offer each name once
    for (const Param& param : effect.params) {
        const std::string name(param.name);
        properties.emplace_back(name, param_schema(param));
        if (hyphenated(name) == name) continue;
        with_hyphens.emplace_back("^" + hyphenated(name) + "$",
                                  defined_as(params_name(effect) + "/properties/" + name));
    }
    return with(record(std::move(properties)), "patternProperties", std::move(with_hyphens));
}

Value presets_of(const EffectSchema& effect) {
    Array presets;
    for (const Preset& preset : effect.presets) {
        presets.emplace_back(preset.name);
        if (hyphenated(preset.name) != preset.name) presets.emplace_back(hyphenated(preset.name));
    }
    return only("enum", std::move(presets));
}

Value requiring(std::string_view key) { return only("required", Array{key}); }

// Where a second effect or a layer may take them too, an object's parameters are not all its own effect's.
Value effect_rule(const EffectSchema& effect) {
    const Value params = defined_as(params_name(effect));
    const Value named =
        with(only("properties", only("effect", only("const", effect.name))), "required", Array{"effect"});
    const Value with_effect = with(either(requiring("effect"), requiring("out_effect")), "type", "object");
    const Value passage_has_effect =
        with(only("properties", only("text", either(with_effect, with(of_type("array"), "contains", with_effect)))),
             "required", Array{"text"});
    const Value shares = only("anyOf", Array{requiring("out_effect"), requiring("layers"), passage_has_effect});
    const Object own{
        {"params", params}, {"portrait", params}, {"events", only("items", only("properties", only("set", params)))}};
    return Object{{"if", named},
                  {"then", Object{{"properties", only("preset", presets_of(effect))},
                                  {"if", shares},
                                  {"else", only("properties", own)}}}};
}

Value with_effect_rules(Value object) { return with(std::move(object), "$ref", "#/$defs/effect_rules"); }

Object joined(Object keys, const Object& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

Value limited(Value list, std::size_t most) { return with(std::move(list), "maxItems", static_cast<double>(most)); }
Value easing() { return noted(of_type("string"), "A CSS easing, such as ease-out or cubic-bezier(0.2, 0, 0, 1)."); }

Object time_keys() {
    return {{"at", noted(within(scene_format::time), "When it begins, in seconds.")},
            {"in", noted(within(scene_format::time), "Seconds that a passage takes to arrive.")},
            {"hold", noted(within(scene_format::time), "Seconds that a passage stays wholly legible.")},
            {"out", noted(within(scene_format::time), "Seconds that a passage takes to leave.")}};
}

Object choice_keys() {
    return {{"effect", noted(defined_as("effect"), "The effect to play.")},
            {"preset", noted(of_type("string"), "A named set of parameters.")},
            {"params", noted(of_type("object"), "The effect's parameters, which override the preset's.")}};
}

Object::value_type out_effect_key() {
    return {"out_effect", noted(either(defined_as("effect"), with_effect_rules(record(choice_keys()))),
                                "The effect that takes each passage away.")};
}

Value span_schema() {
    return either(text(), record({{"text", text()},
                                  {"font", noted(of_type("string"), "A family or a font file.")},
                                  {"weight", within(scene_format::weight, "integer")},
                                  {"italic", of_type("boolean")},
                                  {"size", noted(within(scene_format::span_size), "Times the passage's.")},
                                  {"ink", noted(of_type("string"), "A CSS colour.")}},
                                 {"text"}));
}

Value counter_schema() {
    const Value value = noted(either(of_type("number"), of_type("string")), "A number, or a time such as 5:00.");
    return record(
        {{"from", value},
         {"to", value},
         {"format", noted(of_type("string"), "Such as m:ss, h:mm:ss, 0, 0.0% or $#,##0.")},
         {"duration", noted(within(scene_format::time), "Seconds in which it runs; by default the whole hold.")},
         {"ease", easing()}},
        {"from", "to"});
}

// `more` are the keys besides those of words, and `contents` the ones among them that can stand in for text.
Value passage_schema(const Object& more, std::initializer_list<std::string_view> contents) {
    const Value words = with(text(), "minLength", 1);
    const Object keys{
        {"text", words},
        {"spans", noted(limited(list_of(span_schema()), limits::spans), "Runs of text with styles of their own.")},
        {"literal", noted(of_type("boolean"), "Leave names in braces as they are.")}};
    Array content{requiring("text"), requiring("spans")};
    for (const std::string_view key : contents) content.push_back(requiring(key));
    return either(words, with(record(joined(keys, more)), "anyOf", std::move(content)));
}

Value one_or_list(const Value& item, std::size_t most) { return either(item, limited(list_of(item), most)); }

Value full_passage_schema() {
    const Object own{{"image", noted(of_type("string"), "A logo, in place of text.")},
                     {"count", noted(counter_schema(), "A counter that runs through the hold, in place of text.")},
                     out_effect_key()};
    return passage_schema(joined(joined(time_keys(), choice_keys()), own), {"image", "count"});
}

Value curve_schema() {
    const Value any = Object();
    const Value keyframe =
        record({{"t", within(scene_format::time)}, {"value", any}, {"ease", easing()}}, {"t", "value"});
    return either(with(limited(list_of(keyframe), limits::keyframes), "minItems", 1),
                  record({{"follow", among(band_names)}, {"from", any}, {"to", any}}, {"follow", "from", "to"}));
}

Value point_schema() {
    const Value time = noted(within(scene_format::time), "Seconds, in order.");
    const Value place = noted(within(scene_format::fraction), "A fraction of the frame, from the top left.");
    return either(
        record(
            {{"t", time}, {"x", place}, {"y", place}, {"click", of_type("boolean")}, {"leave", only("const", false)}},
            {"t", "x", "y"}),
        record({{"t", time}, {"leave", only("const", true)}}, {"t", "leave"}));
}

Value event_schema() {
    const Object properties{
        {"t", noted(within(scene_format::time), "Seconds.")},
        {"key", noted(of_type("string"), "One of the effect's actions.")},
        {"cue", noted(within(scene_format::cue, "integer"), "Go to this passage, counted from 0.")},
        {"beat", noted(within(scene_format::fraction), "A beat of this strength.")},
        {"click", noted(tuple_of(within(scene_format::fraction), 2), "A click at [x, y].")},
        {"set", noted(of_type("object"), "New values for parameters.")},
        {"text", noted(defined_as("passages"), "New passages.")},
        {"aspect", noted(within(scene_format::aspect), "The canvas's new width over its height.")},
    };
    return with(with(record(properties, {"t"}), "minProperties", 2), "maxProperties", 2);
}

Object keys_of_a_layer() {
    const Value pointer = either(among(scene_format::pointer_words), list_of(point_schema()));
    const Object own{
        {"text", noted(one_or_list(full_passage_schema(), limits::timed_passages),
                       "The passages. With none, the effect plays its sample.")},
        {"image", noted(of_type("string"), "A PNG, JPEG, WebP or SVG logo, in place of the text.")},
        {"tagline", noted(either(defined_as("words"), only("const", "")), "A passage that is set beneath the logo.")},
        {"captions", noted(either(of_type("string"), of_type("boolean")),
                           "A subtitle file or a transcript, in place of the text. With true, the text is spoken.")},
        {"keywords", noted(one_or_list(of_type("string"), limits::keywords), "Words that the captions stress.")},
        {"keyword_effect", noted(out_effect_key().second, "The effect that plays each keyword.")},
        {"name", noted(of_type("string"), "By which LAYER.NAME sets this layer's parameters.")},
        {"loop", noted(of_type("boolean"), "Make the last frame lead into the first.")},
        {"seed", noted(within(scene_format::seed, "integer"), "The source of all randomness.")},
        {"font", noted(of_type("string"), "A family, with a style if wanted, or a font file.")},
        {"portrait", noted(of_type("object"), "Parameters for a frame that is higher than it is wide.")},
        {"animate", noted(with(of_type("object"), "additionalProperties", curve_schema()),
                          "Keyframes for numbers, colours and boxes, or the band of the music that they follow.")},
        out_effect_key(),
        {"blend", noted(among(scene_format::blend_words), "How its colours meet those below it.")},
        {"pointer", noted(pointer, "Who moves the pointer, or the track that it follows.")},
        {"events", noted(list_of(event_schema()), "What else happens, and when.")},
    };
    return joined(joined(choice_keys(), time_keys()), own);
}

Object keys_of_a_scene() {
    const Value size = either(tuple_of(within(scene_format::side, "integer"), 2), matching("[0-9]+[xX][0-9]+"));
    const Value fps = either(within(scene_format::fps), matching(R"([0-9]+([./][0-9]+)?)"));
    const Value fields = with(of_type("object"), "additionalProperties", either(of_type("string"), of_type("number")));
    return {
        {"$schema", noted(of_type("string"), "Where editors find this schema.")},
        {"version", noted(within({1.0, scene_version}, "integer"), "The version of the format.")},
        {"layers",
         noted(limited(list_of(defined_as("layer")), limits::layers), "They lie over the top level, in order.")},
        {"fields", noted(fields, "Names with default values, which replace those names in braces.")},
        {"set", noted(of_type("object"), "Parameters that win over every layer's own. LAYER.NAME reaches one.")},
        {"audio", noted(of_type("string"), "A sound file, whose onsets drive the effect.")},
        {"size", noted(size, "Width and height in pixels.")},
        {"fps", noted(fps, "Frames a second: a number, or a ratio like 30000/1001.")},
        {"duration", noted(with(within(scene_format::time), "exclusiveMinimum", 0), "Seconds of output.")},
        {"speed", noted(within(scene_format::speed), "The pace of the whole performance.")},
        {"mute", noted(of_type("boolean"), "Leave out the effect's sound.")},
        {"background", noted(of_type("string"), "A CSS colour, a picture or video file, transparent or backdrop.")},
    };
}

}  // namespace

Value scene_schema(std::span<const EffectSchema> effects) {
    Array names;
    Array rules;
    Value definitions = Object{{"words", passage_schema({}, {})},
                               {"passages", one_or_list(defined_as("words"), limits::passages)},
                               {"layer", with_effect_rules(record(keys_of_a_layer()))}};
    for (const EffectSchema& effect : effects) {
        names.emplace_back(effect.name);
        rules.push_back(effect_rule(effect));
        definitions[params_name(effect)] = params_schema(effect);
    }
    definitions["effect"] = only("enum", std::move(names));
    definitions["effect_rules"] = rules.empty() ? Value(Object()) : only("allOf", std::move(rules));
    Value schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "wordmatter scene"}};
    const Value outline = with_effect_rules(record(joined(keys_of_a_scene(), keys_of_a_layer())));
    for (const auto& [key, value] : *outline.as<Object>()) schema[key] = value;
    schema["anyOf"] = Array{requiring("effect"), requiring("layers")};
    schema["$defs"] = std::move(definitions);
    return schema;
}

}  // namespace wm
