// The registry, written out for people, for scripts and for the docs. Each text ends with a line break.
#pragma once

#include <string>

#include "effects/registry.hpp"

namespace wm {

// Something named, with its line of help.
struct HelpEntry {
    std::string_view name;
    std::string_view doc;
};

struct HelpSection {
    std::string_view title;  // in the singular, such as "Preset"
    std::vector<HelpEntry> entries;
};

// The effect's presets, keys and readings. A section with no entries is left out.
std::vector<HelpSection> sections_of(const EffectInfo& effect);
// The value as it would be typed after --set.
std::string spelled(const Value& value);
std::string accepted_values(const Param& param);

// Each line begins with `indent`.
std::string effects_as_text(std::string_view indent = {});
std::string effects_as_json();
std::string templates_as_text();
// The JSON includes each template's whole scene.
std::string templates_as_json();

std::string effect_as_text(const EffectInfo& effect);
std::string effect_as_json(const EffectInfo& effect);
// Tables with no headings, so that they fit at any level of a page.
std::string effect_as_markdown(const EffectInfo& effect);

std::string schema_as_json();

}  // namespace wm
