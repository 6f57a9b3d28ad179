#include "player/clip.hpp"

#include "effects/toolkit/bounds.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

// How far an overlay's matter may stray from its box: by the box's shorter side, or far more round a box that is most
// of the frame.
float margin_round(Rect box) {
    const float side = std::min(box.width, box.height);
    return side * mix(1.0F, 4.0F, smoothstep(0.25F, 0.42F, side));
}

Rect within(Rect area, Vec2 extent) {
    const Vec2 corner{std::max(area.x, 0.0F), std::max(area.y, 0.0F)};
    return {corner.x, corner.y, std::min(area.right(), extent.x) - corner.x,
            std::min(area.bottom(), extent.y) - corner.y};
}

}  // namespace

Clip::Clip(Layer& layer, const ClipPlan& planned)
    : plan(planned),
      info(layer.effect_of(plan.title, plan.duty)),
      layer_(layer),
      effect_(info.create()),
      turn_(effect_.get()),
      finish_(effect_.get()) {
    turn_.passage = turn_.next = plan.title.value_or(0);
    blank_ = save();
}

Clip::~Clip() {
    if (stepped_) stepped_->forget();
}

void Clip::rewind() {
    load(blank_);
    stepped_.reset();
}

ClipState Clip::save() const {
    ClipState state{plan.key(), {}};
    for (Part* part : effect_->parts) {
        ClipState::SavedPart& saved = state.parts.emplace_back();
        saved.bytes.assign(part->bytes().begin(), part->bytes().end());
        const Field* field = part->field();
        if (field == nullptr || !*field) continue;
        saved = {{},
                 &field->device(),
                 field->spec(),
                 field->has_area() ? std::optional(field->area()) : std::nullopt,
                 std::vector<float>(field->spec().value_count())};
        field->read(saved.values);
    }
    return state;
}

void Clip::load(const ClipState& state) {
    for (auto saved = state.parts.begin(); Part * part : effect_->parts) {
        part->restore(saved->bytes);
        if (Field* field = part->field(); saved->device != nullptr) {
            field->fit(*saved->device, saved->spec);
            field->cover(saved->area);
            field->write(saved->values);
        } else if (field != nullptr) {
            *field = Field();
        }
        ++saved;
    }
    version_ = Layer::Version();
}

void Clip::restore(const ClipState& state, const Instant& now) {
    load(state);
    if (update(now)) stepped_ = texts_[plan.title ? 0 : turn_.passage];
}

bool Clip::update(const Instant& now) {
    if (!take_up_changes(now)) return false;
    // A solid word outlasts its turn, so that it can come to rest, and then has the colour of those round it.
    if (plan.word && info.is_solid)
        effect_->ink = effect_->accent =
            layer_.captions()->colour_of(*plan.title, *plan.word, now.seconds(now.playhead));
    return true;
}

bool Clip::take_up_changes(const Instant& now) {
    if (std::exchange(setup_revision_, layer_.revision()) != layer_.revision()) setup_ = layer_.setup_for(plan);
    Layer::Version version = layer_.version(*setup_, now.curve_time());
    if (version == version_) return !texts_.empty();
    version_ = std::move(version);
    Context& context = context_.emplace(layer_.configure(*effect_, *setup_, now.curve_time(), plan));
    if (auto layout = layer_.layout_version(*setup_, now.curve_time()); layout != layout_version_) {
        layout_version_ = std::move(layout);
        texts_ = layer_.texts_for(*effect_, context, plan, now.curve_time());
        if (effect_->story != nullptr) effect_->story->texts = texts_;
    }
    if (Stagger stagger = effect_->stagger(); stagger != stagger_) {
        stagger_ = std::move(stagger);
        turns_.reset();
    }
    if (texts_.empty()) return false;
    for (int* passage : {&turn_.passage, &turn_.next}) *passage = std::min(*passage, layer_.passage_count() - 1);

    context.keeps_shape = context.keeps_shape || text().has_pictures;
    // The matter of a counter's digit stays near that digit.
    const bool is_digit = plan.digits && plan.digits->which != Digits::Which::all && text::has_ink(text().ink);
    Rect box = is_digit ? text().ink : effect_->box.scaled(context.extent);
    if (layer_.captions() != nullptr) box = text().ink.grown(0.35F * text().em);
    context.text_box = to_float4(box);
    if (context.is_overlay) context.per_margin = 1.0F / margin_round(box);
    // An untimed clip keeps the whole canvas, which the pointer may reach and its next passage may use.
    if (context.is_overlay && plan.title) {
        const Rect reached = text().ink.grown(info.reach * text().em);
        context.area = within(text::united(box.grown(margin_round(box)), reached), context.extent);
    }
    if (!is_simulated()) return true;
    for (Part* part : effect_->parts) part->adapt(context);
    return true;
}

