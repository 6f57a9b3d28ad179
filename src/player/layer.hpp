// One effect with its passages, parameters and schedule in place. The timeline makes its clips.
#pragma once

#include "effects/effect.hpp"
#include "player/colouring.hpp"
#include "player/scene_player.hpp"
#include "player/schedule.hpp"

namespace wm {

// What events can change.
struct Settings {
    std::vector<std::string> passages;
    Value::Object params;  // over the preset's
    float aspect = 1.0F;

    // Takes in a change of parameter, text or aspect.
    void apply(const InputEvent& what);
    bool operator==(const Settings&) const = default;
};

bool changes_settings(const InputEvent& what);

// Where a layer's curves stand, in seconds at speed 1. A parameter that needs only a redraw follows the frame.
struct CurveTime {
    double tick = 0.0;
    double frame = 0.0;
};

class Layer {
  public:
    // The scene gives what no event can change: the preset, the font, the seed, the curves and the timing.
    static Result<std::unique_ptr<Layer>> open(const EffectInfo& info, const Scene& scene, Services services,
                                               Settings settings, const PlayerOptions& options = {});

    const EffectInfo& info;
    Lettering lettering;

    const std::shared_ptr<const Settings>& settings() const { return settings_; }
    const Value::Object& preset() const { return preset_; }
    // What all its clips share. The area is the whole canvas.
    const Context& context() const { return context_; }
    const Colouring& colouring() const { return colouring_; }
    const Pacing& pacing() const { return pacing_; }
    int passage_count() const { return static_cast<int>(passages_.size()); }
    const Schedule& schedule();

    // On an error nothing has changed.
    Status adopt(Settings settings);
    Status lay_out_again();
    void set_background(Background background, std::shared_ptr<const Picture> picture);
    // Fits autoplay to a lap of this many ticks, before any clip has started.
    Status loop_in(TickIndex lap);
    // Whether the effect knows this key, or the layer has this passage.
    Status check(const InputEvent& what) const;

    // These differ whenever `configure` or `texts_for` would give something else.
    using Version = std::pair<std::uint32_t, std::vector<ParamValue>>;
    Version version(CurveTime time) const;
    Version layout_version(CurveTime time) const;
    // Gives an effect its parameters. With no time they are as the settings have them, neither animated nor hurried.
    Context configure(Effect& effect, std::optional<CurveTime> time) const;
    // For a configured effect: the text of one title, or else of every passage. None where a title cannot be set.
    std::vector<TextPtr> texts_for(const Effect& effect, const Context& context, std::optional<int> title);

  private:
    Layer(const EffectInfo& effect, Services services, std::uint32_t seed);

    Status install(bool lays_out);
    Status lay_out();
    AutoplayScript write_autoplay();
    // Says whether autoplay can do it.
    bool fit_pace(double span);

    ScratchPool pool_;
    Context context_;
    std::unique_ptr<Effect> model_;  // never stepped: it sets the text and writes the autoplay
    Timing timing_;
    Pacing pacing_;
    Colouring colouring_;
    Value::Object preset_;
    std::vector<ParamCurve> curves_;
    std::shared_ptr<const Settings> settings_;
    std::vector<ParamValue> values_;
    std::vector<std::string> passages_;  // with any that the story adds
    std::vector<TextPtr> texts_;         // null for a title that is set only when its clip begins
    std::optional<Schedule> schedule_;
    std::uint32_t revision_ = 0;
    std::uint32_t layout_revision_ = 0;
};

}  // namespace wm
