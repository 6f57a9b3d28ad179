#include "hosts/cli/reference.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/describe.hpp"
#include "core/fields.hpp"
#include "core/schema.hpp"
#include "core/wording.hpp"
#include "platform/json.hpp"
#include "platform/templates.hpp"

namespace wm {
namespace {

template <typename T>
std::vector<HelpEntry> entries_of(std::span<const T> items, std::string_view T::*name, std::string_view T::*doc) {
    std::vector<HelpEntry> entries;
    for (const T& item : items) {
        if (!(item.*doc).empty()) entries.push_back({item.*name, item.*doc});
    }
    return entries;
}

std::string in_columns(const std::vector<HelpEntry>& entries, std::string_view indent) {
    std::size_t width = 0;
    for (const HelpEntry& entry : entries) width = std::max(width, entry.name.size());
    std::string text;
    for (const HelpEntry& entry : entries) text += fmt::format("{}{:{}}  {}\n", indent, entry.name, width, entry.doc);
    return text;
}

std::string table_row(std::initializer_list<std::string_view> cells) {
    std::string row = "|";
    for (const std::string_view cell : cells) {
        row += ' ';
        for (const char letter : cell) row += letter == '|' ? "\\|" : std::string(1, letter);
        row += " |";
    }
    return row + '\n';
}

std::string as_code(std::string_view text) { return fmt::format("`{}`", text); }

std::string as_json(const Value& value) { return to_json(value, 2) + '\n'; }

}  // namespace

std::vector<HelpSection> sections_of(const EffectInfo& effect) {
    std::vector<HelpSection> sections{
        {"Preset", entries_of<Preset>(effect.presets, &Preset::name, &Preset::doc)},
        {"Key", entries_of<Action>(effect.actions, &Action::key, &Action::doc)},
        {"Reading", entries_of<Described>(effect.readings, &Described::name, &Described::doc)},
    };
    std::erase_if(sections, [](const HelpSection& section) { return section.entries.empty(); });
    return sections;
}

std::string spelled(const Value& value) {
    if (const auto* text = value.as<std::string>()) {
        return text->empty() || text->find_first_of(" \n") != std::string::npos ? to_json(value) : *text;
    }
    const auto* items = value.as<Value::Array>();
    if (items == nullptr) return to_json(value);
    std::string list;
    for (const Value& item : *items) list += (list.empty() ? "" : ",") + spelled(item);
    return list;
}

std::string accepted_values(const Param& param) {
    const Range range = range_of(param);
    const std::string_view unit = param.spec.unit;
    const std::string numbers =
        fmt::format("{} to {}{}{}", format_number(range.min), format_number(range.max), unit.empty() ? "" : " ", unit);
    std::vector<std::string_view> values;
    switch (param.type) {
        case ParamType::flag:
            values = {"true", "false"};
            break;
        case ParamType::integer:
        case ParamType::number:
            values = {numbers};
            break;
        case ParamType::colour:
            values = {"a colour"};
            break;
        case ParamType::box:
            values = {"x,y,w,h"};
            break;
        case ParamType::text:
            values = {"text"};
            break;
        case ParamType::choice:
            values.assign(param.spec.choices.begin(), param.spec.choices.end());
            break;
    }
    if (param.optional) values.push_back(param.spec.automatic);
    return one_of(values);
}

std::string effects_as_text(std::string_view indent) {
    return in_columns(entries_of(all_effects(), &EffectInfo::name, &EffectInfo::summary), indent);
}

std::string effects_as_json() {
    Value::Array effects;
    for (const EffectInfo& effect : all_effects()) {
        effects.emplace_back(Value::Object{{"name", effect.name}, {"summary", effect.summary}});
    }
    return as_json(effects);
}

std::string templates_as_text() {
    std::string text;
    for (const Template& one : all_templates()) {
        std::string fields;
        for (const std::string& name : field_names(*parse_json(one.json, one.name)))
            fields += (fields.empty() ? "" : ", ") + name;
        text += fmt::format("{:12} {}\n{:12} Fields: {}\n", one.name, one.summary(), "", fields);
    }
    return text;
}

std::string templates_as_json() {
    Value::Array templates;
    for (const Template& one : all_templates()) {
        Value scene = *parse_json(one.json, one.name);
        const Value fields = scene["fields"];
        templates.emplace_back(
            Value::Object{{"name", one.name}, {"summary", one.summary()}, {"fields", fields}, {"scene", scene}});
    }
    return as_json(templates);
}

std::string effect_as_text(const EffectInfo& effect) {
    std::string text = fmt::format("{}: {}\n\nParameters, with their defaults:\n", effect.name, effect.summary);
    for (const Param& param : effect.params) {
        text += fmt::format("  {}={}  ({})\n      {}\n", param.name, spelled(default_of(param)), accepted_values(param),
                            param.doc);
    }
    for (const HelpSection& section : sections_of(effect)) {
        text += fmt::format("\n{}s:\n{}", section.title, in_columns(section.entries, "  "));
    }
    return text;
}

std::string effect_as_json(const EffectInfo& effect) {
    Value::Array presets;
    Value::Array readings;
    Value::Array actions;
    Value::Object preset_docs;
    Value::Object preset_params;
    Value::Object reading_docs;
    for (const Preset& preset : effect.presets) {
        presets.emplace_back(preset.name);
        preset_docs.emplace_back(preset.name, preset.doc);
        preset_params.emplace_back(preset.name, preset.params());
    }
    for (const Described& reading : effect.readings) {
        readings.emplace_back(reading.name);
        reading_docs.emplace_back(reading.name, reading.doc);
    }
    Value::Object signal_docs;
    for (const Described& signal : effect.events) signal_docs.emplace_back(signal.name, signal.doc);
    for (const Action& action : effect.actions) {
        if (action.doc.empty()) continue;
        actions.emplace_back(Value::Object{{"name", action.name}, {"key", action.key}, {"doc", action.doc}});
    }
    return as_json(Value::Object{{"name", effect.name},
                                 {"summary", effect.summary},
                                 {"font", effect.font},
                                 {"font_weight", effect.font_weight},
                                 {"sample", Value::Array(effect.sample.passages.begin(), effect.sample.passages.end())},
                                 {"params", describe_params(effect.params)},
                                 {"presets", presets},
                                 {"preset_docs", preset_docs},
                                 {"preset_params", preset_params},
                                 {"readings", readings},
                                 {"reading_docs", reading_docs},
                                 {"signal_docs", signal_docs},
                                 {"actions", actions}});
}

std::string effect_as_markdown(const EffectInfo& effect) {
    std::string text = table_row({"Parameter", "Default", "Values", "Meaning"}) + "|---|---|---|---|\n";
    for (const Param& param : effect.params) {
        text +=
            table_row({as_code(param.name), as_code(spelled(default_of(param))), accepted_values(param), param.doc});
    }
    for (const HelpSection& section : sections_of(effect)) {
        text += '\n' + table_row({section.title, "Meaning"}) + "|---|---|\n";
        for (const HelpEntry& entry : section.entries) text += table_row({as_code(entry.name), entry.doc});
    }
    return text;
}

std::string schema_as_json() {
    std::vector<EffectSchema> effects;
    for (const EffectInfo& effect : all_effects()) effects.push_back({effect.name, effect.params, effect.presets});
    return as_json(scene_schema(effects));
}

}  // namespace wm
