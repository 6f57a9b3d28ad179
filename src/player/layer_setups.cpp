// Resolves the parameters of a layer's effects: its own, a passage's, and the one that takes a passage away.
#include <algorithm>

#include "core/reading.hpp"
#include "player/layer.hpp"

namespace wm {
namespace {

constexpr std::array fineness_by_detail{0.5F, 1.0F, 1.5F};

// A layer's parameters go to its own effect. Another of its effects takes those that every effect has, and those of its
// own that the layer's effect lacks.
bool reaches(std::string_view name, const EffectInfo& effect, const EffectInfo& own) {
    return has_param(effect.params, name) &&
           (&effect == &own || !has_param(own.params, name) || find_common_param(name) != nullptr);
}

}  // namespace

const EffectChoice& Layer::choice_of(const Passage& passage, Duty duty) const {
    if (duty == Duty::entrance) return passage.look;
    if (duty == Duty::keyword) return captions_->given.keyword_effect;
    return passage.out_effect.any() ? passage.out_effect : out_effect_;
}

const EffectInfo& Layer::effect_of(std::optional<int> title, Duty duty) const {
    if (!title) return info;
    const std::string& name = choice_of(passages_[*title], duty).effect;
    if (name.empty()) return duty != Duty::entrance ? effect_of(title, Duty::entrance) : info;
    return **find_effect(name);
}

bool Layer::brings_scenery(std::optional<int> title) const {
    return title && !role.is_among_others && passages_[*title].look.any();
}

Result<EffectSetup> Layer::set_up(const EffectChoice& choice, const std::string& place,
                                  const EffectSetup* entrance) const {
    const EffectInfo* effect = entrance != nullptr ? entrance->info : &info;
    if (const Status found = choice.effect.empty() ? Status() : store(find_effect(choice.effect), effect); !found)
        return error_at(member_of(place, "effect"), found.error().message);
    auto setup = EffectSetup::of(*effect);
    if (!setup) return setup;

    const auto within = [&](std::string_view key) { return role.place.empty() ? "" : member_of(role.place, key); };
    const bool is_sample = !captions_ && std::ranges::equal(own_passages(), info.sample.passages, {}, &Passage::text);
    Status done = effect == &info && is_sample ? setup->take({}, info.sample.params, false) : Status();
    if (done && captions_) done = setup->take({}, usual_caption_params(settings_->aspect), false);
    if (done && effect == &info && choice.preset.empty()) done = setup->take_preset(within("preset"), preset_);
    if (done) done = setup->take_preset(member_of(place, "preset"), choice.preset);
    for (const auto& [name, value] : settings_->params) {
        if (done && reaches(name, *effect, info)) done = setup->take(within("params"), name, value, true);
    }
    // Portrait parameters are checked in a wide frame too, since the window may be made tall later.
    std::optional<EffectSetup> unused =
        settings_->aspect < 1.0F || settings_->portrait.empty() ? std::nullopt : std::optional(*setup);
    for (const auto& [name, value] : settings_->portrait) {
        if (done && reaches(name, *effect, info))
            done = (unused ? *unused : *setup).take(member_of(role.place, "portrait"), name, value, true);
    }
    for (const Curve& curve : curves_) {
        if (done && reaches(curve.param, *effect, info)) done = setup->take(member_of(role.place, "animate"), curve);
    }
    if (done && entrance != nullptr) setup->take_over_from(*entrance);
    if (done) done = setup->take(member_of(place, "params"), choice.params, true);
    if (!done) return done.error();
    return setup;
}

Result<EffectSetup> Layer::set_up_own() const {
    if (const Status sound = check_setups(); !sound) return sound.error();
    return set_up({}, role.place, nullptr);
}

Status Layer::check_setups() const {
    std::vector<const EffectInfo*> effects{&info};
    const Passage* checked = nullptr;
    for (std::size_t index = 0; index < own_passages().size(); ++index) {
        const Passage& passage = own_passages()[index];
        const EffectChoice& exit = choice_of(passage, Duty::exit);
        const bool is_repeat =
            checked != nullptr && passage.look == checked->look && exit == choice_of(*checked, Duty::exit);
        if (is_repeat || (!passage.look.any() && !exit.any())) continue;
        checked = &passage;
        const std::string place = item_of(member_of(role.place, "text"), index);
        const auto entrance = set_up(passage.look, place, nullptr);
        if (!entrance) return entrance.error();
        const auto last =
            set_up(exit, member_of(passage.out_effect.any() ? place : role.place, "out_effect"), &*entrance);
        if (!last) return last.error();
        for (const EffectInfo* effect : {entrance->info, last->info}) {
            if (std::ranges::count(effects, effect) == 0) effects.push_back(effect);
        }
    }

    if (captions_ && captions_->given.keyword_effect.any()) {
        const auto stress = set_up(captions_->given.keyword_effect, member_of(role.place, "keyword_effect"), nullptr);
        if (!stress) return stress.error();
        effects.push_back(stress->info);
    }

    Status known;
    const auto check_name = [&](std::string_view key, std::string_view name) {
        const auto has_it = [&](const EffectInfo* effect) { return has_param(effect->params, name); };
        if (!known || std::ranges::any_of(effects, has_it)) return;
        const bool is_plain = role.place.empty() && key == "params";
        known = find_param(is_plain ? std::string(info.name) : member_of(role.place, key), info.params, name).error();
    };
    for (const auto& [name, value] : settings_->params) check_name("params", name);
    for (const auto& [name, value] : settings_->portrait) check_name("portrait", name);
    for (const Curve& curve : curves_) {
        check_name("animate", curve.param);
        if (known && curve.follows && !levels_)
            known = error_at(member_of(member_of(role.place, "animate"), curve.param),
                             R"(there is no sound to follow; add "audio")");
    }
    return known;
}

SetupPtr Layer::setup_for(const ClipPlan& plan) const {
    if (!plan.title) return setup_;
    const Passage& passage = passages_[*plan.title];
    // check_setups has already tried both setups, so neither can fail here.
    SetupPtr entrance =
        passage.look.any() ? std::make_shared<const EffectSetup>(*set_up(passage.look, {}, nullptr)) : setup_;
    if (plan.duty == Duty::entrance) return entrance;
    return std::make_shared<const EffectSetup>(*set_up(choice_of(passage, plan.duty), {}, entrance.get()));
}

ParamValue Layer::value_of(const EffectSetup& setup, const ParamCurve& curve, CurveTime time) const {
    const double seconds = setup.info->params[curve.entry].change() == OnChange::redraw ? time.frame : time.tick;
    if (!curve.follows) return curve.at(seconds);
    return curve.at(levels_->at(*curve.follows, sound_start_ + sound_pace_ * (time.laps + seconds)));
}

Layer::Version Layer::version(const EffectSetup& setup, CurveTime time) const {
    Version found{revision_, {}};
    for (const ParamCurve& curve : setup.curves) found.second.push_back(value_of(setup, curve, time));
    return found;
}

Layer::Version Layer::layout_version(const EffectSetup& setup, CurveTime time) const {
    Version found{layout_revision_, {}};
    for (const ParamCurve& curve : setup.curves) {
        if (setup.info->params[curve.entry].change() == OnChange::layout)
            found.second.push_back(value_of(setup, curve, time));
    }
    return found;
}

Context Layer::configure(Effect& effect, const EffectSetup& setup, std::optional<CurveTime> time,
                         const ClipPlan& plan) const {
    std::vector<ParamValue> values = setup.values;
    // With no time, an animated panel must still be there for the layout to leave it room.
    for (const ParamCurve& curve : setup.curves) {
        if (time || setup.info->params[curve.entry].optional)
            values[curve.entry] = value_of(setup, curve, time.value_or(CurveTime{}));
    }
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        auto* number = std::get_if<float>(&values[entry]);
        const int hurry = setup.info->params[entry].spec.hurry;
        if (time && number != nullptr && hurry != 0) *number *= std::pow(pacing_.haste(), static_cast<float>(hurry));
        effect.assign(entry, values[entry]);
    }
    if (effect.story != nullptr) {
        effect.story->pacing = pacing_;
        effect.story->passage_count = passage_count();
    }

