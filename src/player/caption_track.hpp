// A layer's captions: their pages, the clips that each page needs, and the colours of their words.
#pragma once

#include "captions/paging.hpp"
#include "effects/effect.hpp"
#include "player/schedule.hpp"

namespace wm {

// The defaults of a layer of captions, which replace its effect's: legible type, low in the frame's safe area.
Value::Object usual_caption_params(float aspect);

// A track's times are seconds at speed 1, from the start of the layer.
class CaptionTrack {
  public:
    // With no transcript, the layer's passages are timed as if spoken. A second of the transcript is `pace` seconds
    // here.
    CaptionTrack(Captions captions, std::shared_ptr<const captions::Transcript> transcript, int lane, double pace)
        : given(std::move(captions)), transcript_(std::move(transcript)), lane_(lane), pace_(pace) {}

    const Captions given;

    // Divides the captions into pages, and returns a passage for each. On an error the former pages stay.
    // `setting.params` must outlive the track, which keeps a pointer to them.
    Result<std::vector<Passage>> paginate(const Typesetting& setting);
    const captions::Page& page(int number) const { return pages_[number]; }
    // Lays out a page or, with `word`, just that word at its position in the page.
    Result<ShapePtr> shape_of(const Typesetting& setting, int page, std::optional<int> word);

    struct Effects {
        const EffectInfo& word;
        const EffectInfo& keyword;
        const EffectInfo* exit;
    };
    Schedule schedule(const Timing& timing, const Effects& effects, std::vector<std::string>& warnings) const;

    // The strength of the beat with which an effect starts on this word, or zero if no effect plays it.
    float strength_of(int page, int word) const;
    // How highlighted a word is: 1 while it is being spoken, and 0 before that and soon after.
    float currency_of(int page, int word, double time) const;
    // A word's opaque colour. Without `params` it follows the parameters of the layout, which ignore keyframes.
    Colour colour_of(int page, int word, double time, const CommonParams* params = nullptr) const;
    // Gives the effect of a word or an exit the colour of the letters that it takes over.
    void dress(const EffectInfo& info, const ClipPlan& plan, CommonParams& effect, Context& context) const;

  private:
    Status measure(const Typesetting& setting, std::span<const captions::Subtitle> cues);
    void add_word_clips(int number, const Title& line, const Effects& effects, double in,
                        std::vector<ClipPlan>& plans) const;

    std::shared_ptr<const captions::Transcript> transcript_;
    int lane_;
    double pace_;
    const CommonParams* params_ = nullptr;
    float em_ = 0.0F;
    std::vector<captions::Page> pages_;
    std::vector<std::weak_ptr<const Shape>> shapes_;  // each page's layout, kept while any of its clips holds it
    std::map<std::string, float> widths_;             // in ems, of each different word and of a space
    float specimen_width_ = 0.0F;                     // the width of a sample, which tells when the font has changed
};

}  // namespace wm