void Clip::start(TickIndex tick, const Instant& now, std::span<const int> press_counts,
                 std::vector<OutputEvent>& outputs) {
    if (stepped_ || !is_simulated() || !update(now)) return;
    turn_.began = tick;
    run(tick, now, {.press_counts = press_counts}, outputs);
}

void Clip::step(const Instant& now, const TickInput& input, std::vector<OutputEvent>& outputs) {
    if (!is_simulated() || !update(now)) return;
    if (!plan.title) take_turns(now, input);
    // A word of a caption gets a beat at the moment when it is spoken.
    if (plan.word && now.playhead == std::max<TickIndex>(ticks_until(plan.times.start), 1)) {
        const std::array<InputEvent, 1> beat{Beat{layer_.captions()->strength_of(*plan.title, *plan.word)}};
        return run(now.clock - 1, now, {input.pointer_from, beat, input.press_counts}, outputs);
    }
    run(now.clock - 1, now, input, outputs);
}

void Clip::take_turns(const Instant& now, const TickInput& input) {
    const TickIndex tick = now.clock - 1;
    if (input.has_new_words) static_cast<Turn&>(turn_) = {.began = effect_->story != nullptr ? turn_.began : tick};
    for (const InputEvent& event : input.events) {
        const auto* cue = std::get_if<Cue>(&event);
        if (cue == nullptr || cue->passage >= layer_.passage_count()) continue;
        turn_.next = cue->passage;
        // A passage that began in this tick is replaced with no exit. One that is cued again leaves only in a loop.
        if (effect_->story != nullptr || turn_.began == tick) {
            turn_.passage = turn_.next;
        } else if (!turn_.leaves && (turn_.next != turn_.passage || layer_.pacing().loops)) {
            turn_.leaves = tick;
        }
    }
    if (turn_.leaves && progress_at(now).left() >= 1.0F) static_cast<Turn&>(turn_) = {turn_.next, turn_.next, tick};
}

void Clip::run(TickIndex tick, const Instant& now, const TickInput& input, std::vector<OutputEvent>& outputs) {
    const TextPtr former = std::exchange(stepped_, texts_[plan.title ? 0 : turn_.passage]);
    if (former && former != stepped_) former->forget();
    const Progress progress = progress_at(now);
    const std::optional<Vec2> to = former ? pointer_at(now) : std::nullopt;
    const Vec2 from = to && input.pointer_from ? *input.pointer_from * context_->extent : to.value_or(Vec2{});
    finish_.frame = former ? mix(finish_.frame, text().frame, 0.1F) : text().frame;
    const bool is_on_text = to && distance_to(text().ink, *to) < 0.5F * text().em;
    finish_.stirred = std::clamp(finish_.stirred + tick_seconds * (is_on_text ? 6.0F : -0.3F), 0.0F, 1.0F);
    // Only a counter's first clip sends events and sounds to the host. Clips of captions send none.
    const std::size_t heard =
        (plan.digits && plan.part > 0) || layer_.captions() != nullptr ? outputs.size() : SIZE_MAX;
    const auto is_cue = [](const InputEvent& event) { return std::holds_alternative<Cue>(event); };
    effect_->step({{*context_, text(), progress, turn_.passage, seconds_at(tick), pulse_at(now), to},
                   tick,
                   former == nullptr,
                   former != stepped_,
                   !plan.title && (input.has_new_words || std::ranges::any_of(input.events, is_cue)),
                   to ? float4{from.x, from.y, to->x, to->y} : float4{},
                   input.events,
                   layer_.info.actions,
                   input.press_counts,
                   &outputs});
    outputs.resize(std::min(outputs.size(), heard));
    context_->cpu.device.flush();
    context_->device.flush();
    context_->pool.release();
}

