#include "player/caption_track.hpp"

#include "captions/keywords.hpp"
#include "core/reading.hpp"
#include "effects/toolkit/composed_shape.hpp"
#include "typeset/piece.hpp"

namespace wm {
namespace {

using captions::Page;
using captions::PageWord;
using Highlight = CaptionParams::Highlight;

// Ems added to each space, since an outline and a word that swells need the room.
constexpr float space_widening = 0.1F;
constexpr std::size_t measured_at_once = 600;  // bytes

// Seconds.
constexpr double usual_in = 0.12;
constexpr double usual_fade = 0.15;
constexpr double usual_exit = 0.8;        // by an effect
constexpr double lingering = 0.3;         // after a page's last word
constexpr double shortest_gap = 0.3;      // a briefer gap between pages would look like a blink
constexpr double settling_time = 0.75;    // of a solid word
constexpr double matter_departure = 0.9;  // for a word's matter to leave, once the next word is spoken
constexpr float cooling = 0.07F;          // for a word to lose its highlight

float usual_em(float aspect) { return std::min(0.068F, 0.082F * aspect); }

}  // namespace

Value::Object usual_caption_params(float aspect) {
    // Phones' apps cover the lowest quarter of an upright video, and a strip at its side.
    return {{"box", aspect < 0.7F ? "0.11,0.14,0.78,0.6" : "0.08,0.08,0.84,0.82"},
            {"align", "centre"},
            {"valign", "bottom"},
            {"line_height", 1.22},
            {"tracking", 0},
            {"series", true},
            {"ink", "#ffffff"},
            {"outline", 0.085},
            {"shadow_colour", "#000000b0"},
            {"shadow_size", 0.2}};
}

// Words are measured many to a line, since each call of a browser's typesetter is slow.
Status CaptionTrack::measure(const Typesetting& setting, std::span<const captions::Subtitle> cues) {
    constexpr float endless = 1e4F;
    TextRequest request = setting.request({"Wim bal"});
    request.box = {0.0F, 0.0F, endless, endless};
    request.style.align = Align::left;
    request.em = 1.0F;
    const Result<ShapePtr> specimen = setting.try_out(request);
    if (!specimen) return specimen.error();
    if (std::exchange(specimen_width_, (*specimen)->ink.width) != specimen_width_) widths_.clear();
    const auto space = std::ranges::find((*specimen)->clusters, " ", &Cluster::text);
    widths_[" "] = space != (*specimen)->clusters.end() ? space->cell.width + space_widening : 0.0F;

    std::vector<const std::string*> unknown;
    std::map<std::string, float> found;
    for (const captions::Subtitle& cue : cues) {
        for (const captions::SpokenWord& word : cue.words) {
            if (!widths_.contains(word.text) && found.try_emplace(word.text).second) unknown.push_back(&word.text);
        }
    }
    for (std::size_t first = 0, next = 0; first < unknown.size(); first = next) {
        std::vector<std::size_t> ends;
        for (request.text.clear(); next < unknown.size() && request.text.size() < measured_at_once; ++next)
            ends.push_back(request.text.append(*unknown[next]).append(" ").size());
        const Result<ShapePtr> shape = setting.try_out(request);
        if (!shape) return shape.error();
        for (const Cluster& cluster : (*shape)->clusters) {
            const auto end = std::ranges::upper_bound(ends, cluster.byte + 1);
            if (end != ends.end() && (end == ends.begin() || *(end - 1) <= cluster.byte))
                found[*unknown[first + (end - ends.begin())]] += cluster.cell.width / (*shape)->em;
        }
    }
    widths_.merge(found);
    return {};
}

Result<std::vector<Passage>> CaptionTrack::paginate(const Typesetting& setting) {
    const CommonParams& params = setting.params;
    Typesetter& typesetter = setting.lettering.typesetter;
    Result<captions::Transcript> said = transcript_ ? *transcript_ : captions::spoken(setting.passages, typesetter);
    if (!said) return said.error();
    std::vector<captions::Subtitle>& cues = said->cues;
    for (const std::string& keyword : mark_keywords(cues, given.keywords, typesetter))
        setting.warn(formatted("the keyword {} is not among the captions' words", in_quotes(keyword)));
    std::erase_if(cues, [&](const captions::Subtitle& cue) { return cue.lane != lane_; });
    for (captions::Subtitle& cue : cues) {
        for (captions::SpokenWord& word : cue.words)
            word.text = params.captions.capitals ? typesetter.in_capitals(word.text) : std::move(word.text);
    }
    if (const Status measured = measure(setting, cues); !measured) return measured.error();

    const Vec2 room = params.box.scaled(setting.extent).extent();
    const Vec2 padding = params.finish.padding() * 2.0F;
    const int lines = params.captions.page_lines;
    em_ = std::min(params.text_size.value_or(usual_em(setting.extent.x)),
                   room.y / (static_cast<float>(lines) * std::max(params.line_height, 1.1F) + padding.y));
    pages_ = pages_of(cues, {std::max(0.99F * room.x / em_ - padding.x, 1.0F), lines, params.captions.page_words,
                             widths_[" "], [&](const std::string& word) { return widths_[word]; }});
    params_ = &params;
    shapes_.assign(pages_.size(), {});
    std::vector<Passage> passages;
    for (Page& page : pages_) {
        page.start *= pace_, page.end *= pace_;
        for (PageWord& word : page.words) word.start *= pace_, word.finish *= pace_;
        passages.emplace_back(page.text);
    }
    return passages;
}

Result<ShapePtr> CaptionTrack::shape_of(const Typesetting& setting, int page, std::optional<int> word) {
    const Page& own = pages_[page];
    ShapePtr shape = shapes_[page].lock();
    if (!shape) {
        Passage passage(own.text);
        for (std::size_t reached = 0; const PageWord& one : own.words) {
            const std::size_t gap = one.begin - std::exchange(reached, one.end);
            if (gap > 0)
                passage.spans.push_back(
                    {.bytes = gap, .size = widths_[" "] / std::max(widths_[" "] - space_widening, 0.1F)});
            passage.spans.push_back({one.end - one.begin});
        }
        TextRequest request = setting.request(passage);
        // Only a word that is wider than the box makes a page smaller.
        request.em = std::min(em_, 0.99F * request.box.width / (own.width + 2.0F * request.padding.x + 0.1F));
        request.own_colours = params_->own_colours.value_or(true);
        // Further lanes are offset from the first, away from the edge that the captions are aligned to.
        const float lane = em_ * (static_cast<float>(params_->captions.page_lines) * params_->line_height + 0.3F);
        const float shift = static_cast<float>(lane_) * lane * (params_->valign == VerticalAlign::top ? 1.0F : -1.0F);
        request.box.y += shift;
        if (const Status set = store(setting.set(request), shape); !set) return set.error();
        shapes_[page] = shape;
    }
    if (!word) return shape;

    const auto part = std::make_shared<ComposedShape>();
    part->em = shape->em;
    for (int index = 0, line = -1; index < std::ssize(shape->clusters); ++index) {
        const Cluster& cluster = shape->clusters[index];
        if (cluster.byte < own.words[*word].begin || cluster.byte >= own.words[*word].end) continue;
        if (std::exchange(line, cluster.line) != cluster.line) part->begin_line(shape->lines[line]);
        part->add(shape, index);
    }
    return ShapePtr(part);
}

void CaptionTrack::add_word_clips(int number, const Title& line, const Effects& effects, double in,
                                  std::vector<ClipPlan>& plans) const {
    const double leaving = line.hold_end();
    const bool is_hidden = params_->captions.upcoming_opacity == 0.0F;
    for (int index = 0; const PageWord& word : pages_[number].words) {
        ClipPlan plan{.title = number,
                      .part = index + 1,
                      .duty = word.is_keyword ? Duty::keyword : Duty::entrance,
                      .word = index};
        if (strength_of(number, index++) == 0.0F || word.start >= leaving) continue;
        const bool is_solid = (word.is_keyword ? effects.keyword : effects.word).is_solid;
        // A keyword stays in its effect for as long as its page does.
        double finish = word.is_keyword ? leaving : std::min(word.finish, leaving);
        if (is_solid) finish = std::min(std::max(finish, word.start + settling_time), leaving);
        // Clean letters that are fully opaque would hide the matter, so it starts to leave at once.
        if (!is_solid && params_->captions.word_fill == 1.0F) finish = word.start;
        const double entrance = is_hidden ? std::min(in, finish - word.start) : 0.0;
        // A word whose matter is still legible must not outlast its page.
        const double departure = std::min(matter_departure, finish > word.start ? line.end() - finish : HUGE_VAL);
        plan.times = {word.start, entrance, finish - word.start - entrance, is_solid ? 0.0 : departure};
        plan.until = plan.times.end();
        plans.push_back(plan);
    }
}

Schedule CaptionTrack::schedule(const Timing& timing, const Effects& effects,
                                std::vector<std::string>& warnings) const {
    const double in = timing.title.in.value_or(usual_in);
    const double out = timing.title.out.value_or(effects.exit != nullptr ? usual_exit : usual_fade);
    const double fade = effects.exit != nullptr ? std::min(out, usual_fade) : out;
    const double linger = timing.title.hold.value_or(lingering);
    Schedule schedule;
    bool follows_on = false;
    for (int number = 0; const Page& page : pages_) {
        const double next = &page == &pages_.back() ? HUGE_VAL : (&page + 1)->start;
        const bool leads_on = next - page.end < linger + fade + shortest_gap + in;
        const double start = std::exchange(follows_on, leads_on) ? page.start : std::max(page.start - in, 0.0);
        const double leaving = leads_on ? next : page.end + linger;

        TitleParts& parts = schedule.parts.emplace_back();
        const Title line{start, page.start - start, leaving - page.start, leads_on ? 0.0 : fade};
        parts.given.push_back({.title = number, .times = line, .until = line.end(), .is_line = true});
        add_word_clips(number, line, effects, in, parts.given);
        if (effects.exit != nullptr) {
            // Matter sets off from behind the line, so that it no longer reads as words when the next page comes.
            const double early = leads_on && !effects.exit->is_solid ? std::min(0.3 * out, line.hold) : 0.0;
            const Title exit{leaving - early, 0.0, 0.0, out};
            parts.given.push_back({number, std::ssize(page.words) + 1, exit, exit.end(), Duty::exit});
        }
        // Titles must end in order, so every title outlasts its page by the same time.
        schedule.titles.push_back({start, line.in, line.hold, std::max(out, matter_departure)});
        const PageWord& shown = page.words[page.words.size() / 2];
        const double cued = number == 0 ? 0.0 : seconds_at(std::max<TickIndex>(ticks_until(start) - 1, 0));
        schedule.script.chapters.push_back(
            {number++, cued, std::lerp(shown.start, std::min(shown.finish, leaving), 0.6)});
    }
    if (transcript_ && timing.span && pages_.back().words.back().start >= *timing.span) {
        const auto rounded = [&](double time) { return std::round(10.0 * time / pace_) / 10.0; };
        warnings.push_back(formatted("the captions go on to {} s, but the video ends at {} s, so the rest are left out",
                                     rounded(pages_.back().end), rounded(*timing.span)));
    }
    schedule.script.length = timing.lap.value_or(timing.span.value_or(schedule.titles.back().end()));
    return schedule;
}

float CaptionTrack::strength_of(int page, int word) const {
    return pages_[page].words[word].is_keyword ? 1.0F : params_->captions.word_strength;
}

float CaptionTrack::currency_of(int page, int word, double time) const {
    constexpr double rounding = 1e-6;
    const PageWord& own = pages_[page].words[word];
    return time < own.start - rounding ? 0.0F : smoothstep(cooling, 0.0F, static_cast<float>(time - own.finish));
}

Colour CaptionTrack::colour_of(int page, int word, double time, const CommonParams* params) const {
    const CommonParams& own = params != nullptr ? *params : *params_;
    const PageWord& spoken = pages_[page].words[word];
    const float currency = currency_of(page, word, time);
    const Highlight highlight = own.captions.highlight;
    Colour usual = own.ink;
    if (time >= spoken.start)
        usual = own.captions.past_colour.value_or(highlight == Highlight::wipe ? own.accent : own.ink);
    if (spoken.is_keyword) usual = own.captions.keyword_colour;
    Colour current = highlight == Highlight::none || spoken.is_keyword ? usual : own.accent;
    if (highlight == Highlight::pill) {
        const Colour pill = spoken.is_keyword ? own.captions.keyword_colour : own.accent;
        current =
            Ground::of(faded(pill, 1.0F / std::max(pill.alpha, 1e-3F))).value_or(Ground{}).contrast_with(own.ink) >=
                    2.5F
                ? own.ink
                : rgb(0x101014);
    }
    return mix(usual, current, currency);
}

void CaptionTrack::dress(const EffectInfo& info, const ClipPlan& plan, CommonParams& effect, Context& context) const {
    const int page = plan.title.value();
    if (plan.word) {
        effect.ink = colour_of(page, *plan.word, pages_[page].words[*plan.word].start);
    } else {
        const bool is_wiped = params_->captions.highlight == Highlight::wipe;
        effect.ink = params_->captions.past_colour.value_or(is_wiped ? params_->accent : params_->ink);
    }
    // Matter is drawn over the line's own outline, so it needs no second one.
    if (!info.is_solid) effect.finish.outline = 0.0F;
    effect.finish.resolve = false;
    context.is_keyword = plan.duty == Duty::keyword;
    context.seed = hash(context.seed, page, plan.part);
}

}  // namespace wm
