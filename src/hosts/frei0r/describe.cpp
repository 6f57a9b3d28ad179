// Writes what Kdenlive and MLT need to show each plug-in: describe_plugins FOLDER
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <span>

#include "hosts/frei0r/template_forms.hpp"

namespace wm::frei0r {
namespace {

// In seconds. Kdenlive makes a new clip 5 s long.
constexpr double usual_duration = 5;
constexpr double longest_duration = 600;
constexpr double usual_exit = 1.4;
constexpr double longest_exit = 10;

// "half_life" becomes "Half life", and "lower-third" becomes "Lower third".
std::string title_of(std::string name) {
    std::ranges::replace(name, '_', ' ');
    std::ranges::replace(name, '-', ' ');
    name[0] = static_cast<char>(std::toupper(name[0]));
    return name;
}

std::string title_of(const Controls& controls) {
    return "wordmatter " + title_of(controls.effect() != nullptr ? controls.effect()->name : "template");
}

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
std::vector<std::string> choices_of(const Control& control, const wordmatter_effect* effect) {
    std::vector<std::string> choices;
    if (control.name == "preset" && effect != nullptr) {
        choices.push_back(control.neutral);
        for (const wordmatter_item* preset : std::span(effect->presets, effect->preset_count)) {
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
Widget text_box(std::string_view value, const std::vector<std::string>& words, const std::vector<std::string>& labels) {
    return {fmt::format(R"(type="keywords" default="{}" paramlist="{}")", escaped(value), joined(words, ';')),
            joined(labels, ',')};
}

Widget list(std::string_view value, const std::vector<std::string>& choices) {
    return {fmt::format(R"(type="list" default="{}" paramlist="{}")", value, joined(choices, ';')),
            joined(choices, ',')};
}

Widget colour_button(const std::string& colour) {
    return {fmt::format(R"(type="color" default="0x{}ff")", colour.substr(1, 6))};
}

Widget file_chooser() { return {R"(type="url" default="")"}; }

// The dialogue sets the value and does not show it. Kdenlive would read a `default` of this type as a number.
Widget hidden(std::string_view value) { return {fmt::format(R"(type="fixed" value="{}")", value)}; }

Widget seconds_slider(double value, double max) {
    return {fmt::format(R"(type="constant" default="{}" min="0" max="{}" decimals="2" suffix=" s")", value, max)};
}

// Ticked, it gives the value, and otherwise it leaves the control empty.
Widget tick_box(std::string_view value) { return {fmt::format(R"(type="switch" default="" min="" max="{}")", value)}; }

// One entry of Kdenlive's Generators menu, and the dialogue that it opens. Qt opens a dialogue at no more than two
// thirds of the screen's height, and squashes the text boxes to fit, so each dialogue must have few controls.
class KdenliveDialogue {
  public:
    KdenliveDialogue(const Controls& controls, std::string_view title, std::string_view summary)
        : controls_(controls),
          xml_(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<generator tag="frei0r.{0}" id="frei0r.{0}">
    <name>{1}</name>
    <description>{2}</description>
    <author>wordmatter</author>
)",
                           controls.plugin_name(), title, escaped(summary))) {
        add(preview_control, hidden("on"));
    }

    void add(const std::string& control, const Widget& widget, const std::string& label = "") {
        // Kdenlive's own box for the clip's length is labelled Duration.
        const std::string usual_label = control == "duration" ? "Animation length" : title_of(control);
        xml_ += fmt::format("    <parameter name=\"{}\" {}>\n        <name>{}</name>\n        <comment>{}</comment>\n",
                            control, widget.attributes, label.empty() ? usual_label : label,
                            escaped(controls_.named(control).doc));
        if (!widget.labels.empty()) xml_ += "        <paramlistdisplay>" + widget.labels + "</paramlistdisplay>\n";
        xml_ += "    </parameter>\n";
    }

    std::string xml() const { return xml_ + "</generator>\n"; }

  private:
    const Controls& controls_;
    std::string xml_;
};

std::string effect_dialogue(const Controls& controls) {
    KdenliveDialogue dialogue(controls, title_of(controls), controls.summary());
    const wordmatter_effect& effect = *controls.effect();
    std::vector<std::string> params;
    for (const wordmatter_param* param : std::span(effect.params, effect.param_count)) params.emplace_back(param->name);

    dialogue.add("duration", seconds_slider(usual_duration, longest_duration));
    // An exit makes the words a title. Without one they would still be there on the clip's last frame.
    dialogue.add("out_time", seconds_slider(usual_exit, longest_exit), "Exit length");
    dialogue.add("text", text_box("", {R"(\n)", R"(\n\n)"}, {"New line", "Next passage"}));
    const Control& preset = controls.named("preset");
    dialogue.add("preset", list(preset.neutral, choices_of(preset, &effect)));
    for (const char* colour : {"ink", "accent"}) dialogue.add(colour, colour_button(controls.named(colour).neutral));
    dialogue.add("font", text_box("", {effect.font}, {effect.font}));
    dialogue.add("params", text_box("", params, params));
    return dialogue.xml();
}

std::string template_dialogue(const Controls& controls, const TemplateForm& form) {
    KdenliveDialogue dialogue(controls, "wordmatter template: " + title_of(form.name), form.summary);
    dialogue.add("scene", hidden(form.name));
    if (!form.has_clock) dialogue.add("duration", seconds_slider(usual_duration, longest_duration));
    for (const TemplateField& field : form.fields) {
        const std::string& value = field.default_value;
        dialogue.add(field.control_name(),
                     field.is_colour() ? colour_button(value) : text_box(value, {R"(\n)"}, {"New line"}),
                     title_of(field.name));
    }
    if (form.takes_logo) dialogue.add("image", file_chooser(), "Logo");
    dialogue.add("font", text_box("", {}, {}));
    dialogue.add("background", tick_box("transparent"), "No background");
    return dialogue.xml();
}

// The caption styles share one entry. Each has a colour of its own, so that box is text, which can be left empty.
std::string captions_dialogue(const Controls& controls, const std::vector<std::string>& styles) {
    KdenliveDialogue dialogue(controls, "wordmatter template: Captions", "Animated captions from a subtitle file.");
    dialogue.add("captions", file_chooser(), "Subtitles");
    dialogue.add("scene", list("clean", styles), "Style");
    dialogue.add("fields.colour", text_box("", {}, {}), "Colour");
    dialogue.add("font", text_box("", {}, {}));
    dialogue.add("params", text_box("", {}, {}));
    return dialogue.xml();
}

// Help goes in folded blocks, where YAML has no special characters.
std::string mlt_metadata(const Controls& controls) {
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
                                   controls.plugin_name(), title_of(controls), WORDMATTER_MAJOR_VERSION,
                                   WORDMATTER_MINOR_VERSION, controls.summary());
    for (const Control& control : controls.all()) {
        if (control.name == preview_control || control.name == resource_control) continue;
        yaml += fmt::format("  - identifier: {}\n    title: {}\n    type: string\n    mutable: yes\n", control.name,
                            title_of(control.name));
        yaml += "    description: >\n      " + control.doc + '\n';
        if (control.param != nullptr && *control.param->unit != '\0') {
            yaml += fmt::format("    unit: \"{}\"\n", control.param->unit);
        }
        if (!control.neutral.empty() && control.neutral.find_first_of("\"\\") == std::string::npos) {
            yaml += "    default: \"" + control.neutral + "\"\n";
        }
        const std::vector<std::string> choices = choices_of(control, controls.effect());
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

// Kdenlive sorts its menu by file name. The templates' files have a hyphen where the effects' have an underscore, which
// keeps each group together.
void describe_all(const std::filesystem::path& folder) {
    const std::filesystem::path menu = folder / "kdenlive/generators";
    const auto tell_mlt = [&](const Controls& controls) {
        write(folder / "mlt-7/frei0r" / ("producer_frei0r." + controls.plugin_name() + ".yml"), mlt_metadata(controls));
    };
    for (const wordmatter_effect* effect : wordmatter::effects()) {
        const Controls controls(*effect);
        tell_mlt(controls);
        write(menu / (controls.plugin_name() + ".xml"), effect_dialogue(controls));
    }

    const Controls controls = template_controls();
    tell_mlt(controls);
    std::vector<std::string> caption_styles;
    for (const TemplateForm& form : template_forms()) {
        if (form.is_caption_style) {
            caption_styles.push_back(form.name);
        } else {
            write(menu / ("wordmatter-" + form.name + ".xml"), template_dialogue(controls, form));
        }
    }
    write(menu / "wordmatter-captions.xml", captions_dialogue(controls, caption_styles));
}

}  // namespace
}  // namespace wm::frei0r

int main(int count, char** arguments) {
    if (count != 2) return 2;
    wm::frei0r::describe_all(arguments[1]);
}
