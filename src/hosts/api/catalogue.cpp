#include "hosts/api/catalogue.hpp"

#include <memory>
#include <string>
#include <vector>

#include "core/describe.hpp"
#include "hosts/api/boundary.hpp"
#include "platform/json.hpp"

namespace wm::api {
namespace {

int type_of(const Param& param) {
    switch (param.type) {
        case ParamType::flag:
            return WORDMATTER_PARAM_FLAG;
        case ParamType::integer:
            return WORDMATTER_PARAM_INTEGER;
        case ParamType::number:
            return WORDMATTER_PARAM_NUMBER;
        case ParamType::colour:
            return WORDMATTER_PARAM_COLOUR;
        case ParamType::box:
            return WORDMATTER_PARAM_BOX;
        case ParamType::text:
            return WORDMATTER_PARAM_TEXT;
        case ParamType::choice:
            return WORDMATTER_PARAM_CHOICE;
    }
    fail_check("a parameter has a known type");
}

// A parameter's default, written as --set takes it.
std::string default_text(const Param& param) {
    const Value value = param.type == ParamType::box ? param.spec.value.value() : default_of(param);
    const auto* text = value.as<std::string>();
    return text != nullptr ? *text : to_json(value);
}

class Catalogue {
  public:
    Catalogue() {
        for (const EffectInfo& effect : all_effects()) effects.push_back(described(effect));
    }

    std::vector<wordmatter_effect> effects;

  private:
    template <typename T>
    const T* kept(T thing) {
        const auto copy = std::make_shared<const T>(std::move(thing));
        kept_.push_back(copy);
        return copy.get();
    }

    const char* text(std::string_view words) { return kept(std::string(words))->c_str(); }

    const char* entry(std::string_view choice) { return text(choice); }

    const wordmatter_param* entry(const Param& param) {
        const Range range = range_of(param);
        wordmatter_param made{};
        made.name = text(param.name);
        made.doc = text(param.doc);
        made.default_value = text(default_text(param));
        made.unit = text(param.spec.unit);
        made.automatic = param.optional ? text(param.spec.automatic) : nullptr;
        list(param.spec.choices, made.choices, made.choice_count);
        made.min = range.min;
        made.max = range.max;
        made.type = type_of(param);
        return kept(made);
    }

    // An action with no help text is meant to be discovered, so it is not listed.
    const wordmatter_item* entry(const Action& action) {
        if (action.doc.empty()) return nullptr;
        return kept(wordmatter_item{text(action.name), text(action.doc), text(action.key)});
    }

    template <typename Item>
    const wordmatter_item* entry(const Item& item) {
        return kept(wordmatter_item{text(item.name), text(item.doc), nullptr});
    }

    template <typename Items, typename Entry>
    void list(const Items& items, const Entry* const*& first, std::size_t& count) {
        std::vector<const Entry*> entries;
        for (const auto& item : items) {
            if (const Entry* made = entry(item)) entries.push_back(made);
        }
        count = entries.size();
        first = kept(std::move(entries))->data();
    }

    wordmatter_effect described(const EffectInfo& effect) {
        wordmatter_effect made{};
        made.name = text(effect.name);
        made.summary = text(effect.summary);
        made.font = text(effect.font);
        list(effect.params, made.params, made.param_count);
        list(effect.presets, made.presets, made.preset_count);
        list(effect.actions, made.actions, made.action_count);
        list(effect.readings, made.readings, made.reading_count);
        list(effect.events, made.events, made.event_count);
        made.has_sound = effect.has_sound ? 1 : 0;
        return made;
    }

    std::vector<std::shared_ptr<const void>> kept_;
};

const std::vector<wordmatter_effect>& effects() {
    static const Catalogue catalogue;
    return catalogue.effects;
}

}  // namespace

const wordmatter_effect* catalogued(const EffectInfo& effect) { return &effects().at(&effect - all_effects().data()); }

}  // namespace wm::api

using namespace wm::api;

const wordmatter_effect* wordmatter_effect_at(size_t index) {
    const wordmatter_effect* effect = nullptr;
    guarded([&] { effect = index < effects().size() ? &effects()[index] : nullptr; });
    return effect;
}

wordmatter_status wordmatter_find_effect(const char* name, const wordmatter_effect** effect) {
    return guarded([&] {
        *not_null(effect, "effect") = nullptr;
        *effect = catalogued(*require(wm::find_effect(not_null(name, "name"))));
    });
}
