// What an editor must ask the user for, to fill in each of the product's templates.
#pragma once

#include <string>
#include <vector>

#include "hosts/frei0r/controls.hpp"

namespace wm::frei0r {

struct TemplateForm {
    std::string name;
    std::string summary;
    std::vector<TemplateField> fields;
    bool is_caption_style = false;  // It takes its words and its length from a subtitle file.
    bool has_clock = false;         // A duration would make the clock run fast or slow.
    bool takes_logo = false;        // It has no layers, so an image can take the place of its words.
};

std::vector<TemplateForm> template_forms();

// The controls of the plug-in wordmatter_template.
Controls template_controls();

}  // namespace wm::frei0r
