#include "player/layer.hpp"

#include <algorithm>
#include <numeric>

#include "core/reading.hpp"
#include "player/clip.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

// Shares of its usual time. Under the first autoplay leaves things out; under the second, titles stand in for it.
constexpr double unhurried_pace = 0.8;
constexpr double quickest_pace = 0.45;
// An effect refuses a passage for its length. So that a long scene opens quickly and still fails at once, only this
// many of its longest titles are set beforehand.
constexpr std::size_t titles_tried = 64;
constexpr std::array fineness_by_detail{0.5F, 1.0F, 1.5F};

bool directs_passages(const Event& event) {
    return std::holds_alternative<Cue>(event.what) || std::holds_alternative<TextChange>(event.what);
}

// `plain` is the scene at unit speed.
Timing timing_of(const Scene& scene, Scene plain, const PlayerOptions& options) {
    const bool autoplays = scene.pointer == PointerMode::autoplay || scene.pointer == PointerMode::assist;
    if (!plain.duration && scene.track.empty() && options.sound_length > 0.0) {
        plain.duration = options.sound_length * scene.speed;
    }
    // Recordings do not store autoplay's pace, so it stays at 1 while recording.
    return {.title = plain.title,
            .passage_times = std::move(plain.passage_times),
            .timed_text = std::move(plain.text),
            .span = plain.duration,
            .has_titles = scene.has_titles(),
            .loops = scene.loop,
            .is_paced = autoplays && !options.record && std::ranges::none_of(scene.events, directs_passages),
            .frame = scene.fps.time_of(1) * scene.speed};
}

Result<TextPtr> typeset(const Effect& effect, const Typesetting& setting, int passage) {
    return effect.story != nullptr ? effect.story->typeset(setting, passage) : text_of(setting.set(passage));
}

// Which passages to set beforehand, in order.
std::vector<int> passages_to_try(std::span<const std::string> passages, bool is_timed) {
    std::vector<int> chosen(passages.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    if (!is_timed || chosen.size() <= titles_tried) return chosen;
    std::ranges::nth_element(chosen, chosen.begin() + titles_tried, std::greater(),
                             [&](int passage) { return std::pair(count_characters(passages[passage]), -passage); });
    chosen.resize(titles_tried);
    std::ranges::sort(chosen);
    return chosen;
}

}  // namespace

void Settings::apply(const InputEvent& what) {
    if (const auto* text = std::get_if<TextChange>(&what)) passages = text->passages;
    if (const auto* shape = std::get_if<AspectChange>(&what)) aspect = shape->aspect;
    if (const auto* change = std::get_if<ParamChange>(&what)) {
        std::erase_if(params, [&](const auto& member) { return member.first == change->name; });
        params.emplace_back(change->name, change->value);
    }
}

bool changes_settings(const InputEvent& what) {
    return std::holds_alternative<TextChange>(what) || std::holds_alternative<AspectChange>(what) ||
           std::holds_alternative<ParamChange>(what);
}

Layer::Layer(const EffectInfo& effect, Services services, std::uint32_t seed)
    : info(effect),
      lettering{services.typesetter, services.screen},
      context_{{services.device, pool_}, {services.cpu, pool_}, seed},
      model_(effect.create()) {}

Result<std::unique_ptr<Layer>> Layer::open(const EffectInfo& info, const Scene& scene, Services services,
                                           Settings settings, const PlayerOptions& options) {
    std::unique_ptr<Layer> layer(new Layer(info, services, scene.seed));
    layer->lettering.font = scene.font.empty() ? std::string(info.font) : scene.font;
    if (scene.font.empty()) layer->lettering.font_weight = info.font_weight;
    layer->lettering.image = options.image;
    layer->context_.has_logo = options.image != nullptr;
    layer->context_.has_music = options.sound_length > 0.0 || !options.beats.empty();
    layer->pacing_.loops = scene.loop;
    layer->colouring_ = {scene.background, options.background, scene.has_titles() && scene.preset.empty()};
    if (!scene.preset.empty()) {
        const auto preset = find_preset(info.name, info.presets, scene.preset);
        if (!preset) return preset.error();
        layer->preset_ = (*preset)->params();
    }
    Scene plain = at_unit_speed(scene);
    for (const Curve& curve : plain.curves) {
        const Status checked = store(ParamCurve::check(info.name, info.params, curve), layer->curves_.emplace_back());
        if (!checked) return checked.error();
    }
    layer->timing_ = timing_of(scene, std::move(plain), options);
    if (const Status adopted = layer->adopt(std::move(settings)); !adopted) return adopted.error();
    return layer;
}

const Schedule& Layer::schedule() {
    if (schedule_) return *schedule_;
    if (!context_.is_timed) return schedule_.emplace(Schedule{write_autoplay()});
    const auto own = std::span(passages_).first(context_.has_logo ? 1 : settings_->passages.size());
    return schedule_.emplace(schedule_titles(timing_, info, own, passages_.size(), lettering.warnings));
}