    Context context = context_;
    const float usual_fineness = lettering.screen != nullptr ? lettering.screen->fineness() : 1.0F;
    context.fineness = effect.detail ? fineness_by_detail[static_cast<int>(*effect.detail)] : usual_fineness;
    context.text_box = to_float4(effect.box.scaled(context.extent));
    const bool is_shared = plan.title && (passages_[*plan.title].count || captions_ ||
                                          choice_of(passages_[*plan.title], Duty::exit).any());
    const FinishParams& finish = effect.finish;
    context.keeps_shape = is_shared || finish.has_panel() || finish.outline > 0.0F ||
                          setup.curve_of("outline") != nullptr || finish.resolve == true || lettering.tagline;
    bool owns_scenery = !plan.digits && !(captions_ && plan.title);
    if (brings_scenery(plan.title)) {
        owns_scenery = owns_scenery && setup.info == &effect_of(plan.title, Duty::entrance);
    } else {
        owns_scenery = owns_scenery && setup.info == &info;
        // The title is drawn over the layer's backdrop, whatever backdrop its own effect or preset has.
        if (plan.title && passages_[*plan.title].look.any() && !setup.gives("backdrop")) {
            const Colour shown = std::get<Colour>(setup_->values[*find_param({}, info.params, "backdrop")]);
            owns_scenery = std::exchange(effect.backdrop, shown) == shown && owns_scenery;
        }
    }
    colouring_.apply(setup, values, owns_scenery, effect, context);
    if (captions_ && plan.title && !plan.is_line) captions_->dress(*setup.info, plan, effect, context);
    return context;
}

}  // namespace wm
