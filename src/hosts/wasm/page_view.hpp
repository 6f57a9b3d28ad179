// A player that follows a scene as a page changes it, and keeps playing through whatever can change live.
#pragma once

#include <memory>

#include "hosts/wasm/canvas_typesetter.hpp"
#include "player/scene_player.hpp"

namespace wm::web {

// The options that a page may set on a view, as bit flags. web/player/view.ts has the same values.
enum Manner { on_gl = 1, keeps_checkpoints = 2, records = 4, is_exact = 8, scrubs = 16 };

class PageView {
  public:
    PageView(Device& device, Device& cpu, int manner);

    // Plays the scene or, with `still`, shows a poster of all its text. After an error there is no player.
    Status show(Scene scene, bool still);
    Status resize(Size screen);

    // Pass a scene's files before calling show(). For a picture, write straight RGBA to this buffer, and then call one
    // of the use_as functions.
    std::uint8_t* picture(Size size);
    void use_as_background();
    Status use_as_image(const std::string& file);
    // Where the page has put the letters of an inline element.
    void use_layout(PageLayout layout);
    // `content` is the file's text, or its document if it is JSON.
    Status use_as_captions(const std::string& file, std::string_view name, const Value& content);
    // `length` is the sound's, in seconds.
    void use_beats(std::vector<Event> beats, double length);
    // Gives a buffer for the page to fill with that sound's SoundLevels.
    std::uint8_t* levels(int bytes);

    // Times are the page's, with the scene's speed in them.
    void advance(double elapsed);
    void seek(double seconds);
    Value readings();
    double time() const { return player->time() / speed_; }
    double length() const { return player->length() / speed_; }
    double cut_hold() { return player->cut_hold() / speed_; }
    Value chapters() const;
    // The letters of the passage that is showing, in reading order. Each has its text, x, y, width and height.
    Value letters();
    Scene recording() const;

    // For editing.cpp. A change takes effect when the scene is next opened.
    PlayerOptions& options() { return options_; }

    // The first draws into a field on the view's device. The second draws straight RGBA into memory.
    Field& draw_on_device(Size size);
    const std::uint8_t* draw_in_memory(Size size);

    CanvasTypesetter typesetter;  // before the player, whose shapes must not outlive it
    std::unique_ptr<ScenePlayer> player;

  private:
    Status open();
    bool change_to(const Scene& scene);

    Services services_;
    PlayerOptions options_;  // with the beats at their times in the sound
    bool is_exact_;          // it keeps the scene's own size, whatever the screen's
    Scene scene_;            // at speed 1, so that the speed can change in play
    double speed_ = 1.0;
    bool still_ = false;
    Size screen_{300, 150};
    Picture picture_;
    bool background_is_new_ = false;
    bool layout_is_new_ = false;
    Field frame_;
    Picture pixels_;
};

}  // namespace wm::web