Status Layer::adopt(Settings settings) {
    if (settings_ && settings == *settings_) return {};
    const bool is_sample = settings.passages == info.sample.passages && !context_.has_logo;
    const Value::Object sample = is_sample ? info.sample.params : Value::Object();
    auto values = resolve_params(info.name, info.params, std::array{sample, preset_, settings.params});
    if (!values) return values.error();

    bool lays_out = !settings_ || settings.aspect != settings_->aspect || settings.passages != settings_->passages;
    for (std::size_t entry = 0; entry < values_.size(); ++entry) {
        lays_out = lays_out || (info.params[entry].change() == OnChange::layout && values_[entry] != (*values)[entry]);
    }
    auto former = std::exchange(settings_, std::make_shared<const Settings>(std::move(settings)));
    std::swap(values_, *values);
    Status installed = install(lays_out);
    if (!installed && former) {
        settings_ = std::move(former);
        values_ = std::move(*values);
        static_cast<void>(install(true));  // it worked before
    }
    return installed;
}

Status Layer::lay_out_again() { return install(true); }

void Layer::set_background(Background background, std::shared_ptr<const Picture> picture) {
    colouring_.background = std::move(background);
    colouring_.picture = std::move(picture);
    ++revision_;
}

Status Layer::loop_in(TickIndex lap) {
    context_.loop = {lap};
    timing_.span = seconds_at(lap);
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

Layer::Version Layer::version(CurveTime time) const {
    Version found{revision_, {}};
    for (const ParamCurve& curve : curves_)
        found.second.push_back(
            curve.at(info.params[curve.entry].change() == OnChange::redraw ? time.frame : time.tick));
    return found;
}

Layer::Version Layer::layout_version(CurveTime time) const {
    Version found{layout_revision_, {}};
    for (const ParamCurve& curve : curves_) {
        if (info.params[curve.entry].change() == OnChange::layout) found.second.push_back(curve.at(time.tick));
    }
    return found;
}

Context Layer::configure(Effect& effect, std::optional<CurveTime> time) const {
    std::vector<ParamValue> values = values_;
    std::vector<std::string_view> given;
    for (const auto& [name, value] : settings_->params)
        given.push_back(info.params[*find_param(info.name, info.params, name)].name);
    const std::vector<ParamValue> animated = time ? version(*time).second : std::vector<ParamValue>();
    for (std::size_t index = 0; index < animated.size(); ++index) {
        values[curves_[index].entry] = animated[index];
        given.push_back(info.params[curves_[index].entry].name);
    }
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
        auto* number = std::get_if<float>(&values[entry]);
        if (time && number != nullptr)
            *number *= std::pow(pacing_.haste(), static_cast<float>(info.params[entry].spec.hurry));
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
    colouring_.apply(info, values, given, effect, context);
    return context;
}

std::vector<TextPtr> Layer::texts_for(const Effect& effect, const Context& context, std::optional<int> title) {
    std::vector<TextPtr> texts = title ? std::vector{texts_[*title]} : texts_;
    const bool is_animated = !layout_version({}).second.empty();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (texts[index] && !is_animated) continue;
        const Typesetting setting{context, lettering, effect, passages_, std::span(texts).first(index)};
        const Status set = store(typeset(effect, setting, title.value_or(index)), texts[index]);
        if (!set) lettering.warnings.push_back(set.error().message);
    }
    std::erase(texts, nullptr);
    return texts;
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

// On an error the former texts stay.
Status Layer::lay_out() {
    lettering.smallest_em = 1.0F;
    const Context context = configure(*model_, {});
    const std::vector<std::string> own = context.has_logo ? std::vector<std::string>{"logo"} : settings_->passages;
    std::vector<std::string> passages = own;
    if (model_->story != nullptr) {
        Status added = model_->story->add_passages({context, lettering, *model_, own}, passages);
        if (!added) return added;
    }
    std::vector<TextPtr> texts(passages.size());
    for (const int passage : passages_to_try(passages, context.is_timed)) {
        const Typesetting setting{context, lettering, *model_, passages,
                                  std::span(texts).first(context.is_timed ? 0 : passage)};
        if (Status set = store(typeset(*model_, setting, passage), texts[passage]); !set) return set;
    }
    passages_ = std::move(passages);
    texts_ = std::move(texts);
    ++layout_revision_;
    return {};
}

AutoplayScript Layer::write_autoplay() {
    const Context context = configure(*model_, {});
    if (model_->story == nullptr) return usual_autoplay(info, texts_, context, pacing_);
    model_->story->texts = texts_;
    return model_->story->autoplay(context);
}

bool Layer::fit_pace(double span) {
    pacing_.pace = 1.0;
    pacing_.is_brief = false;
    const double usual = write_autoplay().length;
    pacing_.is_brief = span < unhurried_pace * usual;
    // A long span takes several plays, and not one in slow motion.
    const double repeats = std::max(std::floor(span / usual + 0.4), 1.0);
    const double pace = span / repeats / (pacing_.is_brief ? write_autoplay().length : usual);
    if (pace < quickest_pace) return false;
    pacing_.pace = pace;
    schedule_ = {write_autoplay()};
    if (repeats == 1.0) schedule_->script.length = span;
    for (std::size_t index = 0; pace < 1.0 && index < (context_.has_logo ? 1 : settings_->passages.size()); ++index) {
        const std::string& passage = passages_[index];
        check_legible(timing_, passage, pace * reading_time(text::length_in_letters(passage)), lettering.warnings);
    }
    return true;
}

}  // namespace wm
