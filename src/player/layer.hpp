// One layer of a scene, with its passages, parameters and schedule in place. The timeline makes its clips.
#pragma once

#include "effects/effect.hpp"
#include "player/caption_track.hpp"
#include "player/colouring.hpp"
#include "player/counter_face.hpp"
#include "player/scene_player.hpp"
#include "player/schedule.hpp"

namespace wm {

// The parts of a layer that events can change while it plays.
struct Settings {
    std::vector<Passage> passages;
    Value::Object params;  // these override the preset's
    float aspect = 1.0F;
    Value::Object portrait{};  // these override `params` while the aspect is under 1

    // Applies a change of parameter, text or aspect, and ignores any other event.
    void apply(const InputEvent& what);
    bool operator==(const Settings&) const = default;
};

bool changes_settings(const InputEvent& what);

// Where a layer stands in its scene.
struct LayerRole {
    std::string place{};            // for errors, such as "layers[2]"; empty for the top level
    bool is_among_others = false;   // the scene has other layers, which may set its length
    bool repeats_alone = false;     // the layer loops, and its scene does not
    std::optional<Colour> below{};  // for an upper layer, the `backdrop` colour of the lowest layer
    int lane = 0;                   // which lane of overlapping subtitles it shows; each lane is a copy of the layer
};

// The time at which keyframes are read, in seconds at speed 1. `redraw` parameters use `frame`, and others `tick`.
struct CurveTime {
    double tick = 0.0;
    double frame = 0.0;
    double laps = 0.0;  // the length of the laps already played, since the scene's sound does not loop with a layer
};

using SetupPtr = std::shared_ptr<const EffectSetup>;

class Layer {
  public:
    // `scene` holds this one layer only. It gives what no event can change: the preset, the font, the seed, the curves
    // and the timing.
    static Result<std::unique_ptr<Layer>> open(const EffectInfo& info, const Scene& scene, Services services,
                                               Settings settings, const PlayerOptions& options = {},
                                               LayerRole role = {});

    const EffectInfo& info;  // the layer's own effect; a passage may name another
    const LayerRole role;
    Lettering lettering;

    const std::shared_ptr<const Settings>& settings() const { return settings_; }
    // The context that all the layer's clips share. Its area is the whole canvas.
    const Context& context() const { return context_; }
    const Colouring& colouring() const { return colouring_; }
    const Pacing& pacing() const { return pacing_; }
    int passage_count() const { return static_cast<int>(passages_.size()); }
    const Schedule& schedule();
    // The layer's captions, or null if it has none. Each page of them is one of its passages.
    const CaptionTrack* captions() const { return captions_ ? &*captions_ : nullptr; }

    // Switches to these settings. On an error nothing changes.
    Status adopt(Settings settings);
    Status lay_out_again();
    void set_background(Background background, std::shared_ptr<const Picture> picture);
    // Makes the layer loop every `lap` ticks, of which it plays for `span` seconds. Call it before any clip starts.
    Status loop_in(TickIndex lap, double span);
    // Refuses a key press that the effect does not know, or a cue for a passage that the layer lacks.
    Status check(const InputEvent& what) const;

    // A number that rises with each change of settings.
    std::uint32_t revision() const { return revision_; }
    const SetupPtr& setup() const { return setup_; }
    SetupPtr setup_for(const ClipPlan& plan) const;
    // Whether a title brings the scenery of its own effect or preset. Among other layers it does not, since their
    // colours are chosen to suit one backdrop.
    bool brings_scenery(std::optional<int> title) const;
    const EffectInfo& effect_of(std::optional<int> title, Duty duty) const;

    // `version` changes whenever `configure` would give another result, and `layout_version` when `texts_for` would.
    using Version = std::pair<std::uint32_t, std::vector<ParamValue>>;
    Version version(const EffectSetup& setup, CurveTime time) const;
    Version layout_version(const EffectSetup& setup, CurveTime time) const;
    // Gives an effect its parameters, and returns its context. With no `time`, the parameters are as the settings have
    // them, neither animated nor scaled for a hurried autoplay.
    Context configure(Effect& effect, const EffectSetup& setup, std::optional<CurveTime> time,
                      const ClipPlan& plan = {}) const;
    // The texts for a configured effect: that of the plan's title, or else one for each passage. A text that cannot be
    // laid out is left out, with a warning.
    std::vector<TextPtr> texts_for(const Effect& effect, const Context& context, const ClipPlan& plan, CurveTime time);

  private:
    Layer(const EffectInfo& effect, Services services, std::uint32_t seed, LayerRole place);

    // These are in layer_setups.cpp.
    const EffectChoice& choice_of(const Passage& passage, Duty duty) const;
    Result<EffectSetup> set_up(const EffectChoice& choice, const std::string& place, const EffectSetup* entrance) const;
    Result<EffectSetup> set_up_own() const;
    Status check_setups() const;
    ParamValue value_of(const EffectSetup& setup, const ParamCurve& curve, CurveTime time) const;

    // These are in layer_texts.cpp.
    Status lay_out();
    Status lay_out_captions(const Context& context);
    void choose_font(const EffectInfo& effect);
    Status share_size(const Context& context, std::span<const Passage> passages, std::span<const int> tried);
    Result<TextPtr> set_title(const Effect& effect, const Context& context, const ClipPlan& plan,
                              std::optional<CurveTime> time);

    std::span<const Passage> own_passages() const { return logo_.empty() ? settings_->passages : logo_; }
    bool changes_layout(const Settings& former, const EffectSetup& was) const;
    Status install(bool lays_out);
    AutoplayScript write_autoplay();
    // Fits autoplay into `span` seconds. Returns false if that would make it too fast.
    bool fit_pace(double span);

    ScratchPool pool_;
    Context context_;
    std::unique_ptr<Effect> model_;  // an instance that only lays out text and writes the autoplay script
    Timing timing_;
    Pacing pacing_;
    Colouring colouring_;
    std::string font_;
    std::string preset_;
    std::vector<Curve> curves_;
    EffectChoice out_effect_;
    std::optional<CaptionTrack> captions_;
    std::vector<Passage> logo_;  // empty, or the one logo that replaces all the passages
    std::shared_ptr<const SoundLevels> levels_;
    double sound_start_ = 0.0;  // seconds of the sound before the layer begins
    double sound_pace_ = 1.0;   // seconds of the sound for each second at speed 1
    std::shared_ptr<const Settings> settings_;
    SetupPtr setup_;
    std::vector<Passage> passages_;  // the user's passages, and any that the story adds
    std::vector<TextPtr> texts_;     // null for a title that is laid out only when its clip begins
    std::pair<int, Version> counter_for_;
    CounterFace counter_;
    std::optional<Schedule> schedule_;
    std::uint32_t revision_ = 0;
    std::uint32_t layout_revision_ = 0;
};

}  // namespace wm
