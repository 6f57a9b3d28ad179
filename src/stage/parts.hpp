// The inside of a stage, which no host sees.
#pragma once

#include <utility>

#include "stage/opening.hpp"
#include "stage/painter.hpp"
#include "stage/runner.hpp"

namespace wm {

struct Stage::Parts {
    Parts(Scene given, Services lent, StageOptions chosen, Opening opening)
        : scene(std::move(given)),
          services(lent),
          options(std::move(chosen)),
          runner(scene, options, std::move(opening)),
          cast(*runner.cast),
          painter(scene.background, options.background) {}

    void rewind() {
        runner.rewind();
        signalled_passage.reset();
        time = 0.0;
    }

    void step_and_signal();
    bool has_just_ended();

    // Tries settings apart from the cast that is playing, so that a refusal changes nothing.
    Status try_out(const Settings& settings);

    // As a restart would find it.
    Cast& first_cast() {
        return cast.settings() == runner.first_settings || !try_out(runner.first_settings) ? cast : *understudy;
    }

    Scene scene;
    Services services;
    StageOptions options;
    Runner runner;
    Cast& cast;
    std::unique_ptr<Cast> understudy;
    Painter painter;

    double time = 0.0;  // of output; the ticks have reached or just passed it
    std::vector<Signal> signals;
    std::optional<int> signalled_passage;
    Value::Object screen_params;  // as fit_screen last set them
    bool warned_of_size = false;
    std::vector<std::string> warned;
};

}  // namespace wm
