// A stage that follows a scene as a page changes it, and keeps playing through whatever can change live.
#pragma once

#include <memory>

#include "stage/stage.hpp"

namespace wm::web {

class View {
  public:
    explicit View(Services services) : services_(services) {}

    // With `still`, it rests on a poster of all the text. After an error there is no stage.
    Status show(Scene scene, bool still);
    Status resize(Size screen);
    // Where to put the background picture, as straight RGBA, before the next `show`.
    std::uint8_t* picture(Size size);

    // Times are the page's, with the scene's speed in them.
    void advance(double elapsed);
    void seek(double seconds) { stage->seek(seconds * speed_); }
    Value readings();
    // Takes up queued changes while nothing advances.
    void settle();

    // Into the gl device's framebuffer, or else as straight RGBA in memory.
    Field& draw_on_device(Size size);
    const std::uint8_t* draw_in_memory(Size size);

    std::unique_ptr<Stage> stage;

  private:
    Status open();
    bool change_to(const Scene& scene);

    Services services_;
    Scene scene_;  // at speed 1, so that the speed can change in play
    double speed_ = 1.0;
    bool still_ = false;
    bool has_queued_ = false;
    Size screen_{300, 150};
    std::shared_ptr<Picture> picture_;
    bool picture_is_new_ = false;
    Field frame_;
    Picture pixels_;
};

}  // namespace wm::web
