// Lays out a layer's passages.
#include <algorithm>
#include <numeric>

#include "core/reading.hpp"
#include "core/utf8.hpp"
#include "player/layer.hpp"

namespace wm {
namespace {

// An effect refuses a passage for its length. So that a long scene opens quickly and still fails at once, only this
// many of its longest titles are set beforehand.
constexpr std::size_t titles_tried = 64;

Result<TextPtr> typeset(const Effect& effect, const Typesetting& setting, int passage) {
    return effect.story != nullptr ? effect.story->typeset(setting, passage) : text_of(setting.set(passage));
}

// Which passages to set beforehand, in order.
std::vector<int> passages_to_try(std::span<const Passage> passages, bool is_timed) {
    std::vector<int> chosen(passages.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    if (!is_timed || chosen.size() <= titles_tried) return chosen;
    std::ranges::nth_element(chosen, chosen.begin() + titles_tried, std::greater(), [&](int passage) {
        return std::pair(count_characters(passages[passage].text), -passage);
    });
    chosen.resize(titles_tried);
    std::ranges::sort(chosen);
    return chosen;
}

// An effect that is made only to set text.
struct Model {
    Model(const Layer& layer, const ClipPlan& plan, std::optional<CurveTime> time)
        : setup(layer.setup_for(plan)),
          effect(setup->info->create()),
          context(layer.configure(*effect, *setup, time, plan)) {}

    SetupPtr setup;
    std::unique_ptr<Effect> effect;
    Context context;
};

}  // namespace

void Layer::choose_font(const EffectInfo& effect) {
    lettering.font = font_.empty() ? std::string(effect.font) : font_;
    lettering.font_weight = font_.empty() ? std::optional(effect.font_weight) : std::nullopt;
}

Result<TextPtr> Layer::set_title(const Effect& effect, const Context& context, const ClipPlan& plan,
                                 std::optional<CurveTime> time) {
    const int title = plan.title.value();
    choose_font(effect_of(title, Duty::entrance));
    Typesetting setting{context, lettering, effect, passages_};
    if (captions_) {
        const Status set =
            store(captions_->shape_of({context, lettering, *model_, passages_}, title, plan.word), setting.given);
        if (!set) return set.error();
        return plan.is_line ? text_of(setting.given) : typeset(effect, setting, title);
    }
    // An exit effect uses the entrance's layout, so that the letters do not move.
    std::optional<Model> entrance;
    if (plan.is_exit()) entrance.emplace(*this, ClipPlan{title}, time);
    const Typesetting first{entrance ? entrance->context : context, lettering, entrance ? *entrance->effect : effect,
                            passages_};
    if (passages_[title].count) {
        const std::pair wanted(title, layout_version(*setup_for({title}), time.value_or(CurveTime{})));
        if (std::exchange(counter_for_, wanted) != wanted) counter_ = {};
        const Status set = store(counter_.set(first, title, plan.digits.value_or(Digits{})), setting.given);
        if (!set) return set.error();
    } else if (entrance) {
        Result<TextPtr> text = typeset(*entrance->effect, first, title);
        if (!text) return text;
        setting.given = (*text)->blocks.front();
    }
    return typeset(effect, setting, title);
}

std::vector<TextPtr> Layer::texts_for(const Effect& effect, const Context& context, const ClipPlan& plan,
                                      CurveTime time) {
    std::vector<TextPtr> texts = plan.title ? std::vector{texts_[*plan.title]} : texts_;
    const bool is_anew = plan.is_exit() || plan.digits || !layout_version(*setup_, {}).second.empty();
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (texts[index] && !is_anew) continue;
        const Typesetting setting{context, lettering, effect, passages_, std::span(texts).first(index)};
        const Status set = store(
            plan.title ? set_title(effect, context, plan, time) : typeset(effect, setting, static_cast<int>(index)),
            texts[index]);
        if (!set) lettering.warnings.push_back(set.error().message);
    }
    std::erase(texts, nullptr);
    return texts;
}

// Finds the font size of the passage that has least room, so that all the passages can share it.
Status Layer::share_size(const Context& context, std::span<const Passage> passages, std::span<const int> tried) {
    const Typesetting setting{context, lettering, *model_, passages};
    std::optional<float> em;
    for (const int passage : tried) {
        if (!passages[passage].image.empty()) continue;
        const Result<ShapePtr> shape = setting.try_out(setting.request(passages[passage]));
        if (!shape) return shape.error();
        em = std::min(em.value_or(HUGE_VALF), 0.995F * (*shape)->em);
    }
    lettering.series_em = em;
    return {};
}

// Each page is set only when its clips begin.
Status Layer::lay_out_captions(const Context& context) {
    if (Status paged = store(captions_->paginate({context, lettering, *model_, own_passages()}), passages_); !paged)
        return paged;
    texts_.assign(passages_.size(), nullptr);
    return {};
}

// On an error the former texts stay.
Status Layer::lay_out() {
    lettering.smallest_em = 1.0F;
    lettering.series_em.reset();
    choose_font(info);
    ++layout_revision_;
    const Context context = configure(*model_, *setup_, {});
    if (captions_) return lay_out_captions(context);
    std::vector<Passage> passages(own_passages().begin(), own_passages().end());
    Status done;
    if (model_->story != nullptr)
        done = model_->story->add_passages({context, lettering, *model_, own_passages()}, passages);
    const std::vector<int> tried = passages_to_try(passages, context.is_timed);
    if (done && model_->series && !model_->text_size && passages.size() > 1)
        done = share_size(context, passages, tried);
    if (!done) return done;

    std::vector<TextPtr> texts(passages.size());
    std::swap(passages_, passages);
    for (auto passage = tried.begin(); done && passage != tried.end(); ++passage) {
        const Typesetting setting{context, lettering, *model_, passages_, std::span(texts).first(*passage)};
        if (!context.is_timed) done = store(typeset(*model_, setting, *passage), texts[*passage]);
        const bool has_exit = choice_of(passages_[*passage], Duty::exit).any();
        for (const bool is_exit : {true, false}) {
            if (!done || !context.is_timed || (is_exit && !has_exit)) continue;
            const ClipPlan plan{.title = *passage, .duty = is_exit ? Duty::exit : Duty::entrance};
            const bool is_own = !has_exit && !passages_[*passage].look.any() && !passages_[*passage].count;
            const std::optional<Model> other =
                is_own ? std::nullopt : std::optional<Model>(std::in_place, *this, plan, std::nullopt);
            done = store(set_title(other ? *other->effect : *model_, other ? other->context : context, plan, {}),
                         texts[*passage]);
        }
    }
    done ? std::swap(texts_, texts) : std::swap(passages_, passages);
    return done;
}

}  // namespace wm
