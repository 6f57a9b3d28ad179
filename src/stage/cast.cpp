#include "stage/cast.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/wording.hpp"
#include "effects/toolkit/hand.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

// Shares of its usual time. Under the first the performer leaves things out; under the second, titles stand in for it.
constexpr double unhurried_pace = 0.8;
constexpr double quickest_pace = 0.45;

bool directs_passages(const Event& event) {
    return std::holds_alternative<Cue>(event.what) || std::holds_alternative<TextChange>(event.what);
}

Timing timing_of(const Scene& scene, const StageOptions& options) {
    Scene plain = at_unit_speed(scene);
    const bool performs = scene.pointer == PointerMode::performer || scene.pointer == PointerMode::assist;
    if (!plain.duration && scene.track.empty() && options.sound_length > 0.0) {
        plain.duration = options.sound_length * scene.speed;
    }
    // A recording has no place to keep a pace.
    return {.title = plain.title,
            .passage_times = std::move(plain.passage_times),
            .timed_text = std::move(plain.text),
            .span = plain.duration,
            .has_titles = scene.has_titles(),
            .is_paced = performs && !options.record && std::ranges::none_of(scene.events, directs_passages),
            .frame = scene.fps.time_of(1) * scene.speed};
}

}  // namespace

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
                                         Settings settings, const StageOptions& options) {
    const bool own_font = scene.font.empty();
    std::unique_ptr<Cast> cast(new Cast(info, {services.device, services.cpu, services.typesetter, scene.seed,
                                               own_font ? std::string(info.font) : scene.font,
                                               own_font ? std::optional(info.font_weight) : std::nullopt}));
    cast->context_.host_screen = services.screen;
    cast->context_.image = options.image;
    cast->context_.loops = scene.loop;
    cast->context_.has_music = options.sound_length > 0.0 || !options.beats.empty();
    cast->timing_ = timing_of(scene, options);
    if (!scene.preset.empty()) {
        const auto preset = find_preset(info.name, info.presets, scene.preset);
        if (!preset) return preset.error();
        cast->preset_ = (*preset)->params();
    }
    cast->colouring_ = {scene.background, options.background, scene.has_titles() && scene.preset.empty()};
    cast->effect_ = info.create(cast->context_);
    if (const auto adopted = cast->adopt(std::move(settings)); !adopted) return adopted.error();
    return cast;
}

const Performance& Cast::performance() {
    if (!performance_) {
        performance_ = context_.titles ? bill_titles(timing_, effect_->passage_count(), context_) : effect_->perform();
    }
    return *performance_;
}

Result<bool> Cast::adopt(Settings settings) {
    const bool first = values_.empty();
    if (!first && settings == settings_) return false;
    const bool is_sample = settings.passages == info_.sample.passages && !context_.image;
    const Value::Object sample = is_sample ? info_.sample.params : Value::Object();
    auto values = resolve_params(info_.name, info_.params, std::array{sample, preset_, settings.params});
    if (!values) return values.error();

    bool lay_out = first || settings.aspect != settings_.aspect || settings.passages != settings_.passages;
    for (std::size_t entry = 0; entry < values_.size(); ++entry) {
        lay_out =
            lay_out || (info_.params[entry].spec.change == Upon::new_layout && values_[entry] != (*values)[entry]);
    }
    auto installed = install(settings, *values, lay_out);
    if (!installed) {
        if (!first) static_cast<void>(install(settings_, values_, true));  // it worked before
        return installed;
    }
    settings_ = std::move(settings);
    values_ = std::move(*values);
    return installed;
}

Status Cast::lay_out_again() {
    if (const auto installed = install(settings_, values_, true); !installed) return installed.error();
    return {};
}

void Cast::set_background(Background background, std::shared_ptr<const Picture> picture) {
    colouring_.background = std::move(background);
    colouring_.picture = std::move(picture);
    assign(settings_, values_);
}

Status Cast::loop_in(TickIndex lap) {
    context_.lap = {lap};
    timing_.span = seconds_at(lap);
    if (const auto installed = install(settings_, values_, false); !installed) return installed.error();
    return {};
}

Result<bool> Cast::install(const Settings& settings, const std::vector<ParamValue>& values, bool lay_out) {
    lay_out = std::exchange(context_.titles, timing_.has_titles) != timing_.has_titles || lay_out;
    assign(settings, values);
    performance_.reset();
    context_.passages = context_.image ? std::vector<std::string>{"logo"} : settings.passages;
    const std::size_t warned = context_.warnings.size();
    Result<bool> installed = lay_out ? set_text() : false;
    if (!installed || context_.titles || !timing_.is_paced || !timing_.span || fit_pace(*timing_.span))
        return installed;

    context_.warnings.resize(warned);
    context_.titles = true;
    assign(settings, values);
    return set_text();
}

void Cast::assign(const Settings& settings, const std::vector<ParamValue>& values) {
    for (std::size_t entry = 0; entry < values.size(); ++entry)
        info_.params[entry].assign(effect_->params(), values[entry]);
    context_.aspect = settings.aspect;
    colouring_.apply(info_, values, settings.params, effect_->params(), context_);
    ++revision_;
}

Result<bool> Cast::set_text() {
    context_.smallest_em = 1.0F;
    if (const Status set = effect_->lay_out(); !set) return set.error();
    return true;
}

bool Cast::fit_pace(double span) {
    context_.pace = 1.0;
    context_.brief = false;
    const double usual = effect_->perform().length;
    context_.brief = span < unhurried_pace * usual;
    // A long span takes several performances, and not one in slow motion.
    const double repeats = std::max(std::floor(span / usual + 0.4), 1.0);
    const double pace = span / repeats / (context_.brief ? effect_->perform().length : usual);
    if (pace < quickest_pace) return false;

    context_.pace = pace;
    performance_ = effect_->perform();
    if (repeats == 1.0) performance_->length = span;
    for (std::size_t passage = 0; pace < 1.0 && passage < context_.passages.size(); ++passage) {
        check_legible(timing_, passage, pace * reading_time(text::length_in_letters(context_.passages[passage])),
                      context_);
    }
    return true;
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
