// The inside of a ScenePlayer, which no host sees.
#pragma once

#include <set>

#include "player/compositor.hpp"

namespace wm {

// A layer's timeline, and what it takes to change its settings safely.
struct PlayingLayer {
    explicit PlayingLayer(PreparedLayer prepared) : timeline(std::move(prepared)) {}

    // Tries settings on a second copy of the layer, so that a refusal leaves the playing layer unchanged.
    Status validate(const Settings& settings, Services services);
    // The layer as it would be after a restart.
    Layer& first_layer(Services services) {
        const bool is_same = *timeline.layer->settings() == timeline.first_settings;
        return is_same || !validate(timeline.first_settings, services) ? *timeline.layer : *validator;
    }
    // Applies an event that has passed validation. At time zero the caller must rewind afterwards.
    void take(InputEvent what);

    Timeline timeline;
    std::unique_ptr<Layer> validator;
    Value::Object screen_params;  // the parameters that fit_screen last set
};

struct ScenePlayer::Impl {
    Impl(Scene given, Services lent, PlayerOptions chosen, std::vector<PreparedLayer> prepared);

    void rewind();
    void step_with_events();
    bool is_repeat(const EffectInfo& effect, const OutputEvent& event);
    bool has_just_ended();
    double length();

    Scene scene;  // as it was given
    Services services;
    PlayerOptions options;
    std::deque<PlayingLayer> layers;  // from the bottom up
    PlayingLayer& main;
    const double speed;  // the scene's speed, adjusted in a loop so that a lap is whole ticks
    Compositor compositor;

    double time = 0.0;  // in seconds of output; the ticks have reached or just passed it
    std::vector<OutputEvent> events;
    std::optional<int> announced_passage;
    std::vector<std::pair<std::string_view, Value>> announced_once;
    bool warned_of_size = false;
    std::set<std::string> warned;
};

}  // namespace wm
