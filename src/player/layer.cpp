#include "player/layer.hpp"

#include <algorithm>

#include "core/reading.hpp"
#include "player/clip.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

// Shares of autoplay's usual time. Below the first it leaves things out, and below the second titles replace it.
constexpr double unhurried_pace = 0.8;
constexpr double quickest_pace = 0.45;

bool directs_passages(const Event& event) {
    return std::holds_alternative<Cue>(event.what) || std::holds_alternative<TextChange>(event.what);
}

// `plain` is the scene at unit speed.
Timing timing_of(const Scene& scene, const Scene& plain, const PlayerOptions& options, const LayerRole& role) {
    const bool autoplays = scene.pointer == PointerMode::autoplay || scene.pointer == PointerMode::assist;
    const double frame = scene.fps.time_of(1) * scene.speed;
    std::optional<double> end = plain.duration;
    if (!end && scene.track.empty() && options.sound_length > 0.0) end = options.sound_length * scene.speed;
    // Recordings do not store autoplay's pace, so it stays at 1 while recording.
    return {.title = plain.title,
            .span = end && *end - plain.at >= std::min(frame, *end) ? std::optional(*end - plain.at) : std::nullopt,
            .has_titles = scene.has_titles(),
            .is_sample = scene.text.empty(),
            .loops = scene.loop,
            .is_paced = autoplays && !options.record && std::ranges::none_of(scene.events, directs_passages),
            .stretches_moves = !role.is_among_others,
            .speed = scene.speed,
            .frame = frame};
}

}  // namespace

void Settings::apply(const InputEvent& what) {
    if (const auto* text = std::get_if<TextChange>(&what)) passages = text->passages;
    if (const auto* shape = std::get_if<AspectChange>(&what)) aspect = shape->aspect;
    if (const auto* change = std::get_if<ParamChange>(&what)) {
        for (Value::Object* members : {&params, &portrait})
            std::erase_if(*members, [&](const auto& member) { return same_name(member.first, change->name); });
        params.emplace_back(change->name, change->value);
    }
}

bool changes_settings(const InputEvent& what) {
    return std::holds_alternative<TextChange>(what) || std::holds_alternative<AspectChange>(what) ||
           std::holds_alternative<ParamChange>(what);
}

Layer::Layer(const EffectInfo& effect, Services services, std::uint32_t seed, LayerRole place)
    : info(effect),
      role(std::move(place)),
      lettering{services.typesetter, services.screen},
      context_{{services.device, pool_}, {services.cpu, pool_}, seed},
      model_(effect.create()) {}

Result<std::unique_ptr<Layer>> Layer::open(const EffectInfo& info, const Scene& scene, Services services,
                                           Settings settings, const PlayerOptions& options, LayerRole role) {
    std::unique_ptr<Layer> layer(new Layer(info, services, scene.seed, std::move(role)));
    Scene plain = at_unit_speed(scene);
    layer->lettering.logos = options.logos;
    layer->lettering.tagline = scene.tagline;
    layer->context_.is_poster = options.is_poster;
    layer->context_.has_music = options.sound_length > 0.0 || !options.beats.empty();
    layer->pacing_.loops = scene.loop;
    layer->colouring_ = {scene.background, options.background, scene.has_titles(), layer->role.below,
                         scene.captions.has_value()};
    layer->timing_ = timing_of(scene, plain, options, layer->role);
    layer->font_ = scene.font;
    layer->preset_ = scene.preset;
    layer->curves_ = std::move(plain.curves);
    layer->out_effect_ = scene.out_effect;
    if (!scene.image.empty()) layer->logo_.emplace_back("logo").image = scene.image;
    layer->levels_ = options.levels;
    layer->sound_start_ = scene.at * options.sound_pace;
    layer->sound_pace_ = options.sound_pace / scene.speed;
    if (scene.captions) {
        const auto found = options.transcripts.find(scene.captions->file);
        layer->captions_.emplace(*scene.captions, found != options.transcripts.end() ? found->second : nullptr,
                                 layer->role.lane, 1.0 / layer->sound_pace_);
    }
    if (const Status adopted = layer->adopt(std::move(settings)); !adopted) return adopted.error();
    return layer;
}

const Schedule& Layer::schedule() {
    if (schedule_) return *schedule_;
    if (!context_.is_timed) return schedule_.emplace(Schedule{write_autoplay()});
    if (captions_) {
        const auto of = [&](Duty duty) -> const EffectInfo& { return effect_of(0, duty); };
        return schedule_.emplace(captions_->schedule(
            timing_, {of(Duty::entrance), of(Duty::keyword), out_effect_.any() ? &of(Duty::exit) : nullptr},
            lettering.warnings));
    }
    std::vector<TimedPassage> titles;
    for (int title = 0; title < passage_count(); ++title) {
        // A passage that a story has added gets the reading time of the user's last passage.
        const std::string& text = own_passages()[std::min<std::size_t>(title, own_passages().size() - 1)].text;
        titles.push_back({passages_[title], text, effect_of(title, Duty::entrance), effect_of(title, Duty::exit),
                          choice_of(passages_[title], Duty::exit).any()});
    }
    return schedule_.emplace(schedule_titles(timing_, titles, lettering.warnings));
}

