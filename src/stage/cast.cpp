#include "stage/cast.hpp"

#include <algorithm>
#include <array>

#include "core/wording.hpp"

namespace wm {

void Settings::apply(const Happening& what) {
    if (const auto* text = std::get_if<TextChange>(&what)) passages = text->passages;
    if (const auto* shape = std::get_if<AspectChange>(&what)) aspect = shape->aspect;
    if (const auto* change = std::get_if<ParamChange>(&what)) {
        std::erase_if(params, [&](const auto& member) { return member.first == change->name; });
        params.emplace_back(change->name, change->value);
    }
}

bool changes_settings(const Happening& what) {
    return std::holds_alternative<TextChange>(what) || std::holds_alternative<AspectChange>(what) ||
           std::holds_alternative<ParamChange>(what);
}

Result<std::unique_ptr<Cast>> Cast::open(const EffectInfo& info, const Scene& scene, Services services,
                                         Settings settings) {
    const bool own_font = scene.font.empty();
    std::unique_ptr<Cast> cast(new Cast(info, {services.device, services.cpu, services.typesetter, scene.seed,
                                               own_font ? std::string(info.font) : scene.font,
                                               own_font ? std::optional(info.font_weight) : std::nullopt}));
    cast->context_.screen = services.screen;
    if (!scene.preset.empty()) {
        const auto preset = find_preset(info.name, info.presets, scene.preset);
        if (!preset) return preset.error();
        cast->preset_ = (*preset)->params();
    }
    cast->effect_ = info.create(cast->context_);
    if (const auto adopted = cast->adopt(std::move(settings)); !adopted) return adopted.error();
    return cast;
}

const Performance& Cast::performance() {
    if (!performance_) performance_ = effect_->perform();
    return *performance_;
}

Result<bool> Cast::adopt(Settings settings) {
    const bool first = values_.empty();
    if (!first && settings == settings_) return false;
    const Value::Object sample = settings.passages == info_.sample.passages ? info_.sample.params : Value::Object();
    auto values = resolve_params(info_.name, info_.params, std::array{sample, preset_, settings.params});
    if (!values) return values.error();

    bool lay_out = first || settings.aspect != settings_.aspect || settings.passages != settings_.passages;
    for (std::size_t entry = 0; entry < values_.size(); ++entry) {
        lay_out =
            lay_out || (info_.params[entry].spec.change == Upon::new_layout && values_[entry] != (*values)[entry]);
    }
    if (const Status installed = install(settings, *values, lay_out); !installed) {
        if (!first) static_cast<void>(install(settings_, values_, lay_out));  // it worked before
        return installed.error();
    }
    settings_ = std::move(settings);
    values_ = std::move(*values);
    performance_.reset();
    ++revision_;
    return lay_out;
}

Status Cast::lay_out_again() {
    performance_.reset();
    ++revision_;
    return install(settings_, values_, true);
}

Status Cast::install(const Settings& settings, const std::vector<ParamValue>& values, bool lay_out) {
    for (std::size_t entry = 0; entry < values.size(); ++entry)
        info_.params[entry].assign(effect_->params(), values[entry]);
    if (!lay_out) return {};
    context_.passages = settings.passages;
    context_.aspect = settings.aspect;
    context_.smallest_em = 1.0F;
    return effect_->lay_out();
}

Status Cast::check(const Happening& what) {
    if (const auto* key = std::get_if<KeyPress>(&what)) {
        std::vector<std::string_view> names;
        for (const Action& action : info_.actions) names.push_back(action.name);
        if (std::ranges::count(names, key->action) == 0) {
            return bad_input(worded("{}: {}", info_.name, unknown_choice("action", key->action, names)));
        }
    }
    const int count = effect_->passage_count();
    if (const auto* cue = std::get_if<Cue>(&what); cue != nullptr && (cue->passage < 0 || cue->passage >= count)) {
        return bad_input(worded("{}: there is no passage {} to cue; use 0 to {}", info_.name, cue->passage, count - 1));
    }
    return {};
}

}  // namespace wm
