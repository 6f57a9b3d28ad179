#include "player/caption_painter.hpp"

#include "effects/toolkit/spring.hpp"
#include "typeset/piece.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

using captions::Page;
using captions::PageWord;
using Highlight = CaptionParams::Highlight;

// Seconds.
constexpr double springing = 0.32;
constexpr double pill_lead = 0.05;  // the pill starts moving early, to reach a word as that is spoken
constexpr float shrinking = 0.12F;

// Ems.
constexpr float most_growth = 0.2F;  // of a word that has neighbours
constexpr float rise = 0.25F;        // of a page that fades in
constexpr float pill_margin = 0.17F;

// A spring's progress from 0 to 1, which overshoots a little on the way.
float sprung(double seconds, float overshoot) {
    return 1.0F - settling(static_cast<float>(std::clamp(seconds / springing, 0.0, 1.0)), overshoot, springing).x;
}

Rect scaled_about(Rect area, Vec2 pivot, float scale) {
    const Vec2 corner = pivot + (area.corner() - pivot) * scale;
    return {corner.x, corner.y, area.width * scale, area.height * scale};
}

}  // namespace

void CaptionPainter::find_words(const Page& page, const Text& text) {
    words_.assign(page.words.size(), {});
    word_of_.clear();
    for (const Glyph& glyph : text.glyphs) {
        const std::size_t byte = glyph.shape->clusters[glyph.cluster].byte;
        const auto found = std::ranges::upper_bound(page.words, byte, {}, &PageWord::end);
        Look& look =
            words_[word_of_.emplace_back(std::min<std::size_t>(found - page.words.begin(), words_.size() - 1))];
        look.ink = text::united(look.ink, glyph.ink);
        look.baseline = glyph.baseline;
    }
    for (std::size_t index = 0; index < words_.size(); ++index) {
        const PageWord& word = page.words[index];
        words_[index].is_leftward =
            text::begins_right_to_left(std::string_view(page.text).substr(word.begin, word.end - word.begin));
    }
}

void CaptionPainter::begin(const CaptionTrack& track, const ClipPlan& line, const CommonParams& params,
                           const Canvas& canvas) {
    const int number = line.title.value();
    const Page& page = track.page(number);
    const CaptionParams& own = params.captions;
    const double time = line.times.start + canvas.progress.age;
    const float em = canvas.text.em;
    params_ = &params;
    find_words(page, canvas.text);

    const float arrived = 1.0F - std::pow(1.0F - canvas.progress.arrived(), 2.0F);
    const float opacity = arrived * (1.0F - canvas.progress.left());
    for (int index = 0; Look & look : words_) {
        const PageWord& word = page.words[index];
        const float currency = track.currency_of(number, index, time);
        const bool is_upcoming = currency == 0.0F && time < word.start;
        // Words with no spaces between them have no room to swell.
        const bool is_packed = (index > 0 && page.words[index - 1].end == word.begin) ||
                               (&word != &page.words.back() && (&word + 1)->begin == word.end);
        const float room = words_.size() == 1 ? 1.0F : (is_packed ? 0.25F : 1.0F) * most_growth * em / look.ink.width;
        const float swell = sprung(time - word.start, 0.3F);
        float scale = 1.0F + std::min(own.word_pop, room) * swell *
                                 smoothstep(shrinking, 0.0F, static_cast<float>(time - word.finish));
        if (own.upcoming_opacity == 0.0F) scale *= mix(1.0F - std::min(2.0F * own.word_pop, 0.5F), 1.0F, swell);

        look.pose = {.pivot = {look.ink.centre().x, look.baseline - 0.33F * em},
                     .scale = {scale, scale},
                     .shift = {0.0F, rise * em * (1.0F - arrived)},
                     .colour = track.colour_of(number, index++, time, &params)};
        look.fill = look.backing = opacity * (is_upcoming ? own.upcoming_opacity : 1.0F);
        if (own.highlight == Highlight::pill) look.backing *= 1.0F - currency;
        if (own.highlight == Highlight::wipe && !is_upcoming && time < word.finish) {
            // The fill starts a little way into the word, so that the word is seen to begin in its first frame.
            const float sung = mix(0.08F, 1.0F, static_cast<float>((time - word.start) / (word.finish - word.start)));
            look.pose.split = look.ink.x + look.ink.width * (look.is_leftward ? 1.0F - sung : sung);
            look.pose.right_colour = params.ink;
            if (look.is_leftward) std::swap(look.pose.colour, look.pose.right_colour);
        }
    }
    pill_.reset();
    if (own.highlight == Highlight::pill) place_pill(page, time, em);
    if (pill_) pill_->colour = faded(pill_->colour, opacity);
}

