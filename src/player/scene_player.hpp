// Runs one scene. This, the registry and the devices are all that a host uses.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "captions/transcript.hpp"
#include "core/output_event.hpp"
#include "core/picture.hpp"
#include "core/scene.hpp"
#include "core/shape.hpp"
#include "device/device.hpp"
#include "effects/registry.hpp"
#include "effects/toolkit/autoplay.hpp"
#include "effects/toolkit/text_screen.hpp"
#include "media/artwork.hpp"
#include "player/footage_source.hpp"

namespace wm {

// The most seconds that a live host plays between two frames. A host that falls further behind skips the rest, so that
// slow frames cannot cause slower ones.
inline constexpr double longest_live_step = 0.1;

// What a host lends to a player. They must outlive it, and several players may share them.
struct Services {
    Device& device;  // the device that draws
    Device& cpu;     // the cpu device, for state that always lives there; it may be `device` too
    Typesetter& typesetter;
    TextScreen* screen = nullptr;  // set by a host that prints characters itself, such as a terminal
};

struct PlayerOptions {
    bool live = false;                 // someone is watching: the pointer assists by default and autoplay repeats
    bool record = false;               // keep each tick's input, for recording()
    std::size_t checkpoint_bytes = 0;  // memory to spend on seeking backwards quickly
    int checkpoint_ticks = 30;         // ticks between checkpoints; it doubles when that memory is full
    // The decoded picture, if the scene's background is one. With a transparent background it is not drawn, but shows
    // what will lie behind the frame, so that colours can suit it.
    std::shared_ptr<const Picture> background{};
    std::shared_ptr<FootageSource> footage{};     // the background, if that is a video; it serves only one player
    captions::Transcripts transcripts{};          // each file that the scene has as `captions`
    std::optional<Size> screen{};                 // the size of the view at first, as for fit_screen
    Logos logos{};                                // each file that the scene has as an `image`
    std::vector<Event> beats{};                   // found in the scene's `audio`, in order, in ticks of output
    double sound_length = 0.0;                    // of that track, in seconds
    std::shared_ptr<const SoundLevels> levels{};  // of that track
    double sound_pace = 1.0;  // seconds of track per second of output, if the host applies the speed itself
    bool is_poster = false;   // open_poster sets it
    bool preroll = true;      // a loop first runs some laps, which hides its seam and takes seconds
};

// Times here are seconds of output: the scene's `speed` is already in them.
class ScenePlayer {
  public:
    static Result<std::unique_ptr<ScenePlayer>> open(Scene scene, Services services, PlayerOptions options = {});
    // Opens a player at the moment when this passage is wholly legible. The scene's pointer input is ignored.
    static Result<std::unique_ptr<ScenePlayer>> open_poster(Scene scene, int passage, Services services,
                                                            PlayerOptions options = {});
    ~ScenePlayer();

    // The main layer's effect, whose keys and readings the player has.
    const EffectInfo& effect() const;
    // Whether any of its effects makes a sound.
    bool has_sound() const;
    // The scene's duration, or else the time that its pointer track, its audio or autoplay needs. For a loop it is one
    // lap, which is a whole number of frames. Pictures and events then repeat, and no `ended` event is sent.
    double length() const;
    double time() const;
    // The chapters of autoplay or of the titles, as first played. Like the length, they reflect changes made with
    // `send`.
    std::vector<Chapter> chapters() const;
    // When the first passage is wholly legible.
    double poster_time() const { return chapters().front().poster; }
    // For an editor's timeline, a list with {"place", "is_timed", "clips"} for each layer that shows. A clip is a
    // title, a page of captions or a passage of autoplay, as [passage, start, in, hold, out].
    Value layer_times() const;
    // How many ticks have been simulated in all, for measuring what seeks cost.
    std::int64_t ticks_run() const;

    // Goes forwards or backwards to this time, and gives the same state as playing there would. Only the titles that
    // show at that time are simulated.
    void seek(double seconds);
    // Plays forwards to this time, and collects the output events.
    void play_to(double seconds);
    // Plays again from the beginning, with the current text, parameters and aspect. A recording starts again too.
    void restart();
    // Skips the rest of the hold of each title that has arrived, so that its exit comes next. Gives the seconds until
    // the titles that are showing have left.
    double cut_hold();

    // Live input, which the next tick consumes. Positions are fractions of the frame, and an empty one means that the
    // pointer has left.
    void point(std::optional<Vec2> at);
    void click(Vec2 at);
    // Whether hints should speak of a finger or of a mouse.
    void set_touch(bool touch);
    // Checks a key, cue, parameter, text or aspect and queues it for the layers that it reaches. On an error nothing
    // changes.
    Status send(InputEvent what);

    // For a paused host: applies the changes that have been sent without advancing time, so that the next drawing shows
    // them. New text is shown legible. It does nothing if nothing is waiting. A recording cannot store such a pause, so
    // while recording one tick passes.
    void show_changes();
    // Adopts the aspect of a live view, and the effect's parameters that suit the view's size in CSS pixels.
    void fit_screen(Size size);

    // Recordings do not store these two calls. `refresh_text` lays out all text again, as when a font has loaded.
    void set_background(const Background& background, const std::shared_ptr<const Picture>& picture);
    void refresh_text();

    // Draws the current moment at any size. If the frame has another shape than the canvas, the canvas is centred.
    void draw(Pixels pixels);
    void draw(Field& frame);
    // The error, if the background video could not be read. Later frames lack the video, and the error is also a
    // warning.
    Status health() const;
    // For a host that can put the video under the frames more cheaply itself. If that would give the same picture, this
    // returns true, and later frames have a transparent background.
    bool leave_out_footage();

    // An object with `time`, `pointer`, `passage` and the effect's own readings. It waits for the GPU, so do not call
    // it for every live frame.
    Value readings();
    // The clusters of the main layer's current passage. Their cells are where they rest, in fractions of the frame.
    std::vector<Cluster> clusters();
    // The events of the last play_to. A seek produces none.
    std::span<const OutputEvent> output_events() const;
    // A scene that replays everything so far.
    Scene recording() const;
    // Each warning is returned only once.
    std::vector<std::string> take_warnings();

  private:
    struct Impl;
    explicit ScenePlayer(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

}  // namespace wm
