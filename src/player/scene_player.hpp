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

// In seconds. A live host that falls further behind skips the rest, so that slow frames cannot cause slower ones.
inline constexpr double longest_live_step = 0.1;

// What a host lends to a player. They must outlive it, and several players may share them.
struct Services {
    Device& device;  // the device that draws
    Device& cpu;     // the cpu device, for state that always lives there; it may be `device` too
    Typesetter& typesetter;
    TextScreen* screen = nullptr;  // where the host prints characters itself
};

struct PlayerOptions {
    bool live = false;                 // someone is watching: the pointer assists by default and autoplay repeats
    bool record = false;               // keep what the ticks consume, for recording()
    std::size_t checkpoint_bytes = 0;  // memory to spend on seeking backwards quickly
    int checkpoint_ticks = 30;         // from one checkpoint to the next, for as long as that memory lasts
    // The decoded file, where the scene's background is one. With a transparent background it is not drawn, and tells
    // what will lie behind the frame, so that colours can suit it.
    std::shared_ptr<const Picture> background{};
    std::shared_ptr<FootageSource> footage{};     // the background, if that is a video; it serves only one player
    captions::Transcripts transcripts{};          // each file that the scene has as `captions`
    std::optional<Size> screen{};                 // the size of the view at first, as for fit_screen
    Logos logos{};                                // each file that the scene has as an `image`
    std::vector<Event> beats{};                   // found in the scene's `audio`, in order; their ticks are of output
    double sound_length = 0.0;                    // of that track, in seconds
    std::shared_ptr<const SoundLevels> levels{};  // of that track
    double sound_pace = 1.0;  // seconds of the track to one of output, for a host that applies the speed itself
    bool is_poster = false;   // open_poster sets it
    bool preroll = true;      // a loop first runs some laps, which hides its seam and takes seconds
};

// Times here are seconds of output: the scene's `speed` is already in them.
class ScenePlayer {
  public:
    static Result<std::unique_ptr<ScenePlayer>> open(Scene scene, Services services, PlayerOptions options = {});
    // A player that rests where this passage is wholly legible, whatever pointer the scene has.
    static Result<std::unique_ptr<ScenePlayer>> open_poster(Scene scene, int passage, Services services,
                                                            PlayerOptions options = {});
    ~ScenePlayer();

    // The main layer's effect, whose keys and readings the player has.
    const EffectInfo& effect() const;
    // Whether any of its effects makes a sound.
    bool has_sound() const;
    // The scene's duration, or else what its pointer track, its audio or autoplay needs. Of a loop, one lap: a
    // whole number of frames, after which pictures and events repeat, and no `ended` comes.
    double length() const;
    double time() const;
    // The chapters of autoplay or of the titles, in their first play. Like the length, they follow what has been sent.
    std::vector<Chapter> chapters() const;
    // When the first passage is wholly legible.
    double poster_time() const { return chapters().front().poster; }
    // For an editor's timeline, a list with {"place", "is_timed", "clips"} for each layer that shows. A clip is a
    // title, a page of captions or a passage of autoplay, as [passage, start, in, hold, out].
    Value layer_times() const;
    // How many ticks have been simulated in all, for measuring what seeks cost.
    std::int64_t ticks_run() const;

    // Forwards or backwards. The state is the one that playing there gives. Of timed passages, only those that show
    // then are simulated.
    void seek(double seconds);
    // Plays forwards to this time, and collects the output events.
    void play_to(double seconds);
    // Plays again from the beginning, with the current text, parameters and aspect. A recording starts again too.
    void restart();
    // Skips the rest of the hold of each title that has arrived, so that its exit comes next. Gives the seconds until
    // the titles that are showing have left.
    double cut_hold();

    // Live input, which the next tick consumes. Places are fractions of the frame; none means that it left.
    void point(std::optional<Vec2> at);
    void click(Vec2 at);
    // Whether hints should speak of a finger or of a mouse.
    void set_touch(bool touch);
    // Checks a key, cue, parameter, text or aspect and queues it for the layers that it reaches. On an error nothing
    // changes.
    Status send(InputEvent what);

    // For a paused host: takes up what has been sent without moving time on, so that the next drawing shows it. New
    // text is shown legible. It does nothing if nothing is waiting. A recording has no such pauses, so there a tick
    // passes.
    void show_changes();
    // Takes the shape of a live view, and the parameters that suit its size in CSS pixels.
    void fit_screen(Size size);

    // Neither of these is part of a recording. The second sets all text again, as when a font has arrived.
    void set_background(const Background& background, const std::shared_ptr<const Picture>& picture);
    void refresh_text();

    // Draws the current moment at any size. If the frame has another shape than the canvas, the canvas is centred.
    void draw(Pixels pixels);
    void draw(Field& frame);
    // Why the footage could not be read, after which drawings lack it. It is among the warnings too.
    Status health() const;
    // For a host that can put the footage under the drawings more cheaply itself. If that would give the same picture,
    // they are clear behind the layers from now on. Says whether it would.
    bool leave_out_footage();

    // `time`, `pointer`, `passage` and the effect's own. It waits for a GPU, so it is not for every live frame.
    Value readings();
    // The clusters of the main layer's current passage. Their cells are where they rest, in fractions of the frame.
    std::vector<Cluster> clusters();
    // What happened during the last play_to or advance. A seek is silent.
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