Progress Clip::progress_at(const Instant& now) {
    const CacheKey key(text().id, context_->area);
    if (!turns_ || key != turns_key_) turns_.emplace(text(), stagger_, context_->area, context_->seed);
    turns_key_ = key;
    const Turns& turns = *turns_;
    if (plan.title) return {plan.times, now.seconds(now.playhead) - plan.times.start, turns, pulse_at(now)};
    Title times{.start = seconds_at(turn_.began), .stays = !turn_.leaves};
    if (effect_->story == nullptr) {
        times.in = info.usual_in / layer_.pacing().haste();
        times.out = info.usual_out / layer_.pacing().haste();
        times.hold = seconds_at(turn_.leaves.value_or(turn_.began) - turn_.began) - times.in;
    }
    return {times, std::max(now.seconds(now.clock - turn_.began), 0.0), turns, now.pulse};
}

float Clip::pulse_at(const Instant& now) const {
    if (!plan.word) return now.pulse;
    constexpr float fading = 8.0F;  // a second
    const auto age = static_cast<float>(std::max(now.seconds(now.playhead) - plan.times.start, 0.0));
    return layer_.captions()->strength_of(*plan.title, *plan.word) * std::exp(-fading * age);
}

std::optional<Vec2> Clip::pointer_at(const Instant& now) const {
    return now.pointer ? std::optional(*now.pointer * context_->extent) : std::nullopt;
}

bool Clip::is_visible(const Instant& now) {
    constexpr double rounding = 1e-6;  // seconds
    bool is_there = false;
    at(now,
       [&](const Moment& moment) { is_there = moment.progress.age >= -rounding && moment.progress.left() < 1.0F; });
    return is_there && now.seconds(now.playhead) < plan.until - rounding;
}

std::optional<int> Clip::showing(const Instant& now) {
    std::optional<int> passage;
    at(now, [&](const Moment& moment) {
        if (!plan.title) passage = effect_->story != nullptr ? effect_->story->showing(moment) : turn_.next;
        if (plan.title && moment.progress.age >= 0.0 && moment.progress.left() < 1.0F) passage = plan.title;
    });
    return passage;
}

bool Clip::wants_next(const Instant& now) {
    bool wants = false;
    at(now, [&](const Moment& moment) {
        const double read = moment.progress.in + reading_time(text().shape()) + 1.0;
        wants = effect_->story != nullptr ? effect_->story->wants_next(moment)
                                          : texts_.size() > 1 && !turn_.leaves && moment.progress.age >= read;
    });
    return wants;
}

AutoplayScript usual_autoplay(const EffectInfo& effect, std::span<const TextPtr> texts, const Context& context,
                              const Pacing& pacing) {
    PointerPath pointer(context.extent, context.seed, pacing.pace);
    for (int passage = 0; const TextPtr& text : texts) {
        pointer.begin_chapter(passage++);
        pointer.wait(effect.usual_out + effect.usual_in + 0.1);
        pointer.mark_poster();
        pointer.wait(reading_time(text->shape()) - (pacing.is_brief ? 0.0 : 0.5));
        if (pacing.is_brief) continue;
        const std::vector<Vec2> path =
            pointer.path_over(text->shape(), std::max(1.3F * text->em, text->ink.height / 3.0F));
        pointer.glide(path, std::clamp(0.9 * length_of(path), 0.8, 2.5));
        const Rect ink = text->ink;
        pointer.glide(std::array{Vec2{ink.x + 0.6F * ink.width, std::max(ink.y - 0.3F * text->em, 0.06F)}}, 0.5);
        pointer.wait(0.2);
        pointer.click();
        pointer.wait(0.1);
        pointer.leave();
        pointer.wait(1.6);
    }
    AutoplayScript script = pointer.finish();
    script.loop_start = effect.usual_out / pacing.haste();  // when the frame is empty
    return script;
}

}  // namespace wm
