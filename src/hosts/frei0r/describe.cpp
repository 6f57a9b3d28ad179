// Writes what Kdenlive and MLT need to show each plug-in: describe_plugins FOLDER
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <span>

#include "hosts/frei0r/controls.hpp"

namespace wm::frei0r {
namespace {

constexpr int longest_duration = 600;  // seconds, on Kdenlive's slider
constexpr int usual_duration = 5;      // Kdenlive's own, for a new clip

// "half_life" is "Half life".
std::string title_of(std::string name) {
    std::ranges::replace(name, '_', ' ');
    name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
}

std::string title_of(const wordmatter_effect& effect) { return "wordmatter " + title_of(effect.name); }

std::string escaped(std::string_view text) {
    std::string xml;
    for (const char letter : text) {
        const bool is_markup = std::string_view("<>&\"").find(letter) != std::string_view::npos;
        xml += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return xml;
}

std::string joined(const std::vector<std::string>& words, char separator) {
    std::string text;
    for (const std::string& word : words) text += (text.empty() ? "" : std::string(1, separator)) + escaped(word);
    return text;
}

// Empty where any text will do.
std::vector<std::string> choices_of(const Control& control, const wordmatter_effect& effect) {
    std::vector<std::string> choices;
    if (control.name == "preset") {
        choices.push_back(control.neutral);
        for (const wordmatter_item* preset : std::span(effect.presets, effect.preset_count)) {
            choices.emplace_back(preset->name);
        }
    } else if (const wordmatter_param* param = control.param; param != nullptr && param->choice_count > 0) {
        if (param->automatic != nullptr) choices.emplace_back(param->automatic);
        choices.insert(choices.end(), param->choices, param->choices + param->choice_count);
    }
    return choices;
}

struct Widget {
    std::string attributes;
    std::string labels{};  // of a list's entries
};

// Kdenlive's only box for free text is one with a list of words to insert.
Widget text_box(const Control& control, const std::vector<std::string>& words, const std::vector<std::string>& labels) {
    return {fmt::format(R"(type="keywords" default="{}" paramlist="{}")", escaped(control.neutral), joined(words, ';')),
            joined(labels, ',')};
}

Widget slider(std::string_view value, double min, double max, int decimals, std::string_view unit) {
    return {fmt::format(R"(type="constant" default="{}" min="{}" max="{}" decimals="{}" suffix="{}{}")", value, min,
                        max, decimals, unit.empty() ? "" : " ", escaped(unit))};
}

Widget widget_of(const Control& control, const wordmatter_effect& effect) {
    if (const auto choices = choices_of(control, effect); !choices.empty()) {
        return {fmt::format(R"(type="list" default="{}" paramlist="{}")", control.neutral, joined(choices, ';')),
                joined(choices, ',')};
    }
    if (control.name == "text") return text_box(control, {R"(\n)", R"(\n\n)"}, {"New line", "Next passage"});
    if (control.name == "font") return text_box(control, {effect.font}, {effect.font});
    if (control.name == "duration") return slider(std::to_string(usual_duration), 0, longest_duration, 2, "s");
    if (control.name == "params") {
        std::vector<std::string> names;
        for (const wordmatter_param* param : std::span(effect.params, effect.param_count)) {
            names.emplace_back(param->name);
        }
        return text_box(control, names, names);
    }

    const wordmatter_param& param = *control.param;
    if (param.automatic != nullptr) return text_box(control, {param.automatic}, {param.automatic});
    const std::size_t point = control.neutral.find('.');
    const int decimals = point == std::string::npos ? 0 : static_cast<int>(control.neutral.size() - point - 1);
    switch (param.type) {
        case WORDMATTER_PARAM_FLAG:
            return {fmt::format(R"(type="bool" default="{:d}")", control.neutral == "true")};
        case WORDMATTER_PARAM_INTEGER:
            return slider(control.neutral, param.min, param.max, 0, param.unit);
        case WORDMATTER_PARAM_NUMBER:
            return slider(control.neutral, param.min, param.max, std::max(decimals, 2), param.unit);
        case WORDMATTER_PARAM_COLOUR:
            return {fmt::format(R"(type="color" default="0x{}ff")", control.neutral.substr(1, 6))};
        default:
            return text_box(control, {}, {});
    }
}

std::string kdenlive_generator(const Controls& controls) {
    const wordmatter_effect& effect = controls.effect();
    std::string xml = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<generator tag="frei0r.{0}" id="frei0r.{0}">
    <name>{1}</name>
    <description>{2}</description>
    <author>wordmatter</author>
)",
                                  plugin_name(effect), title_of(effect), escaped(effect.summary));
    for (const Control& control : controls.all()) {
        if (!control.is_main) continue;
        const Widget widget = widget_of(control, effect);
        xml += fmt::format("    <parameter name=\"{}\" {}>\n        <name>{}</name>\n        <comment>{}</comment>\n",
                           control.name, widget.attributes, title_of(control.name), escaped(control.doc));
        if (!widget.labels.empty()) xml += "        <paramlistdisplay>" + widget.labels + "</paramlistdisplay>\n";
        xml += "    </parameter>\n";
    }
    return xml + "</generator>\n";
}

// Help goes in folded blocks, where YAML has no special characters.
std::string mlt_metadata(const Controls& controls) {
    const wordmatter_effect& effect = controls.effect();
    std::string yaml = fmt::format(R"(schema_version: 7.0
type: producer
identifier: frei0r.{}
title: {}
version: {}.{}
creator: wordmatter
license: MIT
language: en
tags:
  - Video
description: >
  {}
parameters:
)",
                                   plugin_name(effect), title_of(effect), WORDMATTER_MAJOR_VERSION,
                                   WORDMATTER_MINOR_VERSION, effect.summary);
    for (const Control& control : controls.all()) {
        yaml += fmt::format("  - identifier: {}\n    title: {}\n    type: string\n    mutable: yes\n", control.name,
                            title_of(control.name));
        yaml += "    description: >\n      " + control.doc + '\n';
        if (control.param != nullptr && *control.param->unit != '\0') {
            yaml += fmt::format("    unit: \"{}\"\n", control.param->unit);
        }
        if (!control.neutral.empty() && control.neutral.find_first_of("\"\\") == std::string::npos) {
            yaml += "    default: \"" + control.neutral + "\"\n";
        }
        const std::vector<std::string> choices = choices_of(control, effect);
        if (!choices.empty()) yaml += "    values:\n";
        for (const std::string& choice : choices) yaml += "      - " + choice + '\n';
    }
    return yaml;
}

void write(const std::filesystem::path& path, const std::string& text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path);
    file << text;
    file.close();
}

}  // namespace
}  // namespace wm::frei0r

int main(int count, char** arguments) {
    using namespace wm::frei0r;
    if (count != 2) return 2;
    const std::filesystem::path folder = arguments[1];
    for (const wordmatter_effect* effect : wordmatter::effects()) {
        const Controls controls(*effect);
        const std::string name = plugin_name(*effect);
        write(folder / "kdenlive/generators" / (name + ".xml"), kdenlive_generator(controls));
        write(folder / "mlt-7/frei0r" / ("producer_frei0r." + name + ".yml"), mlt_metadata(controls));
    }
}