bool Layer::changes_layout(const Settings& former, const EffectSetup& was) const {
    if (settings_->aspect != former.aspect || settings_->passages != former.passages) return true;
    // Whether logos and emoji keep their colours depends on these.
    if (was.gives("ink") != setup_->gives("ink")) return true;
    for (std::size_t entry = 0; entry < was.values.size(); ++entry) {
        const Param& param = info.params[entry];
        if (was.values[entry] == setup_->values[entry]) continue;
        if (param.change() == OnChange::layout || param.name == "panel" ||
            (param.name == "backdrop" && !lettering.logos.empty()))
            return true;
    }
    // A changed parameter may belong to one of the layer's other effects, which the loop above does not see.
    return captions_ || out_effect_.any() ||
           std::ranges::any_of(passages_, [](const Passage& one) { return one.look.any() || one.out_effect.any(); });
}

Status Layer::adopt(Settings settings) {
    if (settings_ && settings == *settings_) return {};
    auto former = std::exchange(settings_, std::make_shared<const Settings>(std::move(settings)));
    auto setup = set_up_own();
    if (!setup) {
        settings_ = std::move(former);
        return setup.error();
    }
    SetupPtr was = std::exchange(setup_, std::make_shared<const EffectSetup>(std::move(*setup)));
    Status installed = install(!former || changes_layout(*former, *was));
    if (!installed && former) {
        settings_ = std::move(former);
        setup_ = std::move(was);
        static_cast<void>(install(true));  // the former settings worked before, so this cannot fail
    }
    return installed;
}

Status Layer::lay_out_again() { return install(true); }

void Layer::set_background(Background background, std::shared_ptr<const Picture> picture) {
    colouring_.background = std::move(background);
    colouring_.picture = std::move(picture);
    // A logo may need other colours on the new background. Its layout worked before, so it cannot fail now.
    static_cast<void>(install(!lettering.logos.empty()));
}

Status Layer::loop_in(TickIndex lap, double span) {
    context_.loop = {lap};
    timing_.span = span;
    timing_.lap = seconds_at(lap);
    return install(false);
}

Status Layer::check(const InputEvent& what) const {
    if (const auto* key = std::get_if<KeyPress>(&what)) {
        std::vector<std::string_view> names;
        for (const Action& action : info.actions) names.push_back(action.name);
        if (std::ranges::count(names, key->action) == 0)
            return error_at(info.name, unknown_choice("action", key->action, names));
    }
    const int count = passage_count();
    if (const auto* cue = std::get_if<Cue>(&what); cue != nullptr && (cue->passage < 0 || cue->passage >= count))
        return error_at(info.name, "there is no passage {} to cue; use 0 to {}", cue->passage, count - 1);
    return {};
}

Status Layer::install(bool lays_out) {
    lays_out = std::exchange(context_.is_timed, timing_.has_titles) != timing_.has_titles || lays_out;
    ++revision_;
    schedule_.reset();
    context_.extent = {settings_->aspect, 1.0F};
    context_.area = {0.0F, 0.0F, settings_->aspect, 1.0F};
    if (lettering.screen != nullptr) context_.character_cells = lettering.screen->size();
    const std::size_t warned = lettering.warnings.size();
    Status installed = lays_out ? lay_out() : Status();
    if (!installed || context_.is_timed || !timing_.is_paced || !timing_.span || fit_pace(*timing_.span))
        return installed;

    lettering.warnings.resize(warned);
    context_.is_timed = true;
    return lay_out();
}

AutoplayScript Layer::write_autoplay() {
    const Context context = configure(*model_, *setup_, {});
    if (model_->story == nullptr) return usual_autoplay(info, texts_, context, pacing_);
    model_->story->texts = texts_;
    return model_->story->autoplay(context);
}

bool Layer::fit_pace(double span) {
    pacing_.pace = 1.0;
    pacing_.is_brief = false;
    const double usual = write_autoplay().length;
    pacing_.is_brief = span < unhurried_pace * usual;
    // A long duration is filled by repeating autoplay, and not by slowing it down.
    const double repeats = std::max(std::floor(span / usual + 0.4), 1.0);
    const double pace = span / repeats / (pacing_.is_brief ? write_autoplay().length : usual);
    if (pace < quickest_pace) return false;
    pacing_.pace = pace;
    schedule_ = {write_autoplay()};
    if (repeats == 1.0) schedule_->script.length = timing_.lap.value_or(span);
    for (std::size_t index = 0; pace < 1.0 && index < own_passages().size(); ++index) {
        const std::string& passage = passages_[index].text;
        check_legible(timing_, passage, pace * reading_time(text::length_in_letters(passage)), lettering.warnings);
    }
    return true;
}

}  // namespace wm
