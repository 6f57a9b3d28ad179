// The inside of a ScenePlayer, which no host sees.
#pragma once

#include <set>

#include "player/compositor.hpp"

namespace wm {

struct ScenePlayer::Impl {
    Impl(Scene given, Services lent, PlayerOptions chosen, PreparedScene prepared)
        : scene(std::move(given)),
          services(lent),
          options(std::move(chosen)),
          timeline(scene, options, std::move(prepared)),
          layer(*timeline.layer),
          compositor(timeline) {}

    void rewind() {
        timeline.rewind();
        announced_passage.reset();
        announced_once.clear();
        time = 0.0;
    }

    void step_with_events();
    bool is_repeat(const OutputEvent& event);
    bool has_just_ended();
    // Tries settings apart from the layer that is playing, so that a refusal changes nothing.
    Status validate(const Settings& settings);
    // As a restart would find it.
    Layer& first_layer() {
        return *layer.settings() == timeline.first_settings || !validate(timeline.first_settings) ? layer : *validator;
    }

    Scene scene;
    Services services;
    PlayerOptions options;
    Timeline timeline;
    Layer& layer;
    std::unique_ptr<Layer> validator;
    Compositor compositor;

    double time = 0.0;  // of output; the ticks have reached or just passed it
    std::vector<OutputEvent> events;
    std::optional<int> announced_passage;
    std::vector<std::pair<std::string_view, Value>> announced_once;
    Value::Object screen_params;  // as fit_screen last set them
    bool warned_of_size = false;
    std::set<std::string> warned;
};

}  // namespace wm
