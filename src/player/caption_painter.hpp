// Draws a page of captions as clean type, in which each word is upcoming, current or past.
#pragma once

#include "effects/toolkit/glyph_sprites.hpp"
#include "player/caption_track.hpp"

namespace wm {

class CaptionPainter {
  public:
    // Works out how each word looks in this frame. The canvas is that of the line's clip.
    void begin(const CaptionTrack& track, const ClipPlan& line, const CommonParams& params, const Canvas& canvas);
    // Fades or hides a word's clean letters for as long as this clip's effect shows the whole word.
    void give_way(const ClipPlan& plan, const EffectInfo& effect, const Progress& progress);

    // Draws the highlight pill and the outlines.
    void draw_backing(const Canvas& canvas) const;
    void draw_letters(const Canvas& canvas) const;

  private:
    struct Look {
        Rect ink;
        float baseline = 0.0F;
        bool is_leftward = false;
        Pose pose{};
        float fill = 1.0F;  // the opacities of its letters and of its outline
        float backing = 1.0F;
    };
    struct Pill {
        Rect area;
        Colour colour;
    };

    void find_words(const captions::Page& page, const Text& text);
    void place_pill(const captions::Page& page, double time, float em);

    const CommonParams* params_ = nullptr;
    GlyphSprites sprites_;
    std::vector<Look> words_;
    std::vector<std::size_t> word_of_;  // for each glyph, the index of its word
    std::optional<Pill> pill_;
};

}  // namespace wm
