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

Value effect_rule(const EffectSchema& effect) {
    Array presets;
    for (const Preset& preset : effect.presets) {
        presets.emplace_back(preset.name);
        if (hyphenated(preset.name) != preset.name) presets.emplace_back(hyphenated(preset.name));
    }
    const Value params = defined_as(params_name(effect));
    const Value named = only("properties", only("effect", only("const", effect.name)));
    const Object properties{{"params", params},
                            {"preset", only("enum", std::move(presets))},
                            {"events", only("items", only("properties", only("set", params)))}};
    return Object{{"if", with(named, "required", Array{"effect"})}, {"then", only("properties", properties)}};
}

Object title_keys() {
    return {{"in", noted(within(scene_format::time), "Seconds that a passage takes to arrive.")},
            {"hold", noted(within(scene_format::time), "Seconds that a passage stays wholly legible.")},
            {"out", noted(within(scene_format::time), "Seconds that a passage takes to leave.")}};
}

Object passage_time_keys() {
    Object keys = title_keys();
    keys.emplace_back("at", noted(within(scene_format::time), "When the passage begins to arrive, in seconds."));
    return keys;
}

Value passages_schema(std::size_t most, Object keys = {}) {
    const Value words = with(text(), "minLength", 1);
    keys.emplace(keys.begin(), "text", words);
    const Value passage = either(words, record(std::move(keys), {"text"}));
    return either(passage, with(list_of(passage), "maxItems", static_cast<double>(most)));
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

Object scene_keys(Array effects) {
    const Value size = either(tuple_of(within(scene_format::side, "integer"), 2), matching("[0-9]+[xX][0-9]+"));
    const Value fps = either(within(scene_format::fps), matching(R"([0-9]+([./][0-9]+)?)"));
    const Value pointer = either(among(scene_format::pointer_words), list_of(point_schema()));
    Object keys{
        {"$schema", noted(of_type("string"), "Where editors find this schema.")},
        {"version", noted(within({1.0, scene_version}, "integer"), "The version of the format.")},
        {"effect", noted(only("enum", std::move(effects)), "The effect to play.")},
        {"text", noted(passages_schema(limits::timed_passages, passage_time_keys()),
                       "The passages. With none, the effect plays its sample.")},
        {"image", noted(of_type("string"), "A PNG, JPEG, WebP or SVG file, whose shape stands in place of the text.")},
        {"audio", noted(of_type("string"), "A sound file, whose onsets drive the effect.")},
        {"loop", noted(of_type("boolean"), "Make the last frame lead into the first.")},
        {"size", noted(size, "Width and height in pixels.")},
        {"fps", noted(fps, "Frames a second: a number, or a ratio like 30000/1001.")},
        {"duration", noted(with(within(scene_format::time), "exclusiveMinimum", 0), "Seconds of output.")},
        {"speed", noted(within(scene_format::speed), "The pace of the whole performance.")},
        {"seed", noted(within(scene_format::seed, "integer"), "The source of all randomness.")},
        {"mute", noted(of_type("boolean"), "Leave out the effect's sound.")},
        {"font", noted(of_type("string"), "A family, with a style if wanted, or a font file.")},
        {"preset", noted(of_type("string"), "A named set of parameters.")},
        {"params", noted(of_type("object"), "The effect's parameters, which override the preset's.")},
        {"background", noted(of_type("string"), "A CSS colour, a picture file, transparent or backdrop.")},
        {"pointer", noted(pointer, "Who moves the pointer, or the track that it follows.")},
        {"events", noted(list_of(event_schema()), "What else happens, and when.")},
    };
    for (auto& key : title_keys()) keys.push_back(std::move(key));
    return keys;
}

}  // namespace

Value scene_schema(std::span<const EffectSchema> effects) {
    Array names;
    Array rules;
    Value definitions = only("passages", passages_schema(limits::passages));
    for (const EffectSchema& effect : effects) {
        names.emplace_back(effect.name);
        rules.push_back(effect_rule(effect));
        definitions[params_name(effect)] = params_schema(effect);
    }
    Value schema = Object{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "wordmatter scene"}};
    const Value outline = record(scene_keys(std::move(names)), {"effect"});
    for (const auto& [key, value] : *outline.as<Object>()) schema[key] = value;
    if (!rules.empty()) schema["allOf"] = std::move(rules);
    schema["$defs"] = std::move(definitions);
    return schema;
}

}  // namespace wm
