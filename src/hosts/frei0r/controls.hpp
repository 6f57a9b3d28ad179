// What a plug-in lets an editor set. Every control is text, spelled as on the command line: frei0r's own numbers run
// only from 0 to 1, and have no way to say "leave it to the preset".
#pragma once

#include <string>
#include <vector>
#include <wordmatter/wordmatter.hpp>

namespace wm::frei0r {

struct Control {
    std::string name;
    std::string doc;
    std::string neutral{};                    // like no value at all, this leaves it to the preset and the scene
    std::string key{};                        // in a scene file, where it is one
    const wordmatter_param* param = nullptr;  // where it is one
    bool is_main = false;                     // fit for a short dialogue
};

// One for each control.
using Values = std::vector<std::string>;

class Controls {
  public:
    explicit Controls(const wordmatter_effect& effect);

    const wordmatter_effect& effect() const { return effect_; }
    const std::vector<Control>& all() const { return controls_; }

    // Empty where it is neutral.
    std::string value(const Values& values, const std::string& name) const;
    wordmatter::Desc desc(const Values& values) const;

  private:
    std::string value(const Values& values, std::size_t index) const;

    const wordmatter_effect& effect_;
    std::vector<Control> controls_;
};

// Such as "wordmatter_thermal".
std::string plugin_name(const wordmatter_effect& effect);

}  // namespace wm::frei0r