// The pill springs from word to word along a line. On a line's first word it grows in place instead.
void CaptionPainter::place_pill(const Page& page, double time, float em) {
    const auto area_of = [&](std::size_t word) {
        const Look& look = words_[word];
        const Rect usual{look.ink.x, look.baseline - 0.76F * em, look.ink.width, 0.88F * em};
        return text::united(usual.grown(pill_margin * em), look.ink.grown(0.06F * em));
    };
    const auto next = std::ranges::upper_bound(page.words, time + pill_lead, {}, &PageWord::start);
    if (next == page.words.begin()) return;
    const std::size_t word = next - page.words.begin() - 1;
    const float way = sprung(time + pill_lead - page.words[word].start, 0.12F);
    const bool slides = word > 0 && words_[word - 1].baseline == words_[word].baseline;
    if (word > 0 && !slides && time < page.words[word].start) {
        pill_ = {area_of(word - 1),
                 page.words[word - 1].is_keyword ? params_->captions.keyword_colour : params_->accent};
        return;
    }
    const Rect area = slides ? mix(area_of(word - 1), area_of(word), way)
                             : scaled_about(area_of(word), area_of(word).centre(), mix(0.7F, 1.0F, way));
    pill_ = {scaled_about(area, area.centre(), words_[word].pose.scale.x),
             page.words[word].is_keyword ? params_->captions.keyword_colour : params_->accent};
}

void CaptionPainter::give_way(const ClipPlan& plan, const EffectInfo& effect, const Progress& progress) {
    Look& look = words_[plan.word.value()];
    const float fill = params_->captions.word_fill;
    const bool is_standing_in = progress.age < progress.in + progress.hold;
    if (is_standing_in || (fill < 1.0F && !effect.is_solid)) look.pose.scale = {1.0F, 1.0F};
    if (is_standing_in)
        look.fill *= effect.is_solid ? 0.0F : mix(1.0F, fill, smoothstep(0.5F, 1.0F, progress.arrived()));
    if (effect.is_solid) look.backing = 0.0F;
    // A word that was hidden is brought in by the effect alone.
    if (params_->captions.upcoming_opacity == 0.0F) {
        const float formed = smoothstep(0.85F, 1.0F, progress.arrived());
        look.fill *= formed;
        look.backing *= formed;
    }
}

void CaptionPainter::draw_backing(const Canvas& canvas) const {
    if (pill_ && text::has_ink(pill_->area)) {
        const float radius = std::min({0.26F * canvas.text.em, pill_->area.width / 2.0F, pill_->area.height / 2.0F});
        canvas.frame.panel(pill_->area, radius, pill_->colour);
    }
    sprites_.draw_outlines(canvas, 0.0F, [&](std::size_t glyph, float /*seconds_ago*/) {
        const Look& look = words_[word_of_[glyph]];
        Pose pose = look.pose;
        pose.colour.alpha = look.backing;
        return pose;
    });
}

void CaptionPainter::draw_letters(const Canvas& canvas) const {
    sprites_.draw_letters(canvas, 0.0F, [&](std::size_t glyph, float /*seconds_ago*/) {
        const Look& look = words_[word_of_[glyph]];
        Pose pose = look.pose;
        pose.colour = faded(pose.colour, look.fill);
        pose.right_colour = faded(pose.right_colour, look.fill);
        return pose;
    });
}

}  // namespace wm
