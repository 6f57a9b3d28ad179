// An effect with its text, parameters and canvas in place.
#pragma once

#include <memory>
#include <optional>

#include "core/scene.hpp"
#include "effects/effect.hpp"
#include "stage/billing.hpp"
#include "stage/colouring.hpp"
#include "stage/stage.hpp"

namespace wm {

// What events can change.
struct Settings {
    std::vector<std::string> passages;
    Value::Object params;  // over the preset's
    float aspect = 1.0F;

    // Takes in a change of parameter, text or aspect.
    void apply(const Happening& what);
    bool operator==(const Settings&) const = default;
};

bool changes_settings(const Happening& what);

class Cast {
  public:
    // Laid out, but not started. The scene gives what no event can change: the preset, the font, the seed and
    // the timing.
    static Result<std::unique_ptr<Cast>> open(const EffectInfo& info, const Scene& scene, Services services,
                                              Settings settings, const StageOptions& options = {});

    const EffectInfo& info() const { return info_; }
    Context& context() { return context_; }
    Effect& effect() { return *effect_; }
    const Settings& settings() const { return settings_; }
    // Rises with every change of settings.
    std::uint64_t revision() const { return revision_; }
    const Performance& performance();
    const Value::Object& preset() const { return preset_; }

    // Says whether the layout is new. On an error nothing has changed.
    Result<bool> adopt(Settings settings);

    Status lay_out_again();
    void set_background(Background background, std::shared_ptr<const Picture> picture);
    // Fits the performance to a lap of this many ticks, before the effect has started.
    Status loop_in(TickIndex lap);

    // Whether the effect, as it stands, knows this key or has this passage.
    Status check(const Happening& what);

  private:
    Cast(const EffectInfo& info, Context context) : info_(info), context_(std::move(context)) {}

    // These say whether they set the text.
    Result<bool> install(const Settings& settings, const std::vector<ParamValue>& values, bool lay_out);
    Result<bool> set_text();
    void assign(const Settings& settings, const std::vector<ParamValue>& values);
    // Says whether the performer can do it.
    bool fit_pace(double span);

    const EffectInfo& info_;
    Context context_;
    std::unique_ptr<Effect> effect_;
    Timing timing_;
    Colouring colouring_;
    Value::Object preset_;
    Settings settings_;
    std::vector<ParamValue> values_;
    std::uint64_t revision_ = 0;
    std::optional<Performance> performance_;
};

}  // namespace wm
