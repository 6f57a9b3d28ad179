#include "hosts/frei0r/template_forms.hpp"

#include "platform/json.hpp"
#include "platform/templates.hpp"

namespace wm::frei0r {

// The templates are part of the build, and the tests read each one, so none is malformed.
std::vector<TemplateForm> template_forms() {
    std::vector<TemplateForm> forms;
    for (const Template& shipped : all_templates()) {
        const Value document = *parse_json(shipped.json, shipped.name);
        TemplateForm form{std::string(shipped.name), std::string(shipped.summary()), {}};
        for (const auto& [name, value] : *document.find("fields")->as<Value::Object>()) {
            form.fields.push_back({name, *value.as<std::string>()});
        }
        form.is_caption_style = document.find("captions") != nullptr;
        form.has_clock = shipped.json.find(R"("count":)") != std::string_view::npos;
        form.takes_logo = !form.is_caption_style && document.find("layers") == nullptr;
        forms.push_back(std::move(form));
    }
    return forms;
}

Controls template_controls() {
    std::vector<TemplateField> fields;
    for (const TemplateForm& form : template_forms())
        fields.insert(fields.end(), form.fields.begin(), form.fields.end());
    return Controls(fields);
}

}  // namespace wm::frei0r
