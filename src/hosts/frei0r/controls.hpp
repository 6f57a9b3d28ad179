// What a plug-in lets an editor set. Every control is text, spelled as on the command line: frei0r's own numbers run
// only from 0 to 1, and have no way to say "leave it to the preset".
#pragma once

#include <string>
#include <vector>
#include <wordmatter/wordmatter.hpp>

namespace wm::frei0r {

// A control with this name makes the plug-in draw a still of the finished words, whatever the time. Kdenlive's dialogue
// sets it, because its preview shows time 0, where the frame is still empty. MLT never saves a property whose name
// begins with an underscore, so the clip that the dialogue writes plays as usual.
inline constexpr const char* preview_control = "_preview";

// When MLT saves a clip, it cuts its working folder off the front of every file name, and when it loads the clip it
// puts that folder back only in the few properties that it knows. This is one of them, so it tells the plug-in the
// folder.
inline constexpr const char* resource_control = "resource";

// One of a template's fields, which the user fills in.
struct TemplateField {
    std::string name;
    std::string default_value;

    bool is_colour() const { return default_value.starts_with('#'); }
    std::string control_name() const { return "fields." + name; }
};

struct Control {
    std::string name;
    std::string doc;
    std::string neutral{};                    // This value, like an empty one, leaves the preset and the scene alone.
    std::string key{};                        // The key of a scene file that it sets, if any.
    const wordmatter_param* param = nullptr;  // The parameter that it sets, if any.
    bool is_colour = false;
    bool is_field = false;  // It fills the template's field of its own name.
};

// The text of each control, in the order of Controls::all.
using Values = std::vector<std::string>;

class Controls {
  public:
    // For the plug-in of one effect.
    explicit Controls(const wordmatter_effect& effect);
    // For the one plug-in that plays any template. Fields of the same name share a control.
    explicit Controls(const std::vector<TemplateField>& fields);

    // Such as "wordmatter_thermal".
    const std::string& plugin_name() const { return plugin_name_; }
    const char* summary() const;
    // Null for the templates' plug-in.
    const wordmatter_effect* effect() const { return effect_; }
    const std::vector<Control>& all() const { return controls_; }
    const Control& named(const std::string& name) const { return controls_.at(index_of(name)); }
    // What the controls hold until the host sets them.
    Values initial_values() const;

    // The named control's text, or an empty string if the control is at its neutral value.
    std::string value(const Values& values, const std::string& name) const;
    wordmatter::Desc desc(const Values& values) const;

  private:
    std::size_t index_of(const std::string& name) const;
    std::string value(const Values& values, std::size_t index) const;

    const wordmatter_effect* effect_ = nullptr;
    std::string plugin_name_;
    std::vector<Control> controls_;
};

}  // namespace wm::frei0r
